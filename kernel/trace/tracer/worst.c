// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping the worst delay, and showing it.
 */
#include <linux/cred.h>

#include "worst.h"

/*
 * On while the tracer runs. The buffer is never emptied between delays, so it must
 * overwrite; and a report that is being read must not be swapped for the next.
 */
static const char * const forced_options[] = { "overwrite", "latency-format", "pause-on-trace" };

static int create(struct trace_array *tr)
{
	worst_of(tr)->tr = tr;
	worst_of(tr)->lock = (arch_spinlock_t)__ARCH_SPIN_LOCK_UNLOCKED;
	return 0;
}

struct instance_part worst_part __read_mostly = { .size = sizeof(struct worst), .create = create };

static void lock(struct worst *worst, struct trace_quiet *quiet)
{
	trace_quiet_begin(quiet);
	arch_spin_lock(&worst->lock);
}

static void unlock(struct worst *worst, struct trace_quiet *quiet)
{
	arch_spin_unlock(&worst->lock);
	trace_quiet_end(quiet);
}

/* Records the stack from the return address @first, and none of the unwinder's calls. */
void worst_record_stack(struct worst *worst, unsigned long first)
{
	worst_calls_hush(worst, true);
	instance_record_stack(worst->tr, first, 0);
	worst_calls_hush(worst, false);
}

static void describe_task(struct latency *latency, struct task_struct *task)
{
	latency->pid = task->pid;
	memcpy(latency->comm, task->comm, sizeof(latency->comm));
	latency->uid = from_kuid_munged(&init_user_ns, task_uid(task));
	latency->nice = task_nice(task);
	latency->policy = task->policy;
	latency->rt_priority = task->rt_priority;
}

/**
 * worst_keep - replace the report, unless another CPU has just kept a worse one
 * @worst: the instance's
 * @cpus: those that were marked for this delay
 * @task: who was delayed, or who caused it
 * @latency: its times and places; the rest is filled in here
 */
void worst_keep(struct worst *worst, const struct cpumask *cpus, struct task_struct *task,
		struct latency *latency)
{
	struct recorder *recorder = &worst->tr->recorder;
	struct trace_quiet quiet;
	int cpu;

	lock(worst, &quiet);
	if (worst_wants(worst, latency->ns)) {
		recorder_clear(recorder, RECORD_ALL_CPUS, true);
		for_each_cpu(cpu, cpus)
			recorder_keep_excerpt(recorder, cpu, &per_cpu_ptr(worst->cpus, cpu)->mark);

		describe_task(latency, task);
		latency->cpu = raw_smp_processor_id();
		latency->era = READ_ONCE(module_era);
		worst->kept = *latency;
		max_latency_set(worst->tr, latency->ns);
	}
	unlock(worst, &quiet);
}

/* Begins the search again. Recording is paused. */
void worst_forget(struct worst *worst)
{
	struct trace_quiet quiet;

	lock(worst, &quiet);
	recorder_clear(&worst->tr->recorder, RECORD_ALL_CPUS, true);
	worst->kept = (struct latency){};
	max_latency_set(worst->tr, 0);
	unlock(worst, &quiet);
}

/* For a reader that has paused recording, the lock also waits out the last keeper. */
static void report(struct trace_array *tr, struct latency *latency)
{
	struct worst *worst = worst_of(tr);
	struct trace_quiet quiet;

	lock(worst, &quiet);
	*latency = worst->kept;
	unlock(worst, &quiet);
}

/* Forgets the delays in progress too. A grace period has passed since recording paused. */
static void start_over(struct trace_array *tr)
{
	struct worst *worst = worst_of(tr);
	int cpu;

	/* A delay counts only while it is watched, and none begins during the pause. */
	for_each_possible_cpu(cpu)
		WRITE_ONCE(per_cpu_ptr(worst->cpus, cpu)->watched, false);
	worst_calls_clock_changed(worst);
	worst_forget(worst);
}

static const struct trace_option *forced_option(struct trace_array *tr, unsigned int n)
{
	bool on;

	return trace_option_parse(tr, forced_options[n], &on);
}

static int check(struct trace_array *tr)
{
	return recorder_allows_excerpts(&tr->recorder) ? 0 : -EBUSY;
}

/* For &tracer.start, as the last step that can fail, since it drops the snapshot. */
int worst_start(struct trace_array *tr)
{
	struct worst *worst = worst_of(tr);
	int err;

	if (worst->users) {
		worst->users++;
		return 0;
	}

	worst->cpus = alloc_percpu(struct worst_cpu);
	if (!worst->cpus)
		return -ENOMEM;
	err = worst_calls_start(worst);
	if (err)
		goto free;
	err = recorder_begin_excerpts(&tr->recorder);
	if (err)
		goto stop_calls;

	for (unsigned int n = 0; n < ARRAY_SIZE(forced_options); n++) {
		__assign_bit(n, &worst->forced, !instance_has(tr, forced_option(tr, n)));
		instance_set_option(tr, forced_option(tr, n), true);
	}
	worst_forget(worst);
	worst->users = 1;
	return 0;

stop_calls:
	worst_calls_stop(worst);
free:
	free_percpu(worst->cpus);
	worst->cpus = NULL;
	return err;
}

/* For &tracer.stop, after a grace period. */
void worst_stop(struct trace_array *tr)
{
	struct worst *worst = worst_of(tr);
	unsigned int n;

	if (--worst->users) {
		start_over(tr);
		return;
	}

	worst_calls_stop(worst);
	recorder_end_excerpts(&tr->recorder);
	for_each_set_bit(n, &worst->forced, ARRAY_SIZE(forced_options))
		instance_set_option(tr, forced_option(tr, n), false);
	free_percpu(worst->cpus);
	worst->cpus = NULL;
}

/* Until a delay has been kept, there is none to describe. */
static void print_header(struct printer *printer)
{
	if (printer->totals.entries || !printer_has(printer, PRINT_LATENCY))
		worst_layout_of(printer->tr)->header(printer);
}

static void print_line(struct printer *printer)
{
	worst_layout_of(printer->tr)->line(printer);
}

static const struct layout layout = { .header = print_header, .line = print_line };

/* @tracer has a name, and starts and stops. */
void __init worst_register(struct tracer *tracer)
{
	tracer->check = check;
	tracer->clock_changed = start_over;
	tracer->report = report;
	tracer->layout = &layout;
	tracer_register(tracer);
}

int __init worst_init(void)
{
	worst_calls_init();
	return instance_part_register(&worst_part);
}
