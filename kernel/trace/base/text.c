// SPDX-License-Identifier: GPL-2.0
/*
 * The few conversions that every line of a trace needs.
 */
#include <linux/hex.h>

#include "base.h"

static bool is_control(unsigned char c)
{
	return c < ' ' || c == 0x7f;
}

/* Writes @value, with @pad before it up to @width. */
void text_decimal(struct seq_buf *text, u64 value, int width, char pad)
{
	int digits = 1;
	char *start, *at;

	for (u64 power = 10; digits < 20 && value >= power; power *= 10)
		digits++;

	width = max(width, digits);
	start = text_take(text, width);
	if (!start)
		return;

	for (at = start + width; digits--;)
		*--at = '0' + do_div(value, 10);
	while (at > start)
		*--at = pad;
}

/* Writes what a user supplied, so that it can neither end the line nor steer a terminal. */
void text_escaped(struct seq_buf *text, const char *bytes, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		if (!is_control(bytes[i]) || bytes[i] == '\t') {
			text_char(text, bytes[i]);
			continue;
		}
		text_literal(text, "\\x");
		text_char(text, hex_asc_hi(bytes[i]));
		text_char(text, hex_asc_lo(bytes[i]));
	}
}

/* Copies a task's name, with '?' for control characters to keep columns. Returns its length. */
size_t text_task_name(char name[TASK_COMM_LEN], const char comm[TASK_COMM_LEN])
{
	size_t length = strnlen(comm, TASK_COMM_LEN - 1);

	for (size_t i = 0; i < length; i++)
		name[i] = is_control(comm[i]) ? '?' : comm[i];
	name[length] = '\0';
	return length;
}
