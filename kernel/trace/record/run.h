/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A short cut through a cursor, for a reader that does little with each record.
 *
 * Most of a trace is long runs of short records on one lane, with no note, no loss
 * and no other lane's record among them. A run decodes those from a local
 * variable, and tells the cursor once, at its end. It gives exactly what
 * record_peek() would, and stops at anything else.
 *
 * A run is so brief that its time fits 64 bits with a fraction of RUN_SHIFT. It keeps
 * that "fine" time in place of the count, less the time at which it must end, so
 * that the sign tells when it has.
 */
#ifndef _TRACE_RECORD_RUN_H
#define _TRACE_RECORD_RUN_H

/* No record of a run is this much later than the one before the run. */
#define RUN_SPAN	(1U << 27)

/* No clock's shift is more. The other two keep a duration's fine time in 62 bits. */
#define RUN_SHIFT		32
#define RUN_MULT_MAX		(1ULL << 40)
#define RUN_DURATION_MAX	(1U << 22)

/**
 * struct run_frame - what stays the same throughout a run
 * @end: its records begin before this
 * @until: and lie before this time
 * @fine_start: the fine time at which it began
 * @mult: the fine time of one count
 * @base: of short addresses
 * @shared: by kind, the common fields as they are for a head without a bit set
 *
 * It is apart so that it stays in memory, and leaves the registers to the rest.
 */
struct run_frame {
	const u32 *end;
	u64 until;
	s64 fine_start;
	u64 mult;
	unsigned long base;
	u64 shared[KIND_RETURN + 1];
};

/**
 * struct record_run - a place in a run, and the record before it
 * @frame: see above
 * @at: the next word
 * @taken: how many records it has had
 * @depth: of the next call
 * @is_call: the record is a CALL
 * @fine: its fine time
 * @time: its time
 * @elapsed: since the record before
 * @common: its common fields
 * @ip: as in struct record
 * @parent: likewise
 * @calltime: likewise
 */
struct record_run {
	const struct run_frame *frame;
	const u32 *at;
	unsigned int taken;
	int depth;
	bool is_call;
	s64 fine;
	u64 time;
	u32 elapsed;
	u64 common;
	unsigned long ip;
	unsigned long parent;
	u64 calltime;
};

bool record_cursor_run(const struct record_cursor *cursor, struct run_frame *frame);
void record_cursor_ran(struct record_cursor *cursor, unsigned int taken, bool graph);

/* Begins right after a record, not a loss, was taken. Returns false if there is no run. */
static __always_inline bool record_run_begin(struct record_run *run, struct run_frame *frame,
					     const struct record_cursor *cursor)
{
	const struct record_decoder *decoder = &cursor->next->decoder;

	if (!record_cursor_run(cursor, frame))
		return false;
	run->frame = frame;
	run->at = cursor->next->view.data + decoder->at;
	run->taken = 0;
	run->depth = decoder->depth + cursor->next->skew;
	run->fine = frame->fine_start;
	run->time = decoder->record.time;
	return true;
}

static __always_inline u64 record_run_time(const struct record_run *run, s64 fine)
{
	return run->frame->until + (fine >> RUN_SHIFT);
}

/*
 * What record_flags() and record_preempt() make of @head, as bits to be flipped.
 * One multiplication takes both fields to their bytes.
 */
static __always_inline u64 head_to_common(u32 head)
{
	const u32 irqs = RECORD_IRQS_OFF << 8 * offsetof(struct trace_entry, flags);
	const u32 depth = 1U << 8 * offsetof(struct trace_entry, preempt_count);
	u32 spread = (head & (HEAD_IRQS_ON | RECORD_DEPTH_MAX)) * (irqs / HEAD_IRQS_ON + depth);

	return (__force u64)cpu_to_le64(spread & (irqs | RECORD_DEPTH_MAX * depth));
}

/* Takes the next record if it is of @kind, has a preempt depth that fits, and is in time. */
static __always_inline bool record_run_step(struct record_run *run, u32 kind, unsigned int words)
{
	const u32 mask = HEAD_KIND_MASK << HEAD_KIND_SHIFT | (HEAD_LOW_MASK & ~RECORD_DEPTH_MAX);
	u64 time;
	s64 fine;
	u32 head;

	if (unlikely(run->at >= run->frame->end))
		return false;
	head = run->at[0];
	if ((head & mask) != kind << HEAD_KIND_SHIFT)
		return false;
	fine = run->fine + (head >> HEAD_HIGH_SHIFT) * run->frame->mult;
	if (unlikely(fine >= 0 || (kind == KIND_RETURN && run->at[2] > RUN_DURATION_MAX)))
		return false;

	time = record_run_time(run, fine);
	run->at += words;
	run->taken++;
	run->fine = fine;
	run->is_call = kind == KIND_CALL;
	run->common = run->frame->shared[kind] ^ head_to_common(head);
	run->elapsed = time - run->time;
	run->time = time;
	return true;
}

/* Each of these takes the next record if that is of its kind, and else changes nothing. */

static __always_inline bool record_run_function(struct record_run *run)
{
	if (!record_run_step(run, KIND_FUNCTION, FUNCTION_WORDS))
		return false;
	run->ip = long_address(run->at[-2], run->frame->base);
	run->parent = long_address(run->at[-1], run->frame->base);
	return true;
}

static __always_inline bool record_run_call(struct record_run *run)
{
	if (!record_run_step(run, KIND_CALL, CALL_WORDS))
		return false;
	run->ip = long_address(run->at[-1], run->frame->base);
	run->depth++;
	return true;
}

/* Only right after record_run_call() has taken a record. */
static __always_inline bool record_run_leaf(struct record_run *run)
{
	u64 calltime = run->time;

	if (!record_run_step(run, KIND_LEAF, LEAF_WORDS))
		return false;
	run->calltime = calltime;
	run->depth--;
	return true;
}

static __always_inline bool record_run_return(struct record_run *run)
{
	if (!record_run_step(run, KIND_RETURN, RETURN_WORDS))
		return false;
	run->ip = long_address(run->at[-2], run->frame->base);
	run->calltime = record_run_time(run, run->fine - run->at[-1] * run->frame->mult);
	run->depth--;
	return true;
}

/* @graph: the run was of calls and returns. The decoder is left what a next record may need. */
static __always_inline void record_run_end(const struct record_run *run,
					   struct record_cursor *cursor, bool graph)
{
	struct record_decoder *decoder = &cursor->next->decoder;

	if (!run->taken)
		return;
	decoder->at = run->at - cursor->next->view.data;
	decoder->count += div64_u64(run->fine - run->frame->fine_start, run->frame->mult);
	decoder->depth = run->depth - cursor->next->skew;
	decoder->record.time = run->time;
	decoder->record.kind = !graph ? RECORD_FUNCTION : run->is_call ? RECORD_CALL : RECORD_RETURN;
	if (graph && run->is_call)
		decoder->record.ip = long_address(run->at[-1], run->frame->base);
	record_cursor_ran(cursor, run->taken, graph);
}

#endif /* _TRACE_RECORD_RUN_H */
