/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Synthetic events: users define the fields, and a histogram's action supplies the values.
 * A part of event.h.
 */
#ifndef _TRACE_EVENT_SYNTHETIC_H
#define _TRACE_EVENT_SYNTHETIC_H

#define SYNTHETIC_SYSTEM	"synthetic"

enum value_kind {
	VALUE_NUMBER,
	/* These end at the first zero, or with their last word. */
	VALUE_STRING,
	VALUE_STACK,
};

/**
 * struct value_slot - where a value is in a frame of 64-bit words
 * @at: its first word
 * @words: how many it takes
 * @kind: an enum value_kind
 * @is_signed: says so of a number
 */
struct value_slot {
	u16 at;
	u16 words;
	u8 kind;
	bool is_signed;
};

static inline bool slots_are_alike(const struct value_slot *a, const struct value_slot *b)
{
	return a->kind == b->kind && a->words == b->words;
}

/* For a field of a synthetic event. */
static inline enum value_kind synthetic_kind(const struct trace_event_field *field)
{
	if (field->kind == TRACE_FIELD_PLAIN)
		return VALUE_NUMBER;
	return field->type[0] == 'c' ? VALUE_STRING : VALUE_STACK;
}

/**
 * struct synthetic - a synthetic event
 * @line: its definition
 * @event: the event
 * @listeners: its sinks; RCU protects the list for writers
 * @names: the text that the names of the fields are in
 * @size: of a payload, without what its fields point to
 * @fields: a NULL name ends them
 */
struct synthetic {
	struct dynamic_line line;
	struct dynamic_event event;
	struct hlist_head listeners;
	char *names;
	size_t size;
	struct trace_event_field fields[];
};

/* synthetic.c */

extern const struct event_source synthetic_source;
extern const struct trace_event_functions synthetic_functions;

static inline bool event_is_synthetic(const struct event_type *type)
{
	return type->call->class->source == &synthetic_source;
}

void synthetic_write(struct event_type *type, const u64 *frame, const struct value_slot *slots,
		     unsigned long site);

/* synthetic_file.c */

int synthetic_events_init(void);

#endif /* _TRACE_EVENT_SYNTHETIC_H */
