// SPDX-License-Identifier: GPL-2.0
/*
 * The function calls in a delay: the options function-trace and display-graph.
 *
 * They are written by the function tracer's entry code. That gets its permit as a
 * delay begins and a refusal as it ends, so no call has to come and ask. A graph
 * needs the calls that were open before the delay too, and so the graph tracer
 * simply runs all the time.
 */
#include "arch.h"
#include "worst.h"

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
#include "../return/return.h"
#endif

static int follow_options(struct trace_array *tr, bool on);
static int change_layout(struct trace_array *tr, bool on);

static struct trace_option functions_option = {
	.name = "function-trace",
	.on = true,
	.changed = follow_options,
};

static struct trace_option graph_option = { .name = "display-graph", .changed = change_layout };

static __always_inline bool is_watched(struct worst *worst)
{
	return READ_ONCE(raw_cpu_ptr(worst->cpus)->watched);
}

static __always_inline bool admits_task(struct trace_array *tr)
{
	return recorder_is_recording(&tr->recorder) &&
	       pid_filter_admits(&selection_of(tr)->pids, current->pid);
}

static void permit(struct worst *worst, u64 who)
{
	fast_entry_permit(&function_fast_entry, &worst->client, who, 0);
}

static void refuse(struct worst *worst, u64 who)
{
	fast_entry_refuse(&function_fast_entry, &worst->client, who);
}

static void withdraw(struct worst *worst, int cpu)
{
	fast_entry_withdraw(&function_fast_entry, &worst->client, cpu);
}

static void worst_trace_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			     struct ftrace_regs *fregs)
{
	struct worst *worst = container_of(ops, struct worst, client.ops);
	u64 who = trace_who();

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (trace_is_quiet())
		return;
	if (!admits_task(worst->tr)) {
		refuse(worst, who);
		return;
	}
	if (!is_watched(worst)) {
		if (!ops->trampoline)
			return;
		refuse(worst, who);
		/* Pairs with worst_calls_open(): it undoes this refusal, or we see it and do. */
		smp_mb();
		if (is_watched(worst))
			withdraw(worst, raw_smp_processor_id());
		return;
	}

	parent_ip = return_true_address(parent_ip, ftrace_regs_return_slot(fregs));
	if (record_function(&worst->tr->recorder, ip, parent_ip))
		permit(worst, who);
}

/* @cpu has just become watched. */
void worst_calls_open(struct worst *worst, int cpu)
{
	bool here = cpu == raw_smp_processor_id();
	u64 who = trace_who();

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (READ_ONCE(worst->calls) != WORST_FUNCTIONS)
		return;
	if (!here)
		smp_mb();	/* Pairs with worst_trace_call(). */
	withdraw(worst, cpu);
	if (here && admits_task(worst->tr))
		permit(worst, who);
}

/* A permit that @cpu gives itself just now outlives this, and only records calls for nothing. */
void worst_calls_close(struct worst *worst, int cpu)
{
	u64 who = trace_who();

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (READ_ONCE(worst->calls) != WORST_FUNCTIONS)
		return;
	if (cpu == raw_smp_processor_id())
		refuse(worst, who);
	else
		withdraw(worst, cpu);
}

/* Entry code knows nothing of quiet, and asking for each call would be most of the time. */
void worst_calls_hush(struct worst *worst, bool hush)
{
	if (IS_ENABLED(CONFIG_FUNCTION_GRAPH_TRACER) && READ_ONCE(worst->calls) == WORST_GRAPH)
		graph_hush(worst->tr, hush);
	else
		fast_entry_hush(&function_fast_entry, &worst->client, hush);
}

static const struct tracer *graph_tracer(void)
{
	return IS_ENABLED(CONFIG_FUNCTION_GRAPH_TRACER) ? &plain_graph_tracer : NULL;
}

static enum worst_calls wanted_calls(struct trace_array *tr)
{
	if (!instance_has(tr, &functions_option))
		return WORST_NO_CALLS;
	return IS_ENABLED(CONFIG_FUNCTION_GRAPH_TRACER) && instance_has(tr, &graph_option) ?
	       WORST_GRAPH : WORST_FUNCTIONS;
}

int worst_calls_start(struct worst *worst)
{
	enum worst_calls calls = wanted_calls(worst->tr);
	int err = 0;

	worst->client.ops.func = worst_trace_call;
	if (calls == WORST_FUNCTIONS)
		err = fast_entry_attach(&function_fast_entry, &worst->client, worst->tr);
	else if (calls == WORST_GRAPH)
		err = graph_tracer()->start(worst->tr);
	if (!err)
		WRITE_ONCE(worst->calls, calls);
	return err;
}

static void stop_calls(struct worst *worst, enum worst_calls calls)
{
	if (calls == WORST_FUNCTIONS)
		fast_entry_detach(&function_fast_entry, &worst->client);
	else if (calls == WORST_GRAPH)
		graph_tracer()->stop(worst->tr);
}

void worst_calls_stop(struct worst *worst)
{
	stop_calls(worst, worst->calls);
	WRITE_ONCE(worst->calls, WORST_NO_CALLS);
}

void worst_calls_clock_changed(struct worst *worst)
{
	if (worst->calls == WORST_GRAPH)
		graph_tracer()->clock_changed(worst->tr);
}

static int follow_options(struct trace_array *tr, bool on)
{
	struct worst *worst = worst_of(tr);
	enum worst_calls old = worst->calls;
	int err;

	if (!worst->cpus || old == wanted_calls(tr))
		return 0;

	/* The patching is no delay that the user is looking for. */
	recorder_pause(&tr->recorder);
	err = worst_calls_start(worst);
	if (!err)
		stop_calls(worst, old);
	recorder_resume(&tr->recorder);
	return err;
}

/* The report that was kept cannot be shown the other way. */
static int change_layout(struct trace_array *tr, bool on)
{
	int err;

	if (!worst_of(tr)->cpus)
		return 0;

	recorder_pause(&tr->recorder);
	err = follow_options(tr, on);
	if (!err)
		worst_forget(worst_of(tr));
	recorder_resume(&tr->recorder);
	return err;
}

#ifdef CONFIG_FUNCTION_GRAPH_TRACER

const struct layout *worst_layout_of(struct trace_array *tr)
{
	return instance_has(tr, &graph_option) ? &graph_layout : &line_layout;
}

/* What @address stands for, if it is the return hook of @frame or of the next in use below it. */
static unsigned long unhooked(unsigned long address, struct return_frame **frame)
{
	for (; address == (unsigned long)return_to_handler && !return_is_floor(*frame); --*frame)
		if (READ_ONCE((*frame)->key))
			address = (*frame)->address;
	return address;
}

/* Sees through the return hooks in the two innermost return addresses of the traced code. */
void worst_unhook(unsigned long *ip, unsigned long *parent_ip)
{
	struct return_frame *frame = return_top(current);
	bool same = *ip == *parent_ip;

	if (!frame)
		return;
	*ip = unhooked(*ip, &frame);
	/* get_lock_parent_ip() could not tell whether the hook hid a locking function. */
	*parent_ip = same && !in_lock_functions(*ip) ? *ip : unhooked(*parent_ip, &frame);
}

#endif /* CONFIG_FUNCTION_GRAPH_TRACER */

void __init worst_calls_init(void)
{
	trace_options_register(&functions_option, 1);
	if (IS_ENABLED(CONFIG_FUNCTION_GRAPH_TRACER))
		trace_options_register(&graph_option, 1);
}
