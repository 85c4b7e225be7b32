/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Trace events, as perf, BPF and drivers see them. What only the expansion of
 * TRACE_EVENT() needs is in <trace/event_support.h>.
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
struct bpf_prog_array;
struct bpf_raw_tp_link;
struct event_filter;
struct event_source;
struct event_text;
struct event_type;
struct trace_array;
struct trace_event_field;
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

/**
 * struct trace_event_class - what events with the same payload share
 * @system: their directory in events/
 * @probe: the tracepoint probe that writes one
 * @fields: returns the payload's description, which a NULL name ends
 * @source: for events that have no tracepoint of their own, in place of those two
 */
struct trace_event_class {
	const char *system;
	void *probe;
	const struct trace_event_field *(*fields)(void);
	const struct event_source *source;
};

/**
 * struct trace_event_functions - how a payload becomes text
 * @print: in the kernel; @scratch is for the strings that it makes on the way
 * @format: in user space; the "print fmt" of the format file
 */
struct trace_event_functions {
	void (*print)(struct event_text *text, struct trace_seq *scratch, const void *payload);
	const char *format;
};

enum {
	/* It has @tp, and not @name. */
	TRACE_EVENT_FL_TRACEPOINT	= BIT(0),
	/* Through perf, anybody may see the payloads of a task that is theirs to trace. */
	TRACE_EVENT_FL_CAP_ANY		= BIT(1),
	/* A BPF program on it gets the registers, and not a payload. */
	TRACE_EVENT_FL_KPROBE		= BIT(2),
	TRACE_EVENT_FL_UPROBE		= BIT(3),
};

/**
 * struct trace_event_call - the definition of an event
 * @class: its payload
 * @name: its name; <linux/syscalls.h> needs this to follow @class
 * @tp: or the tracepoint whose name it has
 * @event: its id, once it is registered, and its text
 * @data: for the class's source
 * @flags: a set of TRACE_EVENT_FL_* bits
 * @perf_perm: if set, may refuse a perf event with an error
 * @prog_array: the BPF programs that are attached through perf; bpf_trace.c owns it
 * @registered: the tracer's state
 */
struct trace_event_call {
	const struct trace_event_class *class;
	union {
		const char *name;
		struct tracepoint *tp;
	};
	struct {
		int type;
		const struct trace_event_functions *funcs;
	} event;
	void *data;
	unsigned int flags;
	int (*perf_perm)(struct perf_event *event);
#ifdef CONFIG_BPF_EVENTS
	struct bpf_prog_array __rcu *prog_array;
#endif
	struct event_type *registered;
};

#ifdef CONFIG_EVENT_TRACING
int trace_set_clr_event(const char *system, const char *event, int set);
int trace_array_set_clr_event(struct trace_array *tr, const char *system, const char *event,
			      bool enable);
#else
static inline int trace_array_set_clr_event(struct trace_array *tr, const char *system,
					    const char *event, bool enable)
{
	return -EINVAL;
}
#endif

/* Called by perf. */
int perf_trace_init(struct perf_event *event);
void perf_trace_destroy(struct perf_event *event);
int perf_trace_add(struct perf_event *event, int flags);
void perf_trace_del(struct perf_event *event, int flags);
void perf_trace_buf_update(void *payload, u16 type);
int ftrace_profile_set_filter(struct perf_event *event, int id, char *text);
void ftrace_profile_free_filter(struct perf_event *event);
bool filter_match_preds(struct event_filter *filter, const void *payload);
int trace_event_get_offsets(struct trace_event_call *call);

/* Defined by perf, for us. */
void perf_trace_run_bpf_submit(void *payload, int size, int context, struct trace_event_call *call,
			       u64 count, struct pt_regs *regs, struct hlist_head *listeners,
			       struct task_struct *task);

/* Defined by perf, for BPF. */
void perf_event_free_bpf_prog(struct perf_event *event);
int perf_event_set_bpf_prog(struct perf_event *event, struct bpf_prog *prog, u64 cookie);

#ifdef CONFIG_BPF_EVENTS

/* A hint only: trace_call_bpf() looks again, under RCU. */
static inline bool bpf_prog_array_valid(struct trace_event_call *call)
{
	return rcu_access_pointer(call->prog_array);
}

/* Defined by kernel/trace/bpf_trace.c. */
unsigned int trace_call_bpf(struct trace_event_call *call, void *context);
int perf_event_attach_bpf_prog(struct perf_event *event, struct bpf_prog *prog, u64 cookie);
void perf_event_detach_bpf_prog(struct perf_event *event);
struct bpf_raw_event_map *bpf_get_raw_tracepoint(const char *name);
void bpf_put_raw_tracepoint(struct bpf_raw_event_map *map);
int bpf_probe_register(struct bpf_raw_event_map *map, struct bpf_raw_tp_link *link);
int bpf_probe_unregister(struct bpf_raw_event_map *map, struct bpf_raw_tp_link *link);
int bpf_kprobe_multi_link_attach(const union bpf_attr *attr, struct bpf_prog *prog);
int bpf_uprobe_multi_link_attach(const union bpf_attr *attr, struct bpf_prog *prog);
int bpf_get_perf_event_info(const struct perf_event *event, u32 *prog_id, u32 *fd_type,
			    const char **name, u64 *offset, u64 *address, unsigned long *missed);
int perf_event_query_prog_array(struct perf_event *event, void __user *query);

#else

static inline bool bpf_prog_array_valid(struct trace_event_call *call)
{
	return false;
}

static inline unsigned int trace_call_bpf(struct trace_event_call *call, void *context)
{
	return 1;
}

static inline int perf_event_attach_bpf_prog(struct perf_event *event, struct bpf_prog *prog,
					     u64 cookie)
{
	return -EOPNOTSUPP;
}

static inline void perf_event_detach_bpf_prog(struct perf_event *event) { }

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

#endif /* CONFIG_BPF_EVENTS */

#ifdef CONFIG_PROBE_EVENTS
/* Called by perf, for its kprobe and uprobe PMUs. */
int perf_kprobe_init(struct perf_event *event, bool is_return);
void perf_kprobe_destroy(struct perf_event *event);
int perf_uprobe_init(struct perf_event *event, unsigned long counter_offset, bool is_return);
void perf_uprobe_destroy(struct perf_event *event);
#endif

#endif /* _LINUX_TRACE_EVENTS_H */
