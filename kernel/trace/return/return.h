/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Hooking returns. The return address of a call is moved to a stack that each task
 * has for the purpose, and return_to_handler takes its place.
 *
 * A user hooks a call by pushing a frame. Two users push two, the second of which
 * saves return_to_handler itself, just as the target of a tail call does.
 *
 * Only its own task changes a stack, but interrupts push and pop in the middle of
 * that. So a frame is claimed first and its key is set last, and one with no key
 * is passed over. A hooked call may return years later, so a frame names its user
 * by an id that is not used again, and the stack lives as long as the task.
 *
 * A slot is where entry code keeps a call's return address while C code runs. On x86
 * that is one place from the call to its return, and so it gives the call's key too.
 * Where the address comes in a register, a slot lasts only as long as the entry code.
 * That then puts a key in the word below: what unwinders will know the call by.
 */
#ifndef _TRACE_RETURN_H
#define _TRACE_RETURN_H

#include <linux/ftrace.h>
#include <linux/sizes.h>

#include <asm/trace_return.h>

#include "../base/base.h"

/* What ftrace_graph_ret_addr() knows the call with @slot by. */
static __always_inline unsigned long *unwinder_key(unsigned long *slot)
{
	return IS_ENABLED(CONFIG_FTRACE_RETURN_IN_REGISTER) ? (unsigned long *)slot[-1] : slot;
}

/* Where the call with @slot will really return to, if it has @address there. */
static __always_inline unsigned long return_true_address(unsigned long address, unsigned long *slot)
{
	int cursor = 0;

	return ftrace_graph_ret_addr(current, &cursor, address, unwinder_key(slot));
}

/* A stack is aligned to its size, so a frame's address tells how deep it is. */
#define RETURN_STACK_SIZE	SZ_8K

#define RETURN_USERS_MAX	32

/**
 * struct return_frame - a hooked call
 * @address: where it was to return to
 * @key: tells the call from the others of its task; 0 if the frame is not in use
 * @ip: the user's, for the function
 * @time: when it began, by the user's clock; to be set, since entry code knows a leaf by it
 * @data: the user's
 * @state: the user's, but for RETURN_ASLEEP
 * @owner: the user's id
 *
 * The lowest frame of a stack is never used, so that there always is a top one.
 */
struct return_frame {
	unsigned long address;
	unsigned long key;
	unsigned long ip;
	u64 time;
	u64 data;
	u32 state;
	u32 owner;
};

/* The task is off the CPU, and @time is relative to when it left. */
#define RETURN_ASLEEP		BIT(31)

#define RETURN_FLOOR		(RETURN_STACK_SIZE % sizeof(struct return_frame))

/**
 * struct return_user - one who hooks returns
 * @returned: the call of @frame has returned @value, and will go on through @slot. It must
 *	return_pop() the frame. Runs in the call's context, with preemption disabled.
 * @clock: reads what &return_frame.time counts, under the runqueue's lock
 * @id: set while it is registered
 * @skips_sleep: see return_skip_sleep()
 * @watches_switches: it has at some time since it was registered
 */
struct return_user {
	void (*returned)(struct return_user *user, struct return_frame *frame, unsigned long value,
			 unsigned long *slot);
	u64 (*clock)(struct return_user *user);
	u32 id;
	bool skips_sleep;
	bool watches_switches;
};

/* users.c: these may sleep, and the caller serialises those for one user. */

int return_register(struct return_user *user);
void return_unregister(struct return_user *user);
void return_disown(struct return_user *user);
int return_skip_sleep(struct return_user *user, bool skip);

/* The architecture's return_to_handler calls this, with preemption disabled. */
void return_dispatch(unsigned long *slot, unsigned long value);

/* stacks.c */

int return_stacks_get(void);
void return_stacks_put(void);
int return_stacks_init(void);
void return_count_overrun(void);

static __always_inline unsigned long return_key(unsigned long *slot)
{
	return trace_return_key((unsigned long)unwinder_key(slot));
}

/* NULL if @task has no stack. */
static __always_inline struct return_frame *return_top(struct task_struct *task)
{
	return (struct return_frame *)READ_ONCE(task->ret_stack);
}

static __always_inline bool return_is_floor(const struct return_frame *frame)
{
	return (unsigned long)frame % RETURN_STACK_SIZE == RETURN_FLOOR;
}

/* Visits @user's frames from @top, which is not NULL, outwards. */
#define for_each_return_frame(frame, top, user) \
	for (frame = (top); !return_is_floor(frame); frame--) \
		if (READ_ONCE(frame->key) && frame->owner == (user)->id)

/* The rest is for the current task, with preemption disabled. */

/* The innermost call that @user has hooked, or NULL. */
static __always_inline struct return_frame *return_innermost(struct return_frame *top,
							     const struct return_user *user)
{
	struct return_frame *frame;

	for_each_return_frame(frame, top, user)
		return frame;
	return NULL;
}

/* Whether the task runs code that returns twice or never, and must be left alone. */
static __always_inline bool return_is_paused(void)
{
	return raw_atomic_read(&current->tracing_graph_pause);
}

static __always_inline bool return_is_last(const struct return_frame *frame)
{
	return !((unsigned long)(frame + 1) % RETURN_STACK_SIZE);
}

static __always_inline bool return_has_room(const struct return_frame *top)
{
	return top && !return_is_last(top);
}

/* Takes the frame above @top, for the caller to fill in and give to return_hook(). */
static __always_inline struct return_frame *return_claim(struct return_frame *top)
{
	WRITE_ONCE(current->ret_stack, (unsigned long *)(top + 1));
	barrier();
	return top + 1;
}

static __always_inline void return_hook(struct return_frame *frame, u32 owner, unsigned long *slot)
{
	frame->address = *slot;
	frame->owner = owner;
	barrier();
	WRITE_ONCE(frame->key, return_key(slot));
	WRITE_ONCE(*slot, (unsigned long)return_to_handler);
}

static __always_inline void return_pop(struct return_frame *frame)
{
	barrier();
	WRITE_ONCE(frame->key, 0);
	WRITE_ONCE(current->ret_stack, (unsigned long *)(frame - 1));
	barrier();
}

#endif /* _TRACE_RETURN_H */
