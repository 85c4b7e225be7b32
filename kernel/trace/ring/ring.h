/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A lockless buffer of records, written on one CPU and read from any.
 *
 * Lanes. A writer claims the lowest lane that is free and has it to itself,
 * so it needs no atomic operation. An interrupt that lands inside a write finds
 * that lane busy and takes the next. Readers merge the lanes by time.
 *
 * Pages. Each lane owns one open page. When that is full, the lane draws a
 * ticket, puts the page in the queue under that ticket, and takes over the
 * oldest page there. The queue therefore always holds the same number of pages,
 * in the order in which they were closed:
 *
 *                  oldest                      newest
 *      lane <---- [head - size] ... [head - 2] [head - 1] <---- lane
 *
 * Records. The ring stores words and counts records; it does not know where one
 * ends. The records of a lane are numbered, and a page says which numbers it
 * holds. A reader that wants number 70 and finds 100 has lost exactly 30, with
 * no help from the writer.
 *
 * Readers. A reader owns no page. It copies published words, which do not change
 * until their page is reused, and then checks that the page was not. Consuming
 * and clearing only move the number of the first unread record.
 *
 * The horizon. Lanes fill at different rates, so a slow lane still holds records
 * from a time of which a fast lane's are overwritten. The horizon is the time up
 * to which the history has such holes. Readers count what precedes it as lost.
 *
 * Earlier boots. A ring may be made of pages that its keeper has found in memory,
 * with records in them. Their numbers go on into those of this boot, but their
 * times do not, so such a page says which boot it is from.
 *
 * Record numbers and tickets wrap, and are compared by their difference.
 */
#ifndef _TRACE_RING_H
#define _TRACE_RING_H

#include <linux/compiler.h>
#include <linux/rcupdate.h>
#include <linux/types.h>
#include <asm/barrier.h>
#include <asm/local.h>

/* Task, softirq, interrupt and NMI, each inside a write of the one before. */
#define RING_LANES		4

/* The owner's own state for each lane has this size too, so that one pointer finds both. */
#define RING_LANE_SIZE		128

/* A page's fill is one word, so that one store publishes both its halves. */
#define RING_FILL_RECORD	0x10000
#define RING_MAX_PAGE_SIZE	(RING_FILL_RECORD * sizeof(u32))

/**
 * struct ring_page - the head of a page
 * @end: once it is closed, the time of its last record or soon after; 0 if @past
 * @next_spare: instead, while a resize holds it
 * @horizon: the latest @end among the unread pages that its lane has overwritten
 * @first: the number of its first record
 * @reuse: odd while the page changes hands, and different after each time
 * @generation: the ring's generation when @horizon was set
 * @level: the lane that writes or wrote it
 * @past: 0, or a number for the earlier boot that wrote it; a later boot has a higher one
 * @fill: published words, plus RING_FILL_RECORD for each record among them
 * @data: the words
 */
struct ring_page {
	union {
		u64 end;
		struct ring_page *next_spare;
	};
	u64 horizon;
	unsigned long first;
	u32 reuse;
	u32 generation;
	u16 level;
	u16 past;
	u32 fill;
	u32 data[];
};

/**
 * struct ring_lane - where writers of one nesting level write
 * @busy: a writer has the lane
 * @page: the open page
 * @closed: the one before it, which readers may not yet find in the queue
 * @next: the first unpublished word in @page
 * @limit: the end of @page
 */
struct ring_lane {
	u32 busy;
	struct ring_page *page;
	struct ring_page *closed;
	u32 *next;
	u32 *limit;
} __aligned(RING_LANE_SIZE);

struct ring_slot {
	unsigned long ticket;
	struct ring_page *page;
};

/**
 * struct ring_queue - the closed pages
 * @size: how many there are
 * @mask: one less than the number of slots, a power of two so that tickets may wrap
 * @horizon: the latest end among the unread pages that shrinking took away
 * @generation: the ring's generation when @horizon was set
 * @slots: by ticket
 */
struct ring_queue {
	unsigned long size;
	unsigned long mask;
	u64 horizon;
	u32 generation;
	struct ring_slot slots[];
};

/* A point in the ring's history. */
struct ring_position {
	unsigned long number[RING_LANES];
	unsigned long missed;
};

/**
 * struct ring_books - what readers have done with a ring
 * @generation: advanced by each clearing
 * @cleared: where the history stood then
 * @too_deep: the ring's count of that name then
 * @unread: the first records that no reader has consumed
 * @consumed: records that readers have taken since the clearing
 *
 * The ring's owner has a lock for ring_clear(), ring_consume() and whole copies.
 * Writers read single fields without it.
 */
struct ring_books {
	u32 generation;
	struct ring_position cleared;
	unsigned long too_deep;
	struct ring_position unread;
	unsigned long consumed;
};

/**
 * struct ring_keeper - the owner of a ring's pages, if they outlive the ring
 * @turned: a writer has closed one page and is about to use another, still empty
 * @booked: the books have changed; runs under their lock
 * @horizon_past: the boot in which the horizon lay when the pages were found, or 0
 * @horizon: its time in that boot
 */
struct ring_keeper {
	void (*turned)(struct ring_keeper *keeper, struct ring_page *closed,
		       struct ring_page *fresh);
	void (*booked)(struct ring_keeper *keeper, const struct ring_books *books);
	u16 horizon_past;
	u64 horizon;
};

/**
 * struct ring - the buffer of one CPU
 * @lanes: the writers' cursors
 * @head: the next ticket
 * @queue: the closed pages
 * @page_size: bytes in each page, its head included
 * @node: the memory node that pages come from
 * @overwrite: when full, lose the oldest records and not the newest
 * @full: the last attempt to turn a page was refused
 * @resizing: @queue is being replaced, on the writers' CPU
 * @dropped: records refused for want of room
 * @too_deep: records refused for want of a lane
 * @books: the readers' side
 * @keeper: NULL if the pages are the ring's own
 */
struct ring {
	struct ring_lane lanes[RING_LANES];
	local_t head;
	struct ring_queue __rcu *queue;
	unsigned int page_size;
	int node;
	bool overwrite;
	bool full;
	bool resizing;
	local_t dropped;
	local_t too_deep;
	struct ring_books books;
	struct ring_keeper *keeper;
};

/**
 * struct ring_view - a reader's sight of one page
 * @copy: room for a page, or NULL to read in place while no writer runs
 * @data: the page's words, from its first
 * @words: how many of them are in sight
 * @first: the number of the first record in sight
 * @records: how many are in sight
 * @past: the page's
 * @ticket: where in the queue to go on looking
 */
struct ring_view {
	u32 *copy;
	const u32 *data;
	unsigned int words;
	unsigned long first;
	unsigned int records;
	unsigned int past;
	unsigned long ticket;
};

static inline bool ring_before(unsigned long a, unsigned long b)
{
	return (long)(a - b) < 0;
}

static inline unsigned int ring_fill_words(u32 fill)
{
	return fill % RING_FILL_RECORD;
}

static inline unsigned int ring_fill_records(u32 fill)
{
	return fill / RING_FILL_RECORD;
}

static inline unsigned int ring_page_words(unsigned int page_size)
{
	return (page_size - sizeof(struct ring_page)) / sizeof(u32);
}

static inline unsigned long ring_missed(struct ring *ring)
{
	return local_read(&ring->dropped) + local_read(&ring->too_deep);
}

/* Writing: on the ring's CPU, in any context, with preemption disabled. */

static __always_inline bool ring_claim_lane(struct ring_lane *lane)
{
	/* Whoever interrupts between the test and the store leaves the lane free again. */
	if (unlikely(READ_ONCE(lane->busy)))
		return false;
	WRITE_ONCE(lane->busy, 1);
	barrier();
	return true;
}

/* Returns the level of the lane that the caller now has, or -1. */
static __always_inline int ring_try_claim(struct ring *ring)
{
	for (int level = 0; level < RING_LANES; level++)
		if (ring_claim_lane(&ring->lanes[level]))
			return level;
	return -1;
}

/* The same for a writer, whose record is counted as lost if there is no lane. */
static __always_inline int ring_claim(struct ring *ring)
{
	int level = ring_try_claim(ring);

	if (unlikely(level < 0))
		local_inc(&ring->too_deep);
	return level;
}

static __always_inline bool ring_has_room(const struct ring_lane *lane, size_t words)
{
	return lane->next + words <= lane->limit;
}

/* Shows readers the @words at @lane->next, which complete @records records. */
static __always_inline void ring_publish(struct ring_lane *lane, unsigned int words,
					 unsigned int records)
{
	struct ring_page *page = lane->page;

	lane->next += words;
	/* Pairs with read_head(): who sees the fill sees the words. */
	smp_store_release(&page->fill, page->fill + words + records * RING_FILL_RECORD);
}

static __always_inline void ring_release(struct ring_lane *lane)
{
	/* Pairs with ring_cut(): who sees the lane free sees what was published. */
	smp_store_release(&lane->busy, 0);
}

static __always_inline void ring_count_dropped(struct ring *ring)
{
	local_inc(&ring->dropped);
}

bool ring_turn_page(struct ring *ring, int level, u64 end);
bool ring_still_full(struct ring *ring);

/* Reading: from any CPU and context. None of these takes a lock or waits. */

bool ring_page_is_unread(const struct ring *ring, const struct ring_page *page);
void ring_tell(struct ring *ring, struct ring_position *at);
unsigned int ring_cut(struct ring *ring, struct ring_position *at);
void ring_view_rewind(struct ring *ring, struct ring_view *view);
void ring_view_fetch(struct ring *ring, int level, struct ring_view *view, unsigned long number);
u64 ring_horizon(struct ring *ring);
bool ring_is_filled(struct ring *ring, unsigned int percent);
size_t ring_bytes_from(struct ring *ring, const struct ring_position *from);
void ring_consume(struct ring *ring, const struct ring_position *upto, unsigned long records);
void ring_clear(struct ring *ring);

/* Memory: these may sleep, but for ring_resize_apply(). */

/* A change of size, between its three steps. */
struct ring_resize {
	struct ring_queue *queue;	/* the new one, then the old one */
	struct ring_page *spare;	/* pages to be added, then pages to be freed */
};

int ring_init(struct ring *ring, unsigned long pages, unsigned int page_size, int node);
int ring_init_kept(struct ring *ring, struct ring_page **pages, unsigned long count,
		   unsigned int page_size, struct ring_keeper *keeper);
void ring_destroy(struct ring *ring);
unsigned long ring_size(struct ring *ring);
int ring_resize_prepare(struct ring *ring, struct ring_resize *resize, unsigned long pages);
void ring_resize_apply(struct ring *ring, struct ring_resize *resize);
void ring_resize_finish(struct ring *ring, struct ring_resize *resize);

#endif /* _TRACE_RING_H */
