// SPDX-License-Identifier: GPL-2.0
/*
 * The function_graph tracer: a record for each call, and one for its return.
 */
#include "arch.h"
#include "graph.h"

/* In a frame's state: its return is for tracing_thresh to decide on. */
#define IF_SLOW		BIT(GRAPH_STATE_BITS)

/*
 * @users: of the code here; two while a tracer that borrows it takes over, or hands back.
 * @packs_calls: funcgraph-args or funcgraph-retaddr is on.
 * @keeps: keep.c runs, in place of the code here.
 */
struct graph {
	struct fast_client client;
	struct return_user user;
	unsigned int users;
	bool packs_calls;
	bool keeps;
};

struct fast_entry graph_fast_entry __read_mostly = { .passes = &graph_pass };
struct graph_limits graph_limits __read_mostly;

static struct instance_part part = { .size = sizeof(struct graph) };
static struct tracer graph_tracer;

struct trace_option graph_irqs_option = {
	.name = "funcgraph-irqs",
	.tracer = "function_graph",
	.on = true,
	.changed = trace_option_reconsider,
};

static struct trace_option args_option = { .name = "funcgraph-args", .tracer = "function_graph" };

static int set_packing(struct trace_array *tr, bool on)
{
	struct graph *graph = instance_part(tr, &part);

	WRITE_ONCE(graph->packs_calls,
		   instance_has(tr, &args_option) || instance_has(tr, &graph_retaddr_option));
	return fast_entry_reconsider_values(tr, instance_has(tr, &args_option));
}

static u64 read_clock(struct return_user *user)
{
	struct clock_scale scale;

	return record_clock(&container_of(user, struct graph, user)->client.tr->recorder, &scale);
}

static __always_inline bool wants_values(struct trace_array *tr)
{
	return IS_ENABLED(CONFIG_FUNCTION_GRAPH_RETVAL) && instance_has(tr, &graph_retval_option);
}

/* A latency tracer that borrows this one has its own use for tracing_thresh. */
static __always_inline bool has_thresh(struct trace_array *tr)
{
	return unlikely(trace_thresh()) && !instance_has_report(tr);
}

/* Lets entry code go on by itself, if there is nothing to decide call by call. */
static void permit(struct graph *graph, u64 who)
{
	struct trace_array *tr = graph->client.tr;

	if (!site_set_at(&graph_limits.roots) && !site_set_at(&graph_limits.hidden) &&
	    !READ_ONCE(graph_limits.max_depth) && !has_thresh(tr) &&
	    instance_has(tr, &graph_irqs_option) && !wants_values(tr) && !READ_ONCE(graph->packs_calls))
		fast_entry_permit(&graph_fast_entry, &graph->client, who, graph->user.id);
}

static __always_inline struct return_frame *hook(struct graph *graph, struct return_frame *top,
						 unsigned long ip, unsigned long *slot, u32 state,
						 u64 time)
{
	struct return_frame *frame = return_claim(top);

	frame->ip = ip;
	frame->time = time;
	frame->state = state;
	return_hook(frame, graph->user.id, slot);
	return frame;
}

/*
 * Readers correct the depth of an interrupt that lands inside a write, but by then it
 * has judged max_graph_depth by the wrong one. So under that limit none may.
 */
struct graph_write {
	struct record_write record;
	bool held_irqs;
};

static __always_inline void end_write(struct graph_write *write)
{
	if (unlikely(write->held_irqs))
		raw_local_irq_enable();
}

static __always_inline bool begin_write(struct recorder *recorder, struct graph_write *write,
					bool packed)
{
	write->held_irqs = unlikely(READ_ONCE(graph_limits.max_depth)) && !raw_irqs_disabled();
	if (write->held_irqs)
		raw_local_irq_disable();
	if (packed ? !record_open_packed_call(recorder, &write->record) :
		     !record_open_graph(recorder, &write->record)) {
		end_write(write);
		return false;
	}
	if (write->held_irqs)
		write->record.head |= HEAD_IRQS_ON;
	return true;
}

/* A call that is dropped is not hooked, so its return is lost with it. */
static __always_inline bool begin_call(struct recorder *recorder, struct graph_write *write,
				       bool packed)
{
	if (likely(begin_write(recorder, write, packed)))
		return true;
	record_count_missed(recorder);
	return false;
}

/* Hooks a call, and records it with its caller and perhaps its arguments. */
static noinline void record_packed_call(struct graph *graph, unsigned long ip, unsigned long parent,
					struct ftrace_regs *fregs, u32 state)
{
	struct record_call call = { .ip = ip, .depth = (state & DEPTH_MASK) - 1 };
	unsigned long *slot = ftrace_regs_return_slot(fregs);
	struct trace_array *tr = graph->client.tr;
	bool with_args = instance_has(tr, &args_option);
	struct graph_write write;
	struct record_args args;

	/* A function that was reached by a tail call has its caller's hooked return. */
	parent = return_true_address(parent, slot);
	if (with_args)
		take_args(&args, fregs);
	if (!begin_call(&tr->recorder, &write, true))
		return;
	call.token = hook(graph, return_top(current), ip, slot, state, write.record.count);
	record_put_packed_call(&write.record, &call, parent, with_args ? &args : NULL);
	end_write(&write);
}

static void graph_trace_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			     struct ftrace_regs *fregs)
{
	struct graph *graph = container_of(ops, struct graph, client.ops);
	struct return_frame *top = return_top(current), *outer;
	unsigned long *slot = ftrace_regs_return_slot(fregs);
	struct recorder *recorder = &graph->client.tr->recorder;
	struct record_call call = { .ip = ip };
	struct graph_write write;
	u64 who = trace_who();
	bool recording;
	u32 state;

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (trace_is_quiet())
		return;
	recording = recorder_is_recording(recorder);
	if (!graph_admits_task(graph->client.tr) ||
	    (!recording && !site_set_at(&graph_limits.roots) && !site_set_at(&graph_limits.hidden))) {
		fast_entry_refuse(&graph_fast_entry, &graph->client, who);
		return;
	}

	outer = top ? return_innermost(top, &graph->user) : NULL;
	state = graph_state_for(graph->client.tr, ip, outer ? outer->state : 0);
	if (!state)
		return;
	if (has_thresh(graph->client.tr) && !(state & HIDDEN))
		state |= IF_SLOW;
	if (unlikely(!return_has_room(top))) {
		return_count_overrun();
		record_count_missed(recorder);
		record_count_missed(recorder);
		return;
	}

	/* Recording may begin inside a root or a hidden function, and must then know so. */
	if (!recording || state & (HIDDEN | IF_SLOW)) {
		if (recording || state & HIDDEN || (state & (ROOTED | DEPTH_MASK)) == ROOTED + 1)
			hook(graph, top, ip, slot, state, read_clock(&graph->user));
		return;
	}

	if (unlikely(READ_ONCE(graph->packs_calls))) {
		record_packed_call(graph, ip, parent_ip, fregs, state);
		return;
	}
	if (!begin_call(recorder, &write, false))
		return;
	call.token = hook(graph, top, ip, slot, state, write.record.count);
	call.depth = (state & DEPTH_MASK) - 1;
	record_put_call(&write.record, &call);
	end_write(&write);

	/* Entry code takes the depth from the top frame, and checks whose that is. */
	if (return_is_floor(top) && ops->trampoline)
		top->owner = graph->user.id;
	permit(graph, who);
}

static bool is_shown(struct recorder *recorder, const struct return_frame *frame)
{
	struct clock_scale scale;
	s64 counts;

	if (!(frame->state & IF_SLOW))
		return !(frame->state & HIDDEN);
	counts = record_clock(recorder, &scale) - frame->time;
	return counts > 0 && clock_scale_span(&scale, counts) >= trace_thresh();
}

static void graph_trace_return(struct return_user *user, struct return_frame *frame,
			       unsigned long value, unsigned long *slot)
{
	struct graph *graph = container_of(user, struct graph, user);
	struct trace_array *tr = graph->client.tr;
	struct record_call call = {
		.token = frame,
		.ip = frame->ip,
		.depth = (frame->state & DEPTH_MASK) - 1,
		.since = frame->time,
	};
	struct graph_write write;
	u64 who = trace_who();
	bool opened;

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	opened = is_shown(&tr->recorder, frame) && begin_write(&tr->recorder, &write, false);
	return_pop(frame);
	if (!opened)
		return;

	if (wants_values(tr))
		call.value = &value;
	record_put_return(&write.record, &call);
	end_write(&write);
	if (graph_admits_task(tr))
		permit(graph, who);
}

static int start_plain(struct trace_array *tr)
{
	struct graph *graph = instance_part(tr, &part);
	int err;

	if (graph->users) {
		graph->users++;
		return 0;
	}

	graph->client.ops.func = graph_trace_call;
	graph->client.tr = tr;
	graph->user.returned = graph_trace_return;
	graph->user.clock = read_clock;
	err = return_register(&graph->user);
	if (err)
		return err;

	err = return_skip_sleep(&graph->user, !instance_has(tr, &sleep_time_option)) ?:
	      fast_entry_attach(&graph_fast_entry, &graph->client, tr);
	if (err)
		return_unregister(&graph->user);
	else
		graph->users = 1;
	return err;
}

static void stop_plain(struct trace_array *tr)
{
	struct graph *graph = instance_part(tr, &part);

	if (--graph->users) {
		return_disown(&graph->user);
		return;
	}
	fast_entry_detach(&graph_fast_entry, &graph->client);
	return_unregister(&graph->user);
}

static void forget_plain(struct trace_array *tr)
{
	return_disown(&((struct graph *)instance_part(tr, &part))->user);
}

void graph_hush(struct trace_array *tr, bool hush)
{
	struct graph *graph = instance_part(tr, &part);

	fast_entry_hush(&graph_fast_entry, &graph->client, hush);
}

const struct tracer plain_graph_tracer = {
	.start = start_plain,
	.stop = stop_plain,
	.clock_changed = forget_plain,
};

static int start(struct trace_array *tr)
{
	struct graph *graph = instance_part(tr, &part);

	graph->keeps = keep_is_wanted(tr);
	return graph->keeps ? keep_start(tr) : start_plain(tr);
}

static void stop(struct trace_array *tr)
{
	struct graph *graph = instance_part(tr, &part);

	if (graph->keeps)
		keep_stop(tr);
	else
		stop_plain(tr);
}

/* Changes over, if the tracer is running. The new way starts first, since that may fail. */
int graph_set_keeping(struct trace_array *tr, bool keeps)
{
	struct graph *graph = instance_part(tr, &part);
	int err;

	if (tr->tracer != &graph_tracer || graph->keeps == keeps)
		return 0;

	recorder_pause(&tr->recorder);
	err = keeps ? keep_start(tr) : start_plain(tr);
	if (!err) {
		stop(tr);
		graph->keeps = keeps;
	}
	recorder_resume(&tr->recorder);
	return err;
}

static void forget_calls(struct trace_array *tr)
{
	struct graph *graph = instance_part(tr, &part);

	if (graph->keeps)
		keep_change_clock(tr);
	else
		forget_plain(tr);
}

static bool explain(struct status *status, struct trace_array *tr)
{
	if (!selection_explain(status, tr))
		return false;
	if (selection_has_any(tr, &graph_limits.roots))
		return true;
	status_reason(status, "set_graph_function has no function that the filters leave");
	return false;
}

static struct tracer graph_tracer = {
	.name = "function_graph",
	.start = start,
	.stop = stop,
	.clock_changed = forget_calls,
	.explain = explain,
	.layout = &graph_layout,
};

/* The profiler follows the top instance. */
static int apply_sleep_time(struct trace_array *tr, bool on)
{
	struct graph *graph = instance_part(tr, &part);
	bool runs = graph->client.ops.flags & FTRACE_OPS_FL_ENABLED;

	return (runs ? return_skip_sleep(&graph->user, !on) : 0) ?:
	       keep_skip_sleep(tr, !on) ?: callpath_skip_sleep(tr, !on) ?:
	       (tr == top_instance ? profiler_skip_sleep(!on) : 0);
}

/* Only leaving sleep out can fail, and undoing that cannot. */
static int set_sleep_time(struct trace_array *tr, bool on)
{
	int err = apply_sleep_time(tr, on);

	if (err)
		apply_sleep_time(tr, !on);
	return err;
}

struct trace_option sleep_time_option = {
	.name = "sleep-time",
	.tracer = "function_graph",
	.on = true,
	.changed = set_sleep_time,
};

static int store_limit(struct control_input *in, struct ftrace_hash __rcu **place)
{
	int err = function_set_store(in, place);

	trace_epoch_advance();
	return err;
}

static int show_roots(struct seq_file *m, const struct tracefs_place *place)
{
	return function_set_show(m, &graph_limits.roots, false);
}

static int store_roots(struct control_input *in)
{
	return store_limit(in, &graph_limits.roots);
}

static int show_hidden(struct seq_file *m, const struct tracefs_place *place)
{
	return function_set_show(m, &graph_limits.hidden, true);
}

static int store_hidden(struct control_input *in)
{
	return store_limit(in, &graph_limits.hidden);
}

static u64 get_depth(const struct tracefs_place *place)
{
	return graph_limits.max_depth;
}

static int set_depth(struct control_input *in, u64 depth)
{
	WRITE_ONCE(graph_limits.max_depth, depth);
	trace_epoch_advance();
	return 0;
}

const struct control graph_functions_control = {
	.show = show_roots, .store = store_roots, .is_list = true, .initial_text = ALL_FUNCTIONS,
};

const struct control graph_notrace_control = {
	.show = show_hidden, .store = store_hidden, .is_list = true, .initial_text = NO_FUNCTIONS,
};

const struct control graph_depth_control = { .get = get_depth, .set = set_depth, .max = INT_MAX };

static const struct tracefs_entry files[] = {
	CONTROL_FILE("set_graph_function", &graph_functions_control),
	CONTROL_FILE("set_graph_notrace", &graph_notrace_control),
	CONTROL_FILE("max_graph_depth", &graph_depth_control),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "The function_graph tracer\n"
		"  set_graph_function     trace only these functions, and all that they call\n"
		"  set_graph_notrace      leave out these functions, and all that they call\n"
		"  max_graph_depth        how many levels to show; 0 is all\n",
};

int __init graph_tracer_init(void)
{
	int err = return_stacks_init() ?: instance_part_register(&part);

	if (err)
		return err;
	fast_entry_init(&graph_fast_entry, ftrace_graph_entry);
	graph_retval_option.changed = fast_entry_reconsider_values;
	graph_retaddr_option.changed = set_packing;
	args_option.changed = set_packing;
	graph_layout_init();
	trace_options_register(&args_option, 1);
	trace_options_register(&graph_irqs_option, 1);
	trace_options_register(&sleep_time_option, 1);
	tracer_register(&graph_tracer);
	control_add_top_files(&table);
	control_add_help(&help);
	return 0;
}
