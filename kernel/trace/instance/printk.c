// SPDX-License-Identifier: GPL-2.0
/*
 * trace_printk() and its family. A constant format is stored by its address, with
 * its arguments packed, and the reader does the formatting. All of it is safe in
 * any context, and before the tracer has started.
 *
 * An address would mean nothing after a reset, so a recorder that is kept gets text.
 */
#include <linux/export.h>
#include <linux/kernel.h>

#include "conversion.h"

/* Nearly all arguments and texts fit in these, and are then packed or formatted only once. */
#define SMALL_ARGUMENT_WORDS	32
#define SMALL_TEXT		192

enum { OPTION_ENABLED, OPTION_DESTINATION };

static struct trace_option options[2];

/* Disabled preemption keeps the instance alive. */
static struct trace_array __rcu *destination;

/* Exactly one instance has the option: the top one, unless another has asked for it. */
static int set_destination(struct trace_array *tr, bool on)
{
	struct trace_array *old = rcu_dereference_protected(destination, true);
	struct trace_array *new = on ? tr : top_instance;
	int err;

	if (new == old)
		return -EINVAL;
	err = on ? recorder_expand(&new->recorder) : 0;
	if (err)
		return err;

	clear_bit(options[OPTION_DESTINATION].bit, old->options);
	set_bit(options[OPTION_DESTINATION].bit, new->options);
	rcu_assign_pointer(destination, new);
	return 0;
}

static struct trace_option options[] = {
	[OPTION_ENABLED] = { "trace_printk", .on = true, .top_only = true },
	[OPTION_DESTINATION] = {
		"trace_printk_dest", .on_at_top = true, .own = true, .changed = set_destination,
	},
};

int __init trace_printk_init(void)
{
	trace_options_register(options, ARRAY_SIZE(options));
	rcu_assign_pointer(destination, top_instance);
	return 0;
}

/* Disables preemption until trace_printk_end(). Returns where to write, or NULL. */
static __always_inline struct trace_array *trace_printk_begin(void)
{
	struct trace_array *tr;

	preempt_disable_notrace();
	tr = rcu_dereference_raw_check(destination);
	return tr && instance_has(top_instance, &options[OPTION_ENABLED]) ? tr : NULL;
}

static __always_inline int trace_printk_end(int result)
{
	preempt_enable_notrace();
	return result;
}

/* record_reserve(), with its common case inline. @size is SMALL_PAYLOAD_MAX at most. */
static __always_inline void *reserve_small(struct trace_array *tr, struct record_write *write,
					   u16 type, size_t size)
{
	void *payload;

	if (likely(record_try_reserve(&tr->recorder, write, type, size, false, &payload)))
		return payload;
	return record_reserve(&tr->recorder, write, type, size);
}

static size_t text_max(struct trace_array *tr)
{
	return min_t(size_t, recorder_payload_max(&tr->recorder) - sizeof(struct print_entry) - 1,
		     MESSAGE_MAX);
}

/* Reserves room for *@length bytes of text, or for as many as it then says. */
static struct print_entry *reserve_text(struct trace_array *tr, struct record_write *write,
					unsigned long ip, size_t *length)
{
	struct print_entry *entry;

	*length = min(*length, text_max(tr));
	entry = record_reserve(&tr->recorder, write, ENTRY_PRINT,
			       struct_size(entry, buf, *length + 1));
	if (entry)
		entry->ip = ip;
	return entry;
}

static __always_inline int commit_text(struct record_write *write, struct print_entry *entry,
				       size_t length, size_t whole)
{
	/* A string that grew while it was formatted may have less room than the mark needs. */
	if (length < whole && length >= strlen(MESSAGE_CUT))
		memcpy(entry->buf + length - strlen(MESSAGE_CUT), MESSAGE_CUT, strlen(MESSAGE_CUT));
	entry->buf[length] = '\0';
	record_commit(write);
	return length;
}

/* Each of the rest runs with preemption disabled, and returns the bytes that it recorded. */

int instance_puts(struct trace_array *tr, unsigned long ip, const char *text, size_t whole)
{
	struct record_write write __uninitialized;
	struct print_entry *entry;
	size_t length = whole;

	entry = reserve_text(tr, &write, ip, &length);
	if (!entry)
		return 0;
	memcpy(entry->buf, text, length);
	return commit_text(&write, entry, length, whole);
}

/* For a text of @whole bytes, which is too long for the stack. */
static __printf(4, 0) int format_in_place(struct trace_array *tr, unsigned long ip, size_t whole,
					  const char *fmt, va_list args)
{
	struct record_write write;
	struct print_entry *entry;
	size_t length = whole;

	entry = reserve_text(tr, &write, ip, &length);
	if (!entry)
		return 0;
	/* A string may have changed meanwhile, and what the page held must not show. */
	memset(entry->buf, 0, length);
	whole = vsnprintf(entry->buf, length + 1, fmt, args);
	return commit_text(&write, entry, length, whole);
}

static noinline __printf(3, 0) int format_now(struct trace_array *tr, unsigned long ip,
					      const char *fmt, va_list args)
{
	struct record_write write __uninitialized;
	char text[SMALL_TEXT] __uninitialized;
	struct print_entry *entry;
	va_list again;
	int length;

	va_copy(again, args);
	length = plain_format(text, sizeof(text), fmt, again);
	va_end(again);
	if (unlikely(length < 0)) {
		va_copy(again, args);
		length = vsnprintf(text, sizeof(text), fmt, again);
		va_end(again);
		if (length >= sizeof(text))
			return format_in_place(tr, ip, length, fmt, args);
	}

	entry = reserve_small(tr, &write, ENTRY_PRINT, sizeof(*entry) + length + 1);
	if (!entry)
		return 0;
	entry->ip = ip;
	memcpy(entry->buf, text, length);
	return commit_text(&write, entry, length, length);
}

static __always_inline int write_packed(struct trace_array *tr, unsigned long ip, const char *fmt,
					const u32 *words, size_t size)
{
	struct record_write write __uninitialized;
	struct bprint_entry *entry = reserve_small(tr, &write, ENTRY_BPRINT, sizeof(*entry) + size);

	if (!entry)
		return 0;
	entry->ip = ip;
	entry->fmt = fmt;
	memcpy(entry->buf, words, size);
	record_commit(&write);
	return size;
}

static __printf(3, 0) size_t pack(u32 *buffer, size_t words, const char *fmt, va_list args)
{
	va_list again;

	memset(buffer, 0, words * sizeof(u32));
	va_copy(again, args);
	words = vbin_printf(buffer, words, fmt, again);
	va_end(again);
	return words;
}

/* For any format. @small has SMALL_ARGUMENT_WORDS. */
static noinline __printf(4, 0) int pack_anyhow(struct trace_array *tr, unsigned long ip, u32 *small,
					       const char *fmt, va_list args)
{
	size_t words = pack(small, SMALL_ARGUMENT_WORDS, fmt, args);
	struct bprint_entry *entry;
	struct record_write write;

	/* vbin_printf() has stored everything only if it left some room. */
	if (words < SMALL_ARGUMENT_WORDS)
		return write_packed(tr, ip, fmt, small, words * sizeof(u32));

	words += 2;
	if (struct_size(entry, buf, words) > text_max(tr))
		return format_now(tr, ip, fmt, args);
	entry = record_reserve(&tr->recorder, &write, ENTRY_BPRINT, struct_size(entry, buf, words));
	if (!entry)
		return 0;
	entry->ip = ip;
	entry->fmt = fmt;
	if (pack(entry->buf, words, fmt, args) >= words) {
		record_discard(&write);
		return format_now(tr, ip, fmt, args);
	}
	record_commit(&write);
	return words * sizeof(u32);
}

static __printf(3, 0) int format_later(struct trace_array *tr, unsigned long ip, const char *fmt,
				       va_list args)
{
	u32 small[SMALL_ARGUMENT_WORDS] __uninitialized;
	va_list again;
	int size;

	va_copy(again, args);
	size = plan_pack(small, sizeof(small), fmt, again);
	va_end(again);
	if (unlikely(size < 0))
		return pack_anyhow(tr, ip, small, fmt, args);
	return write_packed(tr, ip, fmt, small, size);
}

static __always_inline __printf(2, 0) int print_constant(unsigned long ip, const char *fmt,
							 va_list args)
{
	struct trace_array *tr = trace_printk_begin();

	if (!tr || !fmt)
		return trace_printk_end(0);
	return trace_printk_end(tr->recorder.kept ? format_now(tr, ip, fmt, args) :
						    format_later(tr, ip, fmt, args));
}

static __always_inline __printf(2, 0) int print_variable(unsigned long ip, const char *fmt,
							 va_list args)
{
	struct trace_array *tr = trace_printk_begin();

	return trace_printk_end(tr ? format_now(tr, ip, fmt, args) : 0);
}

int __ftrace_vbprintk(unsigned long ip, const char *fmt, va_list args)
{
	return print_constant(ip, fmt, args);
}
EXPORT_SYMBOL_GPL(__ftrace_vbprintk);

int __ftrace_vprintk(unsigned long ip, const char *fmt, va_list args)
{
	return print_variable(ip, fmt, args);
}
EXPORT_SYMBOL_GPL(__ftrace_vprintk);

int __trace_bprintk(unsigned long ip, const char *fmt, ...)
{
	va_list args;
	int length;

	va_start(args, fmt);
	length = print_constant(ip, fmt, args);
	va_end(args);
	return length;
}
EXPORT_SYMBOL_GPL(__trace_bprintk);

int __trace_printk(unsigned long ip, const char *fmt, ...)
{
	va_list args;
	int length;

	va_start(args, fmt);
	length = print_variable(ip, fmt, args);
	va_end(args);
	return length;
}
EXPORT_SYMBOL_GPL(__trace_printk);

int __trace_puts(unsigned long ip, const char *str, int size)
{
	struct trace_array *tr = trace_printk_begin();

	return trace_printk_end(tr && size >= 0 ? instance_puts(tr, ip, str, size) : 0);
}
EXPORT_SYMBOL_GPL(__trace_puts);

int __trace_bputs(unsigned long ip, const char *str)
{
	struct trace_array *tr = trace_printk_begin();
	struct record_write write __uninitialized;
	struct bputs_entry *entry = NULL;

	if (tr && tr->recorder.kept)
		return trace_printk_end(!!instance_puts(tr, ip, str, strlen(str)));
	if (tr)
		entry = reserve_small(tr, &write, ENTRY_BPUTS, sizeof(*entry));
	if (entry) {
		entry->ip = ip;
		entry->str = str;
		record_commit(&write);
	}
	return trace_printk_end(!!entry);
}
EXPORT_SYMBOL_GPL(__trace_bputs);

/**
 * trace_dump_stack - record how the caller was reached
 * @skip: how many of the innermost functions to leave out
 */
noinline void trace_dump_stack(int skip)
{
	struct trace_array *tr = trace_printk_begin();

	if (tr)
		instance_record_stack(tr, _RET_IP_, max(skip, 0));
	trace_printk_end(0);
}
EXPORT_SYMBOL_GPL(trace_dump_stack);

/**
 * trace_array_init_printk - prepare an instance for trace_array_printk()
 * @tr: from trace_array_get_by_name(), which has done all that is needed
 *
 * Return: 0, or -ENOENT if @tr is NULL.
 */
int trace_array_init_printk(struct trace_array *tr)
{
	return tr ? 0 : -ENOENT;
}
EXPORT_SYMBOL_GPL(trace_array_init_printk);

/**
 * trace_array_printk - write a line into a driver's own instance
 * @tr: from trace_array_get_by_name()
 * @ip: the caller, _THIS_IP_
 * @fmt: as for printk()
 *
 * Return: the bytes recorded, or -ENOENT if @tr is NULL.
 */
int trace_array_printk(struct trace_array *tr, unsigned long ip, const char *fmt, ...)
{
	va_list args;
	int length;

	if (!tr)
		return -ENOENT;

	va_start(args, fmt);
	preempt_disable_notrace();
	length = format_now(tr, ip, fmt, args);
	preempt_enable_notrace();
	va_end(args);
	return length;
}
EXPORT_SYMBOL_GPL(trace_array_printk);
