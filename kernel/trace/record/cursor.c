// SPDX-License-Identifier: GPL-2.0
/*
 * One CPU's records as a single history: its lanes merged by time, with a
 * RECORD_LOSS wherever records are missing. Each record that was written is
 * either given once or counted in one loss.
 *
 * Nothing here allocates, locks or waits.
 */
#include "record.h"

/**
 * record_cursor_init - prepare a cursor for record_cursor_start()
 * @cursor: the cursor
 * @cpu: what its records will say
 * @copies: room for RING_LANES pages, or NULL to read in place while no writer runs
 * @page_size: the ring's
 */
void record_cursor_init(struct record_cursor *cursor, int cpu, void *copies, size_t page_size)
{
	memset(cursor, 0, sizeof(*cursor));
	cursor->loss.kind = RECORD_LOSS;
	cursor->loss.cpu = cpu;
	for (int level = 0; level < RING_LANES; level++) {
		cursor->lanes[level].level = level;
		cursor->lanes[level].view.copy = copies ? copies + level * page_size : NULL;
	}
}

static void find_active_lanes(struct record_cursor *cursor)
{
	cursor->calm_until = 0;
	cursor->active = 0;
	for (int level = 0; level < RING_LANES; level++)
		if (ring_before(cursor->lanes[level].wanted, cursor->end.number[level]))
			cursor->active |= 1U << level;
}

/* Puts @cursor before the unread records of @ring, which may be NULL. Under its lock. */
void record_cursor_start(struct record_cursor *cursor, struct ring *ring)
{
	cursor->ring = ring;
	cursor->calm_until = 0;
	cursor->active = 0;
	cursor->unsettled = 0;
	cursor->horizon = 0;
	cursor->past = 0;
	cursor->loss.lost = 0;
	cursor->graph_pid = -1;
	cursor->taken_records = 0;
	cursor->missed = 0;
	cursor->end.missed = 0;
	if (!ring)
		return;

	cursor->books = ring->books;
	cursor->taken = cursor->books.unread;
	cursor->missed = cursor->taken.missed;
	for (int level = 0; level < RING_LANES; level++) {
		struct cursor_lane *lane = &cursor->lanes[level];

		ring_view_rewind(ring, &lane->view);
		lane->wanted = cursor->taken.number[level];
		lane->ready = false;
		lane->skew = 0;
	}
	ring_tell(ring, &cursor->end);
	find_active_lanes(cursor);
}

/* Whether @cursor is on @ring, and nobody else has cleared or consumed it since. */
bool record_cursor_is_current(const struct record_cursor *cursor, const struct ring *ring)
{
	return cursor->ring == ring &&
	       (!ring || (cursor->books.generation == ring->books.generation &&
			  !memcmp(&cursor->books.unread, &ring->books.unread,
				  sizeof(ring->books.unread))));
}

/* Moves the end up to the present, for a reader that will go on doing so. */
void record_cursor_extend(struct record_cursor *cursor)
{
	if (cursor->ring) {
		cursor->unsettled = ring_cut(cursor->ring, &cursor->end);
		find_active_lanes(cursor);
	}
}

static void lose_until(struct record_cursor *cursor, int level, unsigned long number)
{
	struct cursor_lane *lane = &cursor->lanes[level];

	if (ring_before(cursor->end.number[level], number))
		number = cursor->end.number[level];
	cursor->loss.lost += number - lane->wanted;
	lane->wanted = number;
}

/* Brings the wanted record into sight, or else counts it, and all that went with it, as lost. */
static noinline void fetch(struct record_cursor *cursor, int level)
{
	struct cursor_lane *lane = &cursor->lanes[level];
	struct ring_view *view = &lane->view;
	bool had_page = view->records;
	unsigned long first = view->first;

	ring_view_fetch(cursor->ring, level, view, lane->wanted);
	if (!had_page || view->first != first) {
		lane->decoder = (struct record_decoder){ .record.cpu = cursor->loss.cpu };
		lane->decoded = view->first;
	}
	if (ring_before(lane->wanted, view->first)) {
		lose_until(cursor, level, view->first);
		cursor->horizon = ring_horizon(cursor->ring);
	}
}

/* Decodes a lane's next record. Returns false if it has none before the end. */
static __always_inline bool load(struct record_cursor *cursor, int level)
{
	struct cursor_lane *lane = &cursor->lanes[level];
	struct ring_view *view = &lane->view;

	while (likely(lane->wanted != cursor->end.number[level])) {
		if (unlikely(lane->wanted - view->first >= view->records)) {
			fetch(cursor, level);
		} else if (unlikely(!record_decode(&lane->decoder, view->data, view->words))) {
			lose_until(cursor, level, view->first + view->records);
		} else if (likely(lane->decoded++ == lane->wanted)) {
			lane->depth = lane->decoder.record.depth;
			lane->ready = true;
			return true;
		}
	}
	cursor->active &= ~(1U << level);
	return false;
}

/* Counts break the ties that scaling makes. */
static bool is_earlier(const struct cursor_lane *lane, const struct cursor_lane *other)
{
	const struct record_decoder *a = &lane->decoder, *b = &other->decoder;

	if (unlikely(lane->view.past != other->view.past))
		return record_boot_before(lane->view.past, other->view.past);
	return a->record.time != b->record.time ? a->record.time < b->record.time :
						  a->count < b->count;
}

static __always_inline struct cursor_lane *earliest_lane(struct record_cursor *cursor)
{
	struct cursor_lane *earliest = NULL;

	for (int level = 0; cursor->active >> level; level++) {
		struct cursor_lane *lane = &cursor->lanes[level];

		if (lane->ready || load(cursor, level)) {
			if (!earliest || is_earlier(lane, earliest))
				earliest = lane;
		} else if (!earliest && cursor->unsettled & 1U << level) {
			return NULL;
		}
	}
	return earliest;
}

/*
 * An interrupt that lands inside the write of a call or return may count the
 * calls in progress on one side of it, and yet read the clock on the other. Its
 * records are then all off, by at most one level for each write that it is inside
 * of, which the merged order shows.
 */
static void correct_depth(struct record_cursor *cursor, struct cursor_lane *lane)
{
	struct record *record = &lane->decoder.record;
	int skew = cursor->graph_depth - lane->depth, most = lane->level;

	if (record->kind == RECORD_CALL)
		lane->skew = record->task.pid == cursor->graph_pid && abs(skew) <= most ? skew : 0;
	record->depth = lane->depth + lane->skew;
}

static void count_missed(struct record_cursor *cursor, unsigned long missed)
{
	if (unlikely(ring_before(cursor->missed, missed))) {
		cursor->loss.lost += missed - cursor->missed;
		cursor->missed = missed;
	}
}

static void step(struct cursor_lane *lane)
{
	lane->wanted++;
	lane->ready = false;
}

/* Gives a record of an earlier boot an era of that boot. Returns whether it is to be shown. */
static noinline bool admit_past(struct record_cursor *cursor, struct cursor_lane *lane)
{
	const struct ring_keeper *keeper = cursor->ring->keeper;
	struct record *record = &lane->decoder.record;
	unsigned int past = lane->view.past;

	/* The decoder keeps the era from one record to the next. */
	if (era_boot(record->era) != past)
		record->era = era_of_past(past, record->era);

	/* A horizon in this boot lies after all of theirs. */
	return !cursor->horizon && (past != keeper->horizon_past ? past > keeper->horizon_past :
								   record->time >= keeper->horizon);
}

/* The time of the first record of the lanes but @lane, which earliest_lane() has loaded. */
static u64 first_time_elsewhere(const struct record_cursor *cursor, const struct cursor_lane *lane)
{
	u64 time = U64_MAX;

	for (int level = 0; cursor->active >> level; level++)
		if (cursor->lanes[level].ready && level != lane->level)
			time = min(time, cursor->lanes[level].decoder.record.time);
	return time;
}

static noinline const struct record *peek_in_all_lanes(struct record_cursor *cursor)
{
	struct cursor_lane *lane;

	cursor->calm_until = 0;
	while ((lane = earliest_lane(cursor)) &&
	       unlikely(lane->view.past ? !admit_past(cursor, lane) :
					  lane->decoder.record.time < cursor->horizon)) {
		cursor->loss.lost++;
		step(lane);
	}

	if (likely(lane)) {
		count_missed(cursor, lane->decoder.missed);
		cursor->loss.time = lane->decoder.record.time;
		cursor->past = lane->view.past;
	} else if (!cursor->active) {
		count_missed(cursor, cursor->end.missed);
	}

	cursor->next = cursor->loss.lost ? NULL : lane;
	if (unlikely(!cursor->next))
		return cursor->loss.lost ? &cursor->loss : NULL;
	if (lane != cursor->lanes)
		correct_depth(cursor, lane);
	else if (!lane->view.past)
		cursor->calm_until = first_time_elsewhere(cursor, lane);
	return &lane->decoder.record;
}

/* Lane 0 has its next record ready, and had the last one. */
static __always_inline const struct record *peek_in_calm(struct record_cursor *cursor)
{
	const struct record_decoder *decoder = &cursor->lanes[0].decoder;
	u64 time = decoder->record.time;

	if (unlikely(time >= cursor->calm_until || time < cursor->horizon || cursor->loss.lost ||
		     ring_before(cursor->missed, decoder->missed)))
		return peek_in_all_lanes(cursor);
	cursor->loss.time = time;
	return &decoder->record;
}

static noinline const struct record *load_in_calm(struct record_cursor *cursor)
{
	return cursor->calm_until && load(cursor, 0) ? peek_in_calm(cursor) :
						       peek_in_all_lanes(cursor);
}

/* The next record, or NULL at the end. It is the same until record_take(). */
const struct record *record_peek(struct record_cursor *cursor)
{
	return cursor->lanes[0].ready ? peek_in_calm(cursor) : load_in_calm(cursor);
}

/* Moves past the record that record_peek() gave. */
void record_take(struct record_cursor *cursor)
{
	struct cursor_lane *lane = cursor->next;

	if (likely(lane)) {
		const struct record *record = &lane->decoder.record;

		if (record->kind == RECORD_CALL || record->kind == RECORD_RETURN) {
			cursor->graph_pid = record->task.pid;
			cursor->graph_depth = record->depth + (record->kind == RECORD_CALL);
		}
		step(lane);
		cursor->taken.number[lane->level] = lane->wanted;
		cursor->taken_records++;
		return;
	}

	cursor->loss.lost = 0;
	cursor->graph_pid = -1;
	cursor->taken.missed = cursor->missed;
	for (int level = 0; level < RING_LANES; level++)
		cursor->taken.number[level] = cursor->lanes[level].wanted;
}

/* For run.h: fills in the @frame of a run that follows the record just taken, if one can. */
bool record_cursor_run(const struct record_cursor *cursor, struct run_frame *frame)
{
	const struct cursor_lane *lane = cursor->next;
	const struct record_decoder *decoder = &lane->decoder;
	unsigned long last = cursor->end.number[lane->level];
	unsigned int end = lane->view.words - (SHORT_WORDS_MAX - 1);
	u64 time = decoder->record.time;
	struct trace_entry shared = { 0, record_flags(decoder->context, 0),
				      record_preempt(decoder->context, 0), decoder->record.task.pid };

	if (decoder->at + SHORT_WORDS_MAX > lane->view.words)
		return false;
	frame->until = min(time + RUN_SPAN, cursor->calm_until ?: first_time_elsewhere(cursor, lane));
	frame->mult = (u64)decoder->scale.mult << (RUN_SHIFT - decoder->scale.shift);
	if (!frame->mult || frame->mult > RUN_MULT_MAX || frame->until <= time)
		return false;

	/* If the page goes on past the cursor's end: no record is shorter than a word. */
	if (ring_before(last, lane->view.first + lane->view.records))
		end = min_t(unsigned int, end, decoder->at + last - lane->wanted);
	frame->end = lane->view.data + end;
	frame->base = decoder->base;
	frame->shared[KIND_FUNCTION] = record_common(&shared) + record_common_type(ENTRY_FUNCTION);
	frame->shared[KIND_CALL] = record_common(&shared) + record_common_type(ENTRY_CALL);
	frame->shared[KIND_RETURN] = record_common(&shared) + record_common_type(ENTRY_RETURN);
	frame->shared[KIND_LEAF] = frame->shared[KIND_RETURN];
	frame->fine_start = (u32)(decoder->count * frame->mult) - ((frame->until - time) << RUN_SHIFT);
	return true;
}

/* For run.h: so many records were @taken, with calls or returns among them if @graph. */
void record_cursor_ran(struct record_cursor *cursor, unsigned int taken, bool graph)
{
	struct cursor_lane *lane = cursor->next;

	/* A damaged page may seem to have more than it has numbers for. */
	taken = min_t(unsigned long, taken, lane->view.first + lane->view.records - lane->wanted);
	lane->wanted += taken;
	lane->decoded += taken;
	cursor->taken.number[lane->level] = lane->wanted;
	cursor->taken_records += taken;
	cursor->loss.time = lane->decoder.record.time;
	if (graph) {
		cursor->graph_pid = lane->decoder.record.task.pid;
		cursor->graph_depth = lane->decoder.depth + lane->skew;
	}
}

/* Gives up what was taken. The caller has the ring's lock, and a current cursor. */
void record_cursor_consume(struct record_cursor *cursor)
{
	ring_consume(cursor->ring, &cursor->taken, cursor->taken_records);
	cursor->books = cursor->ring->books;
	cursor->taken_records = 0;
}

/* Adds to @stats the figures of a cursor that has taken nothing but what is consumed. */
void record_cursor_stats(struct record_cursor *cursor, struct record_stats *stats)
{
	struct ring *ring = cursor->ring;
	unsigned long gone = 0, too_deep;

	if (!ring)
		return;

	/* Only looking for the first record shows how many are behind the horizon. */
	if (record_peek(cursor) && cursor->active)
		stats->oldest = cursor->loss.time;
	for (int level = 0; level < RING_LANES; level++) {
		stats->entries += cursor->end.number[level] - cursor->lanes[level].wanted;
		gone += cursor->lanes[level].wanted - cursor->books.cleared.number[level];
	}

	too_deep = local_read(&ring->too_deep) - cursor->books.too_deep;
	stats->read += cursor->books.consumed;
	stats->overrun += gone - cursor->books.consumed;
	stats->too_deep += too_deep;
	stats->dropped += ring_missed(ring) - cursor->books.cleared.missed - too_deep;
}
