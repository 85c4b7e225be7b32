// SPDX-License-Identifier: GPL-2.0
/*
 * Parsing an argument:
 *
 *	argument = [ name "=" ] value [ ":" type [ "[" count "]" ] ]
 *	value    = "%" register | "$" variable | "@" place | "\" constant
 *		 | ( "+" | "-" ) [ "u" ] offset "(" value ")"
 *		 | one of typed.c
 */
#include <linux/fs.h>
#include <linux/ptrace.h>

#include "parser.h"

#define STACK_WORDS_MAX	(THREAD_SIZE / sizeof(long))

static bool is_own_string(const struct probe_arg *arg)
{
	return arg->source == FROM_COMM || arg->source == FROM_LITERAL;
}

static void add_load(struct parser *p, long offset, bool from_user)
{
	struct probe_arg *arg = p->arg;

	if (from_user || place_has(p, PLACE_USER))
		arg->from_user |= BIT(arg->loads);
	arg->offsets[arg->loads++] = offset;
}

int parser_add_load(struct parser *p, long offset, bool from_user, const char *at)
{
	if (p->arg->loads == PROBE_LOADS_MAX)
		return refuse(p, "An argument can read memory at most 13 times", at);
	add_load(p, offset, from_user);
	return 0;
}

/* What the text says next overrules what BTF has said of the value. */
static void forget_type(struct parser *p)
{
	p->type = (struct value_type){};
	p->is_named = false;
	p->arg->read_size = 0;
	p->arg->bit_width = 0;
	p->arg->bits_are_signed = false;
}

static int parse_register(struct parser *p, char *text)
{
	int offset = -EINVAL;

	if (!place_has(p, PLACE_REGISTERS))
		return refuse(p, "Only kprobes and uprobes can read registers", text);
#ifdef CONFIG_HAVE_REGS_AND_STACK_ACCESS_API
	offset = regs_query_register_offset(text + 1);
#endif
	if (offset < 0)
		return refuse(p, "There is no such register", text);
	return set_source(p, FROM_REGISTER, offset);
}

static int save_argument(struct parser *p, unsigned int index, const char *text)
{
	struct probe_args *args = p->args;
	unsigned int i = 0;

	while (i < args->saved_count && args->saved[i] != index)
		i++;
	if (i == PROBE_SAVED_MAX)
		return refuse(p, "A return probe can keep at most 12 arguments", text);
	args->saved[i] = index;
	args->saved_count = max(args->saved_count, i + 1);
	return set_source(p, FROM_SAVED, i);
}

int parser_need_arguments(struct parser *p, const char *at)
{
	if (place_has(p, PLACE_TRACEPOINT))
		return 0;
	if (!IS_ENABLED(CONFIG_HAVE_FUNCTION_ARG_ACCESS_API))
		return refuse(p, "This architecture cannot tell where arguments are", at);
	if (!place_has(p, PLACE_ARGUMENTS))
		return refuse(p, "Arguments are known only at the start of a kernel function", at);
	return 0;
}

/* @word counts from 0. */
int parser_take_argument(struct parser *p, unsigned int word, const char *at)
{
	bool on_tracepoint = place_has(p, PLACE_TRACEPOINT);

	if (word >= (on_tracepoint ? PROBE_SAVED_MAX : STACK_WORDS_MAX))
		return refuse(p, "There is no such argument; the first is $arg1", at);
	if (place_has(p, PLACE_RETURN))
		return save_argument(p, word, at);
	return set_source(p, on_tracepoint ? FROM_SAVED : FROM_ARGUMENT, word);
}

static int parse_argument(struct parser *p, char *text, const char *digits)
{
	unsigned int n;

	if (*digits == '*')
		return refuse(p, IS_ENABLED(CONFIG_PROBE_EVENTS_BTF_ARGS) ?
				 "$arg* is a word of its own, with no name and no type" :
				 "$arg* needs a kernel with BTF; write $arg1 $arg2", text);
	if (strpbrk(digits, "-."))
		return typed_parse_parameter(p, text);
	if (kstrtouint(digits, 10, &n))
		n = 0;
	return parser_need_arguments(p, text) ?: parser_take_argument(p, n - 1, text);
}

static int parse_variable(struct parser *p, char *text)
{
	const struct trace_event_field *fields = p->args->fields;
	char *name = text + 1;
	unsigned int n;

	if (fields) {
		p->arg->field = field_find(fields, name, strlen(name)) ?:
				field_find(common_fields, name, strlen(name));
		if (p->arg->field)
			return set_source(p, FROM_FIELD, 0);
	}
	if (!strcmp(name, "comm") || !strcmp(name, "COMM"))
		return set_source(p, FROM_COMM, 0);
	if (fields)
		return refuse(p, "The event has no such field", text);

	if (str_has_prefix(name, "retval") && !identifier_length(name + strlen("retval")))
		return place_has(p, PLACE_RETURN) ? typed_parse_result(p, text) :
		       refuse(p, "Only a return probe has $retval", text);
	if (!strcmp(name, "stack"))
		return set_source(p, FROM_STACK, 0);
	if (str_has_prefix(name, "stack")) {
		if (kstrtouint(name + strlen("stack"), 10, &n) ||
		    (!place_has(p, PLACE_USER) && n > STACK_WORDS_MAX))
			return refuse(p, "The stack has no such word", text);
		return set_source(p, FROM_STACK_WORD, n);
	}
	if (str_has_prefix(name, "arg"))
		return parse_argument(p, text, name + strlen("arg"));
	return refuse(p, "There is no such variable", text);
}

static int parse_symbol(struct parser *p, char *text)
{
	size_t length = strcspn(text + 1, "+-");
	const char *sign = text + 1 + length;
	struct probe_arg *arg = p->arg;
	long offset = 0;

	if (place_has(p, PLACE_USER))
		return refuse(p, "A uprobe cannot read the kernel's symbols", text);
	if (*sign && kstrtol(sign, 0, &offset))
		return refuse(p, "Expected an offset", sign);
	memcpy(arg->string, text + 1, length);
	set_source(p, FROM_NUMBER, kallsyms_lookup_name(arg->string));
	if (!length || (!arg->operand && !place_has(p, PLACE_AWAITED)))
		return refuse(p, "There is no such symbol", text);
	add_load(p, offset, false);
	return 0;
}

static int parse_memory(struct parser *p, char *text)
{
	unsigned long address;
	long offset;

	if (text[1] == '+') {
		if (!place_has(p, PLACE_USER))
			return refuse(p, "Only a uprobe has a file to take an offset in", text);
		if (kstrtol(text + 2, 0, &offset))
			return refuse(p, "Expected an offset in the file", text);
		add_load(p, offset, true);
		return set_source(p, FROM_FILE, 0);
	}
	if (!isdigit(text[1]))
		return parse_symbol(p, text);
	if (kstrtoul(text + 1, 0, &address))
		return refuse(p, "Expected an address", text);
	add_load(p, 0, false);
	return set_source(p, FROM_NUMBER, address);
}

static int parse_constant(struct parser *p, char *text)
{
	size_t length = strlen(text);
	u64 number;

	if (*text == '"') {
		if (length < 2 || text[length - 1] != '"')
			return refuse(p, "Expected a closing quote; a string can hold no space",
				      text + length);
		memcpy(p->arg->string, text + 1, length - 2);
		return set_source(p, FROM_LITERAL, 0);
	}
	if (*text == '-' ? kstrtos64(text, 0, (s64 *)&number) : kstrtou64(text, 0, &number))
		return refuse(p, "Expected a number, or a string in quotes", text);
	return set_source(p, FROM_NUMBER, number);
}

static bool begins_with_name(const char *text)
{
	return identifier_length(text) && !isdigit(*text);
}

static int parse_value(struct parser *p, char *text);

/* PROBE_ARG_TEXT_MAX bounds the recursion. */
static int parse_load(struct parser *p, char *text)
{
	char *inner = strchr(text, '('), *end = text + strlen(text);
	bool from_user = text[1] == 'u';
	char *digits = text + 1 + from_user;
	unsigned long offset;
	int err;

	if (!inner)
		return refuse(p, "Expected an address in parentheses behind the offset", text);
	*inner++ = '\0';
	if (!isdigit(*digits) || kstrtoul(digits, 0, &offset))
		return refuse(p, "Expected an offset", text);
	if (end[-1] != ')')
		return refuse(p, "Expected a closing parenthesis", end);
	end[-1] = '\0';

	err = parse_value(p, inner);
	if (err)
		return err;
	if (is_own_string(p->arg))
		return refuse(p, "This is a string, and not an address", inner);
	if (*text == '-')
		offset = -offset;
	/* An array or a struct in memory stands for its address. */
	if (p->arg->loads && (p->type.style == VALUE_ARRAY || p->type.style == VALUE_STRUCT))
		offset += p->arg->offsets[--p->arg->loads];
	else if (p->is_named && (p->is_part || p->type.size != sizeof(long)))
		return refuse(p, "This is too narrow to be an address", inner);
	forget_type(p);
	return parser_add_load(p, offset, from_user, text);
}

static int parse_value(struct parser *p, char *text)
{
	switch (*text) {
	case '%':
		return parse_register(p, text);
	case '$':
		return parse_variable(p, text);
	case '@':
		return parse_memory(p, text);
	case '\\':
		return parse_constant(p, text + 1);
	case '+':
	case '-':
		return parse_load(p, text);
	}
	if (place_has(p, PLACE_ARGUMENTS | PLACE_TRACEPOINT) && begins_with_name(text))
		return typed_parse_parameter(p, text);
	return refuse(p, "Expected %REGISTER, $VARIABLE, @ADDRESS, \\CONSTANT or +OFFSET(...)", text);
}

static bool is_width(unsigned int bits)
{
	return bits >= 8 && bits <= 64 && is_power_of_2(bits);
}

/* b<width>@<offset>/<container> */
static int parse_bitfield(struct parser *p, char *type)
{
	char *rest = type + 1, *width = strsep(&rest, "@"), *offset = strsep(&rest, "/");
	struct probe_arg *arg = p->arg;
	u8 bits;

	forget_type(p);
	if (!rest || kstrtou8(width, 0, &arg->bit_width) || kstrtou8(offset, 0, &arg->bit_offset) ||
	    kstrtou8(rest, 0, &bits) || !is_width(bits) || !arg->bit_width ||
	    arg->bit_width + arg->bit_offset > bits)
		return refuse(p, "Expected b<width>@<offset>/<8, 16, 32 or 64>, with the bits inside",
			      type);
	return set_style(p, STYLE_UNSIGNED, bits / BITS_PER_BYTE);
}

static int set_string(struct parser *p, const char *type, bool from_user)
{
	struct probe_arg *arg = p->arg;

	if (!arg->loads && (arg->source == FROM_REGISTER || arg->source == FROM_STACK ||
			    arg->source == FROM_STACK_WORD))
		return refuse(p, "A string is read from memory; write +0(...) around this", type);
	if (!is_own_string(arg) &&
	    (from_user || place_has(p, PLACE_USER) ||
	     (arg->loads && arg->from_user & BIT(arg->loads - 1))))
		arg->from_user |= FROM_USER_STRING;
	return set_style(p, STYLE_STRING, sizeof(u32));
}

/* The name of the dentry, or of the file, that the value points to. */
static int set_file_name(struct parser *p, const char *type, bool is_file)
{
	if (p->arg->loads + is_file > PROBE_LOADS_MAX)
		return refuse(p, "An argument can read memory at most 13 times", type);
	if (is_file)
		add_load(p, offsetof(struct file, f_path.dentry), false);
	add_load(p, offsetof(struct dentry, d_name.name), false);
	add_load(p, 0, false);
	return set_string(p, type, false);
}

static int parse_element_type(struct parser *p, char *type)
{
	static const char styles[] = { [STYLE_UNSIGNED] = 'u', [STYLE_SIGNED] = 's',
				       [STYLE_HEX] = 'x' };
	const char *style = memchr(styles, *type, sizeof(styles));
	unsigned int bits;

	if (!strcmp(type, "string") || !strcmp(type, "ustring"))
		return typed_reach_string(p) ?: set_string(p, type, *type == 'u');
	if (is_own_string(p->arg))
		return refuse(p, "The only type for this is string", type);
	if (style && !kstrtouint(type + 1, 10, &bits) && is_width(bits))
		return set_style(p, style - styles, bits / BITS_PER_BYTE);
	if (!strcmp(type, "char"))
		return set_style(p, STYLE_CHAR, 1);
	if (!strcmp(type, "symbol"))
		return set_style(p, STYLE_SYMBOL, sizeof(long));
	if (*type == 'b')
		return parse_bitfield(p, type);

	if (place_has(p, PLACE_USER))
		return refuse(p, "Uprobes have no such type", type);
	if (!strcmp(type, "symstr"))
		return set_style(p, STYLE_SYMBOL_STRING, sizeof(u32));
	if (!p->arg->column.count && (!strcmp(type, "%pd") || !strcmp(type, "%pD")))
		return set_file_name(p, type, type[2] == 'D');
	return refuse(p, "There is no such type", type);
}

static int parse_type(struct parser *p, char *type)
{
	char *count = strchr(type, '['), *end;
	u8 *elements = &p->arg->column.count;

	if (p->is_part && (count || *type == 'b'))
		return refuse(p, "This is a bitfield already", type);
	if (count) {
		forget_type(p);
		*count++ = '\0';
		end = strchrnul(count, ']');
		if (!*end)
			return refuse(p, "Expected a closing bracket", end);
		if (end[1])
			return refuse(p, "Nothing can follow the size of an array", end + 1);
		*end = '\0';
		if (kstrtou8(count, 0, elements) || !*elements || *elements > PROBE_ARRAY_MAX)
			return refuse(p, "An array has from 1 to 64 elements", count);
		if (!p->arg->loads)
			return refuse(p, "An array is read from memory; write +0(...) around this",
				      type);
	}
	return parse_element_type(p, type);
}

bool parser_name_is_taken(struct parser *p, const char *name)
{
	const struct probe_arg *other;

	for_each_probe_arg(other, p->args)
		if (!strcmp(other->column.name, name))
			return true;
	return str_has_prefix(name, "__probe_") || field_find(common_fields, name, strlen(name));
}

/* Takes the name off *@word. Without one it is that of a parameter, or else made up. */
static int parse_name(struct parser *p, char **word)
{
	char *name = *word, *end = name + strcspn(name, "=\"");
	struct probe_column *column = &p->arg->column;
	size_t length = identifier_length(name);

	if (*end == '=') {
		*end = '\0';
		*word = end + 1;
		if (!dynamic_name_is_valid(name))
			return refuse(p, "Expected a name of letters, digits and underscores", name);
		if (strscpy(column->name, name) < 0)
			return refuse(p, "The name of an argument has at most 32 characters", name);
	} else if (begins_with_name(name) && length == strcspn(name, ":") &&
		   length <= PROBE_ARG_NAME_MAX) {
		memcpy(column->name, name, length);
	} else {
		sprintf(column->name, "arg%u", p->args->count + 1);
	}

	if (parser_name_is_taken(p, column->name))
		return refuse(p, "Another field has this name", name);
	return 0;
}

static int choose_style(struct parser *p)
{
	if (is_own_string(p->arg))
		return set_string(p, p->value, false);
	return p->type.style == VALUE_VOID ? set_style(p, STYLE_HEX, sizeof(long)) :
					     typed_choose_style(p);
}

/* Adds @word as one argument. @p is new. */
int parser_add(struct parser *p, char *word)
{
	struct probe_args *args = p->args;
	struct probe_arg *arg = &args->list[args->count];
	char *type;
	int err;

	if (args->count == PROBE_ARGS_MAX)
		return refuse(p, "A probe has at most 128 arguments", word);
	p->arg = arg;
	err = parse_name(p, &word);
	if (err)
		return err;
	if (strscpy(arg->text, word) < 0)
		return refuse(p, "An argument has at most 63 characters", word);
	type = strchr(strrchr(word, '"') ?: word, ':');
	if (type)
		*type++ = '\0';

	p->value = word;
	err = parse_value(p, word) ?: type ? parse_type(p, type) : choose_style(p);
	if (err)
		return err;

	arg->column.offset = args->size;
	args->size += arg->column.size * probe_column_elements(&arg->column);
	if (args->size > PROBE_FIXED_MAX)
		return refuse(p, "The arguments take more than 3072 bytes", word);
	args->has_strings |= probe_column_is_text(&arg->column);
	args->count++;
	return 0;
}

/* Cuts up @word and adds what it stands for to @args, whose list has zeroed room for that. */
int probe_arg_parse(struct dynamic_command *command, struct probe_args *args,
		    struct probe_function *function, char *word)
{
	struct parser p = { command, args, function };

	return typed_add(&p, word);
}

/* For when a module has come. The probe may be running. */
void probe_args_find_symbols(struct probe_args *args)
{
	struct probe_arg *arg;

	for_each_probe_arg(arg, args)
		if (arg->source == FROM_NUMBER && *arg->string)
			WRITE_ONCE(arg->operand, kallsyms_lookup_name(arg->string));
}
