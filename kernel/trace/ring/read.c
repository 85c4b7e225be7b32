// SPDX-License-Identifier: GPL-2.0
/*
 * Finding and copying pages while writers reuse them.
 *
 * Nothing here waits for a writer, which may have crashed, or be the very code
 * that the reader interrupted. A loop repeats only after a writer made progress.
 * RCU keeps pages and queues from being freed by a resize.
 */
#include <linux/minmax.h>
#include <linux/string.h>

#include "ring.h"

/* A consistent copy of a page's head. */
struct page_head {
	const struct ring_page *page;
	u32 reuse;
	u32 fill;
	u16 level;
	u16 past;
	u32 generation;
	unsigned long first;
	u64 horizon;
};

static unsigned long number_after(const struct page_head *head)
{
	return head->first + ring_fill_records(head->fill);
}

static bool was_reused(const struct page_head *head)
{
	/* Pairs with the smp_wmb() in reuse_page(). */
	smp_rmb();
	return (head->reuse & 1) || READ_ONCE(head->page->reuse) != head->reuse;
}

static bool read_head(const struct ring_page *page, struct page_head *head)
{
	head->page = page;
	/* Pairs with both releases in reuse_page(). */
	head->reuse = smp_load_acquire(&page->reuse);
	/* Pairs with ring_publish(). */
	head->fill = smp_load_acquire(&page->fill);
	head->level = page->level;
	head->past = page->past;
	head->generation = page->generation;
	head->first = page->first;
	head->horizon = page->horizon;
	return !was_reused(head);
}

static void read_open(struct ring *ring, int level, struct page_head *head)
{
	struct ring_lane *lane = &ring->lanes[level];
	const struct ring_page *page;

	do {
		/* Pairs with the store in ring_turn_page(). */
		page = smp_load_acquire(&lane->page);
		/*
		 * So does the second look. The page may have gone round the queue and come
		 * back, and then only that look brings the lane's new @closed with it.
		 */
	} while (!read_head(page, head) || smp_load_acquire(&lane->page) != page ||
		 head->level != level);
}

/* Fails if the page of @ticket has not yet entered the queue, or has left it. */
static bool read_queued(struct ring *ring, const struct ring_queue *queue, unsigned long ticket,
			struct page_head *head)
{
	const struct ring_slot *slot = &queue->slots[ticket & queue->mask];

	/* Pairs with the last store of ring_turn_page(). */
	return smp_load_acquire(&slot->ticket) == ticket &&
	       read_head(READ_ONCE(slot->page), head) &&
	       local_read(&ring->head) - ticket <= queue->size;
}

/* Takes @head in place of @best if it is an older page of that lane with @number or later ones. */
static bool prefer(struct page_head *best, const struct page_head *head, unsigned long number)
{
	if (head->level != best->level || !ring_fill_records(head->fill) ||
	    !ring_before(number, number_after(head)))
		return false;
	if (ring_before(head->first, best->first))
		*best = *head;
	return true;
}

/* Finds the page that holds record @number, or else the oldest after it. */
static void find_page(struct ring *ring, const struct ring_queue *queue, int level,
		      unsigned long number, unsigned long *ticket, struct page_head *best)
{
	const struct ring_page *closed;
	struct page_head head;
	unsigned long end;

	read_open(ring, level, best);
	if (!ring_before(number, best->first))
		return;

	/* Pairs with the store in ring_turn_page(). */
	closed = smp_load_acquire(&ring->lanes[level].closed);
	if (closed && read_head(closed, &head))
		prefer(best, &head, number);
	if (!ring_before(number, best->first))
		return;

	end = local_read(&ring->head);
	if (end - *ticket > queue->size)
		*ticket = end - queue->size;
	for (unsigned long at = *ticket; at != end; at++) {
		if (read_queued(ring, queue, at, &head) && prefer(best, &head, number)) {
			/*
			 * A page newer than @best may show in its slot when @best did not yet
			 * in its own. The next search must not start beyond @best.
			 */
			if (head.first == best->first)
				*ticket = at;
			return;
		}
	}
}

/* Brings the page of @head into sight, copying only what is new. */
static bool copy_page_words(struct ring_view *view, const struct page_head *head)
{
	unsigned int words = ring_fill_words(head->fill);
	unsigned int have = view->records && view->first == head->first ? view->words : 0;

	if (view->copy) {
		memcpy(view->copy + have, head->page->data + have, (words - have) * sizeof(u32));
		if (was_reused(head)) {
			view->records = 0;
			return false;
		}
	}
	view->data = view->copy ?: head->page->data;
	view->words = words;
	view->first = head->first;
	view->past = head->past;
	view->records = ring_fill_records(head->fill);
	return true;
}

/* Makes @view see nothing, and look from the oldest page on. */
void ring_view_rewind(struct ring *ring, struct ring_view *view)
{
	view->words = 0;
	view->records = 0;
	view->ticket = local_read(&ring->head) - LONG_MAX;
}

/**
 * ring_view_fetch - bring a record into sight
 * @ring: the ring
 * @level: the lane
 * @view: the reader's view of that lane
 * @number: a record that has been published
 *
 * If the record was overwritten, the view shows the oldest page after it, which
 * may be empty; the caller sees that from @view->first.
 */
void ring_view_fetch(struct ring *ring, int level, struct ring_view *view, unsigned long number)
{
	const struct ring_queue *queue;
	struct page_head head;
	unsigned long ticket;

	guard(rcu)();
	do {
		queue = rcu_dereference(ring->queue);
		ticket = view->ticket;
		find_page(ring, queue, level, number, &ticket, &head);
		/*
		 * A queue that a resize has replaced lacks the newest pages, and takes
		 * the oldest for gone. Pairs with the smp_wmb() in ring_resize_apply().
		 */
		smp_rmb();
	} while (queue != rcu_access_pointer(ring->queue) || !copy_page_words(view, &head));
	view->ticket = ticket;
}

static unsigned long next_number(struct ring *ring, int level)
{
	struct page_head head;

	read_open(ring, level, &head);
	return number_after(&head);
}

/**
 * ring_tell - note where the history ends
 * @ring: the ring
 * @at: takes the number that each lane's next record will have
 *
 * A nested write ends before the one it interrupted does. So with the lanes read
 * from the lowest up, no record is left out that is older than one of a lower lane.
 */
void ring_tell(struct ring *ring, struct ring_position *at)
{
	guard(rcu)();
	at->missed = ring_missed(ring);
	for (int level = 0; level < RING_LANES; level++)
		at->number[level] = next_number(ring, level);
}

/**
 * ring_cut - ring_tell() for a reader that will come back for more
 * @ring: the ring
 * @at: as for ring_tell()
 *
 * Return: a bit for each lane whose next record may prove older than records
 * that higher lanes have before @at. When such a lane runs out, those must wait.
 */
unsigned int ring_cut(struct ring *ring, struct ring_position *at)
{
	unsigned int unsettled = 0;

	ring_tell(ring, at);

	guard(rcu)();
	for (int level = 0; level < RING_LANES; level++) {
		/* Pairs with ring_release(). */
		if (smp_load_acquire(&ring->lanes[level].busy) ||
		    next_number(ring, level) != at->number[level])
			unsettled |= 1U << level;
	}
	return unsettled;
}

/* The time before which the history has holes, or 0. */
u64 ring_horizon(struct ring *ring)
{
	u32 generation = READ_ONCE(ring->books.generation);
	const struct ring_queue *queue;
	struct page_head head;
	u64 horizon;

	guard(rcu)();
	queue = rcu_dereference(ring->queue);
	horizon = queue->generation == generation ? queue->horizon : 0;
	for (int level = 0; level < RING_LANES; level++) {
		read_open(ring, level, &head);
		if (head.generation == generation)
			horizon = max(horizon, head.horizon);
	}
	return horizon;
}

static bool has_records_from(const struct page_head *head, const struct ring_position *from)
{
	return ring_fill_records(head->fill) &&
	       ring_before(READ_ONCE(from->number[head->level]), number_after(head));
}

bool ring_page_is_unread(const struct ring *ring, const struct ring_page *page)
{
	struct page_head head;

	return read_head(page, &head) && has_records_from(&head, &ring->books.unread);
}

/* Whether unread, closed pages make up @percent of the ring, and at least one page. */
bool ring_is_filled(struct ring *ring, unsigned int percent)
{
	/* Writers ask too, whose disabled preemption holds a grace period off. */
	const struct ring_queue *queue = rcu_dereference_raw(ring->queue);
	unsigned long pages = max(queue->size * percent / 100, 1UL);
	struct page_head head;

	/* A slot that cannot be read is being overrun, or is filled in a moment. */
	return !read_queued(ring, queue, local_read(&ring->head) - pages, &head) ||
	       has_records_from(&head, &ring->books.unread);
}

/* A page that @from cuts through counts in proportion. */
static size_t bytes_from(const struct page_head *head, const struct ring_position *from)
{
	unsigned long records = ring_fill_records(head->fill);

	if (!has_records_from(head, from))
		return 0;
	return ring_fill_words(head->fill) *
	       min(records, number_after(head) - from->number[head->level]) / records * sizeof(u32);
}

/* The room that the records from @from on take up. */
size_t ring_bytes_from(struct ring *ring, const struct ring_position *from)
{
	const struct ring_queue *queue;
	struct page_head head;
	unsigned long end;
	size_t bytes = 0;

	guard(rcu)();
	queue = rcu_dereference(ring->queue);
	end = local_read(&ring->head);
	for (unsigned long ticket = end - queue->size; ticket != end; ticket++)
		if (read_queued(ring, queue, ticket, &head))
			bytes += bytes_from(&head, from);
	for (int level = 0; level < RING_LANES; level++) {
		read_open(ring, level, &head);
		bytes += bytes_from(&head, from);
	}
	return bytes;
}

static void set_unread(struct ring *ring, const struct ring_position *at)
{
	for (int level = 0; level < RING_LANES; level++)
		WRITE_ONCE(ring->books.unread.number[level], at->number[level]);
	ring->books.unread.missed = at->missed;
}

static void tell_keeper(struct ring *ring)
{
	if (ring->keeper)
		ring->keeper->booked(ring->keeper, &ring->books);
}

/* Gives up all before @upto, of which the reader took @records and lost the rest. */
void ring_consume(struct ring *ring, const struct ring_position *upto, unsigned long records)
{
	set_unread(ring, upto);
	ring->books.consumed += records;
	tell_keeper(ring);
}

/* Forgets the history. Writers go on where they are, so this waits for none. */
void ring_clear(struct ring *ring)
{
	/* The two counts are subtracted later, so they must be of one moment. */
	do {
		ring->books.too_deep = local_read(&ring->too_deep);
		smp_rmb();	/* Keeps the three reads in order; the count only grows. */
		ring_tell(ring, &ring->books.cleared);
	} while (ring->books.too_deep != local_read(&ring->too_deep));
	set_unread(ring, &ring->books.cleared);
	ring->books.consumed = 0;
	WRITE_ONCE(ring->books.generation, ring->books.generation + 1);
	tell_keeper(ring);
}
