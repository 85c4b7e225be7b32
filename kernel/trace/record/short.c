// SPDX-License-Identifier: GPL-2.0
/*
 * Giving and taking the permits of short.h. Safe in any context, with preemption disabled.
 */
#include "record.h"

/* A key's bits for a resched that is due, and for the migrate depth. */
#define KEY_TASK_BITS	(PREEMPT_MASK << 1 | 1)

/*
 * What the assembly tries first, since it takes one instruction less. There it adds the two
 * fields of KEY_TASK_BITS together, so it is given only where both are 0. No other
 * pair has that sum, short of a migrate depth of 255.
 */
static u64 quick_permit(u64 serial, u64 context)
{
	return serial + (context >> 1);
}

static u64 permit_of(const struct record_lane *lane)
{
	u64 serial = lane->who & ~(u64)U32_MAX, clock = lane->counter ? 0 : PERMIT_CALLS_CLOCK;

	if (IS_ENABLED(CONFIG_FTRACE_SHORTCUTS))
		return permit_for(serial, lane->context) | clock;
	if (lane->context & KEY_TASK_BITS)
		return permit_for(serial, lane->context) | PERMIT_EXACT | clock;
	return quick_permit(serial, lane->context) | clock;
}

/**
 * record_permit - let entry code write by itself, to the lane that was written last
 * @recorder: the recorder
 * @buffer: its buffer for this CPU
 * @who: trace_who(), from before the caller decided to record, which it just has
 * @owner: what entry code must find in a call's frame
 */
void record_permit(struct recorder *recorder, struct record_buffer *buffer, u64 who, u32 owner)
{
	/* Or an interrupt could write a note between the loads and the store. */
	int level = ring_try_claim(&buffer->ring);
	struct record_lane *lane;

	if (level < 0)
		return;

	lane = &buffer->lanes[level];
	if (lane->who == who && lane->context != KEY_NONE && (lane->counter || lane->read_clock)) {
		lane->owner = owner;
		lane->recorder = recorder;
		lane->level = level;
		WRITE_ONCE(lane->permit, permit_of(lane));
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
