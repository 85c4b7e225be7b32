// SPDX-License-Identifier: GPL-2.0
/*
 * The text of an event: as its definition prints it, or field by field.
 */
#include "event.h"

const struct event_keeper *event_keeper __read_mostly;

/* Nobody could look such an address up for themselves. */
static bool is_past_symbol(struct event_text *text, const struct trace_event_field *field, u64 value)
{
	return era_is_past(text->era) && field->size == sizeof(long) &&
	       symbol_find(text->symbols, value, text->era)->name;
}

static void print_field(struct event_text *text, const struct trace_event_field *field)
{
	struct seq_buf *out = text->out;
	const u8 *bytes;
	size_t size;
	u64 value;

	seq_buf_printf(out, " %s=", field->name);
	if (field->kind == TRACE_FIELD_PLAIN && field_is_number(field)) {
		value = field_number(field, text->payload);
		if (field_points_to_string(field))
			seq_buf_printf(out, "(0x%0*llx)", 2 * field->size, value);
		else if (is_past_symbol(text, field, value))
			trace_event_printf(text, "0x%llx (%pS)", value, (void *)(long)value);
		else
			seq_buf_printf(out, field->is_signed ? "0x%llx (%lld)" : "0x%llx (%llu)",
				       value & GENMASK_ULL(field->size * BITS_PER_BYTE - 1, 0),
				       value);
		return;
	}

	bytes = field_bytes(field, text->payload, &size);
	if (field_holds_string(field))
		seq_buf_printf(out, "%.*s", (int)min(size, out->size), bytes);
	else
		for (size_t i = 0; i < size; i++)
			seq_buf_printf(out, i ? ",%02x" : "%02x", bytes[i]);
}

/* Has every further line name the event too, so that no string can pass for another event. */
static void name_lines(struct seq_buf *out, const char *name)
{
	size_t length = strlen(name), extra = length + strlen(": ");
	char *line = out->buffer;

	/* Text that has overflowed is cut at its first NUL. */
	if (seq_buf_has_overflowed(out)) {
		out->buffer[out->size - 1] = '\0';
		*strchrnul(line, '\n') = '\0';
		return;
	}

	for (;;) {
		char *end = out->buffer + out->len;

		line = memchr(line, '\n', end - line);
		if (!line || ++line == end)
			return;
		if (!text_take(out, extra)) {
			line[-1] = '\0';
			return;
		}
		memmove(line + extra, line, end - line);
		memcpy(line, name, length);
		memcpy(line + length, ": ", strlen(": "));
	}
}

/* The caller is in event_srcu. */
void event_render(struct event_text *text)
{
	const struct event_type *type = text->type;
	const struct trace_event_call *call = READ_ONCE(type->call);
	const char *name = READ_ONCE(type->name);
	struct seq_buf *out = text->out;

	if (!call || instance_has(text->tr, &event_options[EVENT_FIELDS])) {
		const struct trace_event_field *field = READ_ONCE(type->fields);

		seq_buf_printf(out, "%s:", name);
		while (field->name)
			print_field(text, field++);
	} else {
		if (!call->class->source || !call->class->source->names_itself) {
			text_bytes(out, name, strlen(name));
			text_literal(out, ": ");
		}
		trace_seq_init(text->scratch);
		call->event.funcs->print(text, text->scratch, text->payload);
		/* TP_printk() adds a line end, and many a string brings its own. */
		if (!seq_buf_has_overflowed(out) && out->buffer[out->len - 1] == '\n')
			out->len--;
	}
	name_lines(out, name);
}

static void render_user_stack(struct printer *printer)
{
	const struct user_stack_entry *entry = (const void *)printer->record.entry;
	struct seq_buf *out = &printer->message.text;

	printer->message.verbatim = true;
	seq_buf_puts(out, "<user stack trace>");
	for (int i = 0; i < ARRAY_SIZE(entry->caller) && entry->caller[i]; i++)
		seq_buf_printf(out, "\n =>  <%0*lx>", (int)(2 * sizeof(long)), entry->caller[i]);
}

/* event_of_record(), also for a record of an earlier boot. The caller is in event_srcu. */
const struct event_type *event_type_of(const struct record *record)
{
	if (era_is_past(record->era) && record->entry->type >= EVENT_FIRST_ID)
		return event_keeper->type_of(record);
	return event_of_record(record->entry->type, record->era);
}

/* Safe in any context in which the printer's cache of symbols is. */
bool event_render_record(struct printer *printer)
{
	const struct record *record = &printer->record;
	struct event_text text = {
		.out = &printer->message.text,
		.scratch = &printer->message.scratch,
		.payload = record->entry,
		.size = record->size,
		.era = record->era,
		.symbols = &printer->symbols,
		.tr = printer->tr,
		.verbose = printer_has(printer, PRINT_VERBOSE),
	};

	if (record->entry->type == ENTRY_USER_STACK &&
	    record->size >= sizeof(struct user_stack_entry)) {
		render_user_stack(printer);
		return true;
	}

	guard(event_reader)();
	text.type = event_type_of(record);
	if (!text.type || text.type->system->own)
		return false;
	event_render(&text);
	return true;
}
