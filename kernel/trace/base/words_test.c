// SPDX-License-Identifier: GPL-2.0
#include <kunit/test.h>
#include <linux/prandom.h>

#define TEXT_MAX	200

/* Appends the words of @text to @out, each followed by '|'. */
static int list_words(struct seq_buf *out, const char *text, size_t length)
{
	static struct words words;
	int found;

	words_init(&words, text, length);
	while ((found = words_next(&words)) > 0)
		seq_buf_printf(out, "%s|", words.word);
	return found;
}

static void words_as_people_type_them(struct kunit *test)
{
	static const char * const same[] = {
		"a b#c", "a\nb#c\n", "a\r\nb#c\r\n", "\n\n  a \t b#c  ", BYTE_ORDER_MARK "a b#c",
		"# one\na # two\r\nb#c #", BYTE_ORDER_MARK "# one\na b#c",
	};

	for (int i = 0; i < ARRAY_SIZE(same); i++) {
		DECLARE_SEQ_BUF(out, 32);

		KUNIT_EXPECT_EQ(test, list_words(&out, same[i], strlen(same[i])), 0);
		KUNIT_EXPECT_STREQ(test, seq_buf_str(&out), "a|b#c|");
	}
}

static void words_have_a_limit(struct kunit *test)
{
	char *text = kunit_kmalloc(test, WORD_MAX + 1, GFP_KERNEL);
	DECLARE_SEQ_BUF(out, 8);
	size_t carry;

	KUNIT_ASSERT_NOT_NULL(test, text);
	memset(text, 'x', WORD_MAX + 1);
	KUNIT_EXPECT_EQ(test, list_words(&out, text, WORD_MAX), 0);
	KUNIT_EXPECT_EQ(test, list_words(&out, text, WORD_MAX + 1), -E2BIG);
	KUNIT_EXPECT_EQ(test, words_finished(text, WORD_MAX, &carry), 0);
	KUNIT_EXPECT_EQ(test, carry, WORD_MAX);
	KUNIT_EXPECT_EQ(test, words_finished(text, WORD_MAX + 1, &carry), WORD_MAX + 1);
	KUNIT_EXPECT_EQ(test, carry, 0);
}

static void words_do_not_depend_on_where_writes_end(struct kunit *test)
{
	static const char alphabet[] = "aab# \n\r";
	static char text[TEXT_MAX], joined[TEXT_MAX], one[2 * TEXT_MAX], many[2 * TEXT_MAX];
	struct rnd_state seed;

	prandom_seed_state(&seed, 1);
	for (int round = 0; round < 500; round++) {
		struct seq_buf whole, pieces;
		size_t carry = 0;

		for (int i = 0; i < TEXT_MAX; i++)
			text[i] = alphabet[prandom_u32_state(&seed) % sizeof(alphabet)];
		seq_buf_init(&whole, one, sizeof(one));
		seq_buf_init(&pieces, many, sizeof(many));
		list_words(&whole, text, TEXT_MAX);

		for (size_t at = 0; at < TEXT_MAX;) {
			size_t step = 1 + prandom_u32_state(&seed) % min(9, TEXT_MAX - (int)at), cut;

			memcpy(joined + carry, text + at, step);
			cut = words_finished(joined, carry + step, &carry);
			list_words(&pieces, joined, cut);
			memmove(joined, joined + cut, carry);
			at += step;
		}
		list_words(&pieces, joined, carry);
		KUNIT_ASSERT_STREQ(test, seq_buf_str(&pieces), seq_buf_str(&whole));
	}
}

static struct kunit_case words_cases[] = {
	KUNIT_CASE(words_as_people_type_them),
	KUNIT_CASE(words_have_a_limit),
	KUNIT_CASE(words_do_not_depend_on_where_writes_end),
	{}
};

static struct kunit_suite words_suite = {
	.name = "ftrace_words",
	.test_cases = words_cases,
};

kunit_test_suite(words_suite);
