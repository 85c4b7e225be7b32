/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the expansion of TRACE_EVENT() calls. The expansion holds only what differs
 * from one event to the next; the rest is here, once for all.
 */
#ifndef _TRACE_EVENT_SUPPORT_H
#define _TRACE_EVENT_SUPPORT_H

#include <linux/trace_events.h>

/* What is recorded for a string that is NULL. */
#define EVENT_NULL_STR		"(null)"

/* The room that a __vstring() takes at most. */
#define TRACE_EVENT_STR_MAX	512

enum trace_field_kind {
	TRACE_FIELD_PLAIN,
	TRACE_FIELD_ARRAY,
	/* Data behind the fixed fields: 16 bits of size, over 16 of offset in the payload. */
	TRACE_FIELD_data_loc,
	/* The same, but the offset counts from the end of this field. */
	TRACE_FIELD_rel_loc,
};

/**
 * struct trace_event_field - one line of a format file
 * @type: in C; of the elements, for all kinds but the plain one
 * @name: in C
 * @offset: in the payload
 * @size: in bytes
 * @length: the elements of an array; 0 for one that runs to the payload's end
 * @kind: an enum trace_field_kind
 * @is_signed: says so of @type
 */
struct trace_event_field {
	const char *type;
	const char *name;
	u16 offset;
	u16 size;
	u16 length;
	u8 kind;
	bool is_signed;
};

static __always_inline u32 trace_loc_size(u32 loc)
{
	return loc >> 16;
}

static __always_inline void *trace_loc_data(const void *base, u32 loc)
{
	char *data = (char *)base + (loc & 0xffff);

	/* Or the compiler would hold accesses to the bounds of the fixed part. */
	OPTIMIZER_HIDE_VAR(data);
	return data;
}

/* Writing. One probe serves every instance and perf; its data says which. */

/**
 * struct trace_event_write - an event that is being written
 * @site: where its tracepoint stands
 * @task: another task whose perf events are to get it, or NULL
 * @count: what it adds to a perf counter
 * @regs: from trace_event_begin(): if set, the writer is to describe its caller here
 * @state: the tracer's own
 */
struct trace_event_write {
	unsigned long site;
	struct task_struct *task;
	u64 count;
	struct pt_regs *regs;
	u64 state[8];
};

void *trace_event_begin(struct trace_event_write *write, void *sink, size_t size);
void trace_event_end(struct trace_event_write *write);
__printf(1, 0) size_t trace_event_vstring_size(const char *fmt, va_list *args);
__printf(3, 0) void trace_event_vstring_copy(char *to, size_t size, const char *fmt, va_list *args);

static __always_inline void trace_event_prepare(struct trace_event_write *write, unsigned long site)
{
	write->site = site;
	write->task = NULL;
	write->count = 1;
}

/* Must be inlined in the probe, whose frame is where perf begins to unwind. */
static __always_inline void trace_event_finish(struct trace_event_write *write)
{
#ifdef CONFIG_PERF_EVENTS
	struct pt_regs *regs = write->regs;

	if (unlikely(regs))
		perf_arch_fetch_caller_regs(regs, write->site);
#endif
	trace_event_end(write);
}

/* Gives @bytes more of a payload that has *@size so far. Too large a sum is refused later. */
static __always_inline u32 trace_event_place(size_t *size, unsigned int bytes)
{
	u32 loc = bytes << 16 | *size;

	*size += min(bytes, 1U << 16);
	return loc;
}

static __always_inline const char *trace_event_string(const void *string)
{
	return string ?: EVENT_NULL_STR;
}

static __always_inline size_t trace_event_string_size(const void *string, size_t length)
{
	return string ? length + 1 : sizeof(EVENT_NULL_STR);
}

/* The string may have grown since it was measured. */
static __always_inline void trace_event_string_copy(char *to, size_t size, const void *string)
{
	unsafe_memcpy(to, trace_event_string(string), size - 1, "measured by the probe");
	to[size - 1] = '\0';
}

/* Reading. Those that return a string have made it in @scratch. */

__printf(2, 3) void trace_event_printf(struct event_text *text, const char *fmt, ...);
const char *trace_print_flags(struct trace_seq *scratch, u64 value, const char *separator,
			      const struct trace_print_flags_u64 *names, size_t count);
const char *trace_print_symbol(struct trace_seq *scratch, u64 value,
			       const struct trace_print_flags_u64 *names, size_t count);
const char *trace_print_long_flags(struct trace_seq *scratch, unsigned long value,
				   const char *separator, const struct trace_print_flags *names,
				   size_t count);
const char *trace_print_long_symbol(struct trace_seq *scratch, unsigned long value,
				    const struct trace_print_flags *names, size_t count);
const char *trace_print_bitmask(struct trace_seq *scratch, const void *bits, unsigned int bytes);
const char *trace_print_hex(struct trace_seq *scratch, const void *bytes, int count, bool spaced);
const char *trace_print_array(struct trace_seq *scratch, const void *array, int count, size_t size);
const char *trace_print_hex_dump(struct trace_seq *scratch, const char *prefix, int prefix_type,
				 int row_size, int group_size, const void *bytes, size_t count,
				 bool ascii);
char *trace_print_room(struct trace_seq *scratch, size_t size);

#endif /* _TRACE_EVENT_SUPPORT_H */
