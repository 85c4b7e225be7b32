/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LINUX_TRACE_SEQ_H
#define _LINUX_TRACE_SEQ_H

#include <linux/seq_buf.h>
#include <linux/sizes.h>
#include <linux/stdarg.h>

#include <asm/page.h>

/* Leaves room for the other members in an allocation of 8 KiB. */
#define TRACE_SEQ_BUFFER_SIZE	(SZ_8K - 64)

/**
 * struct trace_seq - where a driver's helper prints part of a record
 * @seq: the text in @buffer, which is not terminated
 * @full: a piece did not fit; it and all later ones were left out
 * @buffer: the storage
 *
 * Helpers append without checking. Whoever owns the text asks
 * trace_seq_has_overflowed() once, at the end.
 */
struct trace_seq {
	struct seq_buf	seq;
	bool		full;
	char		buffer[TRACE_SEQ_BUFFER_SIZE];
};

static inline void trace_seq_init(struct trace_seq *s)
{
	s->full = false;
	seq_buf_init(&s->seq, s->buffer, sizeof(s->buffer));
}

static inline bool trace_seq_has_overflowed(const struct trace_seq *s)
{
	return s->full;
}

static inline int trace_seq_used(const struct trace_seq *s)
{
	return s->seq.len;
}

/* Where the next piece will start. */
static inline char *trace_seq_buffer_ptr(struct trace_seq *s)
{
	return &s->buffer[s->seq.len];
}

#ifdef CONFIG_TRACING
void trace_seq_putc(struct trace_seq *s, unsigned char c);
void trace_seq_puts(struct trace_seq *s, const char *str);
void trace_seq_putmem(struct trace_seq *s, const void *mem, unsigned int len);
__printf(2, 3) void trace_seq_printf(struct trace_seq *s, const char *fmt, ...);
__printf(2, 0) void trace_seq_vprintf(struct trace_seq *s, const char *fmt, va_list args);
#else
static inline void trace_seq_putc(struct trace_seq *s, unsigned char c) { }
static inline void trace_seq_puts(struct trace_seq *s, const char *str) { }
static inline void trace_seq_putmem(struct trace_seq *s, const void *mem, unsigned int len) { }
static inline __printf(2, 3) void trace_seq_printf(struct trace_seq *s, const char *fmt, ...) { }
#endif

#endif /* _LINUX_TRACE_SEQ_H */
