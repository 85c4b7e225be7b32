// SPDX-License-Identifier: GPL-2.0
/*
 * Writing a synthetic event, and its text.
 */
#include <linux/slab.h>

#include "event.h"

/* Made anew for each attachment, since a writer may still stand on the last one. */
struct listener {
	struct event_sink *sink;
	struct hlist_node link;
	struct rcu_head rcu;
};

static __always_inline struct synthetic *synthetic_of(struct trace_event_call *call)
{
	return container_of(call, struct synthetic, event.call);
}

static int attach(struct event_sink *sink)
{
	struct listener *listener = kmalloc(sizeof(*listener), GFP_KERNEL);

	if (!listener)
		return -ENOMEM;
	listener->sink = sink;
	hlist_add_head_rcu(&listener->link, &synthetic_of(sink->type->call)->listeners);
	return 0;
}

static void detach(struct event_sink *sink)
{
	struct listener *listener;

	hlist_for_each_entry(listener, &synthetic_of(sink->type->call)->listeners, link) {
		if (listener->sink == sink) {
			hlist_del_rcu(&listener->link);
			kfree_rcu(listener, rcu);
			return;
		}
	}
}

/* The bytes of a string or a stack, without the zero that ends it. */
static size_t measure(const u64 *frame, const struct value_slot *slot)
{
	const unsigned long *callers = (const unsigned long *)(frame + slot->at);
	size_t room = slot->words * sizeof(u64), count = 0;

	if (slot->kind == VALUE_STRING)
		return strnlen((const char *)callers, room);
	while (count < room / sizeof(long) && callers[count])
		count++;
	return count * sizeof(long);
}

/* Every piece of data is padded, so that a stack is aligned. */
static size_t data_room(size_t length, const struct value_slot *slot)
{
	return ALIGN(length + (slot->kind == VALUE_STRING), sizeof(u64));
}

static void put_number(void *to, unsigned int size, u64 value)
{
	if (size == sizeof(u64))
		put_unaligned(value, (u64 *)to);
	else if (size == sizeof(u32))
		*(u32 *)to = value;
	else if (size == sizeof(u16))
		*(u16 *)to = value;
	else
		*(u8 *)to = value;
}

static void fill(void *payload, size_t size, const struct synthetic *event, const u64 *frame,
		 const struct value_slot *slot)
{
	size_t used = event->size, length;

	memset(payload + sizeof(struct trace_entry), 0, size - sizeof(struct trace_entry));
	for (const struct trace_event_field *field = event->fields; field->name; field++, slot++) {
		void *to = payload + field->offset;

		if (field->kind == TRACE_FIELD_PLAIN) {
			put_number(to, field->size, frame[slot->at]);
			continue;
		}
		length = measure(frame, slot);
		if (field->kind == TRACE_FIELD_ARRAY) {
			memcpy(to, frame + slot->at, min_t(size_t, length, field->size - 1));
			continue;
		}
		*(u32 *)to = (length + (slot->kind == VALUE_STRING)) << 16 | used;
		memcpy(payload + used, frame + slot->at, length);
		used += data_room(length, slot);
	}
}

/**
 * synthetic_write - generate an event, in every instance that wants it and for perf
 * @type: the event, which the caller has pinned
 * @frame: its values
 * @slots: where they are; one for each field, of the field's kind
 * @site: where the event stands that caused it
 *
 * Context: any, with preemption disabled.
 */
void synthetic_write(struct event_type *type, const u64 *frame, const struct value_slot *slots,
		     unsigned long site)
{
	struct synthetic *event = synthetic_of(type->call);
	struct trace_event_write write __uninitialized;
	struct listener *listener;
	size_t size = event->size;

	for (int i = 0; event->fields[i].name; i++)
		if (field_is_located(&event->fields[i]))
			size += data_room(measure(frame, &slots[i]), &slots[i]);

	trace_event_prepare(&write, site);
	hlist_for_each_entry_rcu_notrace(listener, &event->listeners, link) {
		void *payload = trace_event_begin(&write, listener->sink, size);

		if (payload) {
			fill(payload, size, event, frame, slots);
			trace_event_finish(&write);
		}
	}
}

static void print_stack(struct event_text *text, const void *callers, size_t size)
{
	text_literal(text->out, "STACK:\n");
	for (size_t at = 0; at < size; at += sizeof(long))
		trace_event_printf(text, "=> %pS\n",
				   (void *)get_unaligned((const unsigned long *)(callers + at)));
}

static void print(struct event_text *text, struct trace_seq *scratch, const void *payload)
{
	const char *separator = "";

	for (const struct trace_event_field *field = text->type->fields; field->name; field++) {
		enum value_kind kind = synthetic_kind(field);
		size_t size;
		const char *bytes = field_bytes(field, payload, &size);

		seq_buf_printf(text->out, "%s%s=", separator, field->name);
		separator = kind == VALUE_STACK ? "" : " ";
		if (kind == VALUE_STACK)
			print_stack(text, bytes, size);
		else if (kind == VALUE_STRING)
			seq_buf_printf(text->out, "%.*s", (int)size, bytes);
		else if (!strcmp(field->type, "gfp_t"))
			seq_buf_printf(text->out, "%pGg", bytes);
		else
			seq_buf_printf(text->out, field->is_signed ? "%lld" : "%llu",
				       field_number(field, payload));
	}
}

static const char *conversion(const struct trace_event_field *field)
{
	if (synthetic_kind(field) != VALUE_NUMBER)
		return "s";
	if (!strcmp(field->type, "gfp_t"))
		return "x";
	if (strstr(field->type, "long"))
		return field->is_signed ? "ld" : "lu";
	if (field->size == sizeof(u64))
		return field->is_signed ? "lld" : "llu";
	return field->is_signed ? "d" : "u";
}

static void show_format(const struct event_type *type, struct seq_file *m)
{
	const struct trace_event_field *field;

	for (field = type->fields; field->name; field++)
		seq_printf(m, "%s%s=%%%s", field == type->fields ? "\"" : ", ", field->name,
			   conversion(field));
	seq_putc(m, '"');
	for (field = type->fields; field->name; field++) {
		if (!field_is_located(field))
			seq_printf(m, ", REC->%s", field->name);
		else
			seq_printf(m, ", __get_%s(%s)",
				   synthetic_kind(field) == VALUE_STACK ? "stacktrace" : "str",
				   field->name);
	}
}

static const struct trace_event_field *describe(struct trace_event_call *call)
{
	return synthetic_of(call)->fields;
}

const struct trace_event_functions synthetic_functions = { .print = print };

const struct event_source synthetic_source = {
	.fields = describe,
	.attach = attach,
	.detach = detach,
	.show_format = show_format,
};
