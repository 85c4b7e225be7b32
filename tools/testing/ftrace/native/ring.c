// SPDX-License-Identifier: GPL-2.0
/*
 * The ring by itself. Every word of a record follows from its lane and its
 * number, so a reader can tell a stale, torn or misplaced one.
 */
#include "check.h"
#include "ring/ring.h"

/* Two or three records fill a page, so that most writes turn one. */
#define RECORD_WORDS_MAX	600

static struct ring ring;
static struct ring_resize resize;
static bool resize_pending;

/* The number of each lane's next record, and the writes that failed. */
static unsigned long written[RING_LANES];
static unsigned long refused, too_deep;
static unsigned int nesting;

static struct {
	struct ring_view views[RING_LANES];
	u32 copies[RING_LANES][PAGE_SIZE / sizeof(u32)];
	struct ring_position at;
	unsigned long seen, lost;
} reader;

static u32 mark_of(int level, unsigned long number)
{
	return (number * RING_LANES + level) * 2654435761U;
}

static unsigned int words_of(int level, unsigned long number)
{
	return 2 + (mark_of(level, number) >> 8) % RECORD_WORDS_MAX;
}

/* The caller has claimed the lane. */
static bool put(int level)
{
	struct ring_lane *lane = &ring.lanes[level];
	unsigned long number = written[level];
	unsigned int words = words_of(level, number);

	if ((READ_ONCE(ring.full) && ring_still_full(&ring)) ||
	    (!ring_has_room(lane, words) && !ring_turn_page(&ring, level, 1))) {
		ring_count_dropped(&ring);
		__sync_fetch_and_add(&refused, 1);
		return false;
	}
	lane->next[0] = mark_of(level, number);
	lane->next[words - 1] = ~mark_of(level, number);
	written[level]++;
	ring_publish(lane, words, 1);
	return true;
}

static void write_one(void)
{
	int level = ring_claim(&ring);

	if (level < 0) {
		__sync_fetch_and_add(&too_deep, 1);
		return;
	}
	put(level);
	ring_release(&ring.lanes[level]);
}

static void check_view(int level, const struct ring_view *view)
{
	unsigned int at = 0;

	for (unsigned long number = view->first; number != view->first + view->records; number++) {
		CHECK(at < view->words);
		CHECK_EQUAL(view->data[at], mark_of(level, number));
		at += words_of(level, number);
		CHECK_EQUAL(view->data[at - 1], ~mark_of(level, number));
	}
	CHECK_EQUAL(at, view->words);
}

/* Consumes a page of a lane, or counts what was lost before it. False if there is no more. */
static bool read_page(int level, bool stepped)
{
	struct ring_view *view = &reader.views[level];
	unsigned long *number = &reader.at.number[level], seen;
	struct ring_position end;

	stepping(stepped);
	ring_tell(&ring, &end);
	if (*number != end.number[level])
		ring_view_fetch(&ring, level, view, *number);
	stepping(false);
	if (*number == end.number[level])
		return false;

	CHECK(ring_before(*number, end.number[level]));
	check_view(level, view);
	if (ring_before(*number, view->first)) {
		reader.lost += view->first - *number;
		*number = view->first;
	} else {
		CHECK(*number - view->first < view->records);
	}
	seen = view->first + view->records - *number;
	*number += seen;
	reader.seen += seen;
	ring_consume(&ring, &reader.at, seen);
	return true;
}

static void read_all(void)
{
	for (int level = 0; level < RING_LANES; level++)
		while (read_page(level, false))
			;
}

static void begin_resize(unsigned long pages, bool stepped)
{
	resize = (struct ring_resize){};
	CHECK_EQUAL(ring_resize_prepare(&ring, &resize, pages), 0);
	resize_pending = true;
	stepping(stepped);
	ring_resize_apply(&ring, &resize);
	stepping(false);
	CHECK_EQUAL(ring_size(&ring), pages);
}

static void end_resize(void)
{
	if (resize_pending && !shim_rcu_readers) {
		ring_resize_finish(&ring, &resize);
		resize_pending = false;
	}
}

static unsigned long total_written(void)
{
	unsigned long total = 0;

	for (int level = 0; level < RING_LANES; level++)
		total += written[level] - ring.books.cleared.number[level];
	return total;
}

/* Numbers and tickets start just short of where they wrap. */
static void begin(unsigned long pages, bool overwrite)
{
	unsigned long near = (one_in(2) ? LONG_MAX : ULONG_MAX) - below(20);
	struct ring_queue *queue;

	ring = (struct ring){ .overwrite = overwrite };
	CHECK_EQUAL(ring_init(&ring, 1, PAGE_SIZE, 0), 0);
	queue = ring.queue;
	local_set(&ring.head, near);
	queue->slots[0].ticket = near - 1;
	begin_resize(pages, false);
	end_resize();

	for (int level = 0; level < RING_LANES; level++) {
		written[level] = near - below(20);
		ring.lanes[level].page->first = written[level];
		reader.views[level].copy = reader.copies[level];
		ring_view_rewind(&ring, &reader.views[level]);
	}
	ring_clear(&ring);
	reader.at = ring.books.unread;
	reader.seen = 0;
	reader.lost = 0;
	refused = 0;
	too_deep = 0;
}

static void end(void)
{
	end_resize();
	read_all();
	CHECK_EQUAL(reader.seen + reader.lost, total_written());
	CHECK_EQUAL(ring.books.consumed, reader.seen);
	CHECK_EQUAL(local_read(&ring.dropped), refused);
	CHECK_EQUAL(local_read(&ring.too_deep), too_deep);
	CHECK_EQUAL(ring_bytes_from(&ring, &reader.at), 0);
	ring_destroy(&ring);
}

/* How many records a lane has room for, on @pages pages. */
static unsigned long records_on(unsigned long pages, unsigned long number)
{
	unsigned long count = 0;

	for (unsigned int used = 0; pages; pages--, used = 0)
		for (; (used += words_of(0, number + count)) <= ring_page_words(PAGE_SIZE);)
			count++;
	return count;
}

static void keeps_exactly_its_size(bool overwrite)
{
	for (unsigned long pages = 1; pages <= 17; pages++) {
		unsigned long room, more;

		begin(pages, overwrite);
		room = records_on(pages + 1, written[0]);
		more = records_on(5, written[0]);
		CHECK(!ring_is_filled(&ring, 1));
		for (unsigned long n = records_on(pages + 1 + 5, written[0]); n; n--)
			write_one();
		CHECK(ring_is_filled(&ring, 100));
		CHECK_EQUAL(ring_horizon(&ring), overwrite);
		end();
		CHECK_EQUAL(reader.lost, overwrite ? more : 0);
		CHECK_EQUAL(overwrite ? refused : reader.seen, overwrite ? 0 : room);
	}
}

static void fills_by_percent(void)
{
	begin(20, true);
	for (unsigned int closed = 0; closed <= 20; closed++) {
		unsigned long head = local_read(&ring.head);

		for (unsigned int percent = 5; percent <= 100; percent += 5)
			CHECK_EQUAL(ring_is_filled(&ring, percent), closed * 5 >= percent);
		while (local_read(&ring.head) == head)
			write_one();
	}
	read_all();
	CHECK(!ring_is_filled(&ring, 5));
	end();
}

static void refuses_past_the_last_lane(void)
{
	begin(4, true);
	for (int level = 0; level < RING_LANES; level++)
		CHECK_EQUAL(ring_claim(&ring), level);
	write_one();
	for (int level = RING_LANES - 1; level >= 0; level--) {
		struct ring_position at;

		CHECK_EQUAL(ring_cut(&ring, &at), (2U << level) - 1);
		CHECK(put(level));
		ring_release(&ring.lanes[level]);
	}
	end();
	CHECK_EQUAL(too_deep, 1);
	CHECK_EQUAL(reader.seen, RING_LANES);
}

static void survives_failed_allocations(void)
{
	for (long after = 0; after < RING_LANES + 1 + 6; after++) {
		ring = (struct ring){};
		shim_fail_after = after;
		CHECK_EQUAL(ring_init(&ring, 6, PAGE_SIZE, 0), -ENOMEM);
		CHECK_EQUAL(shim_blocks, 0);
	}
	for (long after = 0; after < 1 + 6; after++) {
		begin(2, true);
		write_one();
		resize = (struct ring_resize){};
		shim_fail_after = after;
		CHECK_EQUAL(ring_resize_prepare(&ring, &resize, 8), -ENOMEM);
		ring_resize_finish(&ring, &resize);
		end();
		CHECK_EQUAL(reader.seen, 1);
	}
}

/* As if from inside the writes of all the lanes below. */
static void write_on(int level)
{
	if (!READ_ONCE(ring.lanes[level].busy))
		put(level);
}

static void resizes_between_writes(bool overwrite)
{
	begin(4, overwrite);
	for (int round = 0; round < 20000; round++) {
		int level = below(RING_LANES);

		for (int n = below(12); n; n--)
			write_on(level);
		if (one_in(4))
			read_page(below(RING_LANES), false);
		if (one_in(4)) {
			begin_resize(1 + below(9), false);
			end_resize();
		}
	}
	end();
	CHECK(reader.seen && reader.lost);
}

static void inside_a_write(void)
{
	if (one_in(nesting ? 40 : 60) && nesting <= RING_LANES) {
		/* Now and then enough to go round the whole queue. */
		bool stepped = !one_in(4);

		nesting++;
		for (int n = stepped ? 1 : below(20); n; n--) {
			stepping(stepped);
			write_one();
			stepping(false);
		}
		nesting--;
	}
	if (one_in(20))
		read_page(below(RING_LANES), false);
}

static void interrupts_the_writer_anywhere(bool overwrite)
{
	unsigned long deepest = 0;

	on_step(inside_a_write);
	for (int round = 0; round < 300; round++) {
		begin(1 + below(5), overwrite);
		for (int n = 0; n < 12; n++) {
			stepping(true);
			write_one();
			stepping(false);
			if (one_in(4)) {
				begin_resize(ring_size(&ring) + one_in(2), true);
				end_resize();
			}
		}
		deepest += written[RING_LANES - 1] - ring.books.cleared.number[RING_LANES - 1];
		end();
		CHECK(overwrite || !reader.lost);
	}
	CHECK(deepest);
}

static void inside_a_read(void)
{
	if (one_in(60)) {
		int level = below(2);

		for (int n = below(10); n; n--)
			write_on(level);
	}
	if (!resize_pending && one_in(100)) {
		/* A ring that drops must lose nothing that it took, so that one only grows. */
		begin_resize(ring.overwrite ? 1 + below(9) : ring_size(&ring) + 1 + below(4), false);
		end_resize();
	}
}

static void overtakes_the_reader_anywhere(bool overwrite)
{
	on_step(inside_a_read);
	for (int round = 0; round < 3000; round++) {
		begin(1 + below(4), overwrite);
		for (int n = 0; n < 12; n++) {
			read_page(below(2), true);
			end_resize();
		}
		end();
		CHECK(overwrite || !reader.lost);
	}
}

int main(void)
{
	if (STEPPED) {
		RUN(interrupts_the_writer_anywhere(true));
		RUN(interrupts_the_writer_anywhere(false));
		RUN(overtakes_the_reader_anywhere(true));
		RUN(overtakes_the_reader_anywhere(false));
		return 0;
	}
	RUN(keeps_exactly_its_size(true));
	RUN(keeps_exactly_its_size(false));
	RUN(fills_by_percent());
	RUN(refuses_past_the_last_lane());
	RUN(survives_failed_allocations());
	RUN(resizes_between_writes(true));
	RUN(resizes_between_writes(false));
	return 0;
}
