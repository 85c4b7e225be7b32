// SPDX-License-Identifier: GPL-2.0
/*
 * The tracers irqsoff, preemptoff and preemptirqsoff: the longest section in which
 * a CPU had interrupts off, preemption off, or either.
 *
 * Linux reports each change just inside the section, so a CPU's state needs no
 * lock. What an interrupt turns off it turns on again, so one that lands in the
 * code here is passed over whole.
 */
#include <linux/export.h>
#include <linux/kprobes.h>
#include <linux/rculist.h>

#include "../trace.h"
#include "worst.h"

#define IRQS		BIT(0)
#define PREEMPTION	BIT(1)

/**
 * struct critical - an instance that times sections
 * @worst: its state
 * @kinds: a section lasts while one of these is off
 * @users: the tracers here that run; two while one takes over from another
 * @link: in watchers
 */
struct critical {
	struct worst *worst;
	unsigned int kinds;
	unsigned int users;
	struct list_head link;
};

/**
 * struct critical_cpu - what Linux has reported of a CPU
 * @off: the kinds that are off
 * @excused: those that are off too, but since stop_critical_timings() do not count
 * @busy: a report is being handled
 */
struct critical_cpu {
	u8 off;
	u8 excused;
	bool busy;
};

static DEFINE_PER_CPU(struct critical_cpu, critical_cpu);
static struct instance_part part = { .size = sizeof(struct critical) };

/* Changed under instance_lock, and read with preemption disabled. */
static LIST_HEAD(watchers);

/* The kinds that any of them has. */
static unsigned int wanted __read_mostly;

static void begin_section(struct worst *worst, unsigned long ip, unsigned long parent_ip)
{
	struct worst_cpu *section = raw_cpu_ptr(worst->cpus);
	struct recorder *recorder = &worst->tr->recorder;
	int cpu = raw_smp_processor_id();

	if (!recorder_is_recording(recorder)) {
		WRITE_ONCE(section->watched, false);
		return;
	}
	worst_unhook(&ip, &parent_ip);
	section->where = parent_ip ?: ip;
	worst_mark(worst, cpu);
	record_function(recorder, ip, parent_ip);
	worst_watch(worst, cpu);
	section->since = worst_now(worst);
}

static noinline void keep_section(struct worst *worst, u64 ns, unsigned long ip,
				  unsigned long parent_ip, unsigned long hook)
{
	struct worst_cpu *section = raw_cpu_ptr(worst->cpus);
	struct latency latency = { .ns = ns, .since = section->since, .began_at = section->where };

	worst_unhook(&ip, &parent_ip);
	latency.ended_at = parent_ip ?: ip;
	record_function(&worst->tr->recorder, ip, parent_ip);
	record_function(&worst->tr->recorder, hook, latency.ended_at);
	worst_record_stack(worst, ip);
	worst_keep(worst, cpumask_of(raw_smp_processor_id()), current, &latency);
}

static void end_section(struct worst *worst, unsigned long ip, unsigned long parent_ip,
			unsigned long hook)
{
	struct worst_cpu *section = raw_cpu_ptr(worst->cpus);
	s64 ns;

	if (!READ_ONCE(section->watched))
		return;
	ns = worst_now(worst) - section->since;
	worst_unwatch(worst, raw_smp_processor_id());
	if (unlikely(worst_wants(worst, ns)))
		keep_section(worst, ns, ip, parent_ip, hook);
}

/* Returns the CPU's state, until leave(); or NULL if this report is to be passed over. */
static __always_inline struct critical_cpu *enter(void)
{
	struct critical_cpu *cpu;

	/* An NMI is no section, and may land in the middle of this code. */
	if (in_nmi())
		return NULL;

	preempt_disable_notrace();
	cpu = raw_cpu_ptr(&critical_cpu);
	if (unlikely(!cpu_online(raw_smp_processor_id()))) {
		/* The time that it is down is no section, and RCU does not wait for it. */
		cpu->off = 0;
	} else if (likely(!READ_ONCE(cpu->busy) && !raw_cpu_read(trace_quiet_context))) {
		WRITE_ONCE(cpu->busy, true);
		barrier();
		return cpu;
	}
	preempt_enable_notrace();
	return NULL;
}

static __always_inline void leave(struct critical_cpu *cpu)
{
	barrier();
	WRITE_ONCE(cpu->busy, false);
	preempt_enable_notrace();
}

static void turn_off(struct critical_cpu *cpu, unsigned int kinds, unsigned long ip,
		     unsigned long parent_ip)
{
	/* Twice in a row means that an end went unreported, and that section is void. */
	unsigned int before = cpu->off & kinds ? 0 : cpu->off;
	struct critical *critical;

	cpu->off |= kinds;
	list_for_each_entry_rcu(critical, &watchers, link, true)
		if (critical->kinds & kinds && !(critical->kinds & before))
			begin_section(critical->worst, ip, parent_ip);
}

static void turn_on(struct critical_cpu *cpu, unsigned int kinds, unsigned long ip,
		    unsigned long parent_ip, unsigned long hook)
{
	unsigned int before = cpu->off;
	struct critical *critical;

	cpu->off &= ~kinds;
	cpu->excused &= ~kinds;
	list_for_each_entry_rcu(critical, &watchers, link, true)
		if (critical->kinds & before && !(critical->kinds & cpu->off))
			end_section(critical->worst, ip, parent_ip, hook);
}

static __always_inline void report_off(unsigned int kind, unsigned long ip, unsigned long parent_ip)
{
	struct critical_cpu *cpu = READ_ONCE(wanted) & kind ? enter() : NULL;

	if (cpu) {
		turn_off(cpu, kind, ip, parent_ip);
		leave(cpu);
	}
}

static __always_inline void report_on(unsigned int kind, unsigned long ip, unsigned long parent_ip,
				      void *hook)
{
	struct critical_cpu *cpu = READ_ONCE(wanted) & kind ? enter() : NULL;

	if (cpu) {
		turn_on(cpu, kind, ip, parent_ip, (unsigned long)hook);
		leave(cpu);
	}
}

#ifdef CONFIG_IRQSOFF_TRACER
void tracer_hardirqs_off(unsigned long ip, unsigned long parent_ip)
{
	report_off(IRQS, ip, parent_ip);
}
NOKPROBE_SYMBOL(tracer_hardirqs_off);

void tracer_hardirqs_on(unsigned long ip, unsigned long parent_ip)
{
	report_on(IRQS, ip, parent_ip, tracer_hardirqs_on);
}
NOKPROBE_SYMBOL(tracer_hardirqs_on);
#endif

#ifdef CONFIG_PREEMPT_TRACER
void tracer_preempt_off(unsigned long ip, unsigned long parent_ip)
{
	report_off(PREEMPTION, ip, parent_ip);
}
NOKPROBE_SYMBOL(tracer_preempt_off);

void tracer_preempt_on(unsigned long ip, unsigned long parent_ip)
{
	report_on(PREEMPTION, ip, parent_ip, tracer_preempt_on);
}
NOKPROBE_SYMBOL(tracer_preempt_on);
#endif

/* What follows, until start_critical_timings(), is idleness or a console's slowness. */
void stop_critical_timings(void)
{
	struct critical_cpu *cpu = READ_ONCE(wanted) ? enter() : NULL;
	unsigned int off;

	if (!cpu)
		return;
	off = cpu->off;
	turn_on(cpu, off, CALLER_ADDR0, CALLER_ADDR1, (unsigned long)stop_critical_timings);
	cpu->excused = off;
	leave(cpu);
}
EXPORT_SYMBOL_GPL(stop_critical_timings);
NOKPROBE_SYMBOL(stop_critical_timings);

void start_critical_timings(void)
{
	struct critical_cpu *cpu = READ_ONCE(wanted) ? enter() : NULL;

	if (!cpu)
		return;
	turn_off(cpu, cpu->excused, CALLER_ADDR0, CALLER_ADDR1);
	cpu->excused = 0;
	leave(cpu);
}
EXPORT_SYMBOL_GPL(start_critical_timings);
NOKPROBE_SYMBOL(start_critical_timings);

static void update_wanted(void)
{
	struct critical *critical;
	unsigned int kinds = 0;

	list_for_each_entry(critical, &watchers, link)
		kinds |= critical->kinds;
	WRITE_ONCE(wanted, kinds);
}

static int start(struct trace_array *tr, unsigned int kinds)
{
	struct critical *critical = instance_part(tr, &part);
	int err = worst_start(tr);

	if (err)
		return err;
	critical->worst = worst_of(tr);
	WRITE_ONCE(critical->kinds, kinds);
	if (!critical->users++)
		list_add_tail_rcu(&critical->link, &watchers);
	update_wanted();
	return 0;
}

static void stop(struct trace_array *tr)
{
	struct critical *critical = instance_part(tr, &part);

	if (!--critical->users)
		list_del_rcu(&critical->link);
	update_wanted();
	synchronize_rcu_expedited();
	worst_stop(tr);
}

static int start_irqs(struct trace_array *tr)
{
	return start(tr, IRQS);
}

static int start_preemption(struct trace_array *tr)
{
	return start(tr, PREEMPTION);
}

static int start_both(struct trace_array *tr)
{
	return start(tr, IRQS | PREEMPTION);
}

static struct tracer irqsoff = { .name = "irqsoff", .start = start_irqs, .stop = stop };
static struct tracer preemptoff = { .name = "preemptoff", .start = start_preemption, .stop = stop };
static struct tracer preemptirqsoff = { .name = "preemptirqsoff", .start = start_both, .stop = stop };

int __init critical_tracers_init(void)
{
	int err = instance_part_register(&part);

	if (err)
		return err;
	if (IS_ENABLED(CONFIG_IRQSOFF_TRACER))
		worst_register(&irqsoff);
	if (IS_ENABLED(CONFIG_PREEMPT_TRACER))
		worst_register(&preemptoff);
	if (IS_ENABLED(CONFIG_IRQSOFF_TRACER) && IS_ENABLED(CONFIG_PREEMPT_TRACER))
		worst_register(&preemptirqsoff);
	return 0;
}
