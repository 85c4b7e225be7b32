/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The sums of the callpath tracer.
 *
 * A path is its caller's path and one function more, so the paths form a tree with
 * the names of tasks at the top. All CPUs share that tree, since a call may end on
 * another CPU than it began on. It only grows, and without a lock. What changes at
 * every return is each CPU's own: the time of each path, and the histograms.
 */
#ifndef _TRACE_TRACER_CALLPATH_H
#define _TRACE_TRACER_CALLPATH_H

#include <linux/hash.h>
#include <linux/kref.h>
#include <asm/local64.h>

#include "follow.h"

/* Paths and functions have numbers. This one stands for all that found no room. */
#define NO_ROOM		0

#define FUNCTION_BITS	15

/* In place of a parent's number. */
#define PARENT_NONE	BIT(30)
/* In place of the number of a task's name. It is the parent of nothing. */
#define TASK_UNKNOWN	(PARENT_NONE - 1)
/* Added to a parent once the function's module is gone, since its address may become another's. */
#define PARENT_RETIRED	BIT(31)

/**
 * struct call_path - a call path, or with PARENT_NONE a task's name or a function
 * @ip: the last function; below PATH_CONTEXTS, the interrupt_context_level() that begins here
 * @era: the module era of @ip
 * @function: the number of @ip among the functions
 * @task: the name, padded with zeros
 * @parent: the number of the path before the last function, which is lower
 * @next: the number of the next with the same hash, or 0
 * @beyond: the time of longer paths that found no room
 */
struct call_path {
	union {
		struct {
			unsigned long ip;
			u32 era;
			u32 function;
		};
		char task[TASK_COMM_LEN];
	};
	u32 parent;
	u32 next;
	atomic64_t beyond;
};

#define PATH_CONTEXTS	4

/**
 * struct path_table - paths, by number and by hash
 * @paths: @size of them
 * @heads: for each hash, the number of the first path, or 0
 * @size: the room, and the number of @heads
 * @used: how many have been taken, with NO_ROOM
 */
struct path_table {
	struct call_path *paths;
	u32 *heads;
	u32 size;
	atomic_t used;
};

/* A power of two is cut into so many steps, which puts a quantile within a sixteenth. */
#define STEP_BITS	3
#define STEPS		BIT(STEP_BITS)
#define OCTAVE_BITS	6

/**
 * struct octave - the calls of one function that took from 2^n to 2^(n+1) nanoseconds
 * @key: octave_key(), or 0 while it is free
 * @max: the longest of them
 * @total: their time
 * @counts: their number, by step
 */
struct octave {
	u32 key;
	u64 max;
	local64_t total;
	local64_t counts[STEPS];
};

/* Why a call is missing from something. */
enum callpath_loss {
	LOSS_NO_PATH,
	LOSS_NO_HISTOGRAM,
	LOSS_TOO_DEEP,
	LOSSES
};

/**
 * struct callpath_cpu - one CPU's part of the sums
 * @gate: see follow.h
 * @task: the path of the task's name, or TASK_UNKNOWN if that is yet to be found since @gate changed
 * @rooted: ROOTED if set_graph_function has functions, as of @gate; else 0
 * @self: by path, the time in its last function but not in a traced callee
 * @octaves: a hash table
 * @lost: numbers of calls
 */
struct callpath_cpu {
	struct follower_gate gate;
	u32 task;
	u32 rooted;
	local64_t *self;
	struct octave *octaves;
	local64_t lost[LOSSES];
};

/**
 * struct callpath_sums - all that the tracer has counted
 * @cpus: each CPU's part
 * @paths: the tree
 * @functions: the functions in it, and those that found no room there
 * @octaves: how many each CPU has room for
 * @users: the instance, and each open file
 */
struct callpath_sums {
	struct callpath_cpu __percpu *cpus;
	struct path_table paths;
	struct path_table functions;
	u32 octaves;
	struct kref users;
};

static __always_inline u32 path_hash(u32 parent, unsigned long ip)
{
	return __hash_32(__hash_32(parent) ^ ip);
}

static __always_inline u32 *path_head(const struct path_table *table, u32 hash)
{
	return &table->heads[reciprocal_scale(hash, table->size)];
}

/* The number of the path that adds @ip to @parent, or NO_ROOM if there is none yet. */
static __always_inline u32 path_find(const struct path_table *table, u32 parent, unsigned long ip)
{
	/* Pairs with the cmpxchg() that links a path: who sees its number sees it whole. */
	u32 number = smp_load_acquire(path_head(table, path_hash(parent, ip)));

	while (number && unlikely(table->paths[number].ip != ip || table->paths[number].parent != parent))
		number = table->paths[number].next;
	return number;
}

/* The lowest octave takes all that is shorter too. */
static __always_inline unsigned int octave_of(u64 ns)
{
	return fls64(ns | STEPS) - 1;
}

static __always_inline u32 octave_key(u32 function, unsigned int octave)
{
	return function << OCTAVE_BITS | octave;
}

/* Where the search for @key begins. */
static __always_inline u32 octave_home(const struct callpath_sums *sums, u32 key)
{
	return reciprocal_scale(__hash_32(key), sums->octaves);
}

/* callpath.c */

extern struct fast_entry callpath_fast_entry;

void callpath_set_callbacks(struct follower *follower);

/* callpath_sums.c: the first three may sleep, and the rest are safe in any context. */

struct callpath_sums *callpath_sums_new(u32 max_paths);
void callpath_sums_put(struct callpath_sums *sums);
void callpath_sums_retire(struct callpath_sums *sums, struct module *module, bool init_only);
u64 callpath_sums_lost(struct callpath_sums *sums, enum callpath_loss loss);
u32 path_of_task(struct callpath_sums *sums);
u32 path_of_call(struct callpath_sums *sums, u32 parent, unsigned long ip);
u32 function_number(struct callpath_sums *sums, unsigned long ip);
struct octave *octave_find(struct callpath_sums *sums, struct callpath_cpu *cpu, u32 key, bool add);

/* callpath_files.c */

extern const struct seq_operations callpath_folded_ops, callpath_latency_ops;

int callpath_view_open(struct file *file, const struct seq_operations *ops,
		       struct callpath_sums *sums);
int callpath_view_release(struct inode *inode, struct file *file);

#endif /* _TRACE_TRACER_CALLPATH_H */
