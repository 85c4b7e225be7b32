// SPDX-License-Identifier: GPL-2.0
/*
 * Choosing tasks by name.
 *
 * A task is judged by the name that it has at that moment. A new name brings a new
 * trace_who(), so entry code asks again at an exec or a rename, and at no other time.
 */
#include <linux/glob.h>
#include <linux/pid_namespace.h>
#include <linux/slab.h>

#include "base.h"

/* Returns an empty set, or NULL. */
struct comm_set *comm_set_new(void)
{
	struct comm_set *set = kzalloc(sizeof(*set), GFP_KERNEL);

	if (set)
		set->verdict = alloc_percpu(u64);
	if (set && set->verdict)
		return set;
	kfree(set);
	return NULL;
}

void comm_set_free(struct comm_set *set)
{
	if (set)
		free_percpu(set->verdict);
	kfree(set);
}

/* A rename under way can garble the name, but never takes away its last NUL. */
static bool matches(const struct comm_set *set, const struct task_struct *task)
{
	for_each_comm(glob, set)
		if (glob_match(glob, task->comm))
			return true;
	return false;
}

/* lib/ has no call sites, so this can run inside a function's callback. */
static bool matches_current(const struct comm_set *set)
{
	u64 who = trace_who(), known = raw_cpu_read(*set->verdict);
	bool verdict;

	/* trace_who() is odd, which leaves its lowest bit for the verdict. */
	if (likely((known | 1) == who))
		return known & 1;
	/* Pairs with ftrace_task_renamed(). */
	smp_rmb();
	verdict = matches(set, current);
	raw_cpu_write(*set->verdict, who - !verdict);
	return verdict;
}

static bool is_heir(struct pid_filter *filter, pid_t pid)
{
	struct pid_set *heirs = rcu_dereference_raw_check(filter->heirs);

	return heirs && test_bit(pid, heirs->bits);
}

/* Whether @task is named, or descends from one that was. Preemption is disabled. */
bool comm_filter_admits_task(struct pid_filter *filter, const struct task_struct *task)
{
	const struct comm_set *set = rcu_dereference_raw_check(filter->comms);

	return !set || (task == current ? matches_current(set) : matches(set, task)) ||
	       is_heir(filter, task->pid);
}

/* The same by pid, where 0 is this CPU's idle task. */
bool comm_filter_admits(struct pid_filter *filter, pid_t pid)
{
	struct trace_quiet quiet;
	struct task_struct *task;
	bool admitted;

	if (likely(pid == current->pid))
		return comm_filter_admits_task(filter, current);

	trace_quiet_begin(&quiet);
	rcu_read_lock();
	task = pid ? find_task_by_pid_ns(pid, &init_pid_ns) : idle_task(raw_smp_processor_id());
	admitted = task && comm_filter_admits_task(filter, task);
	rcu_read_unlock();
	trace_quiet_end(&quiet);
	return admitted;
}
