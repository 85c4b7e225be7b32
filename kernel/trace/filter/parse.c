// SPDX-License-Identifier: GPL-2.0
/*
 * The logic of an expression:
 *
 *	any	= all { "||" all }
 *	all	= term { "&&" term }
 *	term	= { "!" } ( "(" any ")" | comparison )
 *
 * Each part compiles to a run of tests that is a whole filter by itself. Joining
 * two runs redirects one of the first's verdicts to the start of the second.
 */
#include <linux/slab.h>

#include "program.h"

static int parse_any(struct filter_parser *parser, unsigned int depth);

/* In the tests from @first on, replaces the two verdicts. */
static void redirect(struct event_filter *filter, unsigned int first, u16 reject, u16 accept)
{
	for (unsigned int i = first; i < filter->count; i++) {
		for (u16 *next = filter->tests[i].next; next < filter->tests[i].next + 2; next++) {
			if (*next == VERDICT_REJECT)
				*next = reject;
			else if (*next == VERDICT_ACCEPT)
				*next = accept;
		}
	}
}

static void append_range(struct event_filter *filter, const struct filter_term *term)
{
	struct filter_test *test = &filter->tests[filter->count++];

	*test = (struct filter_test){ TEST_RANGE, SUBJECT_FIELD, .field = *term->field };
	test->low = term->low;
	test->span = term->high - term->low;
	test->next[term->negated] = VERDICT_REJECT;
	test->next[!term->negated] = VERDICT_ACCEPT;
}

static int parse_foreign_term(struct filter_parser *parser)
{
	struct event_filter *filter = parser->filter;
	const char *at = parser->at, *cause;
	struct filter_term term;

	cause = parser->read_term(&at, &term);
	if (cause)
		return parser_refuse(parser, at, cause);
	parser->at += at - parser->at;

	append_range(filter, &term);
	if (term.nonzero) {
		redirect(filter, filter->count - 1, VERDICT_REJECT, filter->count);
		append_range(filter, &(struct filter_term){ term.field, 1, U64_MAX });
	}
	return 0;
}

static int parse_term(struct filter_parser *parser, unsigned int depth)
{
	struct event_filter *filter = parser->filter;
	unsigned int first = filter->count;
	bool negated = false;
	const char *start;
	int err;

	while (parser_take(parser, "!"))
		negated = !negated;

	start = parser->at;
	if (!parser_take(parser, "(")) {
		err = parser->read_term ? parse_foreign_term(parser) :
		      parse_comparison(parser, &filter->tests[filter->count++]);
	} else if (depth == FILTER_DEPTH_MAX) {
		err = parser_refuse(parser, start, "More than " __stringify(FILTER_DEPTH_MAX)
				    " parentheses are open");
	} else {
		err = parse_any(parser, depth + 1);
		if (!err && !*parser->at)
			err = parser_refuse(parser, start, "This '(' is never closed");
		else if (!err && !parser_take(parser, ")"))
			err = parser_refuse(parser, parser->at, "Expected '&&', '||' or ')'");
	}

	if (!err && negated)
		redirect(filter, first, VERDICT_ACCEPT, VERDICT_REJECT);
	return err;
}

static int parse_all(struct filter_parser *parser, unsigned int depth)
{
	for (;;) {
		unsigned int first = parser->filter->count;
		int err = parse_term(parser, depth);

		if (err || !parser_take(parser, "&&"))
			return err;
		redirect(parser->filter, first, VERDICT_REJECT, parser->filter->count);
	}
}

static int parse_any(struct filter_parser *parser, unsigned int depth)
{
	for (;;) {
		unsigned int first = parser->filter->count;
		int err = parse_all(parser, depth);

		if (err || !parser_take(parser, "||"))
			return err;
		redirect(parser->filter, first, parser->filter->count, VERDICT_ACCEPT);
	}
}

/* Each test but the first follows a "&&" or a "||". */
static unsigned int most_tests(const char *text, size_t length)
{
	unsigned int count = 1;

	for (size_t i = 1; i < length; i++)
		count += text[i] == text[i - 1] && (text[i] == '&' || text[i] == '|');
	return count;
}

static struct event_filter *filter_new(const char *text, size_t length, unsigned int tests_each)
{
	size_t size = struct_size_t(struct event_filter, tests, tests_each * most_tests(text, length));
	struct event_filter *filter = kvzalloc(size + 2 * (length + 1), GFP_KERNEL);

	if (filter) {
		filter->text = (char *)filter + size;
		memcpy(filter->text, text, length);
		memcpy(filter->text + length + 1, text, length);
	}
	return filter;
}

static void release(struct rcu_head *rcu)
{
	struct event_filter *filter = container_of(rcu, struct event_filter, rcu);

	for (struct filter_test *test = filter->tests; test < filter->tests + filter->count; test++)
		if (test->kind == TEST_CPUS_EQUAL || test->kind == TEST_CPUS_MEET)
			kfree(test->cpus);
	kvfree(filter);
}

static struct event_filter *compile(struct filter_parser parser, const char *text, size_t length)
{
	struct filter_error *error = parser.error;
	int err;

	if (length > FILTER_TEXT_MAX) {
		error->cause = "The filter is longer than " __stringify(FILTER_TEXT_MAX) " bytes";
		error->at = FILTER_TEXT_MAX;
		return ERR_PTR(-EINVAL);
	}
	parser.filter = filter_new(text, length, parser.read_term ? 2 : 1);
	if (!parser.filter)
		return ERR_PTR(-ENOMEM);
	parser.text = parser.filter->text + length + 1;
	parser.at = skip_spaces(parser.text);

	err = parse_any(&parser, 0);
	if (!err && parser.at != parser.text + length)
		err = parser_refuse(&parser, parser.at, *parser.at == ')' ?
				    "This ')' has no '('" : "Expected '&&' or '||'");
	if (!err)
		return parser.filter;
	release(&parser.filter->rcu);
	return ERR_PTR(err);
}

/**
 * filter_compile - make a filter
 * @fields: those of the payload, without the common ones
 * @text: the expression
 * @length: its length
 * @privileged: the user may learn what lies at an address in the kernel
 * @error: filled in for -EINVAL
 *
 * Return: the filter, -EINVAL or -ENOMEM.
 */
struct event_filter *filter_compile(const struct trace_event_field *fields, const char *text,
				    size_t length, bool privileged, struct filter_error *error)
{
	struct filter_parser parser = {
		.fields = fields, .privileged = privileged, .error = error
	};

	return compile(parser, text, length);
}

/* The same, for an expression whose comparisons are for @read_term to parse. */
struct event_filter *filter_compile_terms(filter_term_parser read_term, const char *text,
					  size_t length, struct filter_error *error)
{
	return compile((struct filter_parser){ .read_term = read_term, .error = error }, text, length);
}

const char *filter_text(const struct event_filter *filter)
{
	return filter->text;
}

/* If not, the common fields of a payload need not be filled in for it. */
bool filter_reads_common(const struct event_filter *filter)
{
	return filter->reads_common;
}

/* Frees @filter, which may be NULL, once those who are testing with it have finished. */
void filter_free(struct event_filter *filter)
{
	if (filter)
		call_rcu(&filter->rcu, release);
}
