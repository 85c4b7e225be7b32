/* SPDX-License-Identifier: GPL-2.0 */
/* What Linux's bpf_trace.c expects of a header by this name. */
#include "probe/probe.h"

#define PERF_MAX_TRACE_SIZE	PERF_PAYLOAD_MAX
