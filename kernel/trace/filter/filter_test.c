// SPDX-License-Identifier: GPL-2.0
#include <kunit/test.h>
#include <linux/prandom.h>
#include <linux/seq_buf.h>

#include "filter.h"

#define SEED		0x66696c746572ULL
#define PAYLOADS	BITS_PER_TYPE(u32)

struct payload {
	struct trace_entry common;
	s8 a;
	u8 b;
	s16 c;
	u32 d;
	s64 e;
	char name[4];
};

#define FIELD(c_type, member) { \
	#c_type, #member, offsetof(struct payload, member), sizeof(c_type), \
	.is_signed = is_signed_type(c_type) \
}

/* The numbers come first. */
#define NUMBERS		5

static const struct trace_event_field fields[] = {
	FIELD(s8, a), FIELD(u8, b), FIELD(s16, c), FIELD(u32, d), FIELD(s64, e),
	{ "char", "name", offsetof(struct payload, name), 4, 4, TRACE_FIELD_ARRAY },
	{ }
};

static const char * const names[] = { "", "a", "ab", "abcd" };

/*
 * Makes random expressions. Each function appends one to @text, and returns a bit for
 * each of @payloads that satisfies it, worked out by C's own operators.
 */
struct maker {
	struct rnd_state random;
	struct payload payloads[PAYLOADS];
	s64 numbers[PAYLOADS][NUMBERS];
	unsigned int name[PAYLOADS];
	struct seq_buf text;
	char buffer[FILTER_TEXT_MAX];
};

static unsigned int below(struct maker *maker, unsigned int limit)
{
	return prandom_u32_state(&maker->random) % limit;
}

/* Near zero, or near either end of what the field holds. */
static s64 pick_number(struct maker *maker, const struct trace_event_field *field)
{
	s64 greatest = GENMASK_ULL(field->size * BITS_PER_BYTE - 1 - field->is_signed, 0);
	s64 near = below(maker, 3) ? below(maker, 3) : greatest - below(maker, 2);

	return field->is_signed && below(maker, 2) ? -near - 1 : near;
}

static void put_token(struct maker *maker, const char *token)
{
	seq_buf_printf(&maker->text, "%*s%s", below(maker, 2), "", token);
}

static u32 make_string_test(struct maker *maker)
{
	unsigned int name = below(maker, ARRAY_SIZE(names)), op = below(maker, 3);
	u32 truth = 0;

	seq_buf_printf(&maker->text, "name %s \"%s%s\"", op == 2 ? "~" : op ? "!=" : "==",
		       names[name], op == 2 ? "*" : "");
	for (int i = 0; i < PAYLOADS; i++)
		truth |= (u32)(op == 2 ? maker->name[i] >= name :
					 (maker->name[i] == name) != op) << i;
	return truth;
}

static u32 make_number_test(struct maker *maker, unsigned int field)
{
	static const char * const operators[] = { "==", "!=", "<", "<=", ">", ">=", "&" };
	unsigned int op = below(maker, ARRAY_SIZE(operators));
	s64 value = pick_number(maker, &fields[field]);
	u32 truth = 0;

	put_token(maker, fields[field].name);
	put_token(maker, operators[op]);
	seq_buf_printf(&maker->text, value >= 0 && below(maker, 2) ? "%#llx" : "%lld", value);
	for (int i = 0; i < PAYLOADS; i++) {
		s64 n = maker->numbers[i][field];
		bool holds[] = { n == value, n != value, n < value, n <= value, n > value,
				 n >= value, !!(n & value) };

		truth |= (u32)holds[op] << i;
	}
	return truth;
}

static u32 make_any(struct maker *maker, int depth);

static u32 make_term(struct maker *maker, int depth)
{
	unsigned int field = below(maker, NUMBERS + 1);
	u32 truth;

	if (!below(maker, 4)) {
		put_token(maker, "!");
		return ~make_term(maker, depth);
	}
	if (!depth || below(maker, 3))
		return field < NUMBERS ? make_number_test(maker, field) : make_string_test(maker);
	put_token(maker, "(");
	truth = make_any(maker, depth - 1);
	put_token(maker, ")");
	return truth;
}

static u32 make_any(struct maker *maker, int depth)
{
	u32 any = 0, all = make_term(maker, depth);

	for (int more = below(maker, 4); more; more--) {
		if (below(maker, 2)) {
			put_token(maker, "&&");
			all &= make_term(maker, depth);
		} else {
			put_token(maker, "||");
			any |= all;
			all = make_term(maker, depth);
		}
	}
	return any | all;
}

static u32 make_expression(struct maker *maker)
{
	u32 truth;

	do {
		seq_buf_init(&maker->text, maker->buffer, sizeof(maker->buffer));
		truth = make_any(maker, 3);
	} while (seq_buf_has_overflowed(&maker->text));
	return truth;
}

static int make_payloads(struct kunit *test)
{
	struct maker *maker = kunit_kzalloc(test, sizeof(*maker), GFP_KERNEL);

	if (!maker)
		return -ENOMEM;
	prandom_seed_state(&maker->random, SEED);
	for (int i = 0; i < PAYLOADS; i++) {
		s64 *n = maker->numbers[i];

		for (int field = 0; field < NUMBERS; field++)
			n[field] = pick_number(maker, &fields[field]);
		maker->payloads[i] = (struct payload){ { }, n[0], n[1], n[2], n[3], n[4] };
		maker->name[i] = below(maker, ARRAY_SIZE(names));
		memcpy(maker->payloads[i].name, names[maker->name[i]],
		       strlen(names[maker->name[i]]));
	}
	test->priv = maker;
	return 0;
}

static u32 verdicts(struct maker *maker, struct event_filter *filter)
{
	u32 truth = 0;

	guard(preempt)();
	for (int i = 0; i < PAYLOADS; i++)
		truth |= (u32)filter_match_preds(filter, &maker->payloads[i]) << i;
	return truth;
}

static void filter_means_what_c_means(struct kunit *test)
{
	struct maker *maker = test->priv;

	for (int round = 0; round < 1000; round++) {
		u32 truth = make_expression(maker);
		const char *text = seq_buf_str(&maker->text);
		struct event_filter *filter;
		struct filter_error error;

		filter = filter_compile(fields, text, strlen(text), true, &error);
		KUNIT_ASSERT_FALSE_MSG(test, IS_ERR(filter), "%s: %s at %zu", text, error.cause,
				       error.at);
		KUNIT_EXPECT_EQ_MSG(test, verdicts(maker, filter), truth, "%s", text);
		KUNIT_EXPECT_STREQ(test, filter_text(filter), text);
		filter_free(filter);
	}
}

/* What is spoilt is refused at a place inside it, or is a filter that "!" inverts. */
static void filter_survives_mistakes(struct kunit *test)
{
	static const char signs[] = "()!&|=<>~\"'{}.-0x9aC \n\xff";
	struct maker *maker = test->priv;
	int refused = 0, accepted = 0;

	for (int round = 0; round < 3000; round++) {
		struct event_filter *filter, *opposite;
		struct filter_error error = { };
		size_t length;
		char *text;

		make_expression(maker);
		length = below(maker, 4) ? maker->text.len : 1 + below(maker, maker->text.len);
		maker->buffer[below(maker, length)] = signs[below(maker, sizeof(signs))];

		filter = filter_compile(fields, maker->buffer, length, true, &error);
		if (IS_ERR(filter)) {
			KUNIT_ASSERT_EQ(test, PTR_ERR(filter), -EINVAL);
			KUNIT_ASSERT_NOT_NULL(test, error.cause);
			KUNIT_ASSERT_LE(test, error.at, length);
			refused++;
			continue;
		}

		text = kasprintf(GFP_KERNEL, "!(%s)", filter_text(filter));
		KUNIT_ASSERT_NOT_NULL(test, text);
		opposite = filter_compile(fields, text, strlen(text), true, &error);
		KUNIT_ASSERT_FALSE_MSG(test, IS_ERR(opposite), "%s", text);
		KUNIT_EXPECT_EQ_MSG(test, verdicts(maker, opposite), ~verdicts(maker, filter),
				    "%s", text);
		filter_free(opposite);
		filter_free(filter);
		kfree(text);
		accepted++;
	}
	KUNIT_EXPECT_GT(test, refused, 1000);
	KUNIT_EXPECT_GT(test, accepted, 50);
}

static struct kunit_case filter_cases[] = {
	KUNIT_CASE_SLOW(filter_means_what_c_means),
	KUNIT_CASE_SLOW(filter_survives_mistakes),
	{ }
};

static struct kunit_suite filter_suite = {
	.name = "ftrace_filter",
	.init = make_payloads,
	.test_cases = filter_cases,
};
kunit_test_suite(filter_suite);
