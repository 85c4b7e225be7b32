// SPDX-License-Identifier: GPL-2.0
/*
 * The printf() behind TP_printk().
 *
 * It runs long after the event. A pointer in a record may by then lead to memory
 * that was freed, or to another module. So the format is taken a conversion at a
 * time, and a pointer is followed only to memory that is known to have stayed.
 */
#include <linux/ctype.h>
#include <linux/sched/task_stack.h>
#include <asm/sections.h>

#include "event.h"

/* How far a string outside the payload and the scratch text is followed. */
#define OUTSIDE_STRING_MAX	PAGE_SIZE

/**
 * struct conversion - one '%' of a format
 * @text: all of it, for vsnprintf()
 * @stars: the arguments that its '*'s stand for
 * @star_count: how many
 * @plain: it has no flag, width or precision
 * @width: negative to align left
 * @precision: or SIZE_MAX
 * @size: of an integer argument
 * @letter: where that is in @text; a pointer's has more behind it
 */
struct conversion {
	char text[24];
	int stars[2];
	int star_count;
	bool plain;
	int width;
	size_t precision;
	size_t size;
	const char *letter;
};

#define convert(out, c, value) ( \
	(c)->star_count == 0 ? seq_buf_printf(out, (c)->text, value) : \
	(c)->star_count == 1 ? seq_buf_printf(out, (c)->text, (c)->stars[0], value) : \
			       seq_buf_printf(out, (c)->text, (c)->stars[0], (c)->stars[1], value))

static int read_count(const char **at, struct conversion *c, va_list *args)
{
	int count = 0;

	if (**at == '*') {
		++*at;
		return c->stars[c->star_count++] = va_arg(*args, int);
	}
	while (isdigit(**at))
		count = count * 10 + *(*at)++ - '0';
	return count;
}

/* @start is at a '%'. Returns what follows the conversion, or NULL if it makes no sense. */
static const char *read_conversion(const char *start, struct conversion *c, va_list *args)
{
	const char *at = start + 1, *letter;
	bool left = false;

	c->star_count = 0;
	c->precision = SIZE_MAX;
	for (; *at == '-' || *at == '+' || *at == ' ' || *at == '#' || *at == '0'; at++)
		left |= *at == '-';
	c->width = read_count(&at, c, args);
	if (left)
		c->width = -abs(c->width);
	if (*at == '.') {
		at++;
		c->precision = max(read_count(&at, c, args), 0);
	}
	c->plain = at == start + 1;

	c->size = sizeof(int);
	if (*at == 'L' || (at[0] == 'l' && at[1] == 'l'))
		c->size = sizeof(long long);
	else if (*at == 'l' || *at == 'z' || *at == 't')
		c->size = sizeof(long);
	c->plain &= *at != 'h';
	while (*at == 'h' || *at == 'l' || *at == 'L' || *at == 'z' || *at == 't')
		at++;

	letter = at++;
	while (*letter == 'p' && isalnum(*at))
		at++;
	if (!*letter || at - start >= sizeof(c->text))
		return NULL;
	memcpy(c->text, start, at - start);
	c->text[at - start] = '\0';
	c->letter = c->text + (letter - start);
	return at;
}

static size_t room_in(const void *address, const void *start, size_t size)
{
	return address >= start && address < start + size ? start + size - address : 0;
}

/* Whether @address comes from an earlier boot, and not from the code that prints. */
static bool is_stale(const struct event_text *text, const void *address)
{
	if (!era_is_past(text->era))
		return false;
	for (size_t at = 0; at + sizeof(address) <= text->size; at++)
		if (!memcmp(text->payload + at, &address, sizeof(address)))
			return true;
	return false;
}

/* How many bytes at @address still are what the event meant: 0 if none can be trusted. */
static size_t trusted_bytes(const struct event_text *text, const void *address)
{
	unsigned long number = (unsigned long)address;
	size_t room = room_in(address, text->payload, text->size) ?:
		      room_in(address, text->scratch->buffer, sizeof(text->scratch->buffer));

	if (room)
		return room;
	if (is_kernel_rodata(number) || is_kernel_core_data(number) ||
	    object_is_on_stack(address) || event_module_holds(address, text->era))
		return OUTSIDE_STRING_MAX;
	return 0;
}

static void print_address(struct event_text *text, const void *address)
{
	if (instance_has(text->tr, &event_options[EVENT_HASH_PTR]))
		seq_buf_printf(text->out, "%p", address);
	else
		seq_buf_printf(text->out, "%0*lx", (int)(2 * sizeof(long)), (unsigned long)address);
}

/* vsnprintf() has words for these, and does not follow them. */
static bool is_no_address(const void *address)
{
	return (unsigned long)address < PAGE_SIZE || IS_ERR(address);
}

static void print_untrusted(struct event_text *text, const void *address)
{
	/* An array of no elements lies at the very end. */
	if (address == text->payload + text->size)
		return;
	text_literal(text->out, "(not kept: ");
	print_address(text, address);
	text_char(text->out, ')');
}

static void print_string(struct event_text *text, const struct conversion *c, const char *string)
{
	const char *now = is_stale(text, string) ? event_keeper->constant(string, text->era) : string;
	size_t room = now ? trusted_bytes(text, now) : 0;
	int length;

	string = now ?: string;
	if (is_no_address(string)) {
		convert(text->out, c, string);
	} else if (!room) {
		print_untrusted(text, string);
	} else {
		length = strnlen(string, min(room, c->precision));
		if (c->width > length)
			text_spaces(text->out, c->width - length);
		/* Too long a string is to fill the text, and not leave it as it was. */
		if (length < seq_buf_buffer_left(text->out))
			text_bytes(text->out, string, length);
		else
			seq_buf_printf(text->out, "%.*s", min(length, MESSAGE_TEXT_MAX), string);
		if (-c->width > length)
			text_spaces(text->out, -c->width - length);
	}
}

/* As the address was named when the record was written. */
static void print_name(struct event_text *text, void *pointer, bool offset)
{
	unsigned long address = (unsigned long)dereference_symbol_descriptor(pointer);
	const struct symbol *symbol = symbol_find(text->symbols, address, text->era);

	if (!symbol->name) {
		seq_buf_printf(text->out, "0x%lx", address);
		return;
	}
	text_bytes(text->out, symbol->name, symbol->name_length);
	if (offset)
		seq_buf_printf(text->out, "+%#x/%#x", symbol->offset, symbol->size);
	if (symbol->module)
		seq_buf_printf(text->out, " [%s]", symbol->module);
}

static void print_pointer(struct event_text *text, const struct conversion *c, void *pointer)
{
	char kind = c->letter[1];

	if (!kind && c->plain)
		print_address(text, pointer);
	else if ((kind == 's' || kind == 'S') && !c->letter[2] && c->plain && text->symbols)
		print_name(text, pointer, kind == 'S');
	else if (era_is_past(text->era) && kind && strchr("sSB", kind))
		print_name(text, pointer, kind != 's');
	else if (strchr("sSBKxe", kind) || is_no_address(pointer) ||
		 (trusted_bytes(text, pointer) && !is_stale(text, pointer)))
		convert(text->out, c, pointer);
	else
		print_untrusted(text, pointer);
}

static void print_integer(struct seq_buf *out, const struct conversion *c, va_list *args)
{
	bool wide = c->size == sizeof(long long);
	s64 value = wide ? va_arg(*args, long long) : va_arg(*args, int);

	if (c->plain && *c->letter == 'u')
		text_decimal(out, wide ? value : (u32)value, 0, ' ');
	else if (c->plain && *c->letter == 'd' && value >= 0)
		text_decimal(out, value, 0, ' ');
	else if (wide)
		convert(out, c, value);
	else
		convert(out, c, (int)value);
}

void trace_event_printf(struct event_text *text, const char *fmt, ...)
{
	struct conversion c;
	va_list args;

	va_start(args, fmt);
	while (fmt) {
		const char *percent = strchrnul(fmt, '%');

		text_bytes(text->out, fmt, percent - fmt);
		fmt = *percent ? read_conversion(percent, &c, &args) : NULL;
		if (!fmt)
			break;

		if (*c.letter == 's')
			print_string(text, &c, va_arg(args, const char *));
		else if (*c.letter == 'p')
			print_pointer(text, &c, va_arg(args, void *));
		else if (*c.letter == '%')
			text_char(text->out, '%');
		else
			print_integer(text->out, &c, &args);
	}
	va_end(args);
}
EXPORT_SYMBOL_GPL(trace_event_printf);
