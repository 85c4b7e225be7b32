// SPDX-License-Identifier: GPL-2.0
/*
 * Decoding one page. Its words are not trusted to make sense: a crash dump reads
 * them in place, whatever state the machine is in.
 */
#include "record.h"

static const u8 note_words[NOTE_SUBJECTS] = {
	[NOTE_TIME]	= WORDS_WITH(u64),
	[NOTE_CLOCK]	= WORDS_WITH(struct clock_note),
	[NOTE_TASK]	= WORDS_WITH(struct record_task),
	[NOTE_CONTEXT]	= 1,
	[NOTE_DEPTH]	= 1,
	[NOTE_MISSED]	= WORDS_WITH(u64),
	[NOTE_LATE]	= WORDS_WITH(struct late_note),
	[NOTE_BASE]	= WORDS_WITH(u64),
};

/* Each of these returns the words that its item has, or 0 if it is not one. */

static unsigned int decode_note(struct record_decoder *decoder, const u32 *at, unsigned int left)
{
	u32 subject = at[0] & HEAD_LOW_MASK, argument = at[0] >> HEAD_HIGH_SHIFT;
	const struct clock_note *clock = (const void *)(at + 1);

	if (subject >= NOTE_SUBJECTS || note_words[subject] > left)
		return 0;

	switch (subject) {
	case NOTE_TIME:
		decoder->count = get_unaligned((const u64 *)(at + 1));
		break;
	case NOTE_CLOCK:
		if (argument > 32)
			return 0;
		decoder->scale = (struct clock_scale){ clock->offset, clock->mult, argument };
		decoder->record.era = clock->era;
		break;
	case NOTE_TASK:
		memcpy(&decoder->record.task, at + 1, sizeof(decoder->record.task));
		break;
	case NOTE_CONTEXT:
		decoder->context = argument;
		break;
	case NOTE_DEPTH:
		decoder->depth = argument;
		break;
	case NOTE_MISSED:
		decoder->missed = get_unaligned((const u64 *)(at + 1));
		break;
	case NOTE_BASE:
		decoder->base = get_unaligned((const u64 *)(at + 1));
		break;
	}
	return note_words[subject];
}

static void set_function(struct record *record, unsigned long ip, unsigned long parent)
{
	record->kind = RECORD_FUNCTION;
	record->ip = ip;
	record->parent = parent;
}

static void set_call(struct record_decoder *decoder, unsigned long ip)
{
	decoder->record.kind = RECORD_CALL;
	decoder->record.ip = ip;
	decoder->record.parent = 0;
	decoder->record.depth = decoder->depth++;
}

static void set_return(struct record_decoder *decoder, unsigned long ip, u64 duration)
{
	struct record *record = &decoder->record;

	record->kind = RECORD_RETURN;
	record->ip = ip;
	record->depth = --decoder->depth;
	record->calltime = clock_scale_time(&decoder->scale, decoder->count - duration);
	record->has_value = false;
	record->value = 0;
}

static unsigned int decode_wide(struct record_decoder *decoder, const u32 *at, unsigned int left)
{
	const struct wide_record *wide = (const void *)(at + 1);

	if (left < WIDE_WORDS)
		return 0;

	switch (wide->kind) {
	case KIND_FUNCTION:
		set_function(&decoder->record, wide->address, wide->other);
		return WIDE_WORDS;
	case KIND_CALL:
		set_call(decoder, wide->address);
		return WIDE_WORDS;
	case KIND_RETURN:
		set_return(decoder, wide->address, wide->other);
		decoder->record.has_value = wide->has_value;
		decoder->record.value = wide->value;
		return WIDE_WORDS;
	}
	return 0;
}

/* Takes the next value from @at, and its packing from @shape. */
static unsigned long unpack(const u32 **at, u32 *shape)
{
	enum packing packing = *shape & ((1 << PACKING_BITS) - 1);
	u32 low = packing == PACKED_ZERO ? 0 : *(*at)++;

	*shape >>= PACKING_BITS;
	if (packing == PACKED_WHOLE)
		return (u64)*(*at)++ << 32 | low;
	return packing == PACKED_SIGNED ? (unsigned long)(s32)low : low;
}

static noinline unsigned int decode_packed(struct record_decoder *decoder, const u32 *at,
					   unsigned int left)
{
	struct record *record = &decoder->record;
	u32 words[PACKED_WORDS_MAX] = {}, shape;
	const u32 *next = words + PACKED_HEAD_WORDS;
	unsigned long ip;

	/* Only unpacking tells the length, so it works on a copy that is long enough. */
	memcpy(words, at, min_t(size_t, left * sizeof(u32), sizeof(words)));
	shape = words[1];
	ip = unpack(&next, &shape);
	if (words[1] & SHAPE_IS_CALL)
		set_call(decoder, ip);
	else
		set_function(record, ip, 0);
	record->parent = unpack(&next, &shape);

	if (words[1] & SHAPE_HAS_ARGS) {
		record->has_args = true;
		record->args.frame = unpack(&next, &shape);
		for (int n = 0; n < RECORD_ARGS; n++)
			record->args.words[n] = unpack(&next, &shape);
	}
	return next - words <= left ? next - words : 0;
}

static unsigned int decode_event(struct record *record, const u32 *at, unsigned int left)
{
	if (left < EVENT_HEAD_WORDS || at[1] < sizeof(struct trace_entry) ||
	    at[1] > (left - EVENT_HEAD_WORDS) * sizeof(u32))
		return 0;

	record->kind = RECORD_EVENT;
	record->size = at[1];
	record->entry = (const void *)(at + EVENT_HEAD_WORDS);
	return EVENT_HEAD_WORDS + DIV_ROUND_UP(record->size, sizeof(u32));
}

static unsigned int decode_record(struct record_decoder *decoder, const u32 *at, unsigned int left)
{
	struct record *record = &decoder->record;
	u32 head = at[0], counts = head >> HEAD_HIGH_SHIFT;

	decoder->count += counts;
	record->time = clock_scale_time(&decoder->scale, decoder->count);
	record->flags = record_flags(decoder->context, head);
	record->preempt = record_preempt(decoder->context, head);
	record->has_args = false;
	record->marks = 0;

	switch (head >> HEAD_KIND_SHIFT & HEAD_KIND_MASK) {
	case KIND_FUNCTION:
		if (left < FUNCTION_WORDS)
			return 0;
		set_function(record, long_address(at[1], decoder->base),
			     long_address(at[2], decoder->base));
		return FUNCTION_WORDS;
	case KIND_CALL:
		if (left < CALL_WORDS)
			return 0;
		set_call(decoder, long_address(at[1], decoder->base));
		return CALL_WORDS;
	case KIND_LEAF:
		if (record->kind != RECORD_CALL)
			return 0;
		set_return(decoder, record->ip, counts);
		return LEAF_WORDS;
	case KIND_RETURN:
		if (left < RETURN_WORDS)
			return 0;
		set_return(decoder, long_address(at[1], decoder->base), at[2]);
		return RETURN_WORDS;
	case KIND_WIDE:
		return decode_wide(decoder, at, left);
	case KIND_EVENT:
		return decode_event(record, at, left);
	case KIND_PACKED:
		return decode_packed(decoder, at, left);
	}
	return 0;
}

/* Amends the record just decoded by the LATE note at @at. */
static noinline void apply_late(struct record_decoder *decoder, const u32 *at)
{
	const struct late_note *note = (const void *)(at + 1);
	struct record *record = &decoder->record;
	u32 argument = at[0] >> HEAD_HIGH_SHIFT;

	record->marks = argument % BIT(LATE_MARK_BITS);
	record->late_cpu = argument >> LATE_MARK_BITS;
	record->late_time = clock_scale_time(&decoder->scale, note->count);
	record->flags = note->flags;
	record->preempt = note->preempt;
	if (record->kind == RECORD_RETURN)
		record->calltime -= record->time - record->late_time;
}

/**
 * record_decode - decode the next record of a page
 * @decoder: zeroed at the start of the page
 * @data: the page's words
 * @words: how many there are
 *
 * Return: false if the page has no more, or makes no sense from here on.
 */
bool record_decode(struct record_decoder *decoder, const u32 *data, unsigned int words)
{
	const u32 *late = NULL;

	while (decoder->at < words) {
		const u32 *at = data + decoder->at;
		unsigned int left = words - decoder->at, used;

		if (likely(at[0] >> HEAD_KIND_SHIFT & HEAD_KIND_MASK)) {
			used = decode_record(decoder, at, left);
			decoder->at += used;
			if (unlikely(late))
				apply_late(decoder, late);
			return used;
		}
		used = decode_note(decoder, at, left);
		if (!used)
			break;
		if ((at[0] & HEAD_LOW_MASK) == NOTE_LATE)
			late = at;
		decoder->at += used;
	}
	return false;
}
