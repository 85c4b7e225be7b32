// SPDX-License-Identifier: GPL-2.0
/*
 * Numbered records from every context of every CPU at once, in the instance "chorus".
 *
 * Each CPU has four voices: a thread, a softirq, an interrupt and, on x86, an NMI. The
 * other CPUs set off the last two, which therefore land anywhere. A verse is the message
 * "voice V verse N" and then calls of chorus_vV_1, _2 and _3. programs/tally.c checks them.
 */
#include <linux/delay.h>
#include <linux/interrupt.h>
#include <linux/irq_work.h>
#include <linux/smpboot.h>
#include <linux/trace.h>

#ifdef CONFIG_X86
#include <asm/apic.h>
#include <asm/nmi.h>
#endif

#include "command.h"

enum { THREAD, SOFTIRQ, HARDIRQ, NMI, VOICES };

#define CPUS_MAX	8
#define CALLS		3

/* A thread's verses between two rests. */
#define BURST		32

static unsigned long verses[CPUS_MAX * VOICES];
module_param_array(verses, ulong, NULL, 0444);
MODULE_PARM_DESC(verses, "How many there have been, by CPU and then by voice");

static struct trace_array *instance;
static unsigned long rest_us;
static bool singing;

/* The store keeps the compiler from making all of these one function. */
static int last_call;

#define DEFINE_CALL(voice, n)					\
	static traced void chorus_v##voice##_##n(void)		\
	{							\
		WRITE_ONCE(last_call, voice * 10 + n);		\
	}

#define DEFINE_VOICE(voice)					\
	DEFINE_CALL(voice, 1)					\
	DEFINE_CALL(voice, 2)					\
	DEFINE_CALL(voice, 3)					\
	static void (*const calls_##voice[CALLS])(void) = {	\
		chorus_v##voice##_1, chorus_v##voice##_2, chorus_v##voice##_3 \
	}

DEFINE_VOICE(0);
DEFINE_VOICE(1);
DEFINE_VOICE(2);
DEFINE_VOICE(3);

static void (*const *const calls[VOICES])(void) = { calls_0, calls_1, calls_2, calls_3 };

static void sing(int voice)
{
	unsigned long *verse = &verses[smp_processor_id() * VOICES + voice];

	trace_array_printk(instance, _THIS_IP_, "voice %d verse %lu\n", voice, *verse);
	for (int n = 0; n < CALLS; n++)
		calls[voice][n]();
	WRITE_ONCE(*verse, *verse + 1);
}

static void in_softirq_voice(struct tasklet_struct *tasklet)
{
	sing(SOFTIRQ);
}

static void in_hardirq_voice(struct irq_work *work)
{
	sing(HARDIRQ);
}

static struct tasklet_struct tasklets[CPUS_MAX];
static struct irq_work works[CPUS_MAX];

static void on_call(void *unused)
{
	unsigned int cpu = smp_processor_id();

	irq_work_queue(&works[cpu]);
	tasklet_schedule(&tasklets[cpu]);
}

#ifdef CONFIG_X86
/* NMIs that are sent together arrive as one, so there is no telling whose this is. */
static int on_nmi(unsigned int type, struct pt_regs *regs)
{
	sing(NMI);
	return NMI_HANDLED;
}

static int claim_nmis(void)
{
	return register_nmi_handler(NMI_LOCAL, on_nmi, 0, KBUILD_MODNAME);
}

static void release_nmis(void)
{
	unregister_nmi_handler(NMI_LOCAL, KBUILD_MODNAME);
}

static void send_nmi(unsigned int cpu)
{
	__apic_send_IPI_mask(cpumask_of(cpu), NMI_VECTOR);
}
#else
static int claim_nmis(void) { return 0; }
static void release_nmis(void) { }
static void send_nmi(unsigned int cpu) { }
#endif

static call_single_data_t cross_calls[CPUS_MAX];

static void disturb_next(unsigned int cpu, bool by_nmi)
{
	/* So that it stays online. */
	guard(preempt)();

	cpu = cpumask_next(cpu, cpu_active_mask);
	if (cpu >= nr_cpu_ids)
		cpu = cpumask_first(cpu_active_mask);
	if (by_nmi)
		send_nmi(cpu);
	else
		smp_call_function_single_async(cpu, &cross_calls[smp_processor_id()]);
}

static int always(unsigned int cpu)
{
	return true;
}

static void sing_and_rest(unsigned int cpu)
{
	for (int n = 0; n < BURST; n++) {
		sing(THREAD);
		if (n % 4 == 0)
			disturb_next(cpu, n % 16);
	}
	usleep_range(rest_us, 2 * rest_us);
}

static DEFINE_PER_CPU(struct task_struct *, singer);

static struct smp_hotplug_thread singers = {
	.store = &singer,
	.thread_should_run = always,
	.thread_fn = sing_and_rest,
	.thread_comm = "singer/%u",
};

/* Counts from 0 again. @rest is in microseconds. */
static int run_start(long rest)
{
	int err = singing ? -EBUSY : 0;

	if (err)
		return err;
	memset(verses, 0, sizeof(verses));
	rest_us = rest;
	err = claim_nmis();
	if (err)
		return err;
	err = smpboot_register_percpu_thread(&singers);
	if (err)
		release_nmis();
	singing = !err;
	return err;
}

/* No verse is unfinished when this returns. */
static int run_stop(long unused)
{
	if (!singing)
		return -EINVAL;
	smpboot_unregister_percpu_thread(&singers);
	/* A CPU takes the NMIs and calls that are on their way before it answers this one. */
	kick_all_cpus_sync();
	release_nmis();
	for (int cpu = 0; cpu < CPUS_MAX; cpu++) {
		irq_work_sync(&works[cpu]);
		tasklet_kill(&tasklets[cpu]);
	}
	singing = false;
	return 0;
}

static const struct command commands[] = {
	{ "start",	run_start },
	{ "stop",	run_stop },
	{}
};

static int __init chorus_init(void)
{
	int err;

	if (nr_cpu_ids > CPUS_MAX)
		return -E2BIG;
	for (int cpu = 0; cpu < CPUS_MAX; cpu++) {
		tasklet_setup(&tasklets[cpu], in_softirq_voice);
		works[cpu] = IRQ_WORK_INIT_HARD(in_hardirq_voice);
		INIT_CSD(&cross_calls[cpu], on_call, NULL);
	}

	instance = trace_array_get_by_name(KBUILD_MODNAME, NULL);
	if (!instance)
		return -ENOMEM;
	err = trace_array_init_printk(instance) ?: commands_add(commands);
	if (err)
		trace_array_put(instance);
	return err;
}
module_init(chorus_init);

static void __exit chorus_exit(void)
{
	commands_remove();
	run_stop(0);
	trace_array_put(instance);
}
module_exit(chorus_exit);

MODULE_DESCRIPTION("Numbered records from every context");
MODULE_LICENSE("GPL");
