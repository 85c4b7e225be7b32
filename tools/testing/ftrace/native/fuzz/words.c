// SPDX-License-Identifier: GPL-2.0
/*
 * base/words.c: a text has the same words wherever it is cut into two writes.
 */
#include "kernel/fuzz.h"

#define CUTS	8

/* Returns false once a word is too long. */
static bool add_words(struct seq_buf *out, const char *text, size_t length)
{
	char *exact = memcpy(malloc(length), text, length);
	struct words words;
	int size;

	words_init(&words, exact, length);
	while ((size = words_next(&words)) > 0) {
		REQUIRE(size == strlen(words.word) && !memcmp(words.start, words.word, size));
		seq_buf_printf(out, "%s\n", words.word);
	}
	free(exact);
	return !size;
}

/* As control/file.c does it. */
static void add_in_two(struct seq_buf *out, const char *text, size_t length, size_t cut)
{
	size_t carry, finished = words_finished(text, cut, &carry);
	char *second = malloc(carry + length - cut);

	REQUIRE(carry <= WORD_MAX && finished + carry <= cut);
	memcpy(second, text + finished, carry);
	memcpy(second + carry, text + cut, length - cut);
	if (add_words(out, text, finished))
		add_words(out, second, carry + length - cut);
	free(second);
}

void fuzz(const char *text, size_t length)
{
	struct seq_buf whole, parts;

	/* Any write may begin with a byte order mark, so that "cat" can send several files. */
	if (length && memchr(text + 1, 0xef, length - 1))
		return;
	seq_buf_init(&whole, malloc(length + 8), length + 8);
	seq_buf_init(&parts, malloc(length + 8), length + 8);
	add_words(&whole, text, length);
	for (int n = 0; n <= CUTS; n++) {
		seq_buf_clear(&parts);
		add_in_two(&parts, text, length, length * n / CUTS);
		require_same(seq_buf_str(&parts), seq_buf_str(&whole));
	}
	free(whole.buffer);
	free(parts.buffer);
}
