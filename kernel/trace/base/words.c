// SPDX-License-Identifier: GPL-2.0
/*
 * Words are separated by white space, or by the NUL that a C program writes with
 * its string. A word that begins with '#' makes the rest of its line a comment.
 */
#include <linux/ctype.h>
#include <linux/errno.h>

#include "base.h"

/* Editors on Windows begin a file with this. */
#define BYTE_ORDER_MARK	"\xef\xbb\xbf"

static bool is_separator(char c)
{
	return !c || (isascii(c) && isspace(c));
}

void words_init(struct words *words, const char *text, size_t length)
{
	size_t mark = strlen(BYTE_ORDER_MARK);

	words->at = text;
	words->end = text + length;
	if (length >= mark && !memcmp(text, BYTE_ORDER_MARK, mark))
		words->at += mark;
	words->start = words->at;
}

/* The end of the comment or word at @at. */
static const char *token_end(const char *at, const char *end)
{
	if (*at == '#')
		return memchr(at, '\n', end - at) ?: end;
	while (at < end && !is_separator(*at))
		at++;
	return at;
}

/* Returns the length of the next word, 0 at the end, or -E2BIG if it is above WORD_MAX. */
int words_next(struct words *words)
{
	while (words->at < words->end) {
		const char *start = words->at;

		if (is_separator(*start)) {
			words->at++;
			continue;
		}
		words->at = token_end(start, words->end);
		if (*start == '#')
			continue;

		words->start = start;
		if (words->at - start > WORD_MAX)
			return -E2BIG;
		memcpy(words->word, start, words->at - start);
		words->word[words->at - start] = '\0';
		return words->at - start;
	}
	return 0;
}

/**
 * words_finished - cut a text that the next write may continue
 * @text: what has been written
 * @length: its length
 * @carry: takes how many bytes, from the cut on, to put before the next write
 *
 * Of an open comment only the '#' is carried. A word that is already too long is
 * left before the cut, for words_next() to refuse, so @carry is at most WORD_MAX.
 *
 * Return: the length of the part that no later write can change.
 */
size_t words_finished(const char *text, size_t length, size_t *carry)
{
	const char *end = text + length, *at, *next;
	struct words words;

	words_init(&words, text, length);
	*carry = 0;
	for (at = words.at; at < end; at = next) {
		next = is_separator(*at) ? at + 1 : token_end(at, end);
		if (next < end || is_separator(*at) || (*at != '#' && end - at > WORD_MAX))
			continue;
		*carry = *at == '#' ? 1 : end - at;
		return at - text;
	}
	return length;
}

#ifdef CONFIG_FTRACE_KUNIT_TEST
#include "words_test.c"
#endif
