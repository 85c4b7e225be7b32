// SPDX-License-Identifier: GPL-2.0
/*
 * struct trace_seq: a seq_buf that takes each piece of text whole or not at
 * all, and nothing more after the first piece that did not fit.
 */
#include <linux/export.h>
#include <linux/string.h>
#include <linux/trace_seq.h>

/**
 * trace_seq_vprintf - append formatted text
 * @s: the text so far
 * @fmt: a printf format
 * @args: its arguments
 */
void trace_seq_vprintf(struct trace_seq *s, const char *fmt, va_list args)
{
	size_t before = s->seq.len;

	if (s->full || !seq_buf_vprintf(&s->seq, fmt, args))
		return;
	s->seq.len = before;
	s->full = true;
}
EXPORT_SYMBOL_GPL(trace_seq_vprintf);

/**
 * trace_seq_printf - append formatted text
 * @s: the text so far
 * @fmt: a printf format, followed by its arguments
 */
void trace_seq_printf(struct trace_seq *s, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	trace_seq_vprintf(s, fmt, args);
	va_end(args);
}
EXPORT_SYMBOL_GPL(trace_seq_printf);

/**
 * trace_seq_putmem - append bytes as they are
 * @s: the text so far
 * @mem: the bytes
 * @len: how many
 */
void trace_seq_putmem(struct trace_seq *s, const void *mem, unsigned int len)
{
	if (len > seq_buf_buffer_left(&s->seq))
		s->full = true;
	if (!s->full)
		seq_buf_putmem(&s->seq, mem, len);
}
EXPORT_SYMBOL_GPL(trace_seq_putmem);

/**
 * trace_seq_puts - append a string, without its NUL
 * @s: the text so far
 * @str: the string
 */
void trace_seq_puts(struct trace_seq *s, const char *str)
{
	trace_seq_putmem(s, str, strlen(str));
}
EXPORT_SYMBOL_GPL(trace_seq_puts);

/**
 * trace_seq_putc - append one byte, which may be a NUL
 * @s: the text so far
 * @c: the byte
 */
void trace_seq_putc(struct trace_seq *s, unsigned char c)
{
	trace_seq_putmem(s, &c, 1);
}
EXPORT_SYMBOL_GPL(trace_seq_putc);
