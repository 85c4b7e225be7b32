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
	struct pid_set *heirs = rcu_dereference_sched(filter->heirs);

	if (heirs && rcu_access_pointer(filter->comms))
		assign_bit(child->pid, heirs->bits, comm_filter_admits_task(filter, parent));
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
	forget(rcu_dereference_sched(filter->heirs), task->pid);
}

static int watch_forks(struct pid_filter *filter)
{
	int err = register_trace_sched_process_free(on_free, filter);

	if (err)
		return err;
	err = register_trace_sched_process_fork(on_fork, filter);
	if (err) {
		unregister_trace_sched_process_free(on_free, filter);
		tracepoint_synchronize_unregister();
	}
	return err;
}

static int make_heirs(struct pid_filter *filter)
{
	if (!rcu_access_pointer(filter->heirs))
		pid_set_install(&filter->heirs, pid_set_new(), true);
	return rcu_access_pointer(filter->heirs) ? 0 : -ENOMEM;
}

/* Has children join the sets that their parent is in, and the dead leave them. */
int pid_filter_follow_forks(struct pid_filter *filter, bool follow)
{
	int err = 0;

	if (follow) {
		err = (rcu_access_pointer(filter->comms) ? make_heirs(filter) : 0) ?:
		      watch_forks(filter);
	} else {
		unregister_trace_sched_process_fork(on_fork, filter);
		unregister_trace_sched_process_free(on_free, filter);
		tracepoint_synchronize_unregister();
	}
	filter->follows = follow && !err;
	/* No file shows the heirs, and with nobody to strike out the dead they would mislead. */
	if (!filter->follows)
		pid_set_install(&filter->heirs, NULL, true);
	return err;
}

/* Does the part of pid_filter_set_comms() that can fail. */
int pid_filter_expect_comms(struct pid_filter *filter)
{
	return filter->follows ? make_heirs(filter) : 0;
}

/**
 * pid_filter_set_comms - put names in force
 * @filter: the filter; the caller serialises its changes
 * @set: the names, or NULL for any. The old set is in use for another grace period.
 * @replace: forget the tasks that descend from those with the old names
 */
void pid_filter_set_comms(struct pid_filter *filter, struct comm_set *set, bool replace)
{
	struct pid_set *heirs = rcu_dereference_protected(filter->heirs, true);
	struct comm_set *old = rcu_replace_pointer(filter->comms, set, true);

	if (!set) {
		pid_set_install(&filter->heirs, NULL, true);
	} else if (heirs && old && replace) {
		/* For a fork that has judged the parent by the old names. */
		synchronize_rcu_expedited();
		bitmap_zero(heirs->bits, PID_MAX_LIMIT);
	}
	trace_epoch_advance();
}

/* For a filter that no longer follows forks. */
void pid_filter_destroy(struct pid_filter *filter)
{
	pid_set_install(&filter->only, NULL, true);
	pid_set_install(&filter->never, NULL, true);
	pid_filter_set_comms(filter, NULL, true);
}
