/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A short cut through a cursor, for a reader that does little with each record.
 *
 * Most of a trace is long runs of short records on lane 0, with no note, no loss
 * and no other lane's record among them. A run decodes those from a local
 * variable, and tells the cursor once, at its end. It gives exactly what
 * record_peek() would, and stops at anything else.
 *
 * A run is so brief that its time fits 64 bits before the clock's shift. It keeps
 * that "fine" time, from the nanosecond at which it began, in place of the count.
 */
#ifndef _TRACE_RECORD_RUN_H
#define _TRACE_RECORD_RUN_H

/* No record of a run is this much later than the one before the run. */
#define RUN_SPAN	(1U << 27)

/**
 * struct record_run - a place in a run, and the record before it
 * @at: the next word
 * @end: the run's records begin before this
 * @taken: how many it has had
 * @origin: the time at which it began
 * @fine: the record's fine time
 * @fine_start: the fine time at which it began
 * @fine_end: and that at which it ends
 * @mult: of the clock's scale
 * @shift: likewise
 * @base: of short addresses
 * @shared: the common fields, as they are for a head without a bit set
 * @depth: of the next call
 * @is_call: the record is a CALL
 * @common: its common fields, but for the type
 * @age: its time, less @origin
 * @elapsed: since the record before
 * @ip: as in struct record
 * @parent: likewise
 * @calltime: likewise
 */
struct record_run {
	const u32 *at;
	const u32 *end;
	unsigned int taken;
	u64 origin;
	u64 fine;
	u64 fine_start;
	u64 fine_end;
	u64 mult;
	u32 shift;
	unsigned long base;
	u64 shared;
	int depth;
	bool is_call;
	u64 common;
	u64 age;
	u32 elapsed;
	unsigned long ip;
	unsigned long parent;
	u64 calltime;
};

const u32 *record_cursor_run(const struct record_cursor *cursor, u64 *until);
void record_cursor_ran(struct record_cursor *cursor, unsigned int taken, bool graph);

/* The common fields as one number, which has the bytes of a struct trace_entry. */
static __always_inline u64 record_common(const struct trace_entry *entry)
{
	static_assert(sizeof(*entry) == sizeof(u64));
	return get_unaligned((const u64 *)entry);
}

/* Begins right after record_take(), with that record's task. Returns false if there is no run. */
static __always_inline bool record_run_begin(struct record_run *run,
					     const struct record_cursor *cursor)
{
	const struct record_decoder *decoder = &cursor->lanes[0].decoder;
	struct trace_entry shared = { 0, record_flags(decoder->context, 0),
				      record_preempt(decoder->context, 0), decoder->record.task.pid };
	u64 until = decoder->record.time + RUN_SPAN;

	run->end = record_cursor_run(cursor, &until);
	if (!run->end || !decoder->scale.mult || until <= decoder->record.time)
		return false;

	run->at = cursor->lanes[0].view.data + decoder->at;
	run->taken = 0;
	run->origin = decoder->record.time;
	run->mult = decoder->scale.mult;
	run->shift = decoder->scale.shift;
	run->base = decoder->base;
	run->fine_start = decoder->count * run->mult & ((1ULL << run->shift) - 1);
	run->fine_end = (until - run->origin) << run->shift;
	run->fine = run->fine_start;
	run->shared = record_common(&shared);
	run->depth = decoder->depth;
	run->age = 0;
	return true;
}

static __always_inline u64 record_run_time(const struct record_run *run)
{
	return run->origin + run->age;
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
	u64 fine, age;
	u32 head;

	if (unlikely(run->at >= run->end))
		return false;
	head = run->at[0];
	if ((head & mask) != kind << HEAD_KIND_SHIFT)
		return false;
	fine = run->fine + (head >> HEAD_HIGH_SHIFT) * run->mult;
	/* A duration of 32 bits could overflow in record_run_return(). */
	if (unlikely(fine >= run->fine_end || (kind == KIND_RETURN && (s32)run->at[2] < 0)))
		return false;

	age = fine >> run->shift;
	run->at += words;
	run->taken++;
	run->fine = fine;
	run->is_call = kind == KIND_CALL;
	run->common = run->shared ^ head_to_common(head);
	run->elapsed = age - run->age;
	run->age = age;
	return true;
}

/* Each of these takes the next record if that is of its kind, and else changes nothing. */

static __always_inline bool record_run_function(struct record_run *run)
{
	if (!record_run_step(run, KIND_FUNCTION, FUNCTION_WORDS))
		return false;
	run->ip = long_address(run->at[-2], run->base);
	run->parent = long_address(run->at[-1], run->base);
	return true;
}

static __always_inline bool record_run_call(struct record_run *run)
{
	if (!record_run_step(run, KIND_CALL, CALL_WORDS))
		return false;
	run->ip = long_address(run->at[-1], run->base);
	run->depth++;
	return true;
}

/* Only right after record_run_call() has taken a record. */
static __always_inline bool record_run_leaf(struct record_run *run)
{
	u64 calltime = record_run_time(run);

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
	run->ip = long_address(run->at[-2], run->base);
	run->calltime = run->origin + ((s64)(run->fine - run->at[-1] * run->mult) >> run->shift);
	run->depth--;
	return true;
}

/* @graph: the run was of calls and returns. The decoder is left what a next record may need. */
static __always_inline void record_run_end(const struct record_run *run,
					   struct record_cursor *cursor, bool graph)
{
	struct record_decoder *decoder = &cursor->lanes[0].decoder;

	if (!run->taken)
		return;
	decoder->at = run->at - cursor->lanes[0].view.data;
	decoder->count += div_u64(run->fine - run->fine_start, run->mult);
	decoder->depth = run->depth;
	decoder->record.time = record_run_time(run);
	decoder->record.kind = !graph ? RECORD_FUNCTION : run->is_call ? RECORD_CALL : RECORD_RETURN;
	if (graph && run->is_call)
		decoder->record.ip = long_address(run->at[-1], run->base);
	record_cursor_ran(cursor, run->taken, graph);
}

#endif /* _TRACE_RECORD_RUN_H */
