// SPDX-License-Identifier: GPL-2.0
/*
 * Turning a page: the only step of a write that lanes share.
 *
 * Writers nest but never run side by side, so operations that are atomic on
 * one CPU are enough between them. The barriers are for readers.
 */
#include <linux/minmax.h>

#include "ring.h"

/* The page that @ticket may take over, or NULL if there is none. */
static struct ring_page *page_for(struct ring *ring, struct ring_queue *queue,
				  unsigned long ticket)
{
	struct ring_slot *slot = &queue->slots[(ticket - queue->size) & queue->mask];
	struct ring_page *page;

	/*
	 * The writer that we interrupted has drawn that ticket but not yet
	 * filled the slot, and we have since gone round the whole queue.
	 */
	if (READ_ONCE(slot->ticket) != ticket - queue->size)
		return NULL;

	page = READ_ONCE(slot->page);
	if (!READ_ONCE(ring->overwrite) && ring_page_is_unread(ring, page))
		return NULL;
	return page;
}

/* Draws the next ticket and returns its page, which is then the caller's alone. */
static struct ring_page *draw_ticket(struct ring *ring, struct ring_queue *queue,
				     unsigned long *ticket)
{
	struct ring_page *page;

	/* What page_for() saw holds only if no writer came between. */
	do {
		*ticket = local_read(&ring->head);
		barrier();
		page = page_for(ring, queue, *ticket);
		barrier();
	} while (local_cmpxchg(&ring->head, *ticket, *ticket + !!page) != *ticket);
	return page;
}

/* Makes @page the empty successor of @closed. */
static void reuse_page(struct ring *ring, struct ring_page *page, const struct ring_page *closed)
{
	u32 generation = READ_ONCE(ring->books.generation);
	u64 horizon = closed->generation == generation ? closed->horizon : 0;

	if (ring_page_is_unread(ring, page))
		horizon = max(horizon, page->end);

	/* Pairs with read_head(): who sees the page change hands sees its ticket expire. */
	smp_store_release(&page->reuse, page->reuse + 1);
	/* Pairs with was_reused(): who saw any later store sees the odd count. */
	smp_wmb();
	WRITE_ONCE(page->fill, 0);
	page->level = closed->level;
	page->past = 0;
	page->first = closed->first + ring_fill_records(closed->fill);
	page->generation = generation;
	page->horizon = horizon;
	/* Pairs with read_head(): who sees the even count sees the new head. */
	smp_store_release(&page->reuse, page->reuse + 1);
}

/**
 * ring_turn_page - close a lane's page and give it an empty one
 * @ring: the ring
 * @level: the lane, which the caller has claimed
 * @end: the time of the page's last record
 *
 * Return: false if no page is to be had. The lane is then as it was.
 */
bool ring_turn_page(struct ring *ring, int level, u64 end)
{
	struct ring_lane *lane = &ring->lanes[level];
	struct ring_page *closed = lane->page, *page;
	struct ring_queue *queue;
	struct ring_slot *slot;
	unsigned long ticket;

	if (READ_ONCE(ring->resizing))
		return false;

	/* Replaced only on this CPU, and never under a writer. */
	queue = rcu_dereference_raw(ring->queue);
	page = draw_ticket(ring, queue, &ticket);
	if (!page) {
		WRITE_ONCE(ring->full, true);
		return false;
	}

	reuse_page(ring, page, closed);
	closed->end = end;
	if (unlikely(ring->keeper))
		ring->keeper->turned(ring->keeper, closed, page);

	lane->next = page->data;
	lane->limit = page->data + ring_page_words(ring->page_size);
	/* Pairs with find_page(): who sees this finds the lane's earlier pages in the queue. */
	smp_store_release(&lane->closed, closed);
	/* Pairs with read_open(): who sees the new page sees @closed and its last fill. */
	smp_store_release(&lane->page, page);

	/* Last, because from here a nested writer may take @closed over. */
	slot = &queue->slots[ticket & queue->mask];
	WRITE_ONCE(slot->page, closed);
	/* Pairs with read_queued(). */
	smp_store_release(&slot->ticket, ticket);
	return true;
}

/**
 * ring_still_full - whether records must still be dropped
 * @ring: a ring whose @full is set
 *
 * Once one lane has dropped a record, all do until a page is free, though they
 * may have room: the history then has one gap, and not one for each lane.
 *
 * Return: false once there is a page to turn to.
 */
bool ring_still_full(struct ring *ring)
{
	if (READ_ONCE(ring->resizing) ||
	    !page_for(ring, rcu_dereference_raw(ring->queue), local_read(&ring->head)))
		return true;

	WRITE_ONCE(ring->full, false);
	return false;
}
