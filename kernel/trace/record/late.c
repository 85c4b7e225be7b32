// SPDX-License-Identifier: GPL-2.0
/*
 * Writing records late. late.h says how they differ.
 */
#include "record.h"

/* The time, the depth, and the moment. */
#define NOTES_WORDS	(WORDS_WITH(u64) + 1 + WORDS_WITH(struct late_note))

static struct late_note describe_moment(const struct record_moment *moment)
{
	u32 context = record_context_of(moment->preempt, moment->migrate);

	return (struct late_note){
		.count = moment->count,
		.flags = context | moment->flags,
		.preempt = context >> 8 | min_t(u32, moment->preempt & PREEMPT_MASK, RECORD_DEPTH_MAX),
	};
}

/* Returns where the @words of the record go, or NULL. @depth is what its page must expect. */
static u32 *open_late(struct recorder *recorder, struct record_write *write,
		      const struct record_late *late, unsigned int depth, unsigned int words)
{
	struct late_note note = describe_moment(late->moment);
	struct record_lane *lane;
	u32 *at;

	if (!record_open(recorder, write, NOTES_WORDS + words))
		return NULL;

	lane = write->lane;
	at = write->ring_lane->next;
	if (lane->count != late->now)
		at = put_note(at, NOTE_TIME, 0, &late->now, sizeof(late->now));
	if (lane->depth != depth)
		*at++ = note_head(NOTE_DEPTH, depth);
	lane->count = late->now;
	lane->depth = depth;
	lane->open_call = NULL;
	return put_note(at, NOTE_LATE, late->moment->cpu << LATE_MARK_BITS | RECORD_KEPT | late->marks,
			&note, sizeof(note));
}

/* The notes and their record are published as one. */
static void close_late(struct record_write *write, u32 *at, u32 kind, unsigned int words)
{
	at[0] = kind << HEAD_KIND_SHIFT;
	ring_publish(write->ring_lane, at + words - write->ring_lane->next, 1);
	ring_release(write->ring_lane);
}

static void close_wide(struct record_write *write, u32 *at, const struct wide_record *wide)
{
	memcpy(at + 1, wide, sizeof(*wide));
	close_late(write, at, KIND_WIDE, WIDE_WORDS);
}

void record_late_call(struct recorder *recorder, const struct record_late *late, unsigned long ip)
{
	struct record_write write;
	u32 *at = open_late(recorder, &write, late, late->depth, WIDE_WORDS);

	if (!at)
		return;
	write.lane->depth++;
	if (is_short_address(ip)) {
		at[1] = ip;
		close_late(&write, at, KIND_CALL, CALL_WORDS);
	} else {
		close_wide(&write, at, &(struct wide_record){ KIND_CALL, false, ip });
	}
}

void record_late_return(struct recorder *recorder, const struct record_late *late, unsigned long ip,
			u64 duration, unsigned long value)
{
	struct record_write write;
	u32 *at = open_late(recorder, &write, late, late->depth + 1, WIDE_WORDS);

	if (!at)
		return;
	write.lane->depth--;
	close_wide(&write, at, &(struct wide_record){ KIND_RETURN, true, ip, duration, value });
}

/* Fills in the common fields of @entry, which is small, and copies it. */
void record_late_event(struct recorder *recorder, const struct record_late *late,
		       struct trace_entry *entry, unsigned short type, size_t size)
{
	unsigned int words = EVENT_HEAD_WORDS + DIV_ROUND_UP(size, sizeof(u32));
	struct late_note note = describe_moment(late->moment);
	struct record_write write;
	u32 *at = open_late(recorder, &write, late, late->depth, words);

	if (!at)
		return;
	*entry = (struct trace_entry){ type, note.flags, note.preempt, current->pid };
	/* Raw readers copy whole words. */
	at[words - 1] = 0;
	at[1] = size;
	memcpy(at + EVENT_HEAD_WORDS, entry, size);
	close_late(&write, at, KIND_EVENT, words);
}
