// SPDX-License-Identifier: GPL-2.0
/*
 * The events of earlier boots.
 *
 * An id means another event in another boot, so each event's name and fields are
 * stored before it is first written. A later boot shows its records field by field,
 * unless it has the very same event built in, and can let that print itself.
 */
#include <linux/slab.h>

#include "survive.h"

static_assert((int)TRACE_FIELD_PLAIN == STORED_FIELD_PLAIN);
static_assert((int)TRACE_FIELD_ARRAY == STORED_FIELD_ARRAY);
static_assert((int)TRACE_FIELD_data_loc == STORED_FIELD_DATA_LOC);
static_assert((int)TRACE_FIELD_rel_loc == STORED_FIELD_REL_LOC);

/**
 * struct past_event - an event of an earlier boot
 * @type: as a retired one would be; its era is of that boot
 * @built_in: the same event in this kernel, or NULL
 * @fields: those of @type
 */
struct past_event {
	struct event_type type;
	const struct event_type *built_in;
	struct trace_event_field fields[];
};

/* By index_of(). Entries are never freed. */
static DEFINE_XARRAY(past_events);

static unsigned long index_of(unsigned int past, u16 id)
{
	return past << 16 | id;
}

static void put_string(struct seq_buf *body, const char *string)
{
	note_put(body, string, strlen(string) + 1);
}

static void describe(struct seq_buf *body, const struct event_type *type)
{
	struct stored_event event = { type->era };

	while (type->fields[event.fields].name)
		event.fields++;
	note_put(body, &event, sizeof(event));
	put_string(body, type->system->name);
	put_string(body, type->name);

	for (const struct trace_event_field *field = type->fields; field->name; field++) {
		struct stored_field stored = { field->offset, field->size, field->length,
					       field->kind, field->is_signed };

		note_put(body, &stored, sizeof(stored));
		put_string(body, field->type);
		put_string(body, field->name);
	}
}

static struct stored_note *find_note(struct store *store, const struct event_type *type)
{
	struct stored_note *note;

	for_each_stored_note(note, store)
		if (note->kind == STORED_EVENT && note->key == type->id &&
		    note->boot == store->now.number)
			return note;
	return NULL;
}

/* An event for which there is no room is recorded all the same, and will show as unknown. */
static void attaching(struct trace_array *tr, const struct event_type *type)
{
	struct survivor *survivor = survivor_of(tr);
	struct store *store = &survivor->store;
	struct stored_note *note;
	struct seq_buf body;

	guard(mutex)(&survivor->lock);
	note = find_note(store, type);
	if (note && store_note_is_pinned(store, note))
		return;
	/* That was of another type, which had the id before. */
	if (note)
		store_note_drop(store, note);

	seq_buf_init(&body, kvmalloc(STORED_NOTE_MAX, GFP_KERNEL), STORED_NOTE_MAX);
	if (!body.buffer)
		return;
	describe(&body, type);
	note = seq_buf_has_overflowed(&body) ? NULL :
	       store_note_add(store, STORED_EVENT, type->id, body.buffer, body.len);
	if (note)
		store_note_pin(store, note, true);
	kvfree(body.buffer);
}

static void removed(struct trace_array *tr, const struct event_type *type)
{
	struct survivor *survivor = survivor_of(tr);
	struct stored_note *note;

	guard(mutex)(&survivor->lock);
	note = find_note(&survivor->store, type);
	if (note)
		store_note_pin(&survivor->store, note, false);
}

/* A page that was open at the reset has no seal, so a payload may be anything. */
static bool fits(const struct trace_event_field *field, const struct record *record)
{
	const void *payload = record->entry;

	for (; field->name; field++) {
		const void *bytes;
		size_t size;

		if (field->offset + (field_is_located(field) ? sizeof(u32) : field->size) > record->size)
			return false;
		bytes = field_bytes(field, payload, &size);
		if (bytes - payload + size > record->size)
			return false;
	}
	return true;
}

static const struct event_type *type_of(const struct record *record)
{
	const struct past_event *event;

	event = xa_load(&past_events, index_of(era_boot(record->era), record->entry->type));
	if (!event || event->type.era > era_within_boot(record->era) || !fits(event->fields, record))
		return NULL;
	return event->built_in ?: &event->type;
}

static const void *constant(const void *address, u32 era)
{
	unsigned long now = past_kernel_address((unsigned long)address, era);

	return is_kernel_rodata(now) ? (const void *)now : NULL;
}

const struct event_keeper past_event_keeper = { attaching, removed, type_of, constant };

/*
 * trace_event_printf() looks at each pointer that it is given. But the arguments of
 * TP_printk() are any C, and may follow one to a structure on the way there.
 */
static bool __init may_follow_pointers(const struct event_type *type)
{
	for (const struct trace_event_field *field = type->fields; field->name; field++)
		if (strchr(field->type, '*') && !strstr(field->type, "void") &&
		    !field_points_to_string(field))
			return true;
	return false;
}

static void __init learn(struct survivor *survivor, const struct stored_note *note)
{
	unsigned int past = store_past_of(&survivor->store, note->boot);
	struct store_reader reader = store_reader(note);
	const struct stored_event *stored = store_read(&reader, sizeof(*stored));
	const char *system = store_read_string(&reader);
	struct past_event *event;
	size_t size;

	/* Its system is one of its own, behind the fields, and has only a name. */
	size = struct_size(event, fields, stored->fields + 1);
	event = kzalloc(size + struct_size(event->type.system, name, strlen(system) + 1), GFP_KERNEL);
	if (!event)
		return;
	event->type.system = (void *)event + size;
	memcpy(event->type.system->name, system, strlen(system));
	event->type.name = store_read_string(&reader);
	event->type.fields = event->fields;
	event->type.id = note->key;
	event->type.era = min(stored->first_era, ERA_WITHIN_BOOT_MAX);

	for (struct trace_event_field *to = event->fields; to < event->fields + stored->fields; to++) {
		const struct stored_field *field = store_read(&reader, sizeof(*field));

		*to = (struct trace_event_field){
			.offset = field->offset, .size = field->size, .length = field->length,
			.kind = field->kind, .is_signed = field->is_signed,
		};
		to->type = store_read_string(&reader);
		to->name = store_read_string(&reader);
	}

	/* This early there are only built-in events, and no other can have had the name of one. */
	if (survivor_is_same_build(survivor, past) && !may_follow_pointers(&event->type))
		event->built_in = event_by_name(system, event->type.name);
	if (xa_insert(&past_events, index_of(past, note->key), event, GFP_KERNEL))
		kfree(event);
}

void __init past_events_learn(struct survivor *survivor)
{
	guard(mutex)(&event_mutex);
	for (unsigned int n = 0; n < survivor->past_note_count; n++)
		if (survivor->past_notes[n]->kind == STORED_EVENT)
			learn(survivor, survivor->past_notes[n]);
}
