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

/* bpf.c: what Linux's bpf_trace.c asks, under the names that it uses. */

/* While a uprobe's programs run, the task's utask->vaddr points at one of these. */
struct uprobe_dispatch_data {
	unsigned long bp_addr;
};

#ifdef CONFIG_KPROBE_EVENTS
bool trace_kprobe_on_func_entry(struct trace_event_call *call);
bool trace_kprobe_error_injectable(struct trace_event_call *call);
#else
static inline bool trace_kprobe_on_func_entry(struct trace_event_call *call) { return false; }
static inline bool trace_kprobe_error_injectable(struct trace_event_call *call) { return false; }
#endif

int bpf_get_kprobe_info(const struct perf_event *event, u32 *kind, const char **symbol,
			u64 *offset, u64 *address, unsigned long *missed, bool is_listed);
int bpf_get_uprobe_info(const struct perf_event *event, u32 *kind, const char **file,
			u64 *offset, u64 *counter, bool is_listed);

#endif /* _TRACE_PROBE_H */
