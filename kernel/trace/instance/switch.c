// SPDX-License-Identifier: GPL-2.0
/*
 * How kernel code stops the trace, or sets it aside, at the moment that matters.
 * All but tracing_snapshot_alloc() are safe in any context.
 */
#include <linux/export.h>
#include <linux/ftrace.h>
#include <linux/kernel.h>

#include "instance.h"

/* The sysctl kernel.traceoff_on_warning. */
int __disable_trace_on_warning;

void tracing_on(void)
{
	if (top_instance)
		recorder_switch(&top_instance->recorder, true);
}
EXPORT_SYMBOL_GPL(tracing_on);

void tracing_off(void)
{
	if (top_instance)
		recorder_switch(&top_instance->recorder, false);
}
EXPORT_SYMBOL_GPL(tracing_off);

int tracing_is_on(void)
{
	return top_instance && recorder_is_on(&top_instance->recorder);
}
EXPORT_SYMBOL_GPL(tracing_is_on);

/* These two nest, and leave tracing_on as it is. */
void tracing_stop(void)
{
	if (top_instance)
		recorder_pause(&top_instance->recorder);
}

void tracing_start(void)
{
	if (top_instance)
		recorder_resume(&top_instance->recorder);
}

static void say(struct trace_array *tr, unsigned long ip, const char *text)
{
	guard(preempt_notrace)();
	instance_puts(tr, ip, text, strlen(text));
}

void disable_trace_on_warning(void)
{
	if (__disable_trace_on_warning && tracing_is_on()) {
		say(top_instance, _THIS_IP_, "Disabling tracing due to warning\n");
		tracing_off();
	}
}

/* With no room for a snapshot, stopping is the other way to keep the records. */
void instance_snapshot(struct trace_array *tr)
{
	if (READ_ONCE(tr->recorder.keeps_excerpts)) {
		say(tr, _THIS_IP_, "no snapshot is taken, since the tracer keeps its report there\n");
		return;
	}
	if (recorder_snapshot(&tr->recorder, RECORD_ALL_CPUS))
		return;
	say(tr, _THIS_IP_, "no snapshot is allocated, so recording stops here\n");
	recorder_switch(&tr->recorder, false);
}

void tracing_snapshot(void)
{
	if (top_instance)
		instance_snapshot(top_instance);
}
EXPORT_SYMBOL_GPL(tracing_snapshot);

void tracing_snapshot_alloc(void)
{
	if (top_instance && IS_ENABLED(CONFIG_TRACER_SNAPSHOT)) {
		guard(mutex)(&instance_lock);
		recorder_keep_snapshot(&top_instance->recorder, true);
	}
	tracing_snapshot();
}
EXPORT_SYMBOL_GPL(tracing_snapshot_alloc);
