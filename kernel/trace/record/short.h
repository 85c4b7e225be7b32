/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The common case of write.c, for entry code. It writes short records to lane 0 where
 * record_permit() allows it, and gives up, having changed nothing, wherever that file
 * would write a note first. arch/x86/trace/write.h says the same in assembly.
 */
#ifndef _TRACE_RECORD_SHORT_H
#define _TRACE_RECORD_SHORT_H

/* In a context key, where x86 keeps it in the preempt count: clear when a resched is due. */
#define KEY_NO_PREEMPT_RESCHED	0x80000000U

/* All that a CONTEXT note is made from, in the form that is cheapest to gather. */
static __always_inline u64 context_key(void)
{
	u32 key = (preempt_count() & ~PREEMPT_MASK) | record_migrate_depth();

	if (IS_ENABLED(CONFIG_PREEMPT_RT))
		key |= softirq_count();
	if (!test_preempt_need_resched())
		key |= KEY_NO_PREEMPT_RESCHED;
	return (u64)key << 1 | tif_need_resched();
}

/* The part of a head that the writer's own state makes. */
static __always_inline u32 head_state(void)
{
	return ((preempt_count() - PREEMPT_DISABLE_OFFSET) & PREEMPT_MASK) |
	       (raw_irqs_disabled() ? 0 : HEAD_IRQS_ON);
}

static __always_inline u32 head_at(const struct record_lane *lane, u64 count)
{
	return (count - lane->count) << HEAD_HIGH_SHIFT | head_state();
}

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

enum short_answer {
	SHORT_ASK,	/* only the tracer's callback can tell */
	SHORT_REFUSED,	/* there is to be no record */
	SHORT_OPEN,	/* short_close() or short_cancel() must follow */
};

static __always_inline void short_cancel(struct short_write *write)
{
	ring_release(write->ring_lane);
}

/* Preemption is disabled, as for the functions of write.c. */
static __always_inline enum short_answer short_open(struct short_write *write,
						    struct recorder_cpu __percpu *cpus)
{
	struct record_buffer *buffer = raw_cpu_read(cpus->live);
	struct record_lane *lane = &buffer->lanes[0];
	u64 who;

	write->lane = lane;
	write->ring_lane = &buffer->ring.lanes[0];
	if (!ring_claim_lane(write->ring_lane))
		return SHORT_ASK;

	who = trace_who();
	if (unlikely(lane->fast_who != who)) {
		short_cancel(write);
		return buffer->refused == who ? SHORT_REFUSED : SHORT_ASK;
	}
	write->at = write->ring_lane->next;
	write->count = arch_trace_counter();
	if (unlikely(lane->context != context_key() || write->at >= lane->fast_limit ||
		     write->count - lane->count > HEAD_HIGH_MAX)) {
		short_cancel(write);
		return SHORT_ASK;
	}
	write->head = head_at(lane, write->count);
	return SHORT_OPEN;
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
