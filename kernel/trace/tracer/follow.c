// SPDX-License-Identifier: GPL-2.0
/*
 * Starting and stopping a follower.
 */
#include "follow.h"

/*
 * Brings @gate up to date. An NMI that does the same meanwhile is in the same task.
 *
 * It is plain if the task has a stack of frames, every call inside a root is wanted,
 * and the clock is the counter. Followers have a short way for that case.
 */
void follower_ask(struct follower *follower, struct follower_gate *gate)
{
	struct trace_array *tr = follower->client.tr;
	u64 who = trace_who();
	struct clock_scale scale;

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	gate->records = recorder_is_recording(&tr->recorder);
	gate->admits = gate->records && graph_admits_task(tr);
	gate->counter = timebase_scale(follower->timebase, &scale);
	gate->scale = scale;
	barrier();
	gate->who = who;
	gate->plain = gate->admits && gate->counter && return_top(current) &&
		      !site_set_at(&graph_limits.hidden) && !READ_ONCE(graph_limits.max_depth) ? who : 0;
}

static u64 read_clock(struct return_user *user)
{
	const struct timebase *timebase = READ_ONCE(container_of(user, struct follower, user)->timebase);
	struct clock_scale scale;

	return timebase_scale(timebase, &scale) ? arch_trace_counter() : timebase_read(timebase);
}

/* It then lets calls pass until follower_resume(). */
int follower_start(struct follower *follower, struct fast_entry *entry, struct trace_array *tr)
{
	int err;

	follower->user.clock = read_clock;
	err = return_register(&follower->user);
	if (err)
		return err;

	err = return_skip_sleep(&follower->user, !instance_has(tr, &sleep_time_option)) ?:
	      fast_entry_attach(entry, &follower->client, tr);
	if (err)
		return_unregister(&follower->user);
	return err;
}

/* Its memory is then the caller's. */
void follower_stop(struct follower *follower, struct fast_entry *entry)
{
	RCU_INIT_POINTER(follower->memory, NULL);
	fast_entry_detach(entry, &follower->client);
	return_unregister(&follower->user);
}

/* Takes its memory away, and has it forget the calls in progress, which refer to that. */
void follower_suspend(struct follower *follower)
{
	RCU_INIT_POINTER(follower->memory, NULL);
	synchronize_rcu_expedited();
	return_disown(&follower->user);
	/* For a return that has passed the check of the id, and is yet to look for the memory. */
	synchronize_rcu_expedited();
}

/* For a change of sleep-time, whether it runs or not. */
int follower_skip_sleep(struct follower *follower, bool skip)
{
	return rcu_access_pointer(follower->memory) ? return_skip_sleep(&follower->user, skip) : 0;
}
