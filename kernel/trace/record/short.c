// SPDX-License-Identifier: GPL-2.0
/*
 * Giving and taking the permits of short.h. Safe in any context, with preemption disabled.
 */
#include "record.h"

/**
 * record_permit - let entry code write by itself, to the lane that was written last
 * @buffer: this CPU's
 * @who: trace_who(), from before the caller decided to record, which it just has
 * @owner: what entry code must find in a call's frame
 */
void record_permit(struct record_buffer *buffer, u64 who, u32 owner)
{
	struct record_lane *lane;
	int level = 0;

	/* Or an interrupt could write a note between the loads and the store. */
	while (!ring_claim_lane(&buffer->ring.lanes[level]))
		if (++level == RING_LANES)
			return;

	lane = &buffer->lanes[level];
	if (lane->who == who && lane->context != KEY_NONE && (lane->counter || lane->read_clock)) {
		u64 permit = permit_for(who & ~(u64)U32_MAX, lane->context);

		lane->owner = owner;
		WRITE_ONCE(lane->permit, lane->counter ? permit : permit | PERMIT_CALLS_CLOCK);
	}
	ring_release(&buffer->ring.lanes[level]);
}

/* The lanes need not be free: this is right whenever it lands. */
void record_revoke(struct record_buffer *buffer)
{
	for (int level = 0; level < RING_LANES; level++)
		WRITE_ONCE(buffer->lanes[level].permit, KEY_NONE);
}

/* For entry code: the time, or one too far off to be recorded if the call is the tracer's own. */
u64 record_call_clock(const struct record_lane *lane)
{
	unsigned long irqs;
	u64 count;

	if (unlikely(raw_cpu_read(trace_quiet_context)))
		return lane->count - 1;

	/* A quiet section that is inside of none. */
	raw_local_irq_save(irqs);
	raw_cpu_write(trace_quiet_context, trace_quiet_level());
	count = lane->read_clock();
	raw_cpu_write(trace_quiet_context, 0);
	raw_local_irq_restore(irqs);
	return count;
}
