/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Records that are written some time after what they tell of.
 *
 * Readers merge by time, and count what is older than the horizon as lost, so such a
 * record cannot go under its own time. All that are written together go under the time
 * of that writing, which also keeps them together, and each says when it happened.
 */
#ifndef _TRACE_RECORD_LATE_H
#define _TRACE_RECORD_LATE_H

/**
 * struct record_moment - what a record's columns would have been, as it is cheapest to gather
 * @count: the time, as the clock counts
 * @preempt: the preempt count, with the softirq count in it
 * @cpu: where the task was
 * @migrate: its migrate depth
 * @flags: RECORD_IRQS_OFF, RECORD_NEED_RESCHED and RECORD_PREEMPT_RESCHED
 */
struct record_moment {
	u64 count;
	u32 preempt;
	u16 cpu;
	u8 migrate;
	u8 flags;
};

/* Fills in all but the count. The caller saved @irqs, and added @preempt to the preempt count. */
static __always_inline void record_moment_take(struct record_moment *moment, unsigned long irqs,
					       u32 preempt)
{
	moment->preempt = preempt_count() - preempt;
	if (IS_ENABLED(CONFIG_PREEMPT_RT))
		moment->preempt |= softirq_count();
	moment->cpu = raw_smp_processor_id();
	moment->migrate = record_migrate_depth();
	moment->flags = raw_irqs_disabled_flags(irqs) * RECORD_IRQS_OFF;
	if (unlikely(tif_need_resched()))
		moment->flags |= RECORD_NEED_RESCHED |
				 test_preempt_need_resched() * RECORD_PREEMPT_RESCHED;
}

/**
 * struct record_late - a record that is written late
 * @now: the count under which it goes
 * @moment: when it happened
 * @marks: an enum late_mark or several
 * @depth: of the call that it begins or ends
 */
struct record_late {
	u64 now;
	const struct record_moment *moment;
	u8 marks;
	unsigned int depth;
};

/* late.c: as the functions of write.c. */

void record_late_call(struct recorder *recorder, const struct record_late *late, unsigned long ip);
void record_late_return(struct recorder *recorder, const struct record_late *late, unsigned long ip,
			u64 duration, unsigned long value);
void record_late_event(struct recorder *recorder, const struct record_late *late,
		       struct trace_entry *entry, unsigned short type, size_t size);

/* What a call and its return take. */
#define RECORD_LATE_CALL_BYTES \
	((2 * WORDS_WITH(struct late_note) + CALL_WORDS + WIDE_WORDS) * sizeof(u32))

#endif /* _TRACE_RECORD_LATE_H */
