// SPDX-License-Identifier: GPL-2.0
/*
 * Compiling one comparison:
 *
 *	name [ ".ustring" | ".function" ] operator value
 *
 * The value is a number, a quoted string, CPUS{list}, or a function.
 */
#include <linux/cpumask.h>
#include <linux/kallsyms.h>
#include <linux/slab.h>

#include "program.h"

enum operator { OP_EQ, OP_NE, OP_LE, OP_GE, OP_LT, OP_GT, OP_BITS, OP_GLOB, OP_NONE };

/* None begins with an earlier one. */
static const char * const operators[OP_NONE] = { "==", "!=", "<=", ">=", "<", ">", "&", "~" };

/* What is known of the moment besides the payload. An event's own field of the name wins. */
static const struct trace_event_field moment_fields[] = {
	{ "int", "cpu", .size = sizeof(int) },
	{ "int", "CPU", .size = sizeof(int) },
	{ "int", "common_cpu", .size = sizeof(int) },
	{ "char", "comm", .size = TASK_COMM_LEN, .kind = TRACE_FIELD_ARRAY },
	{ "char", "COMM", .size = TASK_COMM_LEN, .kind = TRACE_FIELD_ARRAY },
	{ "char", "common_comm", .size = TASK_COMM_LEN, .kind = TRACE_FIELD_ARRAY },
	{ }
};

/**
 * struct comparison - what has been read ahead of the value
 * @parser: stands at the value
 * @test: the result
 * @op: the operator
 * @op_at: where that stands
 */
struct comparison {
	struct filter_parser *parser;
	struct filter_test *test;
	enum operator op;
	const char *op_at;
};

static int refuse_operator(struct comparison *c, const char *cause)
{
	return parser_refuse(c->parser, c->op_at, cause);
}

static int refuse_value(struct comparison *c, const char *cause)
{
	return parser_refuse(c->parser, c->parser->at, cause);
}

static void link_test(struct filter_test *test, enum test_kind kind, bool negated)
{
	test->kind = kind;
	test->next[negated] = VERDICT_REJECT;
	test->next[!negated] = VERDICT_ACCEPT;
}

static char *end_of_word(char *at, const char *also)
{
	while (isalnum(*at) || *at == '_' || (*at && strchr(also, *at)))
		at++;
	return at;
}

/* Reads a number as C writes it, and returns its end, or NULL. Leaves the parser at its start. */
static char *read_number(struct comparison *c, u64 *magnitude, bool *negative)
{
	char *digits = c->parser->at, *end, kept;
	int err;

	*negative = *digits == '-';
	digits += *negative;
	end = end_of_word(digits, "");
	kept = *end;
	*end = '\0';
	err = kstrtou64(digits, 0, magnitude);
	*end = kept;

	if (err)
		refuse_value(c, err == -ERANGE ? "The number is too large" : "Expected a number");
	return err ? NULL : end;
}

static int compare_number(struct comparison *c)
{
	struct filter_test *test = c->test;
	bool is_signed = test->field.is_signed, ordering = c->op >= OP_LE && c->op <= OP_GT;
	u64 least = is_signed ? S64_MIN : 0, greatest = least - 1, value, limit;
	unsigned int bits = test->field.size * BITS_PER_BYTE;
	bool negative;
	char *end;

	if (c->op == OP_GLOB)
		return refuse_operator(c, "'~' is for strings, and this field is a number");
	end = read_number(c, &value, &negative);
	if (!end)
		return -EINVAL;
	if (negative && !is_signed)
		return refuse_value(c, "The field is unsigned");

	/* An order holds between any two numbers. Equality may be written as a pattern of bits. */
	if (ordering)
		limit = negative ? -least : greatest;
	else
		limit = negative ? BIT_ULL(bits - 1) : GENMASK_ULL(bits - 1, 0);
	if (value > limit)
		return refuse_value(c, "The number does not fit in the field");
	if (negative)
		value = -value;

	if (c->op == OP_BITS) {
		test->bits = value & GENMASK_ULL(bits - 1, 0);
	} else if (!ordering) {
		test->low = is_signed ? sign_extend64(value, bits - 1) : value;
	} else if (c->op == OP_LE || c->op == OP_GT) {
		test->low = least;
		test->span = value - least;
	} else {
		test->low = value;
		test->span = greatest - value;
	}
	link_test(test, c->op == OP_BITS ? TEST_BITS : TEST_RANGE,
		  c->op == OP_NE || c->op == OP_LT || c->op == OP_GT);
	c->parser->at = end;
	return 0;
}

static int compare_function(struct comparison *c)
{
	char *name = c->parser->at, *end = end_of_word(name, "."), kept = *end;
	unsigned long address = 0, size, offset;

	if (c->op != OP_EQ && c->op != OP_NE)
		return refuse_operator(c, "A function takes '==' or '!='");
	if (!c->parser->privileged)
		return refuse_value(c, "Not allowed to look up functions");

	*end = '\0';
	if (kstrtoul(name, 0, &address))
		address = kallsyms_lookup_name(name);
	*end = kept;
	if (!address || !kallsyms_lookup_size_offset(address, &size, &offset) || !size)
		return refuse_value(c, "No such function");

	c->test->field.is_signed = false;
	c->test->low = address - offset;
	c->test->span = size - 1;
	link_test(c->test, TEST_RANGE, c->op == OP_NE);
	c->parser->at = end;
	return 0;
}

static int compare_string(struct comparison *c)
{
	char *string = c->parser->at + 1, *end = NULL, quote = *c->parser->at;
	struct filter_test *test = c->test;

	if (c->op != OP_EQ && c->op != OP_NE && c->op != OP_GLOB)
		return refuse_operator(c, "A string takes '==', '!=' or '~'");
	if (quote != '"' && quote != '\'')
		return refuse_value(c, "Expected a string in quotes");
	end = strchr(string, quote);
	if (!end)
		return refuse_value(c, "The string has no closing quote");
	if (end - string >= MAX_FILTER_STR_VAL)
		return refuse_value(c, "The string is longer than 255 bytes");

	*end = '\0';
	test->negated = c->op == OP_NE;
	if (c->op == OP_GLOB && *string == '!') {
		test->negated = true;
		string++;
	}
	test->string = string;
	link_test(test, c->op == OP_GLOB ? TEST_GLOB : TEST_STRING, false);
	c->parser->at = end + 1;
	return 0;
}

static int read_cpu_list(struct comparison *c, struct cpumask *cpus)
{
	char *end;

	if (!parser_take(c->parser, "{"))
		return refuse_value(c, "Expected '{' and a list of CPUs");
	end = strchr(c->parser->at, '}');
	if (!end)
		return refuse_value(c, "The list of CPUs has no '}'");
	*end = '\0';
	if (cpulist_parse(c->parser->at, cpus) || cpumask_empty(cpus))
		return refuse_value(c, "Expected a list of this machine's CPUs, such as 0,2-3");
	c->parser->at = end + 1;
	return 0;
}

static int read_one_cpu(struct comparison *c, struct cpumask *cpus)
{
	bool negative;
	char *end;
	u64 cpu;

	end = read_number(c, &cpu, &negative);
	if (!end)
		return -EINVAL;
	if (negative || cpu >= nr_cpu_ids)
		return refuse_value(c, "This machine has no such CPU");
	__cpumask_set_cpu(cpu, cpus);
	c->parser->at = end;
	return 0;
}

/* On either side, a single number stands for the set of that one CPU. */
static int compare_cpus(struct comparison *c)
{
	struct filter_test *test = c->test;

	if (c->op != OP_EQ && c->op != OP_NE && c->op != OP_BITS)
		return refuse_operator(c, "A set of CPUs takes '==', '!=' or '&'");

	link_test(test, c->op == OP_BITS ? TEST_CPUS_MEET : TEST_CPUS_EQUAL, c->op == OP_NE);
	test->cpus = kzalloc(cpumask_size(), GFP_KERNEL);
	if (!test->cpus)
		return -ENOMEM;
	if (parser_take(c->parser, "CPUS"))
		return read_cpu_list(c, test->cpus);
	return read_one_cpu(c, test->cpus);
}

static int compare_value(struct comparison *c)
{
	const struct trace_event_field *field = &c->test->field;
	const char *value = c->parser->at;

	if (c->test->subject == SUBJECT_USER_STRING || field_holds_string(field))
		return compare_string(c);
	if (field_points_to_string(field) && !isdigit(*value)) {
		if (!c->parser->privileged)
			return refuse_value(c, "Not allowed to read the kernel's memory");
		c->test->subject = SUBJECT_KERNEL_STRING;
		return compare_string(c);
	}
	if (field_is_located(field) && !strcmp(field->type, "cpumask_t"))
		return compare_cpus(c);
	if (!field_is_number(field))
		return refuse_operator(c, "The field is not a number, a string or a set of CPUs");
	return str_has_prefix(value, "CPUS") ? compare_cpus(c) : compare_number(c);
}

static int parse_field(struct filter_parser *parser, struct filter_test *test)
{
	const char *name = parser->at;
	const struct trace_event_field *field;
	size_t length = end_of_word(parser->at, "") - name;

	if (!length)
		return parser_refuse(parser, name, "Expected the name of a field");
	parser->at = skip_spaces(name + length);

	field = field_find(parser->fields, name, length) ?: field_find(common_fields, name, length);
	if (!field) {
		field = field_find(moment_fields, name, length);
		/* Tools expect the caret behind the name. */
		if (!field)
			return parser_refuse(parser, parser->at, "Field not found");
		test->subject = field_holds_string(field) ? SUBJECT_COMM : SUBJECT_CPU;
	}
	test->field = *field;
	if (test->subject == SUBJECT_FIELD && field->offset < sizeof(struct trace_entry))
		parser->filter->reads_common = true;
	return 0;
}

/* Fills in @test, which arrives zeroed, so that it leads to one verdict or the other. */
int parse_comparison(struct filter_parser *parser, struct filter_test *test)
{
	struct comparison c = { parser, test };
	int err = parse_field(parser, test);
	const char *suffix = parser->at;
	bool function, user;

	if (err)
		return err;
	user = parser_take(parser, ".ustring");
	function = !user && parser_take(parser, ".function");
	if ((user || function) &&
	    (test->subject != SUBJECT_FIELD || !field_is_number(&test->field) ||
	     test->field.size != sizeof(long)))
		return parser_refuse(parser, suffix, "The field cannot hold an address");
	if (user)
		test->subject = SUBJECT_USER_STRING;

	c.op_at = parser->at;
	while (c.op < OP_NONE && !parser_take(parser, operators[c.op]))
		c.op++;
	if (c.op == OP_NONE || str_has_prefix(c.op_at, "&&"))
		return refuse_operator(&c, "Expected one of == != < <= > >= & ~");

	err = function ? compare_function(&c) : compare_value(&c);
	parser->at = skip_spaces(parser->at);
	return err;
}
