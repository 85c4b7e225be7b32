// SPDX-License-Identifier: GPL-2.0
/*
 * A function's caller, its arguments and its result: by name and type where BTF has
 * those, and otherwise as plain words.
 */
#include <linux/err.h>
#include <linux/hex.h>
#include <linux/string_choices.h>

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

static const struct signature *signature_of(struct printer *printer)
{
	static const struct signature unknown = { .result.style = VALUE_OTHER };

	return IS_ENABLED(CONFIG_TRACE_BTF) ? signature_find(printer) : &unknown;
}

/* The rest of the register is left over from something else. @size is not 0. */
static u64 cut(u64 word, unsigned int size)
{
	return size < sizeof(word) ? word & (BIT_ULL(size * BITS_PER_BYTE) - 1) : word;
}

static s64 cut_signed(u64 word, unsigned int size)
{
	return sign_extend64(word, size * BITS_PER_BYTE - 1);
}

static void print_typed(struct seq_buf *text, const struct signature_value *type,
			const unsigned long *words)
{
	u64 value = cut(words[0], type->size);

	if (type->style == VALUE_SIGNED) {
		s64 number = cut_signed(value, type->size);

		if (number < 0)
			text_char(text, '-');
		text_decimal(text, number < 0 ? -(u64)number : number, 0, ' ');
	} else if (type->style == VALUE_UNSIGNED && value <= U32_MAX) {
		/* A larger one is an address or a mask, more often than a count. */
		text_decimal(text, value, 0, ' ');
	} else if (type->style == VALUE_BOOL && value <= 1) {
		seq_buf_puts(text, str_true_false(value));
	} else if (type->style == VALUE_STRUCT) {
		text_char(text, '{');
		print_hex(text, value);
		if (type->size > sizeof(long)) {
			text_literal(text, ", ");
			print_hex(text, cut(words[1], type->size - sizeof(long)));
		}
		text_char(text, '}');
	} else {
		print_hex(text, value);
	}
}

static void print_named(struct seq_buf *text, const struct signature *signature,
			const unsigned long *words)
{
	const char *name = signature->names;

	for (int n = 0; n < signature->count; n++) {
		const struct signature_value *parameter = &signature->parameters[n];

		if (n)
			text_literal(text, ", ");
		text_bytes(text, name, parameter->name_length);
		text_char(text, '=');
		print_typed(text, parameter, words + parameter->word);
		name += parameter->name_length;
	}
	if (signature->more_follow)
		seq_buf_puts(text, signature->count ? ", ..." : "...");
}

static void print_words(struct seq_buf *text, const unsigned long *words)
{
	for (int n = 0; n < RECORD_ARGS_KNOWN; n++) {
		if (n)
			text_literal(text, ", ");
		print_hex(text, words[n]);
	}
}

/* In parentheses. The record has them. */
void print_arguments(struct printer *printer)
{
	const struct signature *signature = signature_of(printer);

	text_char(&printer->text, '(');
	if (signature->has_names)
		print_named(&printer->text, signature, printer->record.args.words);
	else
		print_words(&printer->text, printer->record.args.words);
	text_char(&printer->text, ')');
}

/* False only for one that is known to return nothing. */
bool function_has_result(struct printer *printer)
{
	const struct signature_value *type = &signature_of(printer)->result;

	return type->style == VALUE_OTHER || type->size;
}

/* In hex, but for an error code unless @in_hex. The function has a result. */
void print_result(struct printer *printer, unsigned long value, bool in_hex)
{
	const struct signature_value *type = &signature_of(printer)->result;
	long error;

	if (type->style == VALUE_OTHER) {
		/* It may be an int's or a long's. */
		error = upper_32_bits(value) ? (long)value : (int)value;
	} else {
		value = cut(value, type->size);
		error = type->style == VALUE_SIGNED ? cut_signed(value, type->size) : value;
	}

	if (IS_ERR_VALUE(error) && !in_hex)
		seq_buf_printf(&printer->text, "%ld", error);
	else
		print_hex(&printer->text, value);
}
