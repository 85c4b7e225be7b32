// SPDX-License-Identifier: GPL-2.0
/*
 * Formatting at once, where the conversions are plain; see conversion.h.
 */
#include <linux/hex.h>
#include <linux/math64.h>

#include "conversion.h"

/* The digits of the largest number, and a sign or "0x". */
#define NUMBER_MAX	22

static __always_inline char *put_padding(char *at, char with, int count)
{
	while (count-- > 0)
		*at++ = with;
	return at;
}

/* Writes all that goes before so many @digits: the padding, and the @lead, of 0 to 2 characters. */
static __always_inline char *put_lead(char *at, const struct conversion *conv, const char *lead,
				      int length, int digits)
{
	int missing = conv->width - length - digits;

	if (unlikely(conv->width) && !conv->zeroes)
		at = put_padding(at, ' ', missing);
	memcpy(at, lead, length);
	at += length;
	if (unlikely(conv->width) && conv->zeroes)
		at = put_padding(at, '0', missing);
	return at;
}

static __always_inline char *put_hex(char *at, const struct conversion *conv, u64 value)
{
	long digits = (fls64(value | 1) + 3UL) / 4;

	at = conv->prefix ? put_lead(at, conv, "0x", 2, digits) : put_lead(at, conv, "", 0, digits);
	for (long n = digits; n--; value >>= 4)
		at[n] = hex_asc_lo(value);
	return at + digits;
}

static __always_inline char *put_decimal(char *at, const struct conversion *conv, u64 value,
					 bool negative)
{
	long digits = 1;

	/* A tenth, so that the power cannot overflow. */
	for (u64 power = 1, tenth = div_u64(value, 10); power <= tenth; power *= 10)
		digits++;
	at = negative ? put_lead(at, conv, "-", 1, digits) : put_lead(at, conv, "", 0, digits);
	for (long n = digits - 1; n; n--)
		at[n] = '0' + do_div(value, 10);
	*at = '0' + value;
	return at + digits;
}

/* Copies character *@n and counts it, unless it is a '%' or the end. */
static __always_inline bool put_character(char *at, const char *fmt, long *n)
{
	char c = fmt[*n];

	/* Most are above both. */
	if (unlikely(c <= '%') && (c == '%' || !c))
		return false;
	at[(*n)++] = c;
	return true;
}

/* Copies up to a '%' or the end, or else four bytes at a time until @room is used. Returns how many. */
static __always_inline long put_literal(char *at, long room, const char *fmt)
{
	long n = 0;

	while (put_character(at, fmt, &n) && put_character(at, fmt, &n) &&
	       put_character(at, fmt, &n) && put_character(at, fmt, &n) && n < room)
		;
	return n;
}

/* As vsnprintf(), but with no NUL at the end. Returns the length. */
int plain_format(char *text, size_t size, const char *fmt, va_list args)
{
	/* A number that begins before @end has room, but for its padding. So do 4 bytes behind it. */
	char *at = text, *end = text + size - NUMBER_MAX - 4;

	for (;;) {
		struct conversion conv;
		long n = put_literal(at, end - at, fmt);
		s64 value;

		at += n;
		if (unlikely(at >= end))
			return -1;
		if (!fmt[n])
			return at - text;
		fmt = conversion_parse(&conv, fmt + n + 1);
		if (unlikely(conv.width) && conv.width > end - at)
			return -1;

		if (conv.letter == 'd' || conv.letter == 'i') {
			value = conv.wide ? va_arg(args, s64) : va_arg(args, s32);
			at = put_decimal(at, &conv, value < 0 ? -(u64)value : value, value < 0);
		} else if (conv.letter == 'u') {
			at = put_decimal(at, &conv, conv.wide ? va_arg(args, u64) : va_arg(args, u32),
					 false);
		} else if (conv.letter == 'x') {
			at = put_hex(at, &conv, conv.wide ? va_arg(args, u64) : va_arg(args, u32));
		} else if (conv.letter == 's' && !conv.width) {
			at = conversion_copy(at, end, va_arg(args, const char *));
			if (!at)
				return -1;
			at--;
		} else if (conv.letter == '%') {
			*at++ = '%';
		} else {
			return -1;
		}
	}
}
