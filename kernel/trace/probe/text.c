// SPDX-License-Identifier: GPL-2.0
/*
 * An argument as a field, in a format file, and in the text of a record.
 */
#include "args.h"

void probe_column_describe(const struct probe_column *column, struct trace_event_field *field)
{
	static const char * const types[][4] = {
		{ "u8", "u16", "u32", "u64" },
		{ "s8", "s16", "s32", "s64" },
	};
	bool is_signed = column->style == STYLE_SIGNED;

	*field = (struct trace_event_field){
		.type = types[is_signed][ilog2(column->size)],
		.name = column->name,
		.offset = column->offset,
		.size = column->size * probe_column_elements(column),
		.length = column->count,
		.kind = column->count ? TRACE_FIELD_ARRAY : TRACE_FIELD_PLAIN,
		.is_signed = is_signed,
	};
	if (!probe_column_is_text(column))
		return;
	field->type = column->count ? "__data_loc char[]" : "char";
	field->kind = column->count ? TRACE_FIELD_ARRAY : TRACE_FIELD_data_loc;
	field->is_signed = true;
}

/* Its part of the string in "print fmt". */
void probe_column_show_format(const struct probe_column *column, struct seq_file *m)
{
	static const char * const conversions[][2] = {
		[STYLE_UNSIGNED]	= { "%u", "%llu" },
		[STYLE_SIGNED]		= { "%d", "%lld" },
		[STYLE_HEX]		= { "0x%x", "0x%llx" },
		[STYLE_CHAR]		= { "'%c'" },
		[STYLE_SYMBOL]		= { "%pS", "%pS" },
		[STYLE_STRING]		= { "\\\"%s\\\"" },
		[STYLE_SYMBOL_STRING]	= { "\\\"%s\\\"" },
	};

	seq_printf(m, " %s=%s", column->name, column->count ? "{" : "");
	for (unsigned int i = 0; i < probe_column_elements(column); i++)
		seq_printf(m, "%s%s", i ? "," : "",
			   conversions[column->style][column->size == sizeof(u64)]);
	if (column->count)
		seq_putc(m, '}');
}

/* And of the values that follow the string. */
void probe_column_show_values(const struct probe_column *column, struct seq_file *m)
{
	bool is_text = probe_column_is_text(column);

	for (unsigned int i = 0; i < probe_column_elements(column); i++) {
		seq_printf(m, ", %s%s", is_text ? "__get_str(" : "REC->", column->name);
		if (column->count)
			seq_printf(m, "[%u]", i);
		if (is_text)
			seq_putc(m, ')');
	}
}

/* As the address was named when the record was written. */
void probe_print_address(struct event_text *text, unsigned long address, bool with_offset)
{
	if (with_offset)
		trace_event_printf(text, "%pS", (void *)address);
	else
		trace_event_printf(text, "%ps", (void *)address);
}

static void print_string(struct event_text *text, u32 loc)
{
	if (!trace_loc_size(loc)) {
		text_literal(text->out, "(fault)");
		return;
	}
	text_char(text->out, '"');
	text_escaped(text->out, trace_loc_data(text->payload, loc), trace_loc_size(loc) - 1);
	text_char(text->out, '"');
}

static void print_element(const struct probe_column *column, struct event_text *text,
			  const void *at)
{
	u64 value = column->size == sizeof(u64) ? get_unaligned((const u64 *)at) :
		    column->size == sizeof(u32) ? get_unaligned((const u32 *)at) :
		    column->size == sizeof(u16) ? get_unaligned((const u16 *)at) : *(const u8 *)at;

	switch (column->style) {
	case STYLE_UNSIGNED:
		text_decimal(text->out, value, 0, ' ');
		break;
	case STYLE_SIGNED:
		seq_buf_printf(text->out, "%lld",
			       sign_extend64(value, column->size * BITS_PER_BYTE - 1));
		break;
	case STYLE_HEX:
		seq_buf_printf(text->out, "0x%llx", value);
		break;
	case STYLE_CHAR:
		text_char(text->out, '\'');
		text_escaped(text->out, at, 1);
		text_char(text->out, '\'');
		break;
	case STYLE_SYMBOL:
		probe_print_address(text, value, true);
		break;
	default:
		print_string(text, value);
	}
}

void probe_column_print(const struct probe_column *column, struct event_text *text)
{
	text_char(text->out, ' ');
	text_bytes(text->out, column->name, strlen(column->name));
	text_char(text->out, '=');
	for (unsigned int i = 0; i < probe_column_elements(column); i++) {
		if (column->count)
			text_char(text->out, i ? ',' : '{');
		print_element(column, text, text->payload + column->offset + i * column->size);
	}
	if (column->count)
		text_char(text->out, '}');
}
