// SPDX-License-Identifier: GPL-2.0
/*
 * Sets of pids. A set has a bit for every pid there can be, so that a fork can
 * add to it without allocating, and so without failing.
 */
#include <linux/slab.h>
#include <trace/events/sched.h>

#include "base.h"

/* Returns an empty set, for kvfree() or pid_set_install(), or NULL. */
struct pid_set *pid_set_new(void)
{
	return kvzalloc(sizeof(struct pid_set), GFP_KERNEL);
}

/**
 * pid_set_install - put pids in force
 * @place: one half of a filter; the caller serialises its changes
 * @set: the pids, or NULL for none; no longer the caller's
 * @replace: forget those that were there
 */
void pid_set_install(struct pid_set __rcu **place, struct pid_set *set, bool replace)
{
	struct pid_set *old = rcu_dereference_protected(*place, true);
	unsigned int pid;

	if (replace || !old) {
		rcu_assign_pointer(*place, set);
		trace_epoch_advance();
		if (old)
			synchronize_rcu_expedited();
		kvfree(old);
	} else if (set) {
		/* In place, or a copy would miss the children that are born meanwhile. */
		for_each_set_bit(pid, set->bits, PID_MAX_LIMIT)
			set_bit(pid, old->bits);
		trace_epoch_advance();
		kvfree(set);
	}
}

static void inherit(struct pid_set *set, pid_t from, pid_t to)
{
	if (set && test_bit(from, set->bits))
		set_bit(to, set->bits);
}

/* The child has not yet run, so no writer has made up its mind about it. */
static void on_fork(void *data, struct task_struct *parent, struct task_struct *child)
{
	struct pid_filter *filter = data;

	inherit(rcu_dereference_sched(filter->only), parent->pid, child->pid);
	inherit(rcu_dereference_sched(filter->never), parent->pid, child->pid);
}

static void forget(struct pid_set *set, pid_t pid)
{
	if (set)
		clear_bit(pid, set->bits);
}

/* Not at exit, which the task has yet to run through. */
static void on_free(void *data, struct task_struct *task)
{
	struct pid_filter *filter = data;

	forget(rcu_dereference_sched(filter->only), task->pid);
	forget(rcu_dereference_sched(filter->never), task->pid);
}

/* Has children join the sets that their parent is in, and the dead leave them. */
int pid_filter_follow_forks(struct pid_filter *filter, bool follow)
{
	int err = 0;

	if (follow) {
		err = register_trace_sched_process_free(on_free, filter);
		if (err)
			return err;
		err = register_trace_sched_process_fork(on_fork, filter);
		if (!err)
			return 0;
	} else {
		unregister_trace_sched_process_fork(on_fork, filter);
	}
	unregister_trace_sched_process_free(on_free, filter);
	tracepoint_synchronize_unregister();
	return err;
}
