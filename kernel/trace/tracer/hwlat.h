/* SPDX-License-Identifier: GPL-2.0 */
/* Between hwlat.c, which says when and where to look, and hwlat_sample.c, which looks. */
#ifndef _TRACE_TRACER_HWLAT_H
#define _TRACE_TRACER_HWLAT_H

#include "tracer.h"

/* Stands in for a tracing_thresh of 0. */
#define HWLAT_DEFAULT_THRESH	(10 * NSEC_PER_USEC)

void hwlat_samples_init(void);
void hwlat_samples_reset(struct trace_array *tr);
bool hwlat_sample(struct trace_array *tr, u64 width);

#endif /* _TRACE_TRACER_HWLAT_H */
