// SPDX-License-Identifier: GPL-2.0
/*
 * The memory of call trees, and what is left of a tree that outgrows it.
 */
#include <linux/sched/stat.h>
#include <linux/slab.h>

#include "keep.h"

/* Every task may sleep inside a root, and on the way there makes about so many chunks of calls. */
#define CHUNKS_PER_TASK		4
#define CHUNKS_AT_LEAST		2048
#define SPARE_MAX		TREE_CHUNKS

/* The last quarter of a pool is for trees that have fewer chunks than this. */
#define CHUNKS_ASSURED		2

static void push(struct chunk_list *list, struct keep_chunk *chunk)
{
	chunk->next = list->first;
	list->first = chunk;
	list->count++;
}

static struct keep_chunk *pop(struct chunk_list *list)
{
	struct keep_chunk *chunk = list->first;

	list->first = chunk->next;
	list->count--;
	return chunk;
}

/* Makes every chunk free, while nobody uses @pool. */
void keep_pool_refill(struct keep_pool *pool)
{
	int cpu;

	for_each_possible_cpu(cpu)
		*per_cpu_ptr(pool->cpus, cpu) = (struct keep_cpu){};
	pool->free = (struct chunk_list){};
	for (unsigned int i = 0; i < pool->size; i++)
		push(&pool->free, &pool->chunks[i]);
}

/* Returns a pool for as many tasks as there are now, and some hundreds more; or NULL. */
struct keep_pool *keep_pool_new(void)
{
	unsigned int size = CHUNKS_AT_LEAST + CHUNKS_PER_TASK * READ_ONCE(nr_threads) +
			    2 * SPARE_MAX * num_possible_cpus();
	struct keep_pool *pool = kvmalloc(struct_size(pool, chunks, size), GFP_KERNEL | __GFP_NOWARN);

	if (!pool)
		return NULL;
	pool->cpus = alloc_percpu(struct keep_cpu);
	if (!pool->cpus) {
		kvfree(pool);
		return NULL;
	}
	pool->size = size;
	pool->lock = (arch_spinlock_t)__ARCH_SPIN_LOCK_UNLOCKED;
	keep_pool_refill(pool);
	return pool;
}

void keep_pool_free(struct keep_pool *pool)
{
	free_percpu(pool->cpus);
	kvfree(pool);
}

/* Moves up to @count chunks, but leaves @left. Waiting for the lock is a traceable call. */
static noinline void move(struct keep_pool *pool, struct chunk_list *from, struct chunk_list *to,
			  unsigned int count, unsigned int left)
{
	struct trace_quiet quiet;

	trace_quiet_begin(&quiet);
	arch_spin_lock(&pool->lock);
	while (count-- && from->count > left)
		push(to, pop(from));
	arch_spin_unlock(&pool->lock);
	trace_quiet_end(&quiet);
}

/* A chunk for a tree that has @held, or NULL. */
static __always_inline struct keep_chunk *take(struct keep_pool *pool, unsigned int held)
{
	struct chunk_list *spare = &raw_cpu_ptr(pool->cpus)->spare;
	unsigned int reserve = pool->size / 4;

	if (unlikely(!spare->count)) {
		/* Only a hint, which spares a pool that is nearly empty the lock. */
		if (data_race(pool->free.count) > reserve)
			move(pool, &pool->free, spare, SPARE_MAX / 4, reserve);
		if (!spare->count && held < CHUNKS_ASSURED)
			move(pool, &pool->free, spare, 1, 0);
	}
	return spare->count ? pop(spare) : NULL;
}

/* Returns an empty tree, or NULL. */
struct keep_tree *keep_tree_new(struct keep_pool *pool)
{
	struct keep_chunk *chunk = take(pool, 0);

	if (!chunk)
		return NULL;
	chunk->tree.count = 0;
	chunk->tree.room = CHUNK_CALLS;
	chunk->tree.open = 0;
	chunk->tree.chunks[0] = chunk;
	return &chunk->tree;
}

/* From the end, since the first chunk has the list. */
void keep_tree_free(struct keep_pool *pool, struct keep_tree *tree)
{
	struct chunk_list *spare = &raw_cpu_ptr(pool->cpus)->spare;

	for (int i = tree->room / CHUNK_CALLS; i--;)
		push(spare, tree->chunks[i]);
	if (unlikely(spare->count > SPARE_MAX))
		move(pool, spare, &pool->free, UINT_MAX, SPARE_MAX / 2);
}

/* Returns whether @tree, which is full, can now take another call. */
bool keep_tree_make_room(struct keep_pool *pool, struct keep_tree *tree)
{
	unsigned int held = tree->room / CHUNK_CALLS;
	struct keep_chunk *chunk = held < TREE_CHUNKS ? take(pool, held) : NULL;

	if (chunk) {
		tree->chunks[held] = chunk;
		tree->room += CHUNK_CALLS;
	} else {
		keep_tree_prune(tree, tree->room, 0);
	}
	return tree->count < tree->room;
}

/* What an interrupt's functions return does not come to the one that it interrupted. */
static bool interrupted(const struct kept_call *callee, const struct kept_call *caller)
{
	return (callee->began.preempt ^ caller->began.preempt) & (HARDIRQ_MASK | SOFTIRQ_OFFSET);
}

/**
 * keep_tree_note_error - a call has returned what may be an error
 * @tree: its tree, which ends with its callees
 * @index: the call
 * @error: the number
 *
 * A function that returns the errno it was given, as dev_err_probe() does, has not failed.
 */
void keep_tree_note_error(struct keep_tree *tree, u32 index, u32 error)
{
	struct kept_call *call = tree_call(tree, index);

	if (!keep_is_errno(error))
		return;

	for (u32 i = tree->count - 1; i > index; i--) {
		struct kept_call *callee = tree_call(tree, i);

		if (callee->error == error && callee->parent == index && !interrupted(callee, call)) {
			callee->flags |= CALL_CAUSE;
			call->error = error;
			return;
		}
	}
	if (call->given != error || !index)
		call->error = error;
}

/* A call that is open may yet return what any callee did. Marks the last of those for each errno. */
static void mark_trail_heads(struct keep_tree *tree)
{
	DECLARE_BITMAP(seen, ERRNO_LIMIT);
	int parent = -1;

	for (u32 i = tree->count - 1; i; i--) {
		struct kept_call *call = tree_call(tree, i), *caller = tree_call(tree, call->parent);

		call->flags &= ~CALL_ON_TRAIL;
		if (!call->error || !(caller->flags & CALL_OPEN) || interrupted(call, caller))
			continue;
		if (call->parent != parent)
			bitmap_zero(seen, ERRNO_LIMIT);
		parent = call->parent;
		if (!__test_and_set_bit(call->error, seen))
			call->flags |= CALL_ON_TRAIL;
	}
	tree_call(tree, 0)->flags |= CALL_ON_TRAIL;
}

/**
 * struct quota - which calls that have returned may stay in a tree
 * @trail: so many that are on a trail
 * @shortest: of the others, none that took less
 * @order: all with more bits than this in their duration
 * @ties: and so many that have just this many
 */
struct quota {
	u32 trail;
	u64 shortest;
	int order;
	u32 ties;
};

static void choose_slowest(const struct keep_tree *tree, struct quota *quota, u32 count)
{
	u16 calls[BITS_PER_TYPE(u64) + 1] = {};

	for (u32 i = 1; i < tree->count; i++) {
		const struct kept_call *call = tree_call(tree, i);

		if (!(call->flags & CALL_OPEN) && call->duration >= quota->shortest)
			calls[fls64(call->duration)]++;
	}
	quota->order = ARRAY_SIZE(calls) - 1;
	while (quota->order && calls[quota->order] <= count)
		count -= calls[quota->order--];
	quota->ties = count;
}

/* Whether @call stays, given that its @caller does. */
static bool stays(struct kept_call *call, struct kept_call *caller, struct quota *quota)
{
	int order = fls64(call->duration);

	if (call->flags & CALL_OPEN)
		return true;

	if (call->flags & CALL_CAUSE && caller->flags & CALL_ON_TRAIL)
		call->flags |= CALL_ON_TRAIL;
	if (call->flags & CALL_ON_TRAIL) {
		if (quota->trail) {
			quota->trail--;
			return true;
		}
		caller->flags |= CALL_UNSURE;
	}

	if (call->duration < quota->shortest || order < quota->order)
		return false;
	if (order > quota->order)
		return true;
	return quota->ties && quota->ties--;
}

/**
 * keep_tree_prune - leave calls out, and count them
 * @tree: the tree
 * @room: if it has this many calls, a half of that is for trails and a quarter for the slowest
 * @shortest: a call that took less stays only on a trail
 */
void keep_tree_prune(struct keep_tree *tree, u32 room, u64 shortest)
{
	bool crowded = tree->count >= room;
	struct quota quota = { crowded ? room / 2 : room, shortest };
	u32 count = 1, caller = 0, dropped_depth = UINT_MAX;

	mark_trail_heads(tree);
	choose_slowest(tree, &quota, crowded ? room / 4 : room);

	tree->open = 0;
	for (u32 i = 1; i < tree->count; i++) {
		struct kept_call *call = tree_call(tree, i);

		while (tree_call(tree, caller)->depth >= call->depth && caller)
			caller = tree_call(tree, caller)->parent;

		if (call->depth > dropped_depth || !stays(call, tree_call(tree, caller), &quota)) {
			tree_call(tree, caller)->left_out += 1 + call->left_out;
			dropped_depth = min_t(u32, dropped_depth, call->depth);
			continue;
		}
		dropped_depth = UINT_MAX;
		call->parent = caller;
		if (call->flags & CALL_OPEN)
			tree->open = count;
		*tree_call(tree, count) = *call;
		caller = count++;
	}
	tree->count = count;
}
