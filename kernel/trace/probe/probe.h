/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Probe events: those that users define at an instruction, a function, a tracepoint
 * or another event. args.h has their common language, and kinds.h the rest.
 */
#ifndef _TRACE_PROBE_H
#define _TRACE_PROBE_H

#include "../event/event.h"

#ifdef CONFIG_PROBE_EVENTS
int probes_init(void);
#else
static inline int probes_init(void) { return 0; }
#endif

#ifdef CONFIG_KPROBE_EVENTS
int kprobe_event_add(const char *text);
int kprobe_events_enable(void);
#else
static inline int kprobe_event_add(const char *text) { return -EOPNOTSUPP; }
static inline int kprobe_events_enable(void) { return 0; }
#endif

#endif /* _TRACE_PROBE_H */
