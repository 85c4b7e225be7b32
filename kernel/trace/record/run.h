/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A short cut through a cursor, for a reader that does little with each record.
 *
 * Most of a trace is long runs of short records on lane 0, with no note, no loss
 * and no other lane's record among them. A run decodes those from a local
 * variable, and tells the cursor once, at its end. It gives exactly what
 * record_peek() would, and stops at anything else.
 */
#ifndef _TRACE_RECORD_RUN_H
#define _TRACE_RECORD_RUN_H

/**
 * struct record_run - a place in a run, and the record before it
 * @at: the next word
 * @end: a short record that begins before this is whole
 * @left: how many more records it may have
 * @until: the time at which it ends
 * @count: the record's time, as the clock counts
 * @scale: what the count means
 * @next_depth: of the next call
 * @state: the bits of the record's head that @flags and @preempt are made from
 * @context: the argument of the last CONTEXT note
 * @kind: as in struct record, like all that follow
 * @flags: see @kind
 * @preempt: see @kind
 * @depth: see @kind
 * @time: see @kind
 * @ip: see @kind
 * @parent: see @kind
 * @calltime: see @kind
 */
struct record_run {
	const u32 *at;
	const u32 *end;
	unsigned int left;
	u64 until;
	u64 count;
	struct clock_scale scale;
	int next_depth;
	u32 state;
	u32 context;
	u8 kind;
	u8 flags;
	u8 preempt;
	int depth;
	u64 time;
	unsigned long ip;
	unsigned long parent;
	u64 calltime;
};

unsigned int record_cursor_run(const struct record_cursor *cursor, u64 *until);
void record_cursor_ran(struct record_cursor *cursor, unsigned int left, bool graph);

/*
 * Begins right after record_take(), and goes on for less than @span of time. The
 * task stays that of the record taken. Returns false if there is no run.
 */
static __always_inline bool record_run_begin(struct record_run *run,
					     const struct record_cursor *cursor, u64 span)
{
	const struct record_decoder *decoder = &cursor->lanes[0].decoder;
	const struct ring_view *view = &cursor->lanes[0].view;
	u64 until = decoder->record.time + span;

	run->left = record_cursor_run(cursor, &until);
	if (!run->left)
		return false;

	run->at = view->data + decoder->at;
	run->end = view->data + view->words - (SHORT_WORDS_MAX - 1);
	run->until = until;
	run->count = decoder->count;
	run->scale = decoder->scale;
	run->next_depth = decoder->depth;
	run->state = U32_MAX;
	run->context = decoder->context;
	run->kind = decoder->record.kind;
	run->time = decoder->record.time;
	run->ip = decoder->record.ip;
	return true;
}

/* Takes the next record, or returns false and changes nothing. */
static __always_inline bool record_run_next(struct record_run *run)
{
	const u32 *at = run->at;
	u64 count, time;
	u32 head, kind;

	if (unlikely(!run->left || at >= run->end))
		return false;
	head = at[0];
	count = run->count + (head >> HEAD_HIGH_SHIFT);
	time = clock_scale_time(&run->scale, count);
	if (unlikely(time >= run->until))
		return false;

	kind = head & HEAD_KIND_MASK << HEAD_KIND_SHIFT;
	if (kind == KIND_FUNCTION << HEAD_KIND_SHIFT) {
		run->kind = RECORD_FUNCTION;
		run->ip = (s32)at[1];
		run->parent = (s32)at[2];
		run->at += FUNCTION_WORDS;
	} else if (kind == KIND_CALL << HEAD_KIND_SHIFT) {
		run->kind = RECORD_CALL;
		run->ip = (s32)at[1];
		run->depth = run->next_depth++;
		run->at += CALL_WORDS;
	} else if (kind == KIND_LEAF << HEAD_KIND_SHIFT && run->kind == RECORD_CALL) {
		run->kind = RECORD_RETURN;
		run->depth = --run->next_depth;
		run->calltime = clock_scale_time(&run->scale, run->count);
		run->at += LEAF_WORDS;
	} else if (kind == KIND_RETURN << HEAD_KIND_SHIFT) {
		run->kind = RECORD_RETURN;
		run->ip = (s32)at[1];
		run->depth = --run->next_depth;
		run->calltime = clock_scale_time(&run->scale, count - at[2]);
		run->at += RETURN_WORDS;
	} else {
		return false;
	}

	if (unlikely((head & HEAD_STATE_MASK) != run->state)) {
		run->state = head & HEAD_STATE_MASK;
		run->flags = record_flags(run->context, head);
		run->preempt = record_preempt(run->context, head);
	}
	run->count = count;
	run->time = time;
	run->left--;
	return true;
}

static __always_inline void record_run_end(const struct record_run *run,
					   struct record_cursor *cursor)
{
	struct record_decoder *decoder = &cursor->lanes[0].decoder;
	bool graph = run->next_depth != decoder->depth;

	decoder->at = run->at - cursor->lanes[0].view.data;
	decoder->count = run->count;
	decoder->depth = run->next_depth;
	decoder->record.kind = run->kind;
	decoder->record.time = run->time;
	decoder->record.ip = run->ip;
	record_cursor_ran(cursor, run->left, graph || run->kind == RECORD_RETURN);
}

#endif /* _TRACE_RECORD_RUN_H */
