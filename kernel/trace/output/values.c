// SPDX-License-Identifier: GPL-2.0
/*
 * A function's caller, its arguments and its result.
 */
#include <linux/err.h>
#include <linux/hex.h>

#include "output.h"

static void print_hex(struct seq_buf *text, u64 value)
{
	unsigned int digits = DIV_ROUND_UP(fls64(value | 1), 4);
	char *at;

	text_literal(text, "0x");
	for (at = text_take(text, digits); at && digits--; value >>= 4)
		at[digits] = hex_asc_lo(value);
}

/* As %pS would have it. */
void print_caller(struct printer *printer)
{
	const struct record *record = &printer->record;
	const struct symbol *symbol = symbol_find(&printer->symbols, record->parent, record->era);
	struct seq_buf *text = &printer->text;

	if (!symbol->name) {
		print_hex(text, record->parent);
		return;
	}
	text_bytes(text, symbol->name, symbol->name_length);
	text_char(text, '+');
	print_hex(text, symbol->offset);
	text_char(text, '/');
	print_hex(text, symbol->size);
	if (symbol->module)
		seq_buf_printf(text, " [%s]", symbol->module);
}

/* In parentheses. The record has them. */
void print_arguments(struct printer *printer)
{
	struct seq_buf *text = &printer->text;

	text_char(text, '(');
	for (int n = 0; n < RECORD_ARGS; n++) {
		if (n)
			text_literal(text, ", ");
		print_hex(text, printer->record.args.words[n]);
	}
	text_char(text, ')');
}

/* False only for one that is known to return nothing. */
bool function_has_result(struct printer *printer)
{
	return true;
}

/* The function's type is not known, so an error may be an int's or a long's. */
void print_result(struct printer *printer, unsigned long value, bool in_hex)
{
	long error = upper_32_bits(value) ? (long)value : (int)value;

	if (IS_ERR_VALUE(error) && !in_hex)
		seq_buf_printf(&printer->text, "%ld", error);
	else
		print_hex(&printer->text, value);
}
