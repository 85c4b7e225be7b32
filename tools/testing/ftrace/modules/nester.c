// SPDX-License-Identifier: GPL-2.0
/*
 * Lands an NMI on each instruction of a write to the trace.
 *
 * Chance would rarely hit the few instructions that matter. So the first write is
 * single-stepped for one instruction, the second for two, and so on; there the CPU
 * sends itself an NMI, whose handler writes too. A sweep ends with the first write
 * that is over before its NMI is due.
 *
 * For code that few writes reach, a breakpoint there starts the stepping.
 */
#include <linux/hw_breakpoint.h>
#include <linux/kdebug.h>
#include <asm/apic.h>
#include <asm/debugreg.h>
#include <asm/nmi.h>

#include "command.h"

static unsigned int writes, nmis, nested;
module_param(writes, uint, 0444);
MODULE_PARM_DESC(writes, "Writes by the task");
module_param(nmis, uint, 0444);
MODULE_PARM_DESC(nmis, "Writes by the NMI handler");
module_param(nested, uint, 0444);
MODULE_PARM_DESC(nested, "NMIs that came while the task was in the tracer's code");

static unsigned int stride = 1;
module_param(stride, uint, 0644);
MODULE_PARM_DESC(stride, "Instructions from one landing place to the next");

static unsigned long rare;
module_param(rare, ulong, 0644);
MODULE_PARM_DESC(rare, "The address from which the command \"rare\" steps");

/* Only the sweeping CPU uses these. */
static int sweeping_cpu = -1;
static unsigned int steps_left;
static bool messages, writing, nmi_due;

static traced void nester_task_leaf(void)
{
	WRITE_ONCE(writes, writes + 1);
}

static traced void nester_task(void)
{
	nester_task_leaf();
	barrier();
}

static traced void nester_nmi(void)
{
	WRITE_ONCE(nmis, nmis + 1);
}

static int on_nmi(unsigned int type, struct pt_regs *regs)
{
	if (smp_processor_id() != READ_ONCE(sweeping_cpu) || !READ_ONCE(nmi_due))
		return NMI_DONE;

	if (messages)
		trace_printk("nmi %u\n", ++nmis);
	else
		nester_nmi();
	WRITE_ONCE(nmi_due, false);
	return NMI_HANDLED;
}

static int on_step(struct notifier_block *block, unsigned long why, void *data)
{
	struct pt_regs *regs = ((struct die_args *)data)->regs;

	if (why != DIE_DEBUG || smp_processor_id() != READ_ONCE(sweeping_cpu))
		return NOTIFY_DONE;

	if (READ_ONCE(writing)) {
		if (--steps_left)
			return NOTIFY_STOP;

		nested += !within_module(regs->ip, THIS_MODULE);
		WRITE_ONCE(nmi_due, true);
		__apic_send_IPI_mask(cpumask_of(sweeping_cpu), NMI_VECTOR);
		while (READ_ONCE(nmi_due))
			cpu_relax();
	}
	regs->flags &= ~X86_EFLAGS_TF;
	return NOTIFY_STOP;
}

static struct notifier_block step_notifier = {
	.notifier_call = on_step,
	.priority = INT_MAX,
};

static void on_breakpoint(struct perf_event *event, struct perf_sample_data *data,
			  struct pt_regs *regs)
{
	if (smp_processor_id() == READ_ONCE(sweeping_cpu))
		regs->flags |= X86_EFLAGS_TF;
}

/* Returns false if the write took fewer than @steps steps. */
static bool write_with_nmi_after(unsigned int steps, bool from_the_start)
{
	guard(preempt)();

	WRITE_ONCE(sweeping_cpu, smp_processor_id());
	WRITE_ONCE(steps_left, steps);
	WRITE_ONCE(writing, true);
	if (from_the_start)
		asm volatile("pushfq; orq %0, (%%rsp); popfq" : : "i" (X86_EFLAGS_TF) : "memory");

	if (messages)
		trace_printk("task %u\n", ++writes);
	else
		nester_task();

	/* The trap after this store is the last. */
	WRITE_ONCE(writing, false);
	barrier();
	WRITE_ONCE(sweeping_cpu, -1);
	return !READ_ONCE(steps_left);
}

static void begin(bool with_messages)
{
	messages = with_messages;
	writes = 0;
	nmis = 0;
	nested = 0;
}

static int sweep(long times)
{
	while (times--)
		for (unsigned int steps = 1; write_with_nmi_after(steps, true); steps += stride)
			cond_resched();
	return 0;
}

static int run_messages(long times)
{
	begin(true);
	return sweep(times);
}

static int run_calls(long times)
{
	begin(false);
	return sweep(times);
}

/* Lands an NMI on each instruction from the address in rare on, until so many were the tracer's. */
static int run_rare(long instructions)
{
	struct perf_event * __percpu *breakpoint;
	struct perf_event_attr attr;
	unsigned int steps = 1;

	hw_breakpoint_init(&attr);
	attr.bp_addr = rare;
	attr.bp_len = sizeof(long);
	attr.bp_type = HW_BREAKPOINT_X;
	breakpoint = register_wide_hw_breakpoint(&attr, on_breakpoint, NULL);
	if (IS_ERR((void __force *)breakpoint))
		return PTR_ERR((void __force *)breakpoint);

	begin(false);
	while (nested < instructions && !signal_pending(current)) {
		steps += write_with_nmi_after(steps, false);
		cond_resched();
	}
	unregister_wide_hw_breakpoint(breakpoint);
	return 0;
}

static const struct command commands[] = {
	{ "messages",	run_messages },
	{ "calls",	run_calls },
	{ "rare",	run_rare },
	{}
};

static void remove_handlers(void)
{
	unregister_die_notifier(&step_notifier);
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
}

static int __init nester_init(void)
{
	int err = register_nmi_handler(NMI_LOCAL, on_nmi, NMI_FLAG_FIRST, KBUILD_MODNAME);

	if (err)
		return err;
	register_die_notifier(&step_notifier);
	err = commands_add(commands);
	if (err)
		remove_handlers();
	return err;
}
module_init(nester_init);

static void __exit nester_exit(void)
{
	commands_remove();
	remove_handlers();
}
module_exit(nester_exit);

MODULE_DESCRIPTION("NMIs inside writes to the trace");
MODULE_LICENSE("GPL");
