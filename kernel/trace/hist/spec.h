/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a line that begins with "hist" says. Nothing here knows an event, so a line
 * can name a histogram for removal whatever has become of the things it refers to.
 */
#ifndef _TRACE_HIST_SPEC_H
#define _TRACE_HIST_SPEC_H

#include <linux/cleanup.h>
#include <linux/err.h>
#include <linux/seq_buf.h>
#include <linux/string.h>

#define SPEC_TEXT_MAX		4095
#define SPEC_TERMS_MAX		256
#define SPEC_KEYS_MAX		3
#define SPEC_VALUES_MAX		8	/* with the count of hits */
#define SPEC_SORTS_MAX		2
#define SPEC_VARIABLES_MAX	16
#define SPEC_ACTIONS_MAX	8

#define SPEC_SIZE_MIN		128
#define SPEC_SIZE_DEFAULT	2048
#define SPEC_SIZE_MAX		131072

/* A piece of the line. */
struct span {
	const char *at;
	int length;
};

/* For "%.*s". */
#define SPAN(span)	(span).length, (span).at

static inline struct span span_of(const char *string)
{
	return (struct span){ string, strlen(string) };
}

static inline bool span_equals(struct span a, struct span b)
{
	return a.length == b.length && (!a.length || !memcmp(a.at, b.at, a.length));
}

static inline bool span_is(struct span span, const char *string)
{
	return span_equals(span, span_of(string));
}

/* Why a line is refused, and where in it. */
struct fault {
	const char *cause;
	const char *at;
};

static inline int refuse(struct fault *fault, const char *cause, const char *at)
{
	*fault = (struct fault){ cause, at };
	return -EINVAL;
}

struct event_name {
	struct span system;
	struct span event;
};

enum modifier {
	MODIFIER_NONE,
	/* These change the value. */
	MODIFIER_USECS,
	MODIFIER_LOG2,
	MODIFIER_BUCKETS,
	/* These only say how to show it. */
	MODIFIER_HEX,
	MODIFIER_SYM_OFFSET,
	MODIFIER_SYM,
	MODIFIER_SYSCALL,
	MODIFIER_EXECNAME,
	MODIFIER_STACKTRACE,
	MODIFIER_PERCENT,
	MODIFIER_GRAPH,
	MODIFIERS
};

enum term_kind {
	TERM_CONSTANT,
	TERM_FIELD,
	TERM_VARIABLE,
	TERM_NEGATION,
	TERM_OPERATION,
};

/**
 * struct term - an expression, or a part of one
 * @kind: which of the members below count
 * @modifier: of a field or a variable
 * @at: where it begins
 * @owner: the event that was written before the name, if any
 * @name: of a field, or of a variable without its '$'
 * @number: a constant, or the width of a bucket
 * @left: the first operand, or what is negated
 * @right: the second
 * @deepest: where the first of the operands stands that @height leads to
 * @height: how many operators deep it was before constants were folded
 * @operator: '+', '-', '*' or '/'
 * @next: the next parameter of an action
 */
struct term {
	enum term_kind kind;
	enum modifier modifier;
	const char *at;
	struct event_name owner;
	struct span name;
	u64 number;
	struct term *left;
	struct term *right;
	const char *deepest;
	u8 height;
	char operator;
	struct term *next;
};

enum handler { ON_MATCH, ON_MAX, ON_CHANGE, HANDLERS };
enum deed { DO_TRACE, DO_SAVE, DO_SNAPSHOT, DEEDS };

/**
 * struct spec_action - "handler(...).deed(...)"
 * @handler: when
 * @deed: what
 * @match: the event in onmatch()
 * @watched: the variable in onmax() or onchange()
 * @synthetic: the event to generate
 * @is_short: that was written in place of "trace"
 * @parameters: the first
 * @count: of them
 */
struct spec_action {
	enum handler handler;
	enum deed deed;
	struct event_name match;
	struct term *watched;
	struct span synthetic;
	bool is_short;
	struct term *parameters;
	unsigned int count;
};

struct spec_variable {
	struct span name;
	struct term *term;
};

/* @column counts the keys, and then the values. */
struct spec_sort {
	unsigned int column;
	bool descending;
};

/**
 * struct spec - a line
 * @text: a copy of it, which all spans point into
 * @name: under which events share the histogram
 * @clock: for common_timestamp
 * @filter: what follows "if", or NULL
 * @size: in entries
 * @pause: it said so
 * @resume: it said "continue"
 * @clear: it said so
 * @hides_hits: it said "nohitcount"
 * @is_timed: it mentions common_timestamp
 * @key_count: of @keys
 * @value_count: of @values, whose first is always hitcount
 * @sort_count: of @sorts
 * @variable_count: of @variables
 * @action_count: of @actions
 * @term_count: of @terms
 * @term_room: how many more there could be, with those
 * @keys: see @key_count
 * @values: see @value_count
 * @sorts: see @sort_count
 * @variables: see @variable_count
 * @actions: see @action_count
 * @terms: all that the others point to
 */
struct spec {
	char *text;
	struct span name;
	struct span clock;
	const char *filter;
	unsigned int size;
	bool pause, resume, clear, hides_hits, is_timed;
	unsigned int key_count, value_count, sort_count, variable_count, action_count;
	unsigned int term_count, term_room;
	struct term *keys[SPEC_KEYS_MAX];
	struct term *values[SPEC_VALUES_MAX];
	struct spec_sort sorts[SPEC_SORTS_MAX];
	struct spec_variable variables[SPEC_VARIABLES_MAX];
	struct spec_action actions[SPEC_ACTIONS_MAX];
	struct term terms[];
};

static inline const struct term *spec_column(const struct spec *spec, unsigned int column)
{
	return column < spec->key_count ? spec->keys[column] : spec->values[column - spec->key_count];
}

static inline bool term_is_field(const struct term *term, const char *name)
{
	return term->kind == TERM_FIELD && span_is(term->name, name);
}

/* term.c: what returns a term returns NULL once it has set the fault. */

/* A place in the text of a spec. */
struct parser {
	struct spec *spec;
	const char *at;
	struct fault *fault;
};

bool parser_take(struct parser *parser, char sign);
struct span parser_name(struct parser *parser);
struct term *term_new(struct parser *parser, enum term_kind kind);
struct term *term_parse_operand(struct parser *parser);
struct term *term_parse(struct parser *parser);
u64 term_operate(char operator, u64 left, u64 right);
bool term_equals(const struct term *a, const struct term *b);
void term_describe(const struct term *term, struct seq_buf *out);

/* spec.c */

extern const char * const handler_names[HANDLERS];
extern const char * const deed_names[DEEDS];
extern const char * const direction_names[2];

struct spec *spec_new(const char *line);
int spec_parse(struct spec *spec, struct fault *fault);
void spec_free(struct spec *spec);
int spec_find_variable(const struct spec *spec, struct span name);
const struct term *spec_definition(const struct spec *spec, const struct term *term);

DEFINE_FREE(spec, struct spec *, spec_free(_T))

/* describe.c: each returns a string for kfree(), or NULL. */

char *spec_describe(const struct spec *spec, unsigned int size);
char *spec_describe_carrier(const struct spec *spec, struct span field);
char *spec_label(const struct spec *spec, const struct term *term);

/* A field of another event is carried over in a variable, whose name begins so. */
#define CARRIER_PREFIX	"synthetic_"

#endif /* _TRACE_HIST_SPEC_H */
