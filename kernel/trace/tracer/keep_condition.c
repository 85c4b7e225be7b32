// SPDX-License-Identifier: GPL-2.0
/*
 * What set_graph_keep takes. It has the logic of event filters, with these terms:
 *
 *	error			the root failed
 *	error == ENOENT		with this errno, which may have its '-' or be a number
 *	error != EAGAIN		with another
 *	duration > 1.5ms	or >=, <, <=; in ns, us, ms or s
 */
#include <linux/ctype.h>
#include <linux/slab.h>

#include "keep.h"

#define OUTCOME_FIELD(member) \
	{ "u64", #member, offsetof(struct keep_outcome, member), sizeof(u64) }

static const struct trace_event_field error_field = OUTCOME_FIELD(error);
static const struct trace_event_field duration_field = OUTCOME_FIELD(duration);

static size_t word_length(const char *at)
{
	size_t length = 0;

	while (isalnum(at[length]) || at[length] == '_')
		length++;
	return length;
}

/* Each of these two moves past @token and the space behind it, if that comes next. */

static bool take(const char **at, const char *token)
{
	size_t length = str_has_prefix(*at, token);

	if (length)
		*at = skip_spaces(*at + length);
	return length;
}

static bool take_word(const char **at, const char *token)
{
	return word_length(*at) == strlen(token) && take(at, token);
}

/* Returns 0 if there is none. */
static unsigned int take_errno(const char **at)
{
	const char *word = *at + (**at == '-');
	char number[8];

	for (int error = 1; error < ERRNO_LIMIT; error++) {
		const char *name = errname(error);

		sprintf(number, "%d", error);
		if (name && (take_word(&word, name) || take_word(&word, number))) {
			*at = word;
			return error;
		}
	}
	return 0;
}

static const char *parse_error(const char **at, struct filter_term *term)
{
	*term = (struct filter_term){ &error_field, 1, MAX_ERRNO };
	term->negated = take(at, "!=");
	if (!term->negated && !take(at, "=="))
		return **at && strchr("=<>", **at) ? "Expected == or !=" : NULL;

	term->low = take_errno(at);
	term->high = term->low;
	term->nonzero = term->negated;
	return term->low ? NULL : "Expected an errno, such as ENOENT";
}

static const char *take_time(const char **at, u64 *ns)
{
	static const char * const units[] = { "ns", "us", "ms", "s" };
	const char *next = *at;
	u64 digits = 0, unit = 1, divisor = 0;

	if (!isdigit(*next))
		return "Expected a time, such as 5ms";
	for (; isdigit(*next) || (*next == '.' && !divisor && isdigit(next[1])); next++) {
		if (*next == '.')
			divisor = 1;
		else if (check_mul_overflow(digits, 10, &digits) ||
			 check_add_overflow(digits, *next - '0', &digits) ||
			 check_mul_overflow(divisor, 10, &divisor))
			return "This time has too many digits";
	}

	next = skip_spaces(next);
	for (int i = 0; i < ARRAY_SIZE(units); i++, unit *= 1000) {
		if (!take_word(&next, units[i]))
			continue;
		if (div64_u64(digits, divisor ?: 1) >= div64_u64(S64_MAX, unit))
			return "This time is too long";
		*ns = mul_u64_u64_div_u64(digits, unit, divisor ?: 1);
		*at = next;
		return NULL;
	}
	*at = next;
	return "Expected one of ns us ms s";
}

static const char *parse_duration(const char **at, struct filter_term *term)
{
	bool inclusive;
	const char *cause;

	*term = (struct filter_term){ &duration_field, 0, U64_MAX, .negated = **at == '<' };
	/* "< 5ms" is the negation of ">= 5ms". */
	if (take(at, ">=") || take(at, "<="))
		inclusive = !term->negated;
	else if (take(at, ">") || take(at, "<"))
		inclusive = term->negated;
	else
		return "Expected one of > >= < <=";

	cause = take_time(at, &term->low);
	term->low += !inclusive;
	return cause;
}

static const char *parse_term(const char **at, struct filter_term *term)
{
	if (take_word(at, error_field.name))
		return parse_error(at, term);
	if (take_word(at, duration_field.name))
		return parse_duration(at, term);
	return "Expected 'error' or 'duration'";
}

/* Returns the condition that @in holds, NULL if it is blank, or an error. */
struct event_filter *keep_condition_parse(struct control_input *in)
{
	char *text __free(kvfree) = kvmalloc(in->length + 1, GFP_KERNEL);
	const char *first = NULL, *end = NULL;
	struct event_filter *condition;
	struct filter_error error;
	int length;

	if (!text)
		return ERR_PTR(-ENOMEM);

	/* Each word keeps its place, for the caret. Comments and line ends become spaces. */
	memset(text, ' ', in->length);
	while ((length = control_word(in)) > 0) {
		first = first ?: in->words.start;
		memcpy(text + (in->words.start - first), in->words.start, length);
		end = in->words.start + length;
	}
	if (length || !first)
		return ERR_PTR(length);

	condition = filter_compile_terms(parse_term, text, end - first, &error);
	if (PTR_ERR(condition) == -EINVAL)
		control_refuse_at(in, -EINVAL, error.cause, first + error.at);
	return condition;
}

bool keep_condition_is_timed(const struct event_filter *condition)
{
	return strstr(filter_text(condition), duration_field.name);
}
