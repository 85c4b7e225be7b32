/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Trace events, as perf, BPF and drivers see them. Tracepoints exist and take
 * probes, but the tracer makes no events of them.
 *
 * Most of the kernel includes this file, by way of <linux/syscalls.h>, and
 * relies on what it includes in turn.
 */
#ifndef _LINUX_TRACE_EVENTS_H
#define _LINUX_TRACE_EVENTS_H

#include <linux/hardirq.h>
#include <linux/percpu.h>
#include <linux/perf_event.h>
#include <linux/ring_buffer.h>
#include <linux/trace_seq.h>
#include <linux/tracepoint.h>

struct bpf_prog;
struct bpf_raw_tp_link;
struct trace_array;
struct trace_event_call;
union bpf_attr;

/* The longest string that a filter compares, with its NUL. */
#define MAX_FILTER_STR_VAL	256U

/**
 * struct trace_entry - the start of every record that leaves the tracer
 * @type: the ID in the record's format file
 * @flags: the state of interrupts and of rescheduling
 * @preempt_count: how deeply preemption (low half) and migration were off
 * @pid: the task that was running
 *
 * User space knows these as the common_* fields.
 */
struct trace_entry {
	u16	type;
	u8	flags;
	u8	preempt_count;
	s32	pid;
};

/* No event matches, whatever the names. */
static inline int trace_array_set_clr_event(struct trace_array *tr, const char *system,
					    const char *event, bool enable)
{
	return -EINVAL;
}

/* Defined by perf, for BPF. */
void perf_event_free_bpf_prog(struct perf_event *event);
int perf_event_set_bpf_prog(struct perf_event *event, struct bpf_prog *prog, u64 cookie);

/* kernel/trace/bpf_trace.c needs probe events, so its entry points refuse. */

static inline struct bpf_raw_event_map *bpf_get_raw_tracepoint(const char *name)
{
	return NULL;
}

static inline void bpf_put_raw_tracepoint(struct bpf_raw_event_map *map) { }

static inline int bpf_probe_register(struct bpf_raw_event_map *map, struct bpf_raw_tp_link *link)
{
	return -EOPNOTSUPP;
}

static inline int bpf_probe_unregister(struct bpf_raw_event_map *map, struct bpf_raw_tp_link *link)
{
	return -EOPNOTSUPP;
}

static inline int bpf_kprobe_multi_link_attach(const union bpf_attr *attr, struct bpf_prog *prog)
{
	return -EOPNOTSUPP;
}

static inline int bpf_uprobe_multi_link_attach(const union bpf_attr *attr, struct bpf_prog *prog)
{
	return -EOPNOTSUPP;
}

static inline int bpf_get_perf_event_info(const struct perf_event *event, u32 *prog_id,
					  u32 *fd_type, const char **name, u64 *offset,
					  u64 *address, unsigned long *missed)
{
	return -EOPNOTSUPP;
}

static inline int perf_event_query_prog_array(struct perf_event *event, void __user *query)
{
	return -EOPNOTSUPP;
}

#endif /* _LINUX_TRACE_EVENTS_H */
