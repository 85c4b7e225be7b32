// SPDX-License-Identifier: GPL-2.0
/*
 * Reading and writing a struct control. A refusal must have one cause, and its caret
 * must stand in the text or just behind it.
 */
#include "fuzz.h"

#define SHOWN_MAX	SZ_1M

unsigned int refusals;
const char *last_cause;

void error_log_add(struct error_log *log, const char *where, const char *cause,
		   const char *text, size_t length, size_t caret)
{
	static char copy[512];

	REQUIRE(cause && strscpy(copy, cause) > 0 && caret <= length + 1);
	last_cause = copy;
	refusals++;
}

/* The text gets a block of just its size, so that ASan sees any read beyond it. */
void input_begin(struct control_input *in, const char *text, size_t length)
{
	in->name = "file";
	in->text = memcpy(calloc(length + 1, 1), text, length);
	in->length = length;
	words_init(&in->words, in->text, length);
	refusals = 0;
}

void input_end(struct control_input *in)
{
	free((void *)in->text);
}

int write_control(const struct tracefs_place *place, const char *text, size_t length, bool replace)
{
	struct control_input in = { .tr = place->data, .place = place, .replace = replace };
	const struct control *control = place->arg;
	int err;

	input_begin(&in, text, length);
	err = control->store(&in);
	REQUIRE(!memcmp(in.text, text, length));
	REQUIRE(err <= 0);
	REQUIRE(err == -ENOMEM ? starved && refusals <= 1 : !!err == refusals);
	input_end(&in);
	return err;
}

/* It goes on behind what it cannot undo, so it may be refused several times. */
void reset_control(const struct tracefs_place *place)
{
	struct control_input in = { .tr = place->data, .place = place };
	const struct control *control = place->arg;

	input_begin(&in, "", 0);
	control->reset(&in);
	input_end(&in);
}

/* Returns a string for free(). */
char *read_control(const struct tracefs_place *place)
{
	static char room[SHOWN_MAX];
	struct seq_file m = { .buf = room, .size = sizeof(room) };
	const struct control *control = place->arg;

	REQUIRE_FED(!control->show(&m, place));
	return memcpy(calloc(m.count + 1, 1), room, m.count);
}
