// SPDX-License-Identifier: GPL-2.0
/*
 * Delays of a known size and content, for the latency tracers to find. Each command
 * takes milliseconds, and expects its caller to be pinned to CPU 0.
 *
 * A delay holds one staller_work(), and has a staller_outside() on either side.
 * However the machine stalls, its true length lies from inner_ns to outer_ns.
 */
#include <linux/completion.h>
#include <linux/delay.h>
#include <linux/kdebug.h>
#include <linux/kthread.h>
#include <linux/trace_clock.h>
#include <uapi/linux/sched/types.h>

#include "command.h"

#define VICTIM_PRIORITY	98
#define HOG_PRIORITY	99

static unsigned long long inner_ns, outer_ns;
static unsigned int steps = 2;
module_param(inner_ns, ullong, 0444);
module_param(outer_ns, ullong, 0444);
module_param(steps, uint, 0644);

static struct task_struct *victim;
static DECLARE_COMPLETION(victim_ran);
static u64 began;

/* Unlike the next, or the compiler would make one of the two. */
static traced void staller_outside(void)
{
	/* Or the compiler would make this and the next one function. */
	asm volatile("nop");
}

static traced void staller_step(void)
{
	barrier();
}

static notrace void spin_for(long ms)
{
	u64 until = trace_clock_local() + ms * NSEC_PER_MSEC;

	while (trace_clock_local() < until)
		cpu_relax();
}

static traced void staller_work(long ms)
{
	u64 start = trace_clock_local();

	for (unsigned int i = 0; i < steps; i++)
		staller_step();
	spin_for(ms);
	inner_ns += trace_clock_local() - start;
}

static notrace void begin(void)
{
	staller_outside();
	inner_ns = 0;
	began = trace_clock_local();
}

static notrace void end(void)
{
	outer_ns = trace_clock_local() - began;
	staller_outside();
	barrier();
}

static int stall_irqs(long ms)
{
	begin();
	local_irq_disable();
	staller_work(ms);
	local_irq_enable();
	end();
	return 0;
}

#ifdef CONFIG_X86
static int on_trap(struct notifier_block *block, unsigned long why, void *data)
{
	struct pt_regs *regs = ((struct die_args *)data)->regs;

	return why == DIE_INT3 && within_module(regs->ip, THIS_MODULE) ? NOTIFY_STOP : NOTIFY_DONE;
}

/* The same, just after an NMI. Linux enters a breakpoint as one, and that comes on time. */
static int stall_after_nmi(long ms)
{
	static struct notifier_block trap = { .notifier_call = on_trap, .priority = INT_MAX };

	register_die_notifier(&trap);
	asm volatile("int3; nop" : : : "memory");
	stall_irqs(ms);
	unregister_die_notifier(&trap);
	return 0;
}
#endif

static int stall_preemption(long ms)
{
	begin();
	preempt_disable();
	staller_work(ms);
	preempt_enable();
	end();
	return 0;
}

/* Two sections that overlap for a moment, each with a staller_work(). */
static int stall_both(long ms)
{
	begin();
	local_irq_disable();
	staller_work(ms);
	preempt_disable();
	local_irq_enable();
	staller_work(ms);
	preempt_enable();
	end();
	return 0;
}

static int set_policy(struct task_struct *task, int policy, int priority)
{
	struct sched_attr attr = { .sched_policy = policy };

	if (policy == SCHED_FIFO) {
		attr.sched_priority = priority;
	} else if (policy == SCHED_DEADLINE) {
		attr.sched_runtime = 40 * NSEC_PER_MSEC;
		attr.sched_deadline = 100 * NSEC_PER_MSEC;
	} else {
		attr.sched_nice = priority;
	}
	return sched_setattr_nocheck(task, &attr);
}

static int set_victim(long policy)
{
	return set_policy(victim, policy, policy == SCHED_FIFO ? VICTIM_PRIORITY : MIN_NICE);
}

static int suffer(void *unused)
{
	for (;;) {
		set_current_state(TASK_INTERRUPTIBLE);
		if (kthread_should_stop())
			break;
		schedule();
		end();
		complete(&victim_ran);
	}
	__set_current_state(TASK_RUNNING);
	return 0;
}

static int settle_victim(void)
{
	int err = set_cpus_allowed_ptr(victim, cpumask_of(0));

	while (READ_ONCE(victim->__state) != TASK_INTERRUPTIBLE)
		msleep(20);
	reinit_completion(&victim_ran);
	return err;
}

/* The victim wakes, but its CPU cannot be preempted. */
static int hold_victim(long ms)
{
	int err = settle_victim();

	if (err)
		return err;
	preempt_disable();
	begin();
	wake_up_process(victim);
	staller_work(ms);
	preempt_enable();
	wait_for_completion(&victim_ran);
	return 0;
}

static long second_hog_ms;
static bool second_hog_runs, victim_moved;

static int second_hog(void *unused)
{
	WRITE_ONCE(second_hog_runs, true);
	/* Pairs with the store in move_victim(): the two staller_work() take turns. */
	while (!smp_load_acquire(&victim_moved))
		cpu_relax();
	staller_work(second_hog_ms);
	return 0;
}

/* A real-time victim waits behind a more urgent task on CPU 0, and then behind one on CPU 1. */
static int move_victim(long ms)
{
	struct task_struct *hog;
	int err = settle_victim();

	if (err)
		return err;
	hog = kthread_create_on_cpu(second_hog, NULL, 1, "hog");
	if (IS_ERR(hog))
		return PTR_ERR(hog);
	second_hog_ms = ms;
	second_hog_runs = false;
	victim_moved = false;
	set_policy(hog, SCHED_FIFO, HOG_PRIORITY);
	wake_up_process(get_task_struct(hog));
	while (!READ_ONCE(second_hog_runs))
		msleep(20);

	set_policy(current, SCHED_FIFO, HOG_PRIORITY);
	begin();
	wake_up_process(victim);
	staller_work(ms);
	err = set_cpus_allowed_ptr(victim, cpumask_of(1));
	/* Pairs with second_hog(). */
	smp_store_release(&victim_moved, true);
	staller_outside();
	wait_for_completion(&victim_ran);
	set_policy(current, SCHED_NORMAL, 0);
	kthread_stop_put(hog);
	return err;
}

static const struct command commands[] = {
	{ "irqs", stall_irqs },
#ifdef CONFIG_X86
	{ "after_nmi", stall_after_nmi },
#endif
	{ "preemption", stall_preemption },
	{ "both", stall_both },
	{ "policy", set_victim },
	{ "hold", hold_victim },
	{ "move", move_victim },
	{}
};

static int __init staller_init(void)
{
	int err;

	victim = kthread_run(suffer, NULL, "victim");
	if (IS_ERR(victim))
		return PTR_ERR(victim);
	err = set_victim(SCHED_FIFO) ?: commands_add(commands);
	if (err)
		kthread_stop(victim);
	return err;
}
module_init(staller_init);

static void __exit staller_exit(void)
{
	commands_remove();
	kthread_stop(victim);
}
module_exit(staller_exit);

MODULE_DESCRIPTION("Known delays for the tests of the latency tracers");
MODULE_LICENSE("GPL");
