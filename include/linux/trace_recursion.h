/* SPDX-License-Identifier: GPL-2.0 */
/* Keeps a callback that calls traced functions from being called without end. */
#ifndef _LINUX_TRACE_RECURSION_H
#define _LINUX_TRACE_RECURSION_H

#include <linux/interrupt.h>
#include <linux/sched.h>

#ifdef CONFIG_FUNCTION_TRACER

/* A bit for each interrupt_context_level() that is in a callback, and a spare. */
DECLARE_PER_CPU(u8, ftrace_busy_contexts);

/* For an interrupt that preempt_count() does not show yet, or any more. */
#define FTRACE_SPARE_CONTEXT	4

/**
 * ftrace_test_recursion_trylock - begin a callback's work
 * @ip: the callback's first argument
 * @parent_ip: its second
 *
 * Return: a negative value if the caller is to give up. Otherwise a token for
 * ftrace_test_recursion_unlock(), until which preemption is disabled.
 */
static __always_inline int ftrace_test_recursion_trylock(unsigned long ip, unsigned long parent_ip)
{
	int context = interrupt_context_level();
	u8 busy;

	preempt_disable_notrace();
	/* Whatever interrupts from here on leaves the bits as it found them. */
	busy = raw_cpu_read(ftrace_busy_contexts);
	if (unlikely(busy & BIT(context)))
		context = FTRACE_SPARE_CONTEXT;
	if (unlikely(busy & BIT(context))) {
		preempt_enable_notrace();
		return -1;
	}
	raw_cpu_write(ftrace_busy_contexts, busy | BIT(context));
	barrier();
	return context;
}

static __always_inline void ftrace_test_recursion_unlock(int token)
{
	barrier();
	raw_cpu_and(ftrace_busy_contexts, (u8)~BIT(token));
	preempt_enable_notrace();
}

#endif /* CONFIG_FUNCTION_TRACER */

#endif /* _LINUX_TRACE_RECURSION_H */
