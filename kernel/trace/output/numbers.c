// SPDX-License-Identifier: GPL-2.0
/*
 * The options raw, hex and bin: a record's numbers, with no names looked up.
 */
#include "output.h"

static void print_field(struct printer *printer, const void *field, size_t size)
{
	if (printer_has(printer, PRINT_BIN))
		seq_buf_putmem(&printer->text, field, size);
	else
		seq_buf_putmem_hex(&printer->text, field, size);
}

#define PRINT_FIELD(printer, field)	print_field(printer, &(field), sizeof(field))

/* Only a function's record has fields after the context. */
static void print_fields(struct printer *printer)
{
	const struct record *record = &printer->record;

	if (printer_has(printer, PRINT_CONTEXT)) {
		PRINT_FIELD(printer, record->task.pid);
		PRINT_FIELD(printer, record->cpu);
		PRINT_FIELD(printer, record->time);
	}
	if (record->kind == RECORD_FUNCTION) {
		PRINT_FIELD(printer, record->ip);
		PRINT_FIELD(printer, record->parent);
	}
	if (!printer_has(printer, PRINT_BIN))
		text_char(&printer->text, '\n');
	printer->message.rest = NULL;
}

static void print_raw(struct printer *printer)
{
	const struct record *record = &printer->record;
	const struct message *message = &printer->message;
	struct seq_buf *text = &printer->text;

	if (printer_has(printer, PRINT_CONTEXT))
		seq_buf_printf(text, "%d %d %llu ", record->task.pid, record->cpu, record->time);

	if (record->kind == RECORD_FUNCTION) {
		seq_buf_printf(text, "%lx %lx", record->ip, record->parent);
	} else if (record->kind != RECORD_EVENT) {
		seq_buf_printf(text, "type: %d", record->kind == RECORD_CALL ? ENTRY_CALL : ENTRY_RETURN);
	} else if (message->ip) {
		seq_buf_printf(text, "# %lx ", message->ip);
		print_message_line(printer);
	} else if (message->type == ENTRY_RAW_DATA || message->type == ENTRY_HWLAT ||
		   message->type == ENTRY_SWITCH || message->type == ENTRY_WAKEUP) {
		print_message_line(printer);
	} else {
		seq_buf_printf(text, "type: %u", message->type);
	}
	text_char(text, '\n');
}

void print_as_numbers(struct printer *printer)
{
	if (printer_has(printer, PRINT_BIN) || printer_has(printer, PRINT_HEX))
		print_fields(printer);
	else
		print_raw(printer);
}
