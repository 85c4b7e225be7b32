/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The plain conversions that nearly every trace_printk() has. plans.c and plain.c take
 * a fraction of what lib/vsprintf.c does for them, with the same results to the byte.
 * Where a format asks for more, or room runs short, they give up and the caller goes there.
 */
#ifndef _TRACE_INSTANCE_CONVERSION_H
#define _TRACE_INSTANCE_CONVERSION_H

#include <linux/ctype.h>
#include <linux/err.h>

#include "instance.h"

/**
 * struct conversion - what follows a '%'
 * @width: the least length
 * @zeroes: pad with those
 * @prefix: the flag '#'
 * @wide: the argument has 64 bits
 * @letter: the first character that is none of the above
 */
struct conversion {
	unsigned int width;
	bool zeroes;
	bool prefix;
	bool wide;
	char letter;
};

/* Returns what follows the letter. A width that is absurd ends at a digit, which is no letter. */
static __always_inline const char *conversion_parse(struct conversion *conv, const char *fmt)
{
	char c = *fmt++;

	*conv = (struct conversion){};
	if (c <= '9') {
		conv->prefix = c == '#';
		if (conv->prefix)
			c = *fmt++;
		conv->zeroes = c == '0';
		for (; isdigit(c) && conv->width < 100; c = *fmt++)
			conv->width = 10 * conv->width + c - '0';
	}
	if (c == 'l' && *fmt == 'l') {
		conv->wide = true;
		fmt++;
		c = *fmt++;
	} else if (c == 'l' || c == 'z') {
		conv->wide = BITS_PER_LONG == 64;
		c = *fmt++;
	}
	conv->letter = c;
	return fmt;
}

/* Copies @string with its NUL, and returns what follows that. NULL to give up. */
static __always_inline char *conversion_copy(char *at, const char *end, const char *string)
{
	if (unlikely((unsigned long)string < PAGE_SIZE || IS_ERR(string)))
		return NULL;
	for (long n = 0, room = end - at; n < room; n++) {
		at[n] = string[n];
		if (!at[n])
			return at + n + 1;
	}
	return NULL;
}

/* Each of these two uses up @args, even if it gives up and returns -1. */
__printf(3, 0) int plan_pack(u32 *words, size_t size, const char *fmt, va_list args);
__printf(3, 0) int plain_format(char *text, size_t size, const char *fmt, va_list args);

void plan_add(const char *fmt);

#endif /* _TRACE_INSTANCE_CONVERSION_H */
