// SPDX-License-Identifier: GPL-2.0
/*
 * Making, resizing and freeing a ring.
 *
 * A resize keeps the newest records and stops no writer. It takes three steps,
 * so that a caller with many rings can fail before it has changed any, and can
 * wait one grace period for all.
 */
#include <linux/gfp.h>
#include <linux/kmemleak.h>
#include <linux/log2.h>
#include <linux/minmax.h>
#include <linux/mm.h>
#include <linux/overflow.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "ring.h"

/* A size that is too large is the user's mistake, and no reason to kill a task. */
#define RING_GFP	(GFP_KERNEL | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)

static struct ring_page *new_page(const struct ring *ring)
{
	struct page *memory = alloc_pages_node(ring->node, RING_GFP, get_order(ring->page_size));
	struct ring_page *page;

	if (!memory)
		return NULL;
	page = page_address(memory);
	memset(page, 0, sizeof(*page));
	/* Only the head, so that no address in a record passes for a reference. */
	kmemleak_alloc(page, sizeof(*page), 1, GFP_KERNEL);
	return page;
}

static void free_ring_page(const struct ring *ring, struct ring_page *page)
{
	kmemleak_free(page);
	free_pages((unsigned long)page, get_order(ring->page_size));
}

static struct ring_queue *new_queue(const struct ring *ring, unsigned long pages)
{
	unsigned long slots = roundup_pow_of_two(pages);
	struct ring_queue *queue;

	queue = kvzalloc_node(struct_size(queue, slots, slots), RING_GFP, ring->node);
	if (queue) {
		queue->size = pages;
		queue->mask = slots - 1;
	}
	return queue;
}

static struct ring_slot *slot_of(struct ring_queue *queue, unsigned long ticket)
{
	return &queue->slots[ticket & queue->mask];
}

/* Readers may be looking at a queue's slots, so pages on their way in or out form a list. */
static void push_spare(struct ring_resize *resize, struct ring_page *page)
{
	page->next_spare = resize->spare;
	resize->spare = page;
}

static struct ring_page *pop_spare(struct ring_resize *resize)
{
	struct ring_page *page = resize->spare;

	resize->spare = page->next_spare;
	page->end = 0;
	return page;
}

/* The number of closed pages. The caller excludes a resize. */
unsigned long ring_size(struct ring *ring)
{
	const struct ring_queue *queue = rcu_dereference_protected(ring->queue, true);

	return queue ? queue->size : 0;
}

/**
 * ring_resize_prepare - allocate what a new size needs
 * @ring: the ring
 * @resize: zeroed; goes to ring_resize_finish() whatever the result
 * @pages: the new size, at least 1
 *
 * Return: 0, -ENOMEM, or -EINTR if the caller is being killed.
 */
int ring_resize_prepare(struct ring *ring, struct ring_resize *resize, unsigned long pages)
{
	resize->queue = new_queue(ring, pages);
	if (!resize->queue)
		return -ENOMEM;

	for (unsigned long have = ring_size(ring); have < pages; have++) {
		struct ring_page *page = new_page(ring);

		if (!page)
			return -ENOMEM;
		push_spare(resize, page);
		if (fatal_signal_pending(current))
			return -EINTR;
	}
	return 0;
}

/* Shrinking overwrites the oldest pages as a writer would, and so moves the horizon. */
static void evict(struct ring *ring, struct ring_resize *resize, struct ring_page *page)
{
	if (ring_page_is_unread(ring, page))
		resize->queue->horizon = max(resize->queue->horizon, page->end);
	/* A lane still names the page that it closed last after others have taken it over. */
	for (int level = 0; level < RING_LANES; level++)
		if (ring->lanes[level].closed == page)
			WRITE_ONCE(ring->lanes[level].closed, NULL);
	push_spare(resize, page);
}

/**
 * ring_resize_apply - put a prepared size in force
 * @ring: the ring
 * @resize: from a successful ring_resize_prepare()
 *
 * Context: on the ring's CPU with interrupts off and no write in progress, or
 * anywhere while no writer can run. An NMI that needs a page meanwhile drops.
 */
void ring_resize_apply(struct ring *ring, struct ring_resize *resize)
{
	struct ring_queue *old = rcu_dereference_protected(ring->queue, true);
	struct ring_queue *new = resize->queue;
	unsigned long had = ring_size(ring), head;

	WRITE_ONCE(ring->resizing, true);
	barrier();
	head = local_read(&ring->head);
	new->generation = READ_ONCE(ring->books.generation);
	if (old && old->generation == new->generation)
		new->horizon = old->horizon;

	/* A slot without a page gets another slot's ticket, so that it matches none. */
	for (unsigned long age = new->size + 1; age <= new->mask + 1; age++)
		slot_of(new, head - age)->ticket = head - age - 1;
	for (unsigned long age = 1; age <= new->size; age++)
		*slot_of(new, head - age) = (struct ring_slot){
			head - age, age <= had ? slot_of(old, head - age)->page : pop_spare(resize)
		};
	for (unsigned long age = new->size + 1; age <= had; age++)
		evict(ring, resize, slot_of(old, head - age)->page);

	rcu_assign_pointer(ring->queue, new);
	resize->queue = old;
	/* Pairs with ring_view_fetch(): who sees a later ticket drawn sees the new queue. */
	smp_wmb();
	WRITE_ONCE(ring->resizing, false);
}

/* Frees what @resize holds. After ring_resize_apply(), a grace period must come first. */
void ring_resize_finish(struct ring *ring, struct ring_resize *resize)
{
	while (resize->spare) {
		free_ring_page(ring, pop_spare(resize));
		cond_resched();
	}
	kvfree(resize->queue);
}

/* A page of an earlier boot has no room left, so that no page is of two. */
static void open_lane(struct ring *ring, int level, struct ring_page *page)
{
	struct ring_lane *lane = &ring->lanes[level];

	page->level = level;
	lane->page = page;
	lane->limit = page->data + ring_page_words(ring->page_size);
	lane->next = page->past ? lane->limit : page->data;
}

/* Makes a zeroed @ring an empty one, with a page for each lane on top of @pages. */
int ring_init(struct ring *ring, unsigned long pages, unsigned int page_size, int node)
{
	struct ring_resize resize = {};
	int err;

	ring->page_size = page_size;
	ring->node = node;

	for (int level = 0; level < RING_LANES; level++) {
		struct ring_page *page = new_page(ring);

		if (!page) {
			ring_destroy(ring);
			return -ENOMEM;
		}
		open_lane(ring, level, page);
	}

	err = ring_resize_prepare(ring, &resize, pages);
	if (err)
		ring_destroy(ring);
	else
		ring_resize_apply(ring, &resize);
	ring_resize_finish(ring, &resize);
	return err;
}

/**
 * ring_init_kept - make a ring of a keeper's pages; it is not to be resized
 * @ring: zeroed, but for its node, its books and its counts
 * @pages: with their heads filled in: the closed ones from the oldest on, then each lane's
 * @count: how many, more than RING_LANES
 * @page_size: bytes in each
 * @keeper: their owner
 *
 * Return: 0 or -ENOMEM.
 */
int ring_init_kept(struct ring *ring, struct ring_page **pages, unsigned long count,
		   unsigned int page_size, struct ring_keeper *keeper)
{
	struct ring_resize resize = { .queue = new_queue(ring, count - RING_LANES) };

	if (!resize.queue)
		return -ENOMEM;
	ring->page_size = page_size;
	ring->keeper = keeper;
	for (int level = 0; level < RING_LANES; level++)
		open_lane(ring, level, pages[count - RING_LANES + level]);

	for (unsigned long n = 0; n < count - RING_LANES; n++)
		push_spare(&resize, pages[n]);
	ring_resize_apply(ring, &resize);
	return 0;
}

/* No writer or reader is left. */
void ring_destroy(struct ring *ring)
{
	struct ring_resize all = { .queue = rcu_dereference_protected(ring->queue, true) };

	if (ring->keeper) {
		kvfree(all.queue);
		return;
	}
	for (unsigned long age = 1; age <= ring_size(ring); age++)
		push_spare(&all, slot_of(all.queue, local_read(&ring->head) - age)->page);
	for (int level = 0; level < RING_LANES; level++)
		if (ring->lanes[level].page)
			push_spare(&all, ring->lanes[level].page);
	ring_resize_finish(ring, &all);
}
