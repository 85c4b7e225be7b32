// SPDX-License-Identifier: GPL-2.0
/*
 * The users of return hooks, and handing each its returns.
 */
#include <linux/kprobes.h>
#include <trace/events/sched.h>

#include "return.h"

/* An id is a place here, plus a multiple of RETURN_USERS_MAX that is new each time. */
static struct return_user __rcu *users[RETURN_USERS_MAX] __read_mostly;

/* Orders registering and unregistering. */
static DEFINE_MUTEX(users_lock);

/* A call that was open around on_switch() itself ends before its task has left the CPU. */
static noinline void return_before_sleep(struct return_user *user, struct return_frame *frame,
					 unsigned long value, unsigned long *slot)
{
	frame->state &= ~RETURN_ASLEEP;
	frame->time += user->clock(user);
	user->returned(user, frame, value, slot);
}

void return_dispatch(unsigned long *slot, unsigned long value)
{
	struct return_frame *frame = return_top(current);
	struct return_user *user;

	/* Any above it are of calls that were left by a jump. */
	for (; unlikely(frame->key != return_key(slot)); frame--) {
		if (return_is_floor(frame))
			panic("ftrace: the return address that was at %p is lost\n", slot);
		return_pop(frame);
	}
	/* First, so that the stack can be unwound from here on. */
	WRITE_ONCE(*slot, frame->address);

	user = rcu_dereference_raw_check(users[frame->owner % RETURN_USERS_MAX]);
	if (unlikely(!user || READ_ONCE(user->id) != frame->owner))
		return_pop(frame);
	else if (unlikely(frame->state & RETURN_ASLEEP))
		return_before_sleep(user, frame, value, slot);
	else
		user->returned(user, frame, value, slot);
}
NOKPROBE_SYMBOL(return_dispatch);

/* Gives @user a new id, so that it hears no more of the calls that it has hooked so far. */
void return_disown(struct return_user *user)
{
	static atomic_t last;
	u32 base = atomic_add_return(RETURN_USERS_MAX, &last);

	WRITE_ONCE(user->id, base + user->id % RETURN_USERS_MAX);
}

/* Returns 0, -ENOMEM, or -EBUSY if there are RETURN_USERS_MAX already. */
int return_register(struct return_user *user)
{
	int err;

	guard(mutex)(&users_lock);
	for (user->id = 0; rcu_access_pointer(users[user->id]);)
		if (++user->id == RETURN_USERS_MAX)
			return -EBUSY;

	err = return_stacks_get();
	if (err)
		return err;
	return_disown(user);
	rcu_assign_pointer(users[user->id % RETURN_USERS_MAX], user);
	return 0;
}

/* Takes @now from the times of @task's frames as it leaves the CPU, and adds it as it is back. */
static void shift_frames(struct return_user *user, struct task_struct *task, u64 now, bool leaves)
{
	struct return_frame *frame;

	if (!return_top(task))
		return;
	for_each_return_frame(frame, return_top(task), user) {
		if (!!(frame->state & RETURN_ASLEEP) == leaves)
			continue;
		frame->state ^= RETURN_ASLEEP;
		frame->time += leaves ? -now : now;
	}
}

static void on_switch(void *data, bool preempted, struct task_struct *prev, struct task_struct *next,
		      unsigned int prev_state)
{
	struct return_user *user = data;
	u64 now = user->clock(user);

	if (READ_ONCE(user->skips_sleep))
		shift_frames(user, prev, now, true);
	shift_frames(user, next, now, false);
}

/* Whether the times of a registered @user's frames are to stand still while their task sleeps. */
int return_skip_sleep(struct return_user *user, bool skip)
{
	/* Once begun this goes on, for the tasks that fell asleep under it. */
	if (skip && !user->watches_switches) {
		int err = register_trace_sched_switch(on_switch, user);

		if (err)
			return err;
		user->watches_switches = true;
	}
	WRITE_ONCE(user->skips_sleep, skip);
	return 0;
}

/* @user hooks no more calls. Once this returns, none of its functions is running. */
void return_unregister(struct return_user *user)
{
	guard(mutex)(&users_lock);
	RCU_INIT_POINTER(users[user->id % RETURN_USERS_MAX], NULL);
	if (user->watches_switches)
		unregister_trace_sched_switch(on_switch, user);
	synchronize_rcu_expedited();
	user->watches_switches = false;
	user->skips_sleep = false;
	return_stacks_put();
}
