/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How records lie in a page. Entry code in assembly shares this file.
 *
 * A page is a sequence of 32-bit words. Each item in it begins with a head:
 *
 *       31                    12   11    10     8   7            0
 *      +------------------------+------+---------+---------------+
 *      | counts since last item | irqs |  kind   | preempt depth |
 *      +------------------------+------+---------+---------------+
 *
 *      kind            followed by
 *      FUNCTION        address, parent
 *      CALL            address
 *      LEAF            nothing: the return of the CALL just before it
 *      RETURN          address, duration
 *      WIDE            one of those three kinds, in its long form
 *      EVENT           size in bytes, payload
 *      PACKED          shape, values: a FUNCTION or CALL that has more to tell
 *      NOTE            see below
 *
 * A short address is the low half of one that lies within 2 GB of the page's base.
 * That is 0 unless a note says otherwise. What does not fit takes the long form.
 *
 * A PACKED has an address and a parent and, if its shape says so, the registers of
 * struct record_args. Each takes as few words as it can, and the shape has an enum
 * packing for each, the first in the lowest bits.
 *
 * What seldom changes is not in the records. A note states it, and it holds until
 * the next such note. In a note's head the subject takes the place of the preempt
 * depth, and a small argument that of the counts. A page begins with a note on
 * every subject that it needs, so it can be decoded alone.
 *
 *      subject         argument                followed by
 *      TIME                                    the count, in full
 *      CLOCK           shift                   mult, offset, module era
 *      TASK                                    struct record_task
 *      CONTEXT         flags, migrate depth
 *      DEPTH           of the next call
 *      MISSED                                  all that this CPU has failed to record
 *      LATE            marks, CPU              struct late_note
 *      BASE                                    the base of short addresses
 *
 * LATE holds for just the record behind it, which was written late: see late.h.
 */
#ifndef _TRACE_RECORD_FORMAT_H
#define _TRACE_RECORD_FORMAT_H

#define HEAD_LOW_MASK		0xff
#define HEAD_KIND_SHIFT		8
#define HEAD_KIND_MASK		7
#define HEAD_IRQS_ON		(1 << 11)
#define HEAD_HIGH_SHIFT		12
#define HEAD_HIGH_MAX		0xfffff

#define KIND_NOTE		0
#define KIND_FUNCTION		1
#define KIND_CALL		2
#define KIND_LEAF		3
#define KIND_RETURN		4
#define KIND_WIDE		5
#define KIND_EVENT		6
#define KIND_PACKED		7

#define FUNCTION_WORDS		3
#define CALL_WORDS		2
#define LEAF_WORDS		1
#define RETURN_WORDS		3
#define EVENT_HEAD_WORDS	2

/* The most that entry code writes. */
#define SHORT_WORDS_MAX		3

#ifndef __ASSEMBLY__

enum note_subject {
	NOTE_TIME,
	NOTE_CLOCK,
	NOTE_TASK,
	NOTE_CONTEXT,
	NOTE_DEPTH,
	NOTE_MISSED,
	NOTE_LATE,
	NOTE_BASE,
	NOTE_SUBJECTS
};

struct clock_note {
	u32 mult;
	u64 offset;
	u32 era;
} __packed;

/* What the time and the common fields of the record would have been. */
struct late_note {
	u64 count;
	u8 flags;
	u8 preempt;
	u16 unused;
} __packed;

/* What follows the head of a KIND_WIDE. */
struct wide_record {
	u16 kind;
	u16 has_value;
	u64 address;
	u64 other;	/* the parent, or the duration */
	u64 value;
} __packed;

enum packing {
	PACKED_ZERO,
	PACKED_UNSIGNED,
	PACKED_SIGNED,
	PACKED_WHOLE,
};

#define PACKING_BITS		2
#define SHAPE_IS_CALL		(1U << 30)
#define SHAPE_HAS_ARGS		(1U << 31)

#define PACKED_HEAD_WORDS	2
#define PACKED_WORDS_MAX	(PACKED_HEAD_WORDS + 2 * (3 + RECORD_ARGS))

/* The words of an item that has a @type after its head. */
#define WORDS_WITH(type)	(1 + sizeof(type) / sizeof(u32))

#define WIDE_WORDS		WORDS_WITH(struct wide_record)

#ifdef CONFIG_TRACE_FAR_TEXT
#define HAS_BASE		1
#define TEXT_BASE		((unsigned long)_text)
#else
#define HAS_BASE		0
#define TEXT_BASE		0UL
#endif

/* One note on every subject that holds until the next. */
#define NOTES_WORDS_MAX		((2 + HAS_BASE) * WORDS_WITH(u64) + WORDS_WITH(struct clock_note) + \
				 WORDS_WITH(struct record_task) + 2)

static inline u32 note_head(enum note_subject subject, u32 argument)
{
	return argument << HEAD_HIGH_SHIFT | KIND_NOTE << HEAD_KIND_SHIFT | subject;
}

/* Returns where the next item goes. */
static __always_inline u32 *put_note(u32 *at, enum note_subject subject, u32 argument,
				     const void *body, size_t size)
{
	*at++ = note_head(subject, argument);
	memcpy(at, body, size);
	return at + size / sizeof(u32);
}

static __always_inline bool fits_signed_word(unsigned long value)
{
	return (long)(s32)value == (long)value;
}

static __always_inline bool is_short_address(unsigned long address)
{
	return fits_signed_word(address - TEXT_BASE);
}

static __always_inline unsigned long long_address(u32 word, unsigned long base)
{
	return HAS_BASE ? base + (s32)(word - base) : (s32)word;
}

/* The common fields of a record with @head, under a CONTEXT note with the argument @context. */

static __always_inline u8 record_flags(u32 context, u32 head)
{
	return context | (head & HEAD_IRQS_ON ? 0 : RECORD_IRQS_OFF);
}

static __always_inline u8 record_preempt(u32 context, u32 head)
{
	return context >> 8 | min_t(u32, head & HEAD_LOW_MASK, RECORD_DEPTH_MAX);
}

#endif /* __ASSEMBLY__ */
#endif /* _TRACE_RECORD_FORMAT_H */
