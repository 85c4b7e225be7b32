// SPDX-License-Identifier: GPL-2.0
/*
 * Expressions:
 *
 *	expression	sum | "-" operand | "-(" sum ")"
 *	sum		product { ( "+" | "-" ) product }
 *	product		operand { ( "*" | "/" ) operand }
 *	operand		number | [ system "." event "." ] [ "$" ] name [ "." modifier ]
 */
#include <linux/ctype.h>
#include <linux/kstrtox.h>
#include <linux/math64.h>
#include <linux/minmax.h>

#include "spec.h"

/* Tools rely on this limit, and on where the caret stands when it is passed. */
#define HEIGHT_MAX	3

static const char * const modifier_names[MODIFIERS] = {
	[MODIFIER_USECS] = "usecs",
	[MODIFIER_LOG2] = "log2",
	[MODIFIER_BUCKETS] = "buckets",
	[MODIFIER_HEX] = "hex",
	[MODIFIER_SYM_OFFSET] = "sym-offset",
	[MODIFIER_SYM] = "sym",
	[MODIFIER_SYSCALL] = "syscall",
	[MODIFIER_EXECNAME] = "execname",
	[MODIFIER_STACKTRACE] = "stacktrace",
	[MODIFIER_PERCENT] = "percent",
	[MODIFIER_GRAPH] = "graph",
};

static bool is_in_name(char c)
{
	return isascii(c) && (isalnum(c) || c == '_');
}

/* Moves past @sign if it is next, and past white space in any case. */
bool parser_take(struct parser *parser, char sign)
{
	parser->at = skip_spaces(parser->at);
	if (*parser->at != sign)
		return false;
	parser->at = skip_spaces(parser->at + 1);
	return true;
}

/* Moves past a name, which may be empty. */
struct span parser_name(struct parser *parser)
{
	const char *start = skip_spaces(parser->at);

	for (parser->at = start; is_in_name(*parser->at);)
		parser->at++;
	return (struct span){ start, parser->at - start };
}

static struct term *fail(struct parser *parser, const char *cause, const char *at)
{
	refuse(parser->fault, cause, at);
	return NULL;
}

struct term *term_new(struct parser *parser, enum term_kind kind)
{
	struct spec *spec = parser->spec;
	struct term *term = &spec->terms[spec->term_count];

	if (spec->term_count == spec->term_room)
		return fail(parser, "The line has too many terms", parser->at);
	spec->term_count++;
	*term = (struct term){ .kind = kind, .at = parser->at, .deepest = parser->at };
	return term;
}

static bool read_number(struct span digits, u64 *number)
{
	char text[24] = "";

	if (digits.length >= sizeof(text))
		return false;
	memcpy(text, digits.at, digits.length);
	return !kstrtou64(text, 0, number);
}

static struct term *parse_modifier(struct parser *parser, struct term *term)
{
	const char *at = parser->at;
	size_t length = 0;

	while (!length && ++term->modifier < MODIFIERS) {
		length = str_has_prefix(at, modifier_names[term->modifier]);
		if (is_in_name(at[length]))
			length = 0;
	}
	if (!length)
		return fail(parser, "No such modifier", at);

	parser->at += length;
	if (term->modifier == MODIFIER_BUCKETS &&
	    !(parser_take(parser, '=') && read_number(parser_name(parser), &term->number) &&
	      term->number))
		return fail(parser, "Expected the width of a bucket, as in .buckets=10", at);
	return term;
}

/* Only a second dot tells an event's name from a field with a modifier. */
static void parse_owner(struct parser *parser, struct term *term)
{
	struct parser ahead = *parser;
	struct event_name owner;

	owner.system = parser_name(&ahead);
	if (!owner.system.length || !parser_take(&ahead, '.'))
		return;
	owner.event = parser_name(&ahead);
	if (!owner.event.length || !parser_take(&ahead, '.'))
		return;
	term->owner = owner;
	parser->at = ahead.at;
}

struct term *term_parse_operand(struct parser *parser)
{
	struct term *term;

	parser->at = skip_spaces(parser->at);
	term = term_new(parser, TERM_FIELD);
	if (!term)
		return NULL;
	parse_owner(parser, term);
	if (parser_take(parser, '$'))
		term->kind = TERM_VARIABLE;
	term->name = parser_name(parser);
	if (!term->name.length)
		return fail(parser, "Expected a field, a variable or a number", parser->at);

	if (term->name.at == term->at && isdigit(*term->at)) {
		term->kind = TERM_CONSTANT;
		if (!read_number(term->name, &term->number))
			return fail(parser, "Expected a whole number of at most 64 bits", term->at);
		return term;
	}
	parser->spec->is_timed |= term_is_field(term, "common_timestamp");
	return parser_take(parser, '.') ? parse_modifier(parser, term) : term;
}

/* A division by zero gives all ones. */
u64 term_operate(char operator, u64 left, u64 right)
{
	switch (operator) {
	case '+':
		return left + right;
	case '-':
		return left - right;
	case '*':
		return left * right;
	default:
		return right ? div64_u64(left, right) : U64_MAX;
	}
}

static struct term *combine(struct parser *parser, char operator, struct term *left,
			    struct term *right)
{
	struct term *deeper = left->height >= right->height ? left : right, *term;

	if (deeper->height == HEIGHT_MAX)
		return fail(parser, "The expression is more than three operators deep",
			    deeper->deepest);
	if (operator == '/' && right->kind == TERM_CONSTANT && !right->number)
		return fail(parser, "Division by zero", right->at);

	term = term_new(parser, TERM_OPERATION);
	if (!term)
		return NULL;
	term->at = left->at;
	term->deepest = deeper->deepest;
	term->height = deeper->height + 1;
	if (left->kind == TERM_CONSTANT && right->kind == TERM_CONSTANT) {
		term->kind = TERM_CONSTANT;
		term->number = term_operate(operator, left->number, right->number);
	} else {
		term->operator = operator;
		term->left = left;
		term->right = right;
	}
	return term;
}

static struct term *parse_chain(struct parser *parser, const char operators[2],
				struct term *(*parse_part)(struct parser *parser))
{
	struct term *term = parse_part(parser), *right;

	while (term) {
		char operator = *skip_spaces(parser->at);

		if (operator != operators[0] && operator != operators[1])
			break;
		parser_take(parser, operator);
		right = parse_part(parser);
		term = right ? combine(parser, operator, term, right) : NULL;
	}
	return term;
}

static struct term *parse_product(struct parser *parser)
{
	return parse_chain(parser, "*/", term_parse_operand);
}

static struct term *parse_sum(struct parser *parser)
{
	return parse_chain(parser, "+-", parse_product);
}

struct term *term_parse(struct parser *parser)
{
	const char *at = skip_spaces(parser->at);
	struct term *term;
	bool enclosed;

	if (!parser_take(parser, '-'))
		return parse_sum(parser);

	term = term_new(parser, TERM_NEGATION);
	if (!term)
		return NULL;
	term->at = at;
	enclosed = parser_take(parser, '(');
	term->left = enclosed ? parse_sum(parser) : term_parse_operand(parser);
	if (!term->left)
		return NULL;
	if (enclosed && !parser_take(parser, ')'))
		return fail(parser, "Expected ')'", parser->at);

	at = skip_spaces(parser->at);
	if (*at && strchr("+-*/", *at))
		return fail(parser, "Only a whole expression can be negated", term->left->at);
	return term;
}

bool term_equals(const struct term *a, const struct term *b)
{
	if (!a || !b)
		return a == b;
	if (a->kind != b->kind || a->number != b->number)
		return false;
	return a->kind == TERM_CONSTANT ||
	       (a->modifier == b->modifier && a->operator == b->operator &&
		span_equals(a->name, b->name) && term_equals(a->left, b->left) &&
		term_equals(a->right, b->right));
}

void term_describe(const struct term *term, struct seq_buf *out)
{
	switch (term->kind) {
	case TERM_CONSTANT:
		seq_buf_printf(out, "%llu", term->number);
		break;
	case TERM_NEGATION:
		seq_buf_puts(out, "-(");
		term_describe(term->left, out);
		seq_buf_putc(out, ')');
		break;
	case TERM_OPERATION:
		term_describe(term->left, out);
		seq_buf_putc(out, term->operator);
		term_describe(term->right, out);
		break;
	default:
		if (term->owner.event.length)
			seq_buf_printf(out, "%.*s.%.*s.", SPAN(term->owner.system),
				       SPAN(term->owner.event));
		seq_buf_printf(out, "%s%.*s", term->kind == TERM_VARIABLE ? "$" : "",
			       SPAN(term->name));
		if (term->modifier)
			seq_buf_printf(out, ".%s", modifier_names[term->modifier]);
		if (term->modifier == MODIFIER_BUCKETS)
			seq_buf_printf(out, "=%llu", term->number);
	}
}
