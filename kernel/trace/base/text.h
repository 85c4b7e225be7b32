/* SPDX-License-Identifier: GPL-2.0 */
/* Formatting by hand, where vsnprintf() would be most of a reader's time. */
#ifndef _TRACE_BASE_TEXT_H
#define _TRACE_BASE_TEXT_H

#include <linux/unaligned.h>
#include <linux/wordpart.h>

/* Takes @length bytes at the end of @text. Returns NULL, as overflow, if they are not there. */
static __always_inline char *text_take(struct seq_buf *text, size_t length)
{
	char *at = text->buffer + text->len;

	if (unlikely(text->len + length >= text->size)) {
		seq_buf_set_overflow(text);
		return NULL;
	}
	/* Spares every caller a second test. */
	if (!at)
		__builtin_unreachable();
	text->len += length;
	return at;
}

static __always_inline void text_bytes(struct seq_buf *text, const char *bytes, size_t length)
{
	char *at = text_take(text, length);

	if (at)
		memcpy(at, bytes, length);
}

#define text_literal(text, literal)	text_bytes(text, "" literal, sizeof(literal) - 1)

static __always_inline void text_char(struct seq_buf *text, char c)
{
	text_bytes(text, &c, 1);
}

/* Whole words are quicker than memset(), where the buffer has room for the excess. */
static __always_inline void text_spaces(struct seq_buf *text, int count)
{
	char *at = count > 0 ? text_take(text, count) : NULL;

	if (at && likely(text->len + sizeof(long) <= text->size)) {
		for (int done = 0; done < count; done += sizeof(long))
			put_unaligned(REPEAT_BYTE(' '), (unsigned long *)(at + done));
	} else if (at) {
		memset(at, ' ', count);
	}
}

/* Stores @value, which is less than 1000, with zeros before it. */
static __always_inline void text_put_3_digits(char *at, u32 value)
{
	/* Both divisions are exact in this range. */
	u32 hundreds = value * 41 >> 12, tens = value * 205 >> 11;

	at[0] = '0' + hundreds;
	at[1] = '0' + tens - 10 * hundreds;
	at[2] = '0' + value - 10 * tens;
}

void text_decimal(struct seq_buf *text, u64 value, int width, char pad);
void text_escaped(struct seq_buf *text, const char *bytes, size_t length);
size_t text_task_name(char name[TASK_COMM_LEN], const char comm[TASK_COMM_LEN]);

#endif /* _TRACE_BASE_TEXT_H */
