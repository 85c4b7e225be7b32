// SPDX-License-Identifier: GPL-2.0
/*
 * Recording the chain of calls that led to a point.
 */
#include <linux/stacktrace.h>

#include "instance.h"

#define STACK_DEPTH_MAX	128

/* Interrupts are off while one is in use, so only an NMI can need a second. */
struct stack_scratch {
	unsigned int in_use;
	unsigned long callers[2][STACK_DEPTH_MAX];
};

static DEFINE_PER_CPU(struct stack_scratch, stack_scratch);

static unsigned int unwind(unsigned long *callers)
{
#ifdef CONFIG_STACKTRACE
	return stack_trace_save(callers, STACK_DEPTH_MAX, 0);
#else
	return 0;
#endif
}

/**
 * instance_record_stack - record the current stack, without the tracer's part
 * @tr: the instance
 * @first: the return address with which the stack is to begin
 * @skip: how many more to leave out
 */
void instance_record_stack(struct trace_array *tr, unsigned long first, unsigned int skip)
{
	struct stack_scratch *scratch = raw_cpu_ptr(&stack_scratch);
	unsigned int slot = scratch->in_use, count, start;
	struct stack_entry *entry;
	struct record_write write;
	struct trace_quiet quiet;
	unsigned long *callers;

	if (!recorder_is_recording(&tr->recorder))
		return;
	if (slot == ARRAY_SIZE(scratch->callers)) {
		record_count_missed(&tr->recorder);
		return;
	}

	trace_quiet_begin(&quiet);
	WRITE_ONCE(scratch->in_use, slot + 1);
	barrier();
	callers = scratch->callers[slot];
	count = unwind(callers);

	for (start = 0; start < count && callers[start] != first;)
		start++;
	start = min((start < count ? start : 0) + skip, count);
	count -= start;

	entry = record_reserve(&tr->recorder, &write, ENTRY_STACK, struct_size(entry, caller, count));
	if (entry) {
		memset_after(entry, 0, common);
		entry->size = count;
		memcpy(entry->caller, callers + start, count * sizeof(*callers));
		if (!raw_irqs_disabled_flags(quiet.irqs))
			record_show_irqs_on(&write);
		record_commit(&write);
	}
	barrier();
	WRITE_ONCE(scratch->in_use, slot);
	trace_quiet_end(&quiet);
}
