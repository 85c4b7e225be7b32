// SPDX-License-Identifier: GPL-2.0
/*
 * Parsing an argument:
 *
 *	argument = [ name "=" ] value [ ":" type [ "[" count "]" ] ]
 *	value    = "%" register | "$" variable | "@" place | "\" constant
 *		 | ( "+" | "-" ) [ "u" ] offset "(" value ")"
 */
#include <linux/ctype.h>
#include <linux/fs.h>
#include <linux/ptrace.h>

#include "args.h"

#define STACK_WORDS_MAX	(THREAD_SIZE / sizeof(long))

struct parser {
	struct dynamic_command *command;
	struct probe_args *args;
	struct probe_arg *arg;
};

static int refuse(struct parser *p, const char *cause, const char *at)
{
	return dynamic_refuse(p->command, -EINVAL, cause, at);
}

static bool place_has(struct parser *p, unsigned int what)
{
	return p->args->place & what;
}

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

static int set_source(struct parser *p, enum probe_source source, u64 operand)
{
	p->arg->source = source;
	p->arg->operand = operand;
	return 0;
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

static int save_argument(struct parser *p, unsigned int index, char *text)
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

static int parse_argument(struct parser *p, char *text, const char *digits)
{
	bool on_tracepoint = place_has(p, PLACE_TRACEPOINT);
	unsigned int n;

	if (*digits == '*')
		return refuse(p, "$arg* needs BTF, which probes do not use; write $arg1 $arg2", text);
	if (!on_tracepoint && !IS_ENABLED(CONFIG_HAVE_FUNCTION_ARG_ACCESS_API))
		return refuse(p, "This architecture cannot tell where arguments are", text);
	if (!on_tracepoint && !place_has(p, PLACE_ARGUMENTS))
		return refuse(p, "Arguments are known only at the start of a kernel function", text);
	if (kstrtouint(digits, 10, &n) || !n ||
	    n > (on_tracepoint ? PROBE_SAVED_MAX : STACK_WORDS_MAX))
		return refuse(p, "There is no such argument; the first is $arg1", text);

	if (place_has(p, PLACE_RETURN))
		return save_argument(p, n - 1, text);
	return set_source(p, on_tracepoint ? FROM_SAVED : FROM_ARGUMENT, n - 1);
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

	if (!strcmp(name, "retval"))
		return place_has(p, PLACE_RETURN) ? set_source(p, FROM_RESULT, 0) :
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
	if (p->arg->loads == PROBE_LOADS_MAX)
		return refuse(p, "An argument can read memory at most 13 times", text);
	add_load(p, *text == '-' ? -offset : offset, from_user);
	return 0;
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
	return refuse(p, "Expected %REGISTER, $VARIABLE, @ADDRESS, \\CONSTANT or +OFFSET(...)", text);
}

static int set_style(struct parser *p, enum probe_style style, unsigned int size)
{
	p->arg->column.style = style;
	p->arg->column.size = size;
	return 0;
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
		return set_string(p, type, *type == 'u');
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

	if (count) {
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

/* Takes the name off *@word, or makes one up. */
static int parse_name(struct parser *p, char **word)
{
	char *name = *word, *end = name + strcspn(name, "=\"");
	struct probe_column *column = &p->arg->column;
	const struct probe_arg *other;
	bool taken;

	if (*end == '=') {
		*end = '\0';
		*word = end + 1;
		if (!dynamic_name_is_valid(name))
			return refuse(p, "Expected a name of letters, digits and underscores", name);
		if (strscpy(column->name, name) < 0)
			return refuse(p, "The name of an argument has at most 32 characters", name);
	} else {
		sprintf(column->name, "arg%u", p->args->count + 1);
	}

	taken = str_has_prefix(column->name, "__probe_") ||
		field_find(common_fields, column->name, strlen(column->name));
	for_each_probe_arg(other, p->args)
		taken |= !strcmp(other->column.name, column->name);
	return taken ? refuse(p, "Another field has this name", name) : 0;
}

/* Cuts up @word and adds it to @args, whose list has zeroed room for it. */
int probe_arg_parse(struct dynamic_command *command, struct probe_args *args, char *word)
{
	struct probe_arg *arg = &args->list[args->count];
	struct parser p = { command, args, arg };
	int err = parse_name(&p, &word);
	char *type;

	if (err)
		return err;
	if (strscpy(arg->text, word) < 0)
		return refuse(&p, "An argument has at most 63 characters", word);
	type = strchr(strrchr(word, '"') ?: word, ':');
	if (type)
		*type++ = '\0';

	err = parse_value(&p, word);
	if (!err && type)
		err = parse_type(&p, type);
	else if (!err)
		err = is_own_string(arg) ? set_string(&p, word, false) :
					   set_style(&p, STYLE_HEX, sizeof(long));
	if (err)
		return err;

	arg->column.offset = args->size;
	args->size += arg->column.size * probe_column_elements(&arg->column);
	if (args->size > PROBE_FIXED_MAX)
		return refuse(&p, "The arguments take more than 3072 bytes", word);
	args->has_strings |= probe_column_is_text(&arg->column);
	args->count++;
	return 0;
}

/* For when a module has come. The probe may be running. */
void probe_args_find_symbols(struct probe_args *args)
{
	struct probe_arg *arg;

	for_each_probe_arg(arg, args)
		if (arg->source == FROM_NUMBER && *arg->string)
			WRITE_ONCE(arg->operand, kallsyms_lookup_name(arg->string));
}
