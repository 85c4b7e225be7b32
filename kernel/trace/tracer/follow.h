/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A follower is a tracer that hooks calls as function_graph does, but works on them
 * in C and in memory of its own. It does so with interrupts off, which keeps that
 * memory alive, and leaves only NMIs to come between its steps.
 */
#ifndef _TRACE_TRACER_FOLLOW_H
#define _TRACE_TRACER_FOLLOW_H

#include "graph.h"

/**
 * struct follower - such a tracer in one instance
 * @client: for the calls; its owner sets &ftrace_ops.func
 * @memory: what it works in, and its frames refer to; NULL while there is none
 * @timebase: its clock
 * @user: for the returns; its owner sets &return_user.returned
 */
struct follower {
	struct fast_client client;
	void __rcu *memory;
	const struct timebase *timebase;
	struct return_user user;
};

/**
 * struct follower_gate - what a CPU has found out, so that it need not ask at each call
 * @who: the trace_who() for which the rest holds; zeroed, it holds for none
 * @plain: @who, if all is as in the common case: see follower_ask()
 * @records: the instance is recording
 * @admits: and wants this task's calls
 * @counter: the clock is the CPU's counter
 * @scale: what its counts mean
 */
struct follower_gate {
	u64 who;
	u64 plain;
	bool records;
	bool admits;
	bool counter;
	struct clock_scale scale;
};

/* These may sleep, and run under instance_lock. */
int follower_start(struct follower *follower, struct fast_entry *entry, struct trace_array *tr);
void follower_stop(struct follower *follower, struct fast_entry *entry);
void follower_suspend(struct follower *follower);
int follower_skip_sleep(struct follower *follower, bool skip);

static inline void follower_resume(struct follower *follower, void *memory)
{
	rcu_assign_pointer(follower->memory, memory);
}

/* The rest is called with interrupts off. */

void follower_ask(struct follower *follower, struct follower_gate *gate);

/* Who has @entry now, or NULL. A task may have been preempted on its way there for long. */
static __always_inline struct follower *follower_at(struct fast_entry *entry)
{
	static_assert(!offsetof(struct follower, client));
	return (struct follower *)READ_ONCE(entry->first);
}

static __always_inline void *follower_memory(struct follower *follower)
{
	return rcu_dereference_raw_check(follower->memory);
}

static __always_inline bool follower_must_ask(const struct follower_gate *gate)
{
	return unlikely(gate->who != trace_who());
}

/* Whether @frame, which may be a stack's floor, is of a call that @follower has hooked. */
static __always_inline bool follower_owns(struct follower *follower, const struct return_frame *frame)
{
	return frame->owner == follower->user.id && frame->key;
}

/* Whether a call is the task's own, and has room above @top. The gate is plain. */
static __always_inline bool follower_is_undisturbed(const struct return_frame *top)
{
	return !return_is_last(top) &&
	       !(preempt_count() & (NMI_MASK | HARDIRQ_MASK | SOFTIRQ_OFFSET)) &&
	       !raw_cpu_read(trace_quiet_context);
}

static __always_inline u64 follower_now(struct follower *follower, const struct follower_gate *gate)
{
	return likely(gate->counter) ? arch_trace_counter() : timebase_read(follower->timebase);
}

/* How long the call of @frame has taken by @now. It may have begun on a CPU whose clock is ahead. */
static __always_inline u64 follower_elapsed(const struct return_frame *frame, u64 now)
{
	return max_t(s64, now - frame->time, 0);
}

#endif /* _TRACE_TRACER_FOLLOW_H */
