/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The common case of write.c, for entry code. It writes short records to a lane whose
 * permit it meets, and gives up, having recorded nothing, wherever that file would
 * write a note first. arch/x86/trace/write.h does the same in assembly, except that at
 * the end of a page it calls record_turn_page().
 *
 * A permit names a task and a context, and ends once the lane is told of another. It does
 * not name the epoch, so whoever gives it must keep entry code away once that advances.
 */
#ifndef _TRACE_RECORD_SHORT_H
#define _TRACE_RECORD_SHORT_H

/* In no context's key. Only the assembly can act on a permit with one of these. */
#define PERMIT_CALLS_CLOCK	(1 << 28)
#define PERMIT_EXACT		(1 << 29)

/* The two overlap in no bit, since a serial number is even. */
static __always_inline u64 permit_for(u64 serial, u64 context)
{
	return serial + context;
}

void record_permit(struct recorder *recorder, struct record_buffer *buffer, u64 who, u32 owner);
void record_revoke(struct record_buffer *buffer);
u64 record_call_clock(const struct record_lane *lane);

/**
 * struct short_write - a short record in the making
 * @lane: lane 0
 * @ring_lane: that lane in the ring
 * @at: where the record goes
 * @count: its time
 * @head: its first word, but for the kind
 */
struct short_write {
	struct record_lane *lane;
	struct ring_lane *ring_lane;
	u32 *at;
	u64 count;
	u32 head;
};

static __always_inline void short_cancel(struct short_write *write)
{
	ring_release(write->ring_lane);
}

/* If it returns true, short_close() or short_cancel() must follow. */
static __always_inline bool short_open(struct short_write *write, struct record_buffer *buffer)
{
	struct record_lane *lane = &buffer->lanes[0];

	write->lane = lane;
	write->ring_lane = &buffer->ring.lanes[0];
	if (!ring_claim_lane(write->ring_lane))
		return false;

	write->at = write->ring_lane->next;
	if (likely(lane->permit == permit_for(trace_serial(), context_key()) &&
		   write->at < lane->short_limit)) {
		write->count = arch_trace_counter();
		if (likely(write->count - lane->count <= HEAD_HIGH_MAX)) {
			write->head = head_at(lane, write->count);
			return true;
		}
	}
	short_cancel(write);
	return false;
}

/* The caller has stored all of the @words but the head. */
static __always_inline void short_close(struct short_write *write, u32 kind, unsigned int words)
{
	write->at[0] = write->head | kind << HEAD_KIND_SHIFT;
	write->lane->count = write->count;
	ring_publish(write->ring_lane, words, 1);
	ring_release(write->ring_lane);
}

#endif /* _TRACE_RECORD_SHORT_H */
