// SPDX-License-Identifier: GPL-2.0
/*
 * Functions to trace, which run only when a test says so.
 *
 * A barrier() after a call keeps it from becoming a jump, which would hide the caller.
 */
#include <linux/completion.h>
#include <linux/delay.h>
#include <linux/irq_work.h>
#include <linux/sched/debug.h>
#include <linux/timer.h>

#include "command.h"
#include "sleep.h"
#include "subject.h"

/* What subject_frame() keeps on the stack. */
#define FRAME_BYTES	800

traced long subject_leaf(long value)
{
	barrier();
	return value + 1;
}
EXPORT_SYMBOL_GPL(subject_leaf);

static traced long subject_fail(long error)
{
	barrier();
	return -error;
}

static traced long subject_inner(long value)
{
	return subject_leaf(subject_leaf(value)) + 0x10;
}

static traced long subject_outer(long value)
{
	long inner = subject_inner(value);

	return inner + subject_fail(EIO);
}

static int run_tree(long times)
{
	while (times--)
		if (subject_outer(0x20) != 0x32 - EIO)
			return -EDOM;
	return 0;
}

static int run_leaf(long times)
{
	for (long i = 0; i < times; i++)
		if (subject_leaf(i) != i + 1)
			return -EDOM;
	return 0;
}

/* Two arguments are on the stack. */
traced long subject_sum(long a, long b, long c, long d, long e, long f, long g, long h)
{
	barrier();
	return a + 10 * (b + 10 * (c + 10 * (d + 10 * (e + 10 * (f + 10 * (g + 10 * h))))));
}
EXPORT_SYMBOL_GPL(subject_sum);

struct pair {
	long low, high;
};

/* The result takes two registers. */
static traced struct pair subject_pair(long value)
{
	barrier();
	return (struct pair){ value + 1, value + 2 };
}

/* Leaves by a jump, so that two functions share one return address. */
static traced long subject_tail(long value)
{
	return subject_leaf(value * 2);
}

static int run_registers(long one)
{
	struct pair pair = subject_pair(one);

	if (pair.low != 2 || pair.high != 3 || subject_tail(one) != 3)
		return -EDOM;
	return subject_sum(one, 2, 3, 4, 5, 6, 7, 8) == 87654321 ? 0 : -EDOM;
}

static traced int subject_recurse(long depth)
{
	int err = depth > 1 ? subject_recurse(depth - 1) : 0;

	barrier();
	return err;
}

static traced int subject_spin(long ms)
{
	mdelay(ms);
	return 0;
}

static traced int subject_sleep(long ms)
{
	sleep_in_full(ms);
	return 0;
}

static traced int subject_wait(long ms)
{
	subject_spin(ms);
	barrier();
	return 0;
}

static int run_preempt_off(long depth)
{
	for (int i = 0; i < depth; i++)
		preempt_disable();
	subject_leaf(0);
	for (int i = 0; i < depth; i++)
		preempt_enable();
	return 0;
}

static int run_irqs_off(long unused)
{
	guard(irq)();
	return run_leaf(1);
}

static int run_bh_off(long unused)
{
	local_bh_disable();
	subject_leaf(0);
	local_bh_enable();
	return 0;
}

static int run_migrate_off(long unused)
{
	migrate_disable();
	subject_leaf(0);
	migrate_enable();
	return 0;
}

/* Twice, so that the second call finds the first one's permit. The low bit is a due resched. */
static void call_in_state(unsigned int state)
{
	for (int depth = 0; depth < state / 2; depth++)
		migrate_disable();
	if (state & 1)
		set_tsk_need_resched(current);
	subject_leaf(0);
	subject_leaf(0);
	clear_tsk_need_resched(current);
	for (int depth = 0; depth < state / 2; depth++)
		migrate_enable();
}

/* Goes from each state to each other. With one CPU, nothing else can ask for a resched. */
static int run_state_pairs(long states)
{
	local_irq_disable();
	while (need_resched()) {
		local_irq_enable();
		schedule();
		local_irq_disable();
	}
	for (int pair = 0; pair < states * states; pair++) {
		call_in_state(pair / states);
		call_in_state(pair % states);
	}
	local_irq_enable();
	return 0;
}

static DECLARE_COMPLETION(interrupt_done);
static int (*interrupt_job)(long number);
static long interrupt_number;

static traced void subject_hardirq(struct irq_work *work)
{
	interrupt_job(interrupt_number);
	barrier();
}

static int in_a_hardirq(int (*job)(long number), long number)
{
	static struct irq_work work = IRQ_WORK_INIT_HARD(subject_hardirq);

	interrupt_job = job;
	interrupt_number = number;
	irq_work_queue(&work);
	irq_work_sync(&work);
	return 0;
}

static int run_hardirq(long times)
{
	return in_a_hardirq(run_leaf, times);
}

static traced void subject_softirq(struct timer_list *timer)
{
	run_leaf(interrupt_number);
	complete(&interrupt_done);
}

static int run_softirq(long times)
{
	static struct timer_list timer;

	interrupt_number = times;
	timer_setup(&timer, subject_softirq, TIMER_PINNED);
	mod_timer(&timer, jiffies + 1);
	wait_for_completion(&interrupt_done);
	timer_delete_sync(&timer);
	return 0;
}

static traced int subject_frame(long depth)
{
	char room[FRAME_BYTES];

	barrier_data(room);
	if (depth > 1)
		subject_frame(depth - 1);
	else
		subject_leaf(0);
	barrier_data(room);
	return 0;
}

static int run_hardirq_frames(long depth)
{
	return in_a_hardirq(subject_frame, depth);
}

static traced int subject_say(long times)
{
	for (long i = 1; i <= times; i++)
		trace_printk("said %ld\n", i);
	return 0;
}

static int run_hardirq_say(long times)
{
	return in_a_hardirq(subject_say, times);
}

/* A driver that keeps the history of its first error. */
static traced int subject_driver(long bad)
{
	for (long request = 1; request <= 2 * bad; request++) {
		trace_printk("request %ld\n", request);
		if (request == bad)
			tracing_off();
		subject_leaf(request);
	}
	return 0;
}

static int run_tracing(long on)
{
	if (on)
		tracing_on();
	else
		tracing_off();
	return tracing_is_on() == on ? 0 : -EDOM;
}

static int run_snapshot(long allocate)
{
	if (allocate)
		tracing_snapshot_alloc();
	else
		tracing_snapshot();
	return 0;
}

static int run_dump(long all)
{
	ftrace_dump(all ? DUMP_ALL : DUMP_ORIG);
	return 0;
}

enum report { REPORT_CONSOLE, REPORT_TRACE, REPORT_WARNING, REPORT_OOPS, REPORT_BUG, REPORT_PANIC };

static int *nowhere;

static traced void subject_bottom(enum report report)
{
	if (report == REPORT_CONSOLE)
		dump_stack();
	else if (report == REPORT_TRACE)
		trace_dump_stack(0);
	else if (report == REPORT_OOPS)
		WRITE_ONCE(*READ_ONCE(nowhere), 1);
	else if (report == REPORT_BUG)
		BUG();
	else if (report == REPORT_PANIC)
		panic("as the test asked");
	else
		WARN_ON(1);
	barrier();
}

static traced void subject_middle(enum report report)
{
	subject_bottom(report);
	barrier();
}

static traced int subject_top(enum report report)
{
	subject_middle(report);
	barrier();
	return 0;
}

static int run_dump_stack(long unused)
{
	return subject_top(REPORT_CONSOLE);
}

static int run_trace_stack(long unused)
{
	return subject_top(REPORT_TRACE);
}

static int run_warn(long unused)
{
	return subject_top(REPORT_WARNING);
}

static int run_oops(long unused)
{
	return subject_top(REPORT_OOPS);
}

static int run_bug(long unused)
{
	return subject_top(REPORT_BUG);
}

static int run_panic(long unused)
{
	return subject_top(REPORT_PANIC);
}

/* speaker.ko has a function of the same name. */
static traced int namesake(long unused)
{
	subject_fail(0);
	barrier();
	return 0;
}

static const struct command commands[] = {
	{ "tree",		run_tree },
	{ "leaf",		run_leaf },
	{ "registers",		run_registers },
	{ "recurse",		subject_recurse },
	{ "spin",		subject_spin },
	{ "sleep",		subject_sleep },
	{ "wait",		subject_wait },
	{ "preempt_off",	run_preempt_off },
	{ "irqs_off",		run_irqs_off },
	{ "bh_off",		run_bh_off },
	{ "migrate_off",	run_migrate_off },
	{ "state_pairs",	run_state_pairs },
	{ "hardirq",		run_hardirq },
	{ "softirq",		run_softirq },
	{ "frames",		subject_frame },
	{ "hardirq_frames",	run_hardirq_frames },
	{ "say",		subject_say },
	{ "hardirq_say",	run_hardirq_say },
	{ "driver",		subject_driver },
	{ "tracing",		run_tracing },
	{ "snapshot",		run_snapshot },
	{ "dump",		run_dump },
	{ "dump_stack",		run_dump_stack },
	{ "trace_stack",	run_trace_stack },
	{ "warn",		run_warn },
	{ "oops",		run_oops },
	{ "bug",		run_bug },
	{ "panic",		run_panic },
	{ "namesake",		namesake },
	{}
};

static int __init subject_init(void)
{
	return commands_add(commands);
}
module_init(subject_init);

static void __exit subject_exit(void)
{
	commands_remove();
}
module_exit(subject_exit);

MODULE_DESCRIPTION("Functions for the tracer's tests to trace");
MODULE_LICENSE("GPL");
