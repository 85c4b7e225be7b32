// SPDX-License-Identifier: GPL-2.0
/*
 * Probes, synthetic events, triggers and histograms, through the callbacks of their files.
 * An input is some writes, with form feeds between them:
 *
 *	[ ">" ] file text	with '>', as after truncation
 *	"<" file		what "reset" does to it
 *
 * The file is 'd', 'k', 'u' or 's' for dynamic_events and its like, or a digit for the
 * trigger file of that event of kernel/world.h. A refused write must change nothing, and
 * what a file shows must do for making the same again, and for removing it.
 */
#include <linux/ctype.h>

#include "kernel/world.h"
#include "probe/kinds.h"

#define EVENTS_MAX	10

void fuzz_prepare(void)
{
	world_prepare();
}

static int write_string(const struct tracefs_place *place, const char *text, bool replace)
{
	world_forget_records();
	return write_control(place, text, strlen(text), replace);
}

static void add_shown(struct seq_buf *out, struct tracefs_place place)
{
	char *shown = read_control(&place);

	seq_buf_puts(out, shown);
	free(shown);
}

/* What an argument does, which is more than its text says. */
static void add_argument(struct seq_buf *out, const struct probe_arg *arg)
{
	seq_buf_printf(out, "%s %u/%u/%u/%u %u %llx %x %u/%u/%u/%u", arg->column.name,
		       arg->column.style, arg->column.size, arg->column.count, arg->column.offset,
		       arg->source, arg->operand, arg->from_user, arg->bit_width, arg->bit_offset,
		       arg->bits_are_signed, arg->read_size);
	for (int i = 0; i < arg->loads; i++)
		seq_buf_printf(out, " %ld", arg->offsets[i]);
	seq_buf_putc(out, '\n');
}

/* Every setting, as a string for free(). */
static char *settings(void)
{
	static char room[SZ_1M];
	struct seq_buf out = { room, sizeof(room) };
	const struct probe_arg *arg;
	struct tracefs_place place;
	struct dynamic_line *line;

	world_top_file('d', &place);
	add_shown(&out, place);
	list_for_each_entry(line, &dynamic_lines, link)
		if (line->kind->create == probe_create)
			for_each_probe_arg(arg, &probe_of_line(line)->args)
				add_argument(&out, arg);
	for (int n = 0; n < EVENTS_MAX && world_event(n); n++)
		add_shown(&out, world_trigger_file(world_event(n)));
	return memcpy(calloc(seq_buf_used(&out) + 1, 1), room, seq_buf_used(&out));
}

static void take_write(const char *text, const char *end)
{
	bool replace = *text == '>', reset = *text == '<';
	struct tracefs_place place;
	char *before, *after;

	text += replace || reset;
	if (text >= end)
		return;
	if (isdigit(*text) && world_event(*text - '0'))
		place = world_trigger_file(world_event(*text - '0'));
	else if (!world_top_file(*text, &place))
		return;

	world_forget_records();
	if (reset) {
		reset_control(&place);
		return;
	}
	before = settings();
	if (write_control(&place, text + 1, end - text - 1, replace)) {
		after = settings();
		/* This holds however short memory is. */
		if (strcmp(after, before))
			starved = false;
		require_same(after, before);
		free(after);
	}
	free(before);
}

/* Cuts the last line off @text, and returns it, or NULL. */
static char *cut_line(char *text)
{
	char *start;

	if (!*text)
		return NULL;
	text[strlen(text) - 1] = '\0';
	start = strrchr(text, '\n');
	return start ? start + 1 : text;
}

static bool shows(const struct tracefs_place *place, const char *line)
{
	char *shown = read_control(place), *rest = shown, *other;

	while ((other = strsep(&rest, "\n")) && strcmp(other, line))
		;
	free(shown);
	return other;
}

/* Removes each line that @place shows, from the last, by the line with @mark for its head. */
static void remove_lines(struct tracefs_place place, const char *mark, bool has_head)
{
	char *shown = read_control(&place), *line;

	while ((line = cut_line(shown)) && *line != '#') {
		char *removal = malloc(strlen(mark) + strlen(line) + 1);

		sprintf(removal, "%s%s", mark, has_head ? strchr(line, ':') : line);
		if (write_string(&place, removal, false) != -EBUSY && shows(&place, line))
			require_same(line, "");
		*line = '\0';
		free(removal);
	}
	free(shown);
}

static void write_back(struct tracefs_place place)
{
	char *shown = read_control(&place), *before = settings(), *after;
	int err = write_string(&place, shown, true);

	after = settings();
	if (err && err != -EBUSY)
		require_same("", shown);
	require_same(after, before);
	free(after);
	free(before);
	free(shown);
}

void fuzz(const char *text, size_t length)
{
	const char *end = text + length;
	struct tracefs_place place;

	world_begin();
	for (const char *next; text < end; text = next + 1) {
		next = memchr(text, '\f', end - text) ?: end;
		take_write(text, next);
	}

	world_fire();
	for (int n = EVENTS_MAX - 1; n >= 0; n--) {
		if (world_event(n)) {
			place = world_hist_file(world_event(n));
			free(read_control(&place));
		}
	}

	/* Otherwise they are left for the end of the instance. */
	if (length % 4) {
		for (int n = EVENTS_MAX - 1; n >= 0; n--)
			if (world_event(n))
				remove_lines(world_trigger_file(world_event(n)), "!", false);
		world_top_file('d', &place);
		write_back(place);
		remove_lines(place, "-", true);
	}
	world_end();
}
