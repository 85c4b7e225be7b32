// SPDX-License-Identifier: GPL-2.0
/*
 * The common case of the function and function_graph tracers, for an architecture
 * whose entry code just saves registers. These run as the traced function does,
 * with preemption as it is there.
 */
#include <linux/kprobes.h>

#include "../return/return.h"
#include "arch.h"

/* Returns false if only the general entry code knows whether RCU is watching. */
static __always_inline bool begin(void)
{
	if (SITES_OUTSIDE_RCU && unlikely(is_idle_task(current)))
		return false;
	preempt_disable_notrace();
	return true;
}

/* What follows disables preemption too, and then sees to a resched that is due. */
static __always_inline bool give_up(void)
{
	preempt_enable_no_resched_notrace();
	return false;
}

/* The compiler must not know the result, or it would return that itself, after a call. */
static noinline bool reschedule(void)
{
	bool done = true;

#ifdef CONFIG_PREEMPTION
	__preempt_schedule_notrace();
#endif
	OPTIMIZER_HIDE_VAR(done);
	return done;
}

/* preempt_enable_notrace() as a tail call, so that the common case needs no frame. */
static __always_inline bool end(void)
{
	barrier();
	if (!IS_ENABLED(CONFIG_PREEMPTION))
		preempt_enable_no_resched_notrace();
	else if (unlikely(__preempt_count_dec_and_test()))
		return reschedule();
	return true;
}

static __always_inline bool turn_away(struct fast_pass __percpu *passes)
{
	return raw_cpu_ptr(passes)->refused == trace_who() ? end() : give_up();
}

#ifdef CONFIG_FTRACE_FAST_ENTRIES

static __always_inline bool is_hooked(unsigned long address)
{
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	return address == (unsigned long)return_to_handler;
#else
	return false;
#endif
}

/* All text that has sites is near enough for a short address. */
bool function_shortcut(unsigned long ip, unsigned long *slot)
{
	struct short_write write __uninitialized;
	unsigned long parent;

	if (!begin())
		return false;
	if (unlikely(!short_open(&write, raw_cpu_read(function_pass.buffer))))
		return turn_away(&function_pass);
	parent = *slot;
	if (unlikely(!is_short_address(parent) || is_hooked(parent))) {
		short_cancel(&write);
		return give_up();
	}

	write.at[1] = ip;
	write.at[2] = parent;
	short_close(&write, KIND_FUNCTION, FUNCTION_WORDS);
	return end();
}
NOKPROBE_SYMBOL(function_shortcut);

#endif /* CONFIG_FTRACE_FAST_ENTRIES */

#ifdef CONFIG_FUNCTION_GRAPH_TRACER

/* Whether @frame is the graph tracer's, has no flags, and is as deep as the page expects. */
static __always_inline bool is_plain(const struct return_frame *frame, const struct record_lane *lane)
{
	return frame->state == lane->depth && frame->owner == lane->owner;
}

/* A task has a stack of frames by the time that it is permitted. */
bool graph_shortcut(unsigned long ip, unsigned long *slot)
{
	struct return_frame *frame;
	struct short_write write __uninitialized;

	if (!begin())
		return false;
	if (unlikely(!short_open(&write, raw_cpu_read(graph_pass.buffer))))
		return turn_away(&graph_pass);
	frame = return_top(current);
	if (unlikely(!is_plain(frame, write.lane) || return_is_last(frame))) {
		short_cancel(&write);
		return give_up();
	}

	frame = return_claim(frame);
	frame->ip = ip;
	frame->time = write.count;
	frame->state = ++write.lane->depth;
	return_hook(frame, write.lane->owner, slot);

	write.lane->open_call = frame;
	write.at[1] = ip;
	short_close(&write, KIND_CALL, CALL_WORDS);
	return end();
}
NOKPROBE_SYMBOL(graph_shortcut);

static __always_inline bool record_plain_return(unsigned long *slot)
{
	struct return_frame *frame = return_top(current);
	struct short_write write __uninitialized;
	u64 duration;

	if (!IS_ENABLED(CONFIG_FTRACE_FAST_ENTRIES) || unlikely(frame->key != return_key(slot)) ||
	    unlikely(!short_open(&write, raw_cpu_read(graph_pass.buffer))))
		return false;
	duration = write.count - frame->time;
	if (unlikely(!is_plain(frame, write.lane) || duration > U32_MAX)) {
		short_cancel(&write);
		return false;
	}

	/* First, so that the stack can be unwound from here on. */
	WRITE_ONCE(*slot, frame->address);
	write.lane->depth--;
	if (write.lane->open_call == frame && write.lane->count == frame->time) {
		write.lane->open_call = NULL;
		return_pop(frame);
		short_close(&write, KIND_LEAF, LEAF_WORDS);
	} else {
		write.at[1] = frame->ip;
		write.at[2] = duration;
		write.lane->open_call = NULL;
		return_pop(frame);
		short_close(&write, KIND_RETURN, RETURN_WORDS);
	}
	return true;
}

/* Apart, so that the common case needs no frame. */
static noinline void dispatch(unsigned long *slot, unsigned long value)
{
	return_dispatch(slot, value);
	preempt_enable_notrace();
}

void return_shortcut(unsigned long *slot, unsigned long value)
{
	preempt_disable_notrace();
	if (likely(record_plain_return(slot)))
		end();
	else
		dispatch(slot, value);
}
NOKPROBE_SYMBOL(return_shortcut);

#endif /* CONFIG_FUNCTION_GRAPH_TRACER */
