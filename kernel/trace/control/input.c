// SPDX-License-Identifier: GPL-2.0
/*
 * What a control's store() has for reading a write, and for refusing it.
 */
#include "control.h"

/* Logs why the write is refused, with a caret under @at in its text. Returns @err. */
int control_refuse_at(struct control_input *in, int err, const char *cause, const char *at)
{
	error_log_add(&in->tr->errors, in->name, cause, in->text, in->length, at - in->text);
	in->logged = true;
	return err;
}

/* The same, for the latest word. */
int control_refuse(struct control_input *in, int err, const char *cause)
{
	return control_refuse_at(in, err, cause, in->words.start);
}

/* Moves to the next word. Returns its length, 0 at the end, or an error. */
int control_word(struct control_input *in)
{
	int length = words_next(&in->words);

	return length < 0 ? control_refuse(in, -EINVAL, "This word is too long") : length;
}

/* Moves to the next word, which must be there and be the last. Returns 0 or an error. */
int control_last_word(struct control_input *in)
{
	int length = control_word(in);
	const char *start = in->words.start;

	if (length <= 0)
		return length ?: control_refuse(in, -EINVAL, "A value is missing");
	if (words_next(&in->words))
		return control_refuse(in, -EINVAL, "Only one value is expected");
	in->words.start = start;
	return 0;
}

/* Reads the latest word as a decimal number. */
int control_parse_number(struct control_input *in, u64 min, u64 max, u64 *value)
{
	int err = kstrtou64(control_text(in), 10, value);
	char cause[80];

	if (!err && *value >= min && *value <= max)
		return 0;
	snprintf(cause, sizeof(cause), "Expected a whole number from %llu to %llu", min, max);
	return control_refuse(in, err ?: -EINVAL, cause);
}

/**
 * control_choice - read a name, or a whole list as it is shown, with one name in brackets
 * @in: the write
 * @what: the names stand for, in the singular
 * @find: gives a name's number, or less than 0
 *
 * Return: the number of the chosen name, or an error.
 */
int control_choice(struct control_input *in, const char *what, int (*find)(const char *name))
{
	int length, found = 0, marked = -1, count = 0;
	char cause[80];

	while ((length = control_word(in)) > 0) {
		char *word = control_text(in);
		bool bracketed = word[0] == '[' && word[length - 1] == ']';

		word[length - bracketed] = '\0';
		found = find(word + bracketed);
		if (found < 0)
			break;
		if (bracketed)
			marked = found;
		count++;
	}
	if (length < 0)
		return length;
	if (found >= 0 && (marked >= 0 || count == 1))
		return marked >= 0 ? marked : found;
	snprintf(cause, sizeof(cause), found < 0 ? "No such %s" : "Expected the name of one %s", what);
	return control_refuse(in, -EINVAL, cause);
}
