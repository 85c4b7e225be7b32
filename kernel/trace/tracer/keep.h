/* SPDX-License-Identifier: GPL-2.0 */
/*
 * set_graph_keep: function_graph for those call trees alone whose root ends in a given way.
 *
 * Until its root returns, a tree is in no buffer. It is a list of calls in the order
 * in which they began, in chunks from a pool, and the task's frames point to it, so it
 * goes along to any CPU. Then it is either written out whole or let go. Only its own
 * task touches it, with interrupts off.
 *
 * An error's trail leads from the root to its origin. Each step is the last callee that
 * returned the same errno: those before it were handled, and the calls after it clean up.
 */
#ifndef _TRACE_TRACER_KEEP_H
#define _TRACE_TRACER_KEEP_H

#include <linux/errname.h>

#include "../filter/filter.h"
#include "follow.h"

#define CHUNK_CALLS	32
#define TREE_CHUNKS	32
#define TREE_CALLS	(TREE_CHUNKS * CHUNK_CALLS)

enum {
	CALL_OPEN	= BIT(0),	/* it has not returned */
	CALL_CAUSE	= BIT(1),	/* its caller has returned, and the error came from here */
	CALL_UNSURE	= BIT(2),	/* a callee that is left out may have failed */
	CALL_ON_TRAIL	= BIT(3),	/* while pruning: the root's error may yet lead here */
};

/**
 * struct kept_call - a call in a tree
 * @ip: the function
 * @left_out: how many calls inside it are not in the tree, but for those inside its callees there
 * @depth: 1 for the root
 * @flags: CALL_*
 * @parent: the index of its caller
 * @error: the errno that it returned, unless it only passed on @given; else 0
 * @given: the errno among its first arguments, or 0
 * @value: what it returned
 * @duration: as the clock counts, and as sleep-time has it
 * @began: the moment of the call
 * @ended: and of the return
 */
struct kept_call {
	unsigned long ip;
	unsigned long left_out;
	u8 depth;
	u8 flags;
	u16 parent;
	u16 error;
	u16 given;
	unsigned long value;
	u64 duration;
	struct record_moment began;
	struct record_moment ended;
};

/**
 * struct keep_tree - the calls so far under one root
 * @count: how many
 * @room: for how many its chunks have
 * @open: the index of the innermost that has not returned
 * @chunks: where they are
 */
struct keep_tree {
	u32 count;
	u32 room;
	u32 open;
	struct keep_chunk *chunks[TREE_CHUNKS];
};

/* @tree is in use in the first chunk of each, and @next in one that is free. */
struct keep_chunk {
	struct kept_call calls[CHUNK_CALLS];
	union {
		struct keep_tree tree;
		struct keep_chunk *next;
	};
};

struct chunk_list {
	struct keep_chunk *first;
	unsigned int count;
};

/**
 * struct keep_cpu - one CPU's part of a pool
 * @gate: see follow.h
 * @spare: saves going to the pool's lock for each tree
 */
struct keep_cpu {
	struct follower_gate gate;
	struct chunk_list spare;
};

/**
 * struct keep_pool - the memory for the trees of one instance
 * @cpus: each CPU's part
 * @size: of @chunks
 * @lock: for @free; taken in a quiet section
 * @free: the chunks that neither a tree nor a CPU has
 * @chunks: all
 */
struct keep_pool {
	struct keep_cpu __percpu *cpus;
	unsigned int size;
	arch_spinlock_t lock ____cacheline_aligned;
	struct chunk_list free;
	struct keep_chunk chunks[] ____cacheline_aligned;
};

/**
 * struct keep_outcome - how a root ended, which is what a condition tests
 * @common: unused; filters take what lies here for an event's
 * @error: its errno, or 0
 * @duration: in nanoseconds
 */
struct keep_outcome {
	struct trace_entry common;
	u64 error;
	u64 duration;
};

/**
 * struct keep - set_graph_keep in one instance
 * @follower: has a struct keep_pool while function_graph runs with a @condition
 * @condition: NULL if every call is to be recorded
 * @syscalls: begins the trees of system calls, which set_ftrace_filter need not select
 */
struct keep {
	struct follower follower;
	struct event_filter __rcu *condition;
	struct ftrace_ops syscalls;
};

static __always_inline struct kept_call *tree_call(const struct keep_tree *tree, u32 index)
{
	return &tree->chunks[index / CHUNK_CALLS]->calls[index % CHUNK_CALLS];
}

/* The function's type is not known, and the upper half of an int's register may hold anything. */
static __always_inline u32 errno_in(unsigned long value)
{
	return (u32)value >= (u32)-MAX_ERRNO ? -(u32)value : 0;
}

/* Above every errno that has a name. */
#define ERRNO_LIMIT	1152

/* Only one with a name is. A bool in the low byte of a register that held an error gives 255. */
static inline bool keep_is_errno(u32 number)
{
	return number && number < ERRNO_LIMIT && errname(number);
}

/* keep.c */

extern struct fast_entry keep_fast_entry;

void keep_set_callbacks(struct keep *keep);
void keep_task_freed(void *data, struct task_struct *task);

/* keep_tree.c: the first three may sleep, and the rest are called with interrupts off. */

struct keep_pool *keep_pool_new(void);
void keep_pool_refill(struct keep_pool *pool);
void keep_pool_free(struct keep_pool *pool);
struct keep_tree *keep_tree_new(struct keep_pool *pool);
void keep_tree_free(struct keep_pool *pool, struct keep_tree *tree);
bool keep_tree_make_room(struct keep_pool *pool, struct keep_tree *tree);
void keep_tree_note_error(struct keep_tree *tree, u32 index, u32 error);
void keep_tree_prune(struct keep_tree *tree, u32 room, u64 shortest);

/* keep_write.c: with interrupts off. */

void keep_tree_write(struct trace_array *tr, struct keep_tree *tree, const struct clock_scale *scale,
		     bool for_duration);

/* keep_condition.c */

struct event_filter *keep_condition_parse(struct control_input *in);
bool keep_condition_is_timed(const struct event_filter *condition);

#endif /* _TRACE_TRACER_KEEP_H */
