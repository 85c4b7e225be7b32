// SPDX-License-Identifier: GPL-2.0
/*
 * The tracers wakeup, wakeup_rt and wakeup_dl: the longest that a task, once woken,
 * has waited for a CPU. One task is followed at a time, until it runs or a more
 * urgent one wakes. It cannot exit without running, so it needs no reference.
 *
 * The scheduler fires all three tracepoints with interrupts off, but for a task
 * that wakes itself.
 */
#include <linux/mm_types.h>
#include <linux/sched/rt.h>
#include <trace/events/sched.h>

#include "worst.h"

/* No task's priority is this far from urgent. */
#define NOBODY	INT_MAX

/**
 * struct wakeup - an instance that times wakeups
 * @worst: its state
 * @users: the tracers here that run; two while one takes over from another
 * @below: it follows tasks whose priority is less than this
 * @lock: protects the rest, which is peeked at without; nests in the runqueues' locks
 * @task: the one that is followed, or NULL
 * @prio: its priority as it woke, or NOBODY
 * @cpu: where it waits
 * @since: when it woke
 * @cpus: where it was woken, and where it has waited
 */
struct wakeup {
	struct worst *worst;
	unsigned int users;
	int below;
	arch_spinlock_t lock;
	struct task_struct *task;
	int prio;
	int cpu;
	u64 since;
	struct cpumask cpus;
};

static struct instance_part part = { .size = sizeof(struct wakeup) };

static void record_switch(struct wakeup *wakeup, enum entry_type type, struct task_struct *prev,
			  unsigned int prev_state, struct task_struct *next)
{
	struct switch_entry *entry;
	struct record_write write;

	entry = record_reserve(&wakeup->worst->tr->recorder, &write, type, sizeof(*entry));
	if (!entry)
		return;
	entry->prev_pid = prev->pid;
	entry->prev_prio = prev->prio;
	entry->prev_state = prev_state;
	entry->next_pid = next->pid;
	entry->next_prio = next->prio;
	entry->next_state = task_state_index(next);
	entry->next_cpu = task_cpu(next);
	memcpy(entry->next_comm, next->comm, sizeof(entry->next_comm));
	record_commit(&write);
}

static char state_letter(unsigned int state)
{
	return state < fls(TASK_REPORT_MAX) ? task_index_to_char(state) : '?';
}

static void render_switch(struct printer *printer, struct seq_buf *text)
{
	const struct switch_entry *entry = (const void *)printer->record.entry;
	char prev = state_letter(entry->prev_state), next = state_letter(entry->next_state);
	bool wakes = entry->common.type == ENTRY_WAKEUP;
	char name[TASK_COMM_LEN];

	if (printer_has(printer, PRINT_RAW)) {
		seq_buf_printf(text, "%d %d %c %d %d %d %c", entry->prev_pid, entry->prev_prio,
			       wakes ? '+' : prev, entry->next_cpu, entry->next_pid,
			       entry->next_prio, next);
		return;
	}
	text_task_name(name, entry->next_comm);
	seq_buf_printf(text, " %7d:%3d:%c %s [%03d] %7d:%3d:%c %s", entry->prev_pid,
		       entry->prev_prio, prev, wakes ? "  +" : "==>", entry->next_cpu,
		       entry->next_pid, entry->next_prio, next, name);
}

static void include_cpu(struct wakeup *wakeup, int cpu)
{
	if (cpumask_test_cpu(cpu, &wakeup->cpus))
		return;
	__cpumask_set_cpu(cpu, &wakeup->cpus);
	worst_mark(wakeup->worst, cpu);
}

static void let_go(struct wakeup *wakeup)
{
	if (wakeup->task)
		worst_unwatch(wakeup->worst, wakeup->cpu);
	WRITE_ONCE(wakeup->task, NULL);
	WRITE_ONCE(wakeup->prio, NOBODY);
}

static void follow(struct wakeup *wakeup, struct task_struct *task, unsigned long ip,
		   unsigned long parent_ip)
{
	let_go(wakeup);
	WRITE_ONCE(wakeup->task, task);
	WRITE_ONCE(wakeup->prio, task->prio);
	wakeup->cpu = task_cpu(task);

	cpumask_clear(&wakeup->cpus);
	include_cpu(wakeup, raw_smp_processor_id());
	include_cpu(wakeup, wakeup->cpu);
	record_switch(wakeup, ENTRY_WAKEUP, current, task_state_index(current), task);
	worst_unhook(&ip, &parent_ip);
	worst_record_stack(wakeup->worst, ip);
	record_function(&wakeup->worst->tr->recorder, ip, parent_ip);
	worst_watch(wakeup->worst, wakeup->cpu);
	wakeup->since = worst_now(wakeup->worst);
}

/* An ordinary task waits its turn by design, unless it outranks the one that woke it. */
static __always_inline bool is_wanted(struct wakeup *wakeup, struct task_struct *task)
{
	return task->prio < min(wakeup->below, READ_ONCE(wakeup->prio)) &&
	       (rt_or_dl_task(task) || task->prio < current->prio);
}

static void on_wakeup(void *data, struct task_struct *task)
{
	struct wakeup *wakeup = data;
	struct recorder *recorder = &wakeup->worst->tr->recorder;

	/* One that had not yet left its CPU will not be switched to. */
	if (!is_wanted(wakeup, task) || !recorder_is_recording_on(recorder, task_cpu(task)) ||
	    task_curr(task))
		return;

	arch_spin_lock(&wakeup->lock);
	if (is_wanted(wakeup, task))
		follow(wakeup, task, CALLER_ADDR0, CALLER_ADDR1);
	arch_spin_unlock(&wakeup->lock);
}

static bool is_watched(struct wakeup *wakeup)
{
	return READ_ONCE(per_cpu_ptr(wakeup->worst->cpus, wakeup->cpu)->watched);
}

static void on_migration(void *data, struct task_struct *task, int to)
{
	struct wakeup *wakeup = data;

	if (likely(task != READ_ONCE(wakeup->task)))
		return;

	arch_spin_lock(&wakeup->lock);
	if (task == wakeup->task && is_watched(wakeup)) {
		worst_unwatch(wakeup->worst, wakeup->cpu);
		wakeup->cpu = to;
		include_cpu(wakeup, to);
		worst_watch(wakeup->worst, to);
	}
	arch_spin_unlock(&wakeup->lock);
}

static void on_switch(void *data, bool preempted, struct task_struct *prev, struct task_struct *next,
		      unsigned int prev_state)
{
	struct wakeup *wakeup = data;
	struct worst *worst = wakeup->worst;
	unsigned long ip = CALLER_ADDR0, parent_ip = CALLER_ADDR1;
	u64 now;

	if (likely(next != READ_ONCE(wakeup->task)))
		return;
	now = worst_now(worst);

	arch_spin_lock(&wakeup->lock);
	if (next == wakeup->task) {
		struct latency latency = { .ns = now - wakeup->since, .since = wakeup->since };
		bool is_worst = is_watched(wakeup) && worst_wants(worst, latency.ns);

		let_go(wakeup);
		if (is_worst) {
			worst_unhook(&ip, &parent_ip);
			record_function(&worst->tr->recorder, ip, parent_ip);
			record_switch(wakeup, ENTRY_SWITCH, prev,
				      __task_state_index(prev_state, prev->exit_state), next);
			worst_record_stack(worst, ip);
			worst_keep(worst, &wakeup->cpus, next, &latency);
		}
	}
	arch_spin_unlock(&wakeup->lock);
}

static void unwatch_scheduler(struct wakeup *wakeup)
{
	unregister_trace_sched_wakeup_new(on_wakeup, wakeup);
	unregister_trace_sched_wakeup(on_wakeup, wakeup);
	unregister_trace_sched_migrate_task(on_migration, wakeup);
	unregister_trace_sched_switch(on_switch, wakeup);
}

/* Nobody is followed until recording resumes. */
static int watch_scheduler(struct wakeup *wakeup, struct worst *worst)
{
	int err;

	wakeup->worst = worst;
	wakeup->lock = (arch_spinlock_t)__ARCH_SPIN_LOCK_UNLOCKED;
	wakeup->task = NULL;
	wakeup->prio = NOBODY;

	err = register_trace_sched_switch(on_switch, wakeup);
	if (err)
		return err;
	err = register_trace_sched_migrate_task(on_migration, wakeup);
	if (err)
		goto no_switch;
	err = register_trace_sched_wakeup(on_wakeup, wakeup);
	if (err)
		goto no_migration;
	err = register_trace_sched_wakeup_new(on_wakeup, wakeup);
	if (!err)
		return 0;

	unregister_trace_sched_wakeup(on_wakeup, wakeup);
no_migration:
	unregister_trace_sched_migrate_task(on_migration, wakeup);
no_switch:
	unregister_trace_sched_switch(on_switch, wakeup);
	return err;
}

static int start(struct trace_array *tr, int below)
{
	struct wakeup *wakeup = instance_part(tr, &part);
	int err = wakeup->users ? 0 : watch_scheduler(wakeup, worst_of(tr));

	if (!err) {
		/* This cannot fail while one of these tracers runs. */
		err = worst_start(tr);
		if (err)
			unwatch_scheduler(wakeup);
	}
	if (err) {
		/* No probe may be left to see recording resume. */
		synchronize_rcu_expedited();
		return err;
	}
	WRITE_ONCE(wakeup->below, below);
	wakeup->users++;
	return 0;
}

static void stop(struct trace_array *tr)
{
	struct wakeup *wakeup = instance_part(tr, &part);

	if (!--wakeup->users)
		unwatch_scheduler(wakeup);
	synchronize_rcu_expedited();
	worst_stop(tr);
}

static int start_any(struct trace_array *tr)
{
	return start(tr, MAX_PRIO);
}

static int start_rt(struct trace_array *tr)
{
	return start(tr, MAX_RT_PRIO);
}

static int start_dl(struct trace_array *tr)
{
	return start(tr, MAX_DL_PRIO);
}

static struct tracer wakeup_tracers[] = {
	{ .name = "wakeup", .start = start_any, .stop = stop },
	{ .name = "wakeup_rt", .start = start_rt, .stop = stop },
	{ .name = "wakeup_dl", .start = start_dl, .stop = stop },
};

int __init wakeup_tracers_init(void)
{
	int err = instance_part_register(&part);

	if (err)
		return err;
	message_add_renderer(ENTRY_SWITCH, sizeof(struct switch_entry), render_switch);
	message_add_renderer(ENTRY_WAKEUP, sizeof(struct switch_entry), render_switch);
	for (int i = 0; i < ARRAY_SIZE(wakeup_tracers); i++)
		worst_register(&wakeup_tracers[i]);
	return 0;
}
