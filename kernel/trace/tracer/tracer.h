/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What is built on function hooks: the tracers, the profiler and the stack tracer,
 * with the files that select functions and tasks for them.
 */
#ifndef _TRACE_TRACER_H
#define _TRACE_TRACER_H

#include "../control/control.h"

/* thresh.c: with CONFIG_TRACE_THRESH. */

extern u64 trace_thresh_ns;
extern const struct control thresh_control;

/* tracing_thresh, in nanoseconds; 0 is none. */
static __always_inline u64 trace_thresh(void)
{
	return READ_ONCE(trace_thresh_ns);
}

void trace_thresh_set(u64 ns);
int thresh_init(void);

/* max_latency.c: with CONFIG_TRACER_MAX_TRACE. */

extern struct instance_part max_latency_part;

/* tracing_max_latency, in nanoseconds. */
static __always_inline u64 max_latency(struct trace_array *tr)
{
	return READ_ONCE(*(u64 *)instance_part(tr, &max_latency_part));
}

void max_latency_set(struct trace_array *tr, u64 ns);
int max_latency_init(void);

/* worst.c, and the tracers on it: critical.c, wakeup.c */

int worst_init(void);
int critical_tracers_init(void);
int wakeup_tracers_init(void);

#ifdef CONFIG_FUNCTION_TRACER

#include "../hook/hook.h"

/* selection.c */

/**
 * struct selection - which calls an instance wants
 * @functions: set_ftrace_filter and set_ftrace_notrace
 * @pids: set_ftrace_pid and set_ftrace_notrace_pid
 * @own: where @functions is, but for the top instance
 * @commands: see commands.c
 */
struct selection {
	struct ftrace_ops_hash *functions;
	struct pid_filter pids;
	struct ftrace_ops_hash own;
	struct list_head commands;
};

extern struct instance_part selection_part;
extern const struct control filter_control, notrace_control;

static __always_inline struct selection *selection_of(struct trace_array *tr)
{
	return instance_part(tr, &selection_part);
}

/* What function_set_show() prints where there is no set; for &control.initial_text. */
#define ALL_FUNCTIONS	"#### all functions enabled ####"
#define NO_FUNCTIONS	"#### no functions disabled ####"

int selection_init(void);
bool selection_has_any(struct trace_array *tr, struct ftrace_hash __rcu **among);
bool selection_explain(struct status *status, struct trace_array *tr);
int function_set_show(struct seq_file *m, struct ftrace_hash __rcu **place, bool excludes);
int function_set_store(struct control_input *in, struct ftrace_hash __rcu **place);

/* lists.c */

int function_lists_init(void);

/* commands.c */

/**
 * struct function_command - what a call can set off: <functions>:<name>[:<argument>][:<count>]
 * @name: as users write it
 * @fields: how many fields, separated by ':', its argument has
 * @once: without a count it fires once, and not every time
 * @writes: it makes records
 * @prepare: if set, readies the instance; may give @data and control_refuse(). Under
 *	instance_lock.
 * @release: undoes that, once the command can no longer fire
 * @is_due: if set and false, this call does not count
 * @fire: acts. Like @is_due, it runs as a callback of the function at @ip.
 * @link: among those registered
 */
struct function_command {
	const char *name;
	unsigned int fields;
	bool once;
	bool writes;
	int (*prepare)(struct control_input *in, const char *argument, void **data);
	void (*release)(struct trace_array *tr, void *data);
	bool (*is_due)(struct trace_array *tr, void *data);
	void (*fire)(struct trace_array *tr, void *data, unsigned long ip);
	struct list_head link;
};

void function_commands_register(struct function_command *commands, unsigned int count);
int commands_init(void);
int command_parse(struct control_input *in, const char *pattern, char *rest,
		  struct list_head *parsed);
int commands_prepare(struct control_input *in, struct list_head *parsed);
int commands_apply(struct trace_array *tr, struct list_head *parsed);
void commands_free(struct list_head *commands);
bool commands_write(struct trace_array *tr);
int commands_show(struct seq_file *m, struct trace_array *tr);

/* fast.c */

/**
 * struct fast_pass - where entry code stands on one CPU, in this epoch
 * @buffer: the one to write to, if a lane of it permits; or one whose lanes are never free
 * @refused: a trace_who() for which there is to be no record, and so no need to ask
 */
struct fast_pass {
	struct record_buffer *buffer;
	u64 refused;
};

DECLARE_PER_CPU(struct fast_pass, function_pass);
DECLARE_PER_CPU(struct fast_pass, graph_pass);

/**
 * struct fast_entry - entry code that writes one tracer's records by itself
 * @first: the client that it serves, or NULL
 * @passes: NULL if it just calls that client's C code
 * @code: the code, or NULL if the architecture has none
 * @clients: the instances that run the tracer; the first one has the code
 */
struct fast_entry {
	struct fast_client *first;
	struct fast_pass __percpu *passes;
	void (*code)(void);
	struct list_head clients;
};

/* A tracer's callback in one instance. */
struct fast_client {
	struct ftrace_ops ops;
	struct trace_array *tr;
	struct list_head link;
};

void fast_passes_init(void);
void fast_entry_init(struct fast_entry *entry, void (*code)(void));
int fast_entry_attach(struct fast_entry *entry, struct fast_client *client, struct trace_array *tr);
void fast_entry_detach(struct fast_entry *entry, struct fast_client *client);
void fast_entry_permit(struct fast_entry *entry, struct fast_client *client, u64 who, u32 owner);
void fast_entry_refuse(struct fast_entry *entry, struct fast_client *client, u64 who);
void fast_entry_withdraw(struct fast_entry *entry, struct fast_client *client, int cpu);
void fast_entry_hush(struct fast_entry *entry, struct fast_client *client, bool hush);
int fast_entry_reconsider_values(struct trace_array *tr, bool on);

/* function.c, graph.c, keep_control.c, callpath_control.c, profile.c, stack.c */

/* For a tracer that borrows function_graph, and wants every call whatever set_graph_keep has. */
extern const struct tracer plain_graph_tracer;
void graph_hush(struct trace_array *tr, bool hush);

extern struct trace_option sleep_time_option;
extern const struct control graph_functions_control, graph_notrace_control;
extern const struct control graph_depth_control, stack_filter_control;

int function_tracer_init(void);
int graph_tracer_init(void);
int keep_init(void);
int callpath_tracer_init(void);
int profiler_init(void);
int stack_tracer_init(void);
int stack_tracer_enable(bool on);

#ifdef CONFIG_FUNCTION_PROFILER
int profiler_skip_sleep(bool skip);
#else
static inline int profiler_skip_sleep(bool skip) { return 0; }
#endif

#endif /* CONFIG_FUNCTION_TRACER */

/* blk.c, hwlat.c */

int blk_adapter_init(void);
int hwlat_init(void);
int hwlat_boot_done(void);

#endif /* _TRACE_TRACER_H */
