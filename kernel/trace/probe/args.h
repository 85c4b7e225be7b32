/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The arguments of probes. Each is a source of one word, a chain of loads that
 * begins at that word, and a type.
 */
#ifndef _TRACE_PROBE_ARGS_H
#define _TRACE_PROBE_ARGS_H

#include "probe.h"

#define PROBE_ARGS_MAX		128
#define PROBE_ARG_NAME_MAX	32
#define PROBE_ARG_TEXT_MAX	63
#define PROBE_ARRAY_MAX		64
#define PROBE_LOADS_MAX		13

/* How many of a function's arguments a return probe can keep, and a tracepoint can have. */
#define PROBE_SAVED_MAX		12

/* A payload fits the smallest page. Its strings get what the other fields leave. */
#define PROBE_PAYLOAD_MAX	3840
#define PROBE_FIXED_MAX		3072

enum probe_style {
	STYLE_UNSIGNED,
	STYLE_SIGNED,
	STYLE_HEX,
	STYLE_CHAR,
	STYLE_SYMBOL,
	/* From here on, the field says where a text is. */
	STYLE_STRING,
	STYLE_SYMBOL_STRING,
};

/**
 * struct probe_column - an argument, as readers see it
 * @name: of its field
 * @style: an enum probe_style
 * @size: of one element
 * @count: how many elements it has, or 0 if it is no array
 * @offset: in the payload
 */
struct probe_column {
	char name[PROBE_ARG_NAME_MAX + 1];
	u8 style;
	u8 size;
	u8 count;
	u16 offset;
};

enum probe_source {
	FROM_NUMBER,
	FROM_REGISTER,
	FROM_ARGUMENT,
	FROM_SAVED,
	FROM_RESULT,
	FROM_STACK,
	FROM_STACK_WORD,
	FROM_FILE,
	FROM_FIELD,
	/* These two are strings in the kernel, also for a uprobe. */
	FROM_COMM,
	FROM_LITERAL,
};

/**
 * struct probe_arg - how an argument is fetched
 * @column: where to
 * @source: an enum probe_source
 * @loads: how many of @offsets apply. The last gives the address of the value.
 * @from_user: a bit for each load that reads user memory, and one for a string
 * @bit_width: of a bitfield, or 0
 * @bit_offset: of its lowest bit
 * @bits_are_signed: its highest bit is a sign
 * @read_size: of the value in memory, or 0 for that of the column
 * @operand: the number, or which register, argument or word of the stack
 * @field: for FROM_FIELD
 * @string: for FROM_LITERAL; for FROM_NUMBER, the symbol whose address it is
 * @text: as the user wrote it, without the name
 * @offsets: what is added before each load
 */
struct probe_arg {
	struct probe_column column;
	u8 source;
	u8 loads;
	u16 from_user;
	u8 bit_width;
	u8 bit_offset;
	bool bits_are_signed;
	u8 read_size;
	u64 operand;
	const struct trace_event_field *field;
	char string[PROBE_ARG_TEXT_MAX + 1];
	char text[PROBE_ARG_TEXT_MAX + 1];
	long offsets[PROBE_LOADS_MAX + 2];
};

#define FROM_USER_STRING	BIT(15)

/* What the place of a probe has to offer. */
enum {
	PLACE_REGISTERS		= BIT(0),
	PLACE_ARGUMENTS		= BIT(1),
	PLACE_RETURN		= BIT(2),
	PLACE_TRACEPOINT	= BIT(3),
	PLACE_USER		= BIT(4),
	/* It is in a module that may not be loaded, and so may its symbols be. */
	PLACE_AWAITED		= BIT(5),
};

/**
 * struct probe_args - all arguments of a probe
 * @place: PLACE_*
 * @fields: of the event that it stands on, if it does
 * @count: of @list
 * @size: of the payload, without strings
 * @has_strings: whether there are any
 * @saved_count: of @saved
 * @saved: which of its function's arguments a return probe keeps
 * @list: the arguments
 */
struct probe_args {
	unsigned int place;
	const struct trace_event_field *fields;
	unsigned int count;
	unsigned int size;
	bool has_strings;
	unsigned int saved_count;
	u16 saved[PROBE_SAVED_MAX];
	struct probe_arg *list;
};

#define for_each_probe_arg(arg, args) \
	for (arg = (args)->list; arg < (args)->list + (args)->count; arg++)

/**
 * struct probe_hit - what a probe has found
 * @ip: the instruction, or the function that has returned
 * @caller: where that has returned to
 * @site: the return address with which a stack trace is to begin
 * @regs: or NULL
 * @saved: the arguments that were kept, or those of a tracepoint
 * @payload: of the event that it stands on
 * @stack: the stack pointer, or 0 if @regs has it
 * @file_start: where a uprobe's file would begin in memory
 * @spares_perf: a BPF program has kept it from perf
 */
struct probe_hit {
	unsigned long ip;
	unsigned long caller;
	unsigned long site;
	struct pt_regs *regs;
	const unsigned long *saved;
	const void *payload;
	unsigned long stack;
	unsigned long file_start;
	bool spares_perf;
};

/**
 * struct probe_function - what a probe stands on, for as long as its arguments are parsed
 * @name: of the one function or tracepoint, or NULL
 * @address: of the function, or 0 if only @name tells
 * @asked: BTF has been, which it is only if an argument has need
 * @was_expanded: $arg* has been
 * @err: BTF's answer
 * @prototype: likewise
 */
struct probe_function {
	const char *name;
	unsigned long address;
	bool asked;
	bool was_expanded;
	int err;
	struct prototype prototype;
};

/* parse.c */

int probe_arg_parse(struct dynamic_command *command, struct probe_args *args,
		    struct probe_function *function, char *word);
void probe_args_find_symbols(struct probe_args *args);

/* typed.c */

#ifdef CONFIG_PROBE_EVENTS_BTF_ARGS
unsigned int probe_function_parameters(struct probe_function *function, unsigned int place);
void probe_function_release(struct probe_function *function);
#else
static inline unsigned int probe_function_parameters(struct probe_function *function,
						     unsigned int place)
{
	return 0;
}

static inline void probe_function_release(struct probe_function *function) { }
#endif

/* fetch.c */

size_t probe_fetch(const struct probe_args *args, const struct probe_hit *hit, void *payload);
void probe_save_arguments(const struct probe_args *args, struct pt_regs *regs,
			  unsigned long *saved);

/* text.c */

void probe_column_describe(const struct probe_column *column, struct trace_event_field *field);
void probe_column_print(const struct probe_column *column, struct event_text *text);
void probe_column_show_format(const struct probe_column *column, struct seq_file *m);
void probe_column_show_values(const struct probe_column *column, struct seq_file *m);
void probe_print_address(struct event_text *text, unsigned long address, bool with_offset);

static inline bool probe_column_is_text(const struct probe_column *column)
{
	return column->style >= STYLE_STRING;
}

static inline unsigned int probe_column_elements(const struct probe_column *column)
{
	return column->count ?: 1;
}

#endif /* _TRACE_PROBE_ARGS_H */
