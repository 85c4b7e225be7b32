// SPDX-License-Identifier: GPL-2.0
/*
 * __print_flags() and the other helpers of TP_printk(). Each appends a string to
 * the scratch text, and returns where it begins.
 */
#include <linux/export.h>
#include <linux/unaligned.h>
#include <trace/event_support.h>

static const char *finish(struct trace_seq *scratch, const char *start)
{
	trace_seq_putc(scratch, '\0');
	return trace_seq_has_overflowed(scratch) ? "[...]" : start;
}

/* A table of names whose masks are longs, or 64 bits wide. */
struct names {
	const struct trace_print_flags *longs;
	const struct trace_print_flags_u64 *wide;
	size_t count;
};

/* Returns NULL at the end, which some tables mark by themselves. */
static const char *nth_name(const struct names *names, size_t n, u64 *mask)
{
	if (n >= names->count)
		return NULL;
	*mask = names->wide ? names->wide[n].mask : names->longs[n].mask;
	return names->wide ? names->wide[n].name : names->longs[n].name;
}

static const char *print_flags(struct trace_seq *scratch, u64 value, const char *separator,
			       const struct names *names)
{
	const char *start = trace_seq_buffer_ptr(scratch), *before = "", *name;
	u64 mask;

	for (size_t n = 0; value && (name = nth_name(names, n, &mask)); n++) {
		if (mask & ~value)
			continue;
		value &= ~mask;
		trace_seq_puts(scratch, before);
		trace_seq_puts(scratch, name);
		before = separator ?: "";
	}
	if (value)
		trace_seq_printf(scratch, "%s0x%llx", before, value);
	return finish(scratch, start);
}

static const char *print_symbol(struct trace_seq *scratch, u64 value, const struct names *names)
{
	const char *start = trace_seq_buffer_ptr(scratch), *name;
	size_t n = 0;
	u64 mask;

	while ((name = nth_name(names, n, &mask)) && mask != value)
		n++;
	if (name && *name)
		trace_seq_puts(scratch, name);
	else
		trace_seq_printf(scratch, "0x%llx", value);
	return finish(scratch, start);
}

const char *trace_print_flags(struct trace_seq *scratch, u64 value, const char *separator,
			      const struct trace_print_flags_u64 *names, size_t count)
{
	return print_flags(scratch, value, separator, &(struct names){ NULL, names, count });
}
EXPORT_SYMBOL(trace_print_flags);

const char *trace_print_long_flags(struct trace_seq *scratch, unsigned long value,
				   const char *separator, const struct trace_print_flags *names,
				   size_t count)
{
	return print_flags(scratch, value, separator, &(struct names){ names, NULL, count });
}
EXPORT_SYMBOL(trace_print_long_flags);

const char *trace_print_symbol(struct trace_seq *scratch, u64 value,
			       const struct trace_print_flags_u64 *names, size_t count)
{
	return print_symbol(scratch, value, &(struct names){ NULL, names, count });
}
EXPORT_SYMBOL(trace_print_symbol);

const char *trace_print_long_symbol(struct trace_seq *scratch, unsigned long value,
				    const struct trace_print_flags *names, size_t count)
{
	return print_symbol(scratch, value, &(struct names){ names, NULL, count });
}
EXPORT_SYMBOL(trace_print_long_symbol);

const char *trace_print_bitmask(struct trace_seq *scratch, const void *bits, unsigned int bytes)
{
	const char *start = trace_seq_buffer_ptr(scratch);

	trace_seq_printf(scratch, "%*pb", bytes * BITS_PER_BYTE, bits);
	return finish(scratch, start);
}
EXPORT_SYMBOL_GPL(trace_print_bitmask);

const char *trace_print_hex(struct trace_seq *scratch, const void *bytes, int count, bool spaced)
{
	const char *start = trace_seq_buffer_ptr(scratch);

	for (int i = 0; i < count && !trace_seq_has_overflowed(scratch); i++) {
		char digits[2];

		if (i && spaced)
			trace_seq_putc(scratch, ' ');
		hex_byte_pack(digits, ((const u8 *)bytes)[i]);
		trace_seq_putmem(scratch, digits, sizeof(digits));
	}
	return finish(scratch, start);
}
EXPORT_SYMBOL(trace_print_hex);

static u64 element_at(const void *at, size_t size)
{
	switch (size) {
	case sizeof(u64):
		return get_unaligned((const u64 *)at);
	case sizeof(u32):
		return get_unaligned((const u32 *)at);
	case sizeof(u16):
		return get_unaligned((const u16 *)at);
	default:
		return *(const u8 *)at;
	}
}

const char *trace_print_array(struct trace_seq *scratch, const void *array, int count, size_t size)
{
	const char *start = trace_seq_buffer_ptr(scratch);

	trace_seq_putc(scratch, '{');
	for (int i = 0; i < count && !trace_seq_has_overflowed(scratch); i++)
		trace_seq_printf(scratch, "%s0x%llx", i ? "," : "",
				 element_at(array + i * size, size));
	trace_seq_putc(scratch, '}');
	return finish(scratch, start);
}
EXPORT_SYMBOL(trace_print_array);

const char *trace_print_hex_dump(struct trace_seq *scratch, const char *prefix, int prefix_type,
				 int row_size, int group_size, const void *bytes, size_t count,
				 bool ascii)
{
	const char *start = trace_seq_buffer_ptr(scratch);

	trace_seq_putc(scratch, '\n');
	if (!scratch->full && seq_buf_hex_dump(&scratch->seq, prefix, prefix_type, row_size,
					       group_size, bytes, count, ascii)) {
		scratch->seq.len = start - scratch->buffer;
		scratch->full = true;
	}
	return finish(scratch, start);
}
EXPORT_SYMBOL(trace_print_hex_dump);

/* The caller cannot be refused. If there is no room it gets the start, and spoils only text. */
char *trace_print_room(struct trace_seq *scratch, size_t size)
{
	char *room = trace_seq_buffer_ptr(scratch);

	if (WARN_ON_ONCE(size > seq_buf_buffer_left(&scratch->seq)))
		return scratch->buffer;
	seq_buf_commit(&scratch->seq, size);
	return room;
}
EXPORT_SYMBOL(trace_print_room);
