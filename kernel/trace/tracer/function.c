// SPDX-License-Identifier: GPL-2.0
/*
 * The function tracer: a record for each call, with its caller.
 */
#include "../return/return.h"
#include "arch.h"

struct fast_entry function_fast_entry __read_mostly = { .passes = &function_pass };

static struct instance_part part = { .size = sizeof(struct fast_client) };

static struct trace_option stack_option = {
	.name = "func_stack_trace",
	.tracer = "function",
	/* With every function selected it would all but stop the machine. */
	.own = true,
	.changed = trace_option_reconsider,
};

static struct trace_option args_option = {
	.name = "func-args",
	.tracer = "function",
	.changed = fast_entry_reconsider_values,
};

static noinline bool record_with_args(struct trace_array *tr, unsigned long ip,
				      unsigned long parent_ip, struct ftrace_regs *fregs)
{
	struct record_args args;

	take_args(&args, fregs);
	return record_function_args(&tr->recorder, ip, parent_ip, &args);
}

static noinline void export_call(unsigned long ip, unsigned long parent_ip)
{
	struct function_entry entry = { .ip = ip, .parent_ip = parent_ip };

	record_describe_entry(&entry.common, ENTRY_FUNCTION);
	trace_export_record(TRACE_EXPORT_FUNCTION, &entry.common, sizeof(entry));
}

static void function_trace_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
				struct ftrace_regs *fregs)
{
	struct fast_client *client = container_of(ops, struct fast_client, ops);
	struct trace_array *tr = client->tr;
	bool with_args, with_stack, exported;
	u64 who = trace_who();

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (trace_is_quiet())
		return;
	if (!recorder_is_recording(&tr->recorder) ||
	    !pid_filter_admits(&selection_of(tr)->pids, current->pid)) {
		fast_entry_refuse(&function_fast_entry, client, who);
		return;
	}

	/* A function that was reached by a tail call has its caller's hooked return. */
	parent_ip = return_true_address(parent_ip, ftrace_regs_return_slot(fregs));
	with_args = instance_has(tr, &args_option);
	if (unlikely(with_args) ? !record_with_args(tr, ip, parent_ip, fregs) :
				  !record_function(&tr->recorder, ip, parent_ip))
		return;

	with_stack = instance_has(tr, &stack_option);
	exported = READ_ONCE(trace_exports_wanted) & TRACE_EXPORT_FUNCTION;
	if (with_stack)
		instance_record_stack(tr, site_return_address(ip), 0);
	if (exported)
		export_call(ip, parent_ip);
	if (!with_args && !with_stack && !exported)
		fast_entry_permit(&function_fast_entry, client, who, 0);
}

static int start(struct trace_array *tr)
{
	struct fast_client *client = instance_part(tr, &part);

	client->ops.func = function_trace_call;
	return fast_entry_attach(&function_fast_entry, client, tr);
}

static void stop(struct trace_array *tr)
{
	fast_entry_detach(&function_fast_entry, instance_part(tr, &part));
}

static struct tracer function_tracer = {
	.name = "function",
	.start = start,
	.stop = stop,
	.explain = selection_explain,
};

int __init function_tracer_init(void)
{
	int err = instance_part_register(&part);

	if (err)
		return err;
	fast_passes_init();
	fast_entry_init(&function_fast_entry, ftrace_function_entry);
	trace_options_register(&stack_option, 1);
	trace_options_register(&args_option, 1);
	tracer_register(&function_tracer);
	return 0;
}
