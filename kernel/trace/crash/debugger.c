// SPDX-License-Identifier: GPL-2.0
/*
 * Holding every instance while kgdb or kdb has the machine, and afterwards doing
 * what could not be done then.
 *
 * The debugger calls from one CPU at a time, in an RCU read section.
 */
#include <linux/ftrace_crash.h>
#include <linux/kgdb.h>
#include <linux/workqueue.h>

#include "../tracer/tracer.h"
#include "crash.h"

#ifndef CONFIG_FUNCTION_TRACER
static bool hook_is_behind(void) { return false; }
static void hook_catch_up(void) { }
#endif

static void catch_up(struct work_struct *unused)
{
	hook_catch_up();
	kdb_changes_apply();
}

static DECLARE_WORK(catch_up_work, catch_up);

static void queue_catch_up(struct irq_work *unused)
{
	queue_work(system_highpri_wq, &catch_up_work);
}

/* The debugger may have interrupted the holder of a lock that queueing work needs. */
static struct irq_work left = IRQ_WORK_INIT(queue_catch_up);

static void hold_all(bool held)
{
	struct trace_array *tr;

	list_for_each_entry_lockless(tr, &instances, link)
		recorder_hold(&tr->recorder, held);
}

void ftrace_debugger_enter(void)
{
	hold_all(true);
}

void ftrace_debugger_leave(void)
{
	/* The debugger is about to be back, and cannot move its breakpoints while we patch. */
	bool stepping = atomic_read(&kgdb_cpu_doing_single_step) != -1;

	/* Not for nothing, since the work may itself run into a breakpoint. */
	if (!stepping && (kdb_changes_wait() || hook_is_behind()))
		irq_work_queue(&left);
	hold_all(false);
}
