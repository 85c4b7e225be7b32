/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A compiled filter is a list of tests. Each names the one to make next if it holds
 * and the one if it does not, so that "&&", "||" and "!" cost nothing to evaluate.
 * Those links only lead forward.
 */
#ifndef _TRACE_FILTER_PROGRAM_H
#define _TRACE_FILTER_PROGRAM_H

#include <linux/ctype.h>

#include "filter.h"

/* In place of the next test. */
#define VERDICT_REJECT	(U16_MAX - 1)
#define VERDICT_ACCEPT	U16_MAX

enum test_subject {
	SUBJECT_FIELD,
	SUBJECT_CPU,
	SUBJECT_COMM,
	/* The string that the field points to. */
	SUBJECT_KERNEL_STRING,
	SUBJECT_USER_STRING,
};

/* All other comparisons are the negation of one of these. */
enum test_kind {
	TEST_RANGE,
	TEST_BITS,
	TEST_STRING,
	TEST_GLOB,
	TEST_CPUS_EQUAL,
	TEST_CPUS_MEET,
};

/**
 * struct filter_test - one comparison
 * @kind: an enum test_kind
 * @subject: an enum test_subject
 * @negated: of a string: the opposite holds, unless the string cannot be read
 * @next: where to go if it does not hold, and if it does
 * @field: a copy, since a filter may outlive its event for a grace period
 * @low: the least number in a range
 * @span: the greatest, less @low
 * @bits: one of these must be set
 * @string: or pattern; it has a NUL
 * @cpus: the set
 */
struct filter_test {
	u8 kind;
	u8 subject;
	bool negated;
	u16 next[2];
	struct trace_event_field field;
	union {
		struct {
			u64 low;
			u64 span;
		};
		u64 bits;
		const char *string;
		struct cpumask *cpus;
	};
};

/**
 * struct event_filter - a compiled expression
 * @text: the source; a second copy after it has the strings, each with a NUL
 * @count: how many @tests there are
 * @reads_common: one of them is of a common field
 * @rcu: for filter_free()
 * @tests: the first is made first
 */
struct event_filter {
	char *text;
	unsigned int count;
	bool reads_common;
	struct rcu_head rcu;
	struct filter_test tests[];
};

/**
 * struct filter_parser - a compilation in progress
 * @filter: the result so far
 * @fields: the event's own
 * @read_term: or else what parses a comparison
 * @text: the copy in which strings may be ended
 * @at: the next byte of it
 * @privileged: see filter_compile()
 * @error: for the caller
 */
struct filter_parser {
	struct event_filter *filter;
	const struct trace_event_field *fields;
	filter_term_parser read_term;
	char *text;
	char *at;
	bool privileged;
	struct filter_error *error;
};

static inline int parser_refuse(struct filter_parser *parser, const char *at, const char *cause)
{
	parser->error->cause = cause;
	parser->error->at = at - parser->text;
	return -EINVAL;
}

/* Moves past @token and the space behind it, if that comes next. */
static inline bool parser_take(struct filter_parser *parser, const char *token)
{
	size_t length = strlen(token);

	if (strncmp(parser->at, token, length))
		return false;
	parser->at = skip_spaces(parser->at + length);
	return true;
}

int parse_comparison(struct filter_parser *parser, struct filter_test *test);

#endif /* _TRACE_FILTER_PROGRAM_H */
