// SPDX-License-Identifier: GPL-2.0
/*
 * The two halves of trace_who(): the epoch, and each task's serial number.
 *
 * A pid would not do for the task. Pids are used again, and a task keeps its pid
 * when it changes its name. The serial lives in task_struct's trace_recursion,
 * which Linux leaves to the tracer.
 */
#include <linux/ftrace.h>

#include "base.h"

/* Odd, so that trace_who() is never 0. Every traced call reads it. */
atomic_t trace_epoch __read_mostly = ATOMIC_INIT(1);

void (*trace_epoch_advanced)(void) __ro_after_init;

static atomic_t last_serial __cacheline_aligned_in_smp;

DEFINE_PER_CPU(u8, trace_quiet_context);

/* Has every writer look at its settings again. Safe in any context. */
void trace_epoch_advance(void)
{
	/*
	 * Fully ordered. That pairs with the barrier after each trace_who(), so a new epoch
	 * brings the new settings, and with the one in fast_entry_permit().
	 */
	raw_atomic_add_return(2, &trace_epoch);
	if (trace_epoch_advanced)
		trace_epoch_advanced();
}

/* @task is new, or has just got another name or pid. */
void ftrace_task_renamed(struct task_struct *task)
{
	/* Fully ordered, which pairs with describe(): a new serial brings the new name. */
	unsigned long serial = (u32)raw_atomic_add_return(2, &last_serial);

	WRITE_ONCE(task->trace_recursion, serial << (BITS_PER_LONG - 32));
}

/* The scheduler's clock has a new scale or offset. */
void ftrace_clock_changed(void)
{
	trace_epoch_advance();
}
