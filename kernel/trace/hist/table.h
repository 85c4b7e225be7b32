/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A hash table of fixed size, which any context may search and add to. Nothing is
 * ever taken out; to clear one, replace it.
 *
 * An entry is a row of 64-bit words that begins with its key. It is filled in first,
 * and then published in a bucket with one cmpxchg(). So nobody sees half a key or
 * waits for one, and an NMI may add the very key that it interrupted.
 */
#ifndef _TRACE_HIST_TABLE_H
#define _TRACE_HIST_TABLE_H

#include <linux/atomic.h>
#include <linux/hash.h>
#include <linux/types.h>

/**
 * struct table_shape - how many words are where
 * @key: compared, at the start of an entry
 * @given: those, and the words behind them that a new entry takes over too
 * @entry: all of an entry; the rest start as 0
 * @shared: in &table.shared
 */
struct table_shape {
	unsigned int key;
	unsigned int given;
	unsigned int entry;
	unsigned int shared;
};

/**
 * struct table - the entries of a histogram
 * @shape: of them
 * @size: how many there is room for
 * @bits: there are 1 << @bits buckets, twice @size, so every search meets an empty one
 * @buckets: each is NULL, or an entry for good
 * @entries: the room
 * @taken: how much of it is
 * @dropped: hits that were not counted in an entry
 * @shared: words for the user of the table, which start as 0
 */
struct table {
	struct table_shape shape;
	unsigned int size;
	unsigned int bits;
	u64 **buckets;
	u64 *entries;
	atomic_t taken ____cacheline_aligned_in_smp;
	atomic64_t dropped;
	u64 shared[] __aligned(sizeof(u64));
};

struct table *table_new(const struct table_shape *shape, unsigned int size);
void table_free(struct table *table);
u64 *table_add(struct table *table, const u64 *key);

static __always_inline u32 table_hash(const struct table *table, const u64 *key)
{
	u64 hash = key[0] * GOLDEN_RATIO_64;

	for (unsigned int i = 1; i < table->shape.key; i++)
		hash = (rol64(hash, 29) ^ key[i]) * GOLDEN_RATIO_64;
	return hash >> (64 - table->bits);
}

static __always_inline bool table_has_key(const struct table *table, const u64 *entry,
					  const u64 *key)
{
	unsigned int i = 0;

	while (entry[i] == key[i])
		if (++i == table->shape.key)
			return true;
	return false;
}

static __always_inline u32 table_next(const struct table *table, u32 bucket)
{
	return (bucket + 1) & (2 * table->size - 1);
}

/* The key is read through the pointer, which orders it after the cmpxchg() of table_add(). */
static __always_inline u64 *table_entry(const struct table *table, u32 bucket)
{
	return READ_ONCE(table->buckets[bucket]);
}

static __always_inline u64 *table_find(const struct table *table, const u64 *key)
{
	for (u32 bucket = table_hash(table, key);; bucket = table_next(table, bucket)) {
		u64 *entry = table_entry(table, bucket);

		if (!entry || table_has_key(table, entry, key))
			return entry;
	}
}

/* A word of an entry that is a sum or a maximum. */
static __always_inline atomic64_t *table_counter(u64 *word)
{
	return (atomic64_t *)word;
}

/*
 * A cell is words of an entry that are written and read as one, behind a word of
 * state. Whoever finds a write in progress tries again a few times and then gives
 * up, since it may be one that was interrupted on this CPU.
 */
enum cell_outcome {
	CELL_READ,
	CELL_UNSET,
	CELL_BUSY,
};

#define CELL_WORDS(words)	(1 + (words))

bool cell_begin(u64 *cell);
void cell_end(u64 *cell);
enum cell_outcome cell_read(u64 *cell, u64 *copy, unsigned int words);
bool cell_consume(u64 *cell, const u64 *copy);

/* Calls nothing that could be traced. */
static __always_inline void copy_words(u64 *to, const u64 *from, unsigned int words)
{
	for (unsigned int i = 0; i < words; i++)
		to[i] = from[i];
}

#endif /* _TRACE_HIST_TABLE_H */
