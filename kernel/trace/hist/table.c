// SPDX-License-Identifier: GPL-2.0
/*
 * Adding to a table, and the cells in its entries. See table.h.
 */
#include <linux/log2.h>
#include <linux/processor.h>
#include <linux/slab.h>

#include "table.h"

/* The state of a cell: two flags, below the number of writes. */
#define STATE_WRITING	1
#define STATE_SET	2
#define STATE_WRITE	4

/* Enough for another CPU to copy the largest cell. */
#define CELL_TRIES	256

/* @size is a power of two. */
struct table *table_new(const struct table_shape *shape, unsigned int size)
{
	struct table *table = kzalloc(struct_size(table, shared, shape->shared), GFP_KERNEL);
	gfp_t gfp = GFP_KERNEL | __GFP_NOWARN | __GFP_RETRY_MAYFAIL;

	if (!table)
		return NULL;
	table->shape = *shape;
	table->size = size;
	table->bits = ilog2(size) + 1;
	table->buckets = kvcalloc(2 * size, sizeof(*table->buckets), gfp);
	table->entries = kvcalloc(size, shape->entry * sizeof(u64), gfp);
	if (table->buckets && table->entries)
		return table;
	table_free(table);
	return NULL;
}

void table_free(struct table *table)
{
	if (table) {
		kvfree(table->buckets);
		kvfree(table->entries);
		kfree(table);
	}
}

/**
 * table_add - make the entry for a key that table_find() did not find
 * @table: the table
 * @key: &table_shape.given words
 *
 * Return: the entry, which somebody else may have made in the meantime. NULL if the
 * table is full, which is counted.
 */
u64 *table_add(struct table *table, const u64 *key)
{
	int number = raw_atomic_fetch_add_unless(&table->taken, 1, table->size);
	u64 *entry, *rival;

	if (number == table->size) {
		entry = table_find(table, key);
		if (!entry)
			raw_atomic64_inc(&table->dropped);
		return entry;
	}

	entry = table->entries + (size_t)number * table->shape.entry;
	copy_words(entry, key, table->shape.given);
	for (u32 bucket = table_hash(table, key);; bucket = table_next(table, bucket)) {
		rival = table_entry(table, bucket) ?:
			raw_cmpxchg(&table->buckets[bucket], NULL, entry);
		if (!rival)
			return entry;
		if (table_has_key(table, rival, key))
			break;
	}

	/* Nobody saw ours. It can be given back unless a later one has been taken. */
	raw_atomic_cmpxchg(&table->taken, number + 1, number);
	return rival;
}

/* If it returns true, the words behind @cell are the caller's until cell_end(). */
bool cell_begin(u64 *cell)
{
	for (int i = 0; i < CELL_TRIES; i++) {
		s64 state = raw_atomic64_read(table_counter(cell)) & ~STATE_WRITING;

		/* Orders the flag before the words. Pairs with smp_rmb() in cell_read(). */
		if (raw_atomic64_try_cmpxchg(table_counter(cell), &state, state | STATE_WRITING))
			return true;
		cpu_relax();
	}
	return false;
}

void cell_end(u64 *cell)
{
	s64 state = raw_atomic64_read(table_counter(cell)) & ~STATE_WRITING;

	/* Pairs with the acquire in cell_read(), which then sees all the words. */
	raw_atomic64_set_release(table_counter(cell), (state + STATE_WRITE) | STATE_SET);
}

/* Copies a cell that holds so many @words, with its state. */
enum cell_outcome cell_read(u64 *cell, u64 *copy, unsigned int words)
{
	for (int i = 0; i < CELL_TRIES; i++) {
		s64 state = raw_atomic64_read_acquire(table_counter(cell));

		if (!(state & (STATE_SET | STATE_WRITING)))
			return CELL_UNSET;
		copy[0] = state;
		copy_words(copy + 1, cell + 1, words);
		/* If a word is from a later write, so is the state. See cell_begin(). */
		smp_rmb();
		if (!(state & STATE_WRITING) && raw_atomic64_read(table_counter(cell)) == state)
			return CELL_READ;
		cpu_relax();
	}
	return CELL_BUSY;
}

/*
 * Unsets the value that cell_read() gave, and returns false if another reader has
 * done so first. A newer value stays.
 */
bool cell_consume(u64 *cell, const u64 *copy)
{
	s64 unset = copy[0] & ~STATE_SET;

	return (raw_atomic64_cmpxchg(table_counter(cell), copy[0], unset) & ~STATE_WRITING) != unset;
}
