// SPDX-License-Identifier: GPL-2.0
/*
 * Turning calls and returns into slices of time. Viewers want the slices of a task to
 * nest, whichever of its records are missing and on whichever CPU they were written.
 *
 * A return says when its call began, so it makes a slice by itself. The calls are
 * followed for the sake of those that never return, and of sleep that is left out.
 */
#include <linux/hash.h>

#include "formats.h"

/* Each CPU's idle task is a thread of its own, from here on. No machine has such a pid. */
#define IDLE_TID	(4 * 1024 * 1024)
static_assert(IDLE_TID >= PID_MAX_LIMIT);

/* @line is zeroed. */
void timeline_init(struct timeline *line, bool in_ns, bool skips_sleep)
{
	line->in_ns = in_ns;
	line->skips_sleep = skips_sleep;
	INIT_LIST_HEAD(&line->used);
	INIT_LIST_HEAD(&line->spare);
	for (int i = 0; i < TIMELINE_TASKS; i++)
		list_add(&line->tracks[i].by_age, &line->spare);
	for (int i = 1; i < TIMELINE_CALLS; i++)
		line->calls[i - 1].outer = &line->calls[i];
	line->spare_calls = line->calls;
}

/* The track of the record's task. Returns NULL if another must first be forgotten, for room. */
struct track *timeline_track(struct timeline *line, const struct record *record)
{
	pid_t tid = record->task.pid ?: IDLE_TID + record->cpu;
	struct hlist_head *bucket = &line->table[hash_32(tid, TIMELINE_HASH_BITS)];
	struct track *track;

	if (record->kind == RECORD_CALL && !line->spare_calls)
		return NULL;

	hlist_for_each_entry(track, bucket, by_tid)
		if (track->tid == tid)
			break;
	if (!track) {
		track = list_first_entry_or_null(&line->spare, struct track, by_age);
		if (!track)
			return NULL;
		track->tid = tid;
		track->task.pid = -1;
		track->first = U64_MAX;
		track->last = 0;
		track->least_depth = INT_MAX;
		hlist_add_head(&track->by_tid, bucket);
	}
	list_move_tail(&track->by_age, &line->used);
	return track;
}

/* @track has no open call. */
void timeline_forget(struct timeline *line, struct track *track)
{
	hlist_del(&track->by_tid);
	list_move(&track->by_age, &line->spare);
}

/* Takes the innermost call away. */
void timeline_pop(struct timeline *line, struct track *track)
{
	struct open_call *call = track->innermost;

	track->innermost = call->outer;
	call->outer = line->spare_calls;
	line->spare_calls = call;
}

/*
 * Moves a task's time on to @time, and returns it. Viewers add fractions of microseconds
 * in floating point, which could part two ends that are equal. So none are.
 */
u64 timeline_tick(const struct timeline *line, struct track *track, u64 time)
{
	track->last = max(time, track->last + line->in_ns);
	return track->last;
}

/* A function's next call at the same depth differs only by when it began. */
static bool ends(const struct timeline *line, const struct open_call *call,
		 const struct record *record)
{
	/* The start is worked out by the clock's present scale, which may be 1% off the old. */
	u64 elapsed = record_true_time(record) - call->start;
	u64 leeway = line->in_ns ? NSEC_PER_USEC + (elapsed >> 6) : 0;

	return record->kind == RECORD_RETURN && record->ip == call->ip &&
	       (line->skips_sleep || record->calltime <= call->start + leeway);
}

/* Whether a call or return shows that the return of the task's innermost call is missing. */
bool timeline_is_stale(const struct timeline *line, const struct track *track,
		       const struct record *record)
{
	const struct open_call *call = track->innermost;

	return call && (call->depth > record->depth ||
			(call->depth == record->depth && !ends(line, call, record)));
}

static void note_start(struct track *track, u64 start, int depth)
{
	track->first = min(track->first, start);
	track->least_depth = min(track->least_depth, depth);
}

/* No open call is stale. */
void timeline_call(struct timeline *line, struct track *track, const struct record *record)
{
	struct open_call *call = line->spare_calls;

	line->spare_calls = call->outer;
	*call = (struct open_call){
		.ip = record->ip,
		.start = timeline_tick(line, track, record_true_time(record)),
		.era = record->era,
		.depth = record->depth,
		.outer = track->innermost,
	};
	track->innermost = call;
	note_start(track, call->start, call->depth);
}

/*
 * When a call began whose record is missing. With sleep left out, its return gives a time
 * that is too late, and may lie inside another slice. The call then begins before all of
 * the task's slices if it must hold them all, and otherwise after them.
 */
static u64 unseen_start(const struct timeline *line, const struct track *track,
			const struct record *record)
{
	if (!line->skips_sleep)
		return record->calltime;
	if (record->depth < track->least_depth)
		return min(record->calltime, track->first - (track->first && line->in_ns));
	return max(record->calltime, track->last + line->in_ns);
}

/* No open call is stale. */
struct slice timeline_return(struct timeline *line, struct track *track,
			     const struct record *record)
{
	struct slice slice;

	if (track->innermost && track->innermost->depth == record->depth) {
		slice.start = track->innermost->start;
		timeline_pop(line, track);
	} else {
		slice.start = unseen_start(line, track, record);
	}
	slice.end = timeline_tick(line, track, record_true_time(record));
	slice.start = min(slice.start, slice.end);
	note_start(track, slice.start, record->depth);
	return slice;
}
