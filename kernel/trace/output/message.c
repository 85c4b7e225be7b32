// SPDX-License-Identifier: GPL-2.0
/*
 * The text of events.
 *
 * Much of it comes from users, so no part of it may pass for a record of its own.
 * Each of its lines is shown with the prefix of the record that it belongs to.
 */
#include "output.h"

bool (*message_render_other)(struct printer *printer) __read_mostly;

static void render_print(struct printer *printer, struct seq_buf *text)
{
	const struct print_entry *entry = (const void *)printer->record.entry;

	printer->message.ip = entry->ip;
	seq_buf_putmem(text, entry->buf, strnlen(entry->buf, printer->record.size - sizeof(*entry)));
}

/* No such record is written where it can survive, but damage can make one. */
static bool is_stale(struct printer *printer, struct seq_buf *text)
{
	if (era_is_past(printer->record.era))
		seq_buf_puts(text, "(the format was not kept)");
	return era_is_past(printer->record.era);
}

static void render_bprint(struct printer *printer, struct seq_buf *text)
{
	const struct bprint_entry *entry = (const void *)printer->record.entry;

	printer->message.ip = entry->ip;
	if (!is_stale(printer, text))
		seq_buf_bprintf(text, entry->fmt, entry->buf);
}

static void render_bputs(struct printer *printer, struct seq_buf *text)
{
	const struct bputs_entry *entry = (const void *)printer->record.entry;

	printer->message.ip = entry->ip;
	if (!is_stale(printer, text))
		seq_buf_printf(text, "%s", entry->str);
}

static void render_raw_data(struct printer *printer, struct seq_buf *text)
{
	const struct raw_data_entry *entry = (const void *)printer->record.entry;

	printer->message.verbatim = true;
	seq_buf_printf(text, "# %x buf:", entry->id);
	for (size_t i = 0; i < printer->record.size - sizeof(*entry); i++)
		seq_buf_printf(text, " %02x", entry->buf[i]);
}

static void render_stack(struct printer *printer, struct seq_buf *text)
{
	const struct stack_entry *entry = (const void *)printer->record.entry;
	size_t count = (printer->record.size - sizeof(*entry)) / sizeof(*entry->caller);

	printer->message.verbatim = true;
	seq_buf_puts(text, "<stack trace>");
	for (size_t i = 0; i < count; i++) {
		seq_buf_puts(text, "\n => ");
		print_symbol(printer, text, entry->caller[i]);
	}
}

static struct {
	size_t least_size;
	void (*render)(struct printer *printer, struct seq_buf *text);
} renderers[] __ro_after_init = {
	[ENTRY_STACK]		= { sizeof(struct stack_entry), render_stack },
	[ENTRY_PRINT]		= { sizeof(struct print_entry), render_print },
	[ENTRY_BPRINT]		= { sizeof(struct bprint_entry), render_bprint },
	[ENTRY_BPUTS]		= { sizeof(struct bputs_entry), render_bputs },
	[ENTRY_RAW_DATA]	= { sizeof(struct raw_data_entry), render_raw_data },
};

/* For a tracer's own kind of record, which may outlast the tracer in a snapshot. */
void __init message_add_renderer(unsigned int type, size_t least_size,
				 void (*render)(struct printer *printer, struct seq_buf *text))
{
	if (WARN_ON(type >= ARRAY_SIZE(renderers)))
		return;
	renderers[type].least_size = least_size;
	renderers[type].render = render;
}

/* Moves on to the first line of @message->rest. */
void message_next_line(struct message *message)
{
	const char *start = message->rest, *end = message->text.buffer + message->text.len;
	const char *stop = message->verbatim ? NULL : memchr(start, '\n', end - start);

	message->rest = stop && stop + 1 < end ? stop + 1 : NULL;
	if (stop && stop > start && stop[-1] == '\r')
		stop--;
	message->line = start;
	message->length = (stop ?: end) - start;
}

/* Makes the printer's message the text of its record, at the first line. */
void message_render(struct printer *printer)
{
	struct message *message = &printer->message;
	unsigned int type = printer->record.entry->type;
	struct seq_buf *text = &message->text;

	message->ip = 0;
	message->verbatim = false;
	seq_buf_init(text, message->buffer, sizeof(message->buffer));

	if (type < ARRAY_SIZE(renderers) && renderers[type].render &&
	    printer->record.size >= renderers[type].least_size)
		renderers[type].render(printer, text);
	else if (!message_render_other || !message_render_other(printer))
		seq_buf_printf(text, "Unknown type %u", type);

	if (seq_buf_has_overflowed(text)) {
		text->len = strnlen(text->buffer, text->size - sizeof(MESSAGE_CUT));
		seq_buf_puts(text, MESSAGE_CUT);
	}
	message->type = type;
	message->rest = text->buffer;
	message_next_line(message);
}

void print_message_line(struct printer *printer)
{
	const struct message *message = &printer->message;

	if (message->verbatim)
		text_bytes(&printer->text, message->line, message->length);
	else
		text_escaped(&printer->text, message->line, message->length);
}
