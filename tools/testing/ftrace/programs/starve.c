// SPDX-License-Identifier: GPL-2.0
/*
 * Does something to a file again and again, while Linux's fault injection fails its first
 * allocation, then its second, and so on: once all from there on, and once that one alone.
 * A try must either fail with ENOMEM and change nothing, or have its whole effect.
 *
 *   starve [OPTION...] write FILE TEXT     as with "echo >"; "append" is "echo >>"
 *   starve [OPTION...] close FILE TEXT     without the line end, so that close() applies it
 *   starve [OPTION...] read FILE           its contents are the effect; "drain" ignores them
 *   starve [OPTION...] mkdir FOLDER
 *
 *   -w FILE      is part of the state that is compared; repeatable
 *   -k FILE      holds results, which only a failure has to keep; repeatable
 *   -r FOLDER    a failure also keeps how many records subject and teller add to that instance
 *   -u COMMAND   undoes a success; by default what FILE showed at first is written to it
 *   -p           a failure may leave the work partly done, and is undone like a success
 *   -s STEP      fails every STEPth allocation only
 *
 * Ends with the thing done, and prints how many tries failed.
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#define TEXT_MAX	(1 << 18)
#define WATCHED_MAX	16

struct text {
	size_t length;
	char bytes[2 * TEXT_MAX];
};

static const char *action, *path, *undo_command, *recorder, *watched[WATCHED_MAX];
static struct text input, output, shown, before, after, now;
static int watched_count, step = 1, nth_file, all_file;
static bool partly, holds_results[WATCHED_MAX];
static char attempt[256];

static bool is(const char *name)
{
	return !strcmp(action, name);
}

/* These two return 0 or an errno, and cause no page fault. */
static int append_file(struct text *text, const char *name)
{
	int fd = open(name, O_RDONLY | O_NONBLOCK), error;
	ssize_t got = 0;

	if (fd < 0)
		return errno;
	while (text->length < TEXT_MAX &&
	       (got = read(fd, text->bytes + text->length, TEXT_MAX - text->length)) > 0)
		text->length += got;
	error = got < 0 && errno != EAGAIN ? errno : 0;
	text->bytes[text->length] = '\0';
	close(fd);
	return error;
}

static int write_file(const char *name, int flags, const char *bytes, size_t length)
{
	int fd = open(name, O_WRONLY | flags), error = 0;

	if (fd < 0)
		return errno;
	if (length && write(fd, bytes, length) < 0)
		error = errno;
	close(fd);
	return error;
}

static int act(void)
{
	output.length = 0;
	if (is("read") || is("drain"))
		return append_file(&output, path);
	if (is("mkdir"))
		return mkdir(path, 0755) ? errno : 0;
	return write_file(path, is("append") ? O_APPEND : O_TRUNC, input.bytes, input.length);
}

static void set(int fd, int value)
{
	char text[16];

	if (pwrite(fd, text, sprintf(text, "%d", value), 0) < 0)
		err(1, "fault injection");
}

/* Gives in *@error what came of it. Returns whether there were as many as @nth allocations. */
static bool act_starved(int nth, bool all, int *error)
{
	char left[16] = "";

	set(nth_file, nth);
	set(all_file, all);
	*error = act();
	set(all_file, 0);
	if (pread(nth_file, left, sizeof(left) - 1, 0) <= 0)
		err(1, "fail-nth");
	set(nth_file, 0);
	return !atoi(left);
}

static void look(struct text *state, bool with_results)
{
	state->length = 0;
	for (int i = 0; i < watched_count; i++) {
		int error = with_results || !holds_results[i] ? append_file(state, watched[i]) : 0;

		state->length += sprintf(state->bytes + state->length, "[%s: %d]\n", watched[i], error);
	}
	if (is("read")) {
		memcpy(state->bytes + state->length, output.bytes, output.length);
		state->length += output.length;
	}
}

static void compare(const struct text *wanted, const char *complaint)
{
	size_t same = 0, line = 0;

	look(&now, wanted == &before);
	while (same < now.length && same < wanted->length && now.bytes[same] == wanted->bytes[same])
		if (now.bytes[same++] == '\n')
			line = same;
	if (same < now.length || same < wanted->length)
		errx(1, "%s: %s\n--- wanted\n%.*s\n--- got\n%.*s", attempt, complaint,
		     (int)(wanted->length - line < 200 ? wanted->length - line : 200),
		     wanted->bytes + line, (int)(now.length - line < 200 ? now.length - line : 200),
		     now.bytes + line);
}

static long records_written(void)
{
	static struct text stats;
	char name[128];
	long entries, overrun;

	stats.length = 0;
	snprintf(name, sizeof(name), "%s/per_cpu/cpu0/stats", recorder);
	if (append_file(&stats, name) ||
	    sscanf(stats.bytes, "entries: %ld overrun: %ld", &entries, &overrun) != 2)
		errx(1, "%s: cannot read %s", attempt, name);
	return entries + overrun;
}

/* The records since the last poke: fewer, if the buffer was emptied or a source has stopped. */
static long poke(void)
{
	static long last;
	long earlier = last;

	if (!recorder)
		return 0;
	if (write_file("/proc/subject", 0, "tree", 4) || write_file("/proc/teller", 0, "count 5", 7))
		errx(1, "%s: subject or teller refuses", attempt);
	last = records_written();
	return last - earlier;
}

static long usual_records;

static void note_start(void)
{
	output.length = 0;
	poke();
	usual_records = poke();
	look(&before, true);
}

static void undo(void)
{
	if (undo_command ? system(undo_command) :
	    is("mkdir") ? rmdir(path) :
	    !is("read") && write_file(path, O_TRUNC, shown.bytes, shown.length))
		errx(1, "%s: cannot take it back", attempt);
	note_start();
}

static void check_unchanged(void)
{
	long records = poke();

	output.length = 0;
	compare(&before, "it failed, and yet changed something");
	if (records != usual_records)
		errx(1, "%s: it failed, and a poke gives %ld records, not %ld", attempt, records,
		     usual_records);
}

/* The first success says what the effect is. Each sweep ends with one that lacks nothing. */
static void check_done(void)
{
	static bool known;

	if (known)
		compare(&after, "two tries succeeded, with different effects");
	else
		look(&after, false);
	known = true;
}

static bool is_unchanged(void)
{
	look(&now, true);
	return now.length == before.length && !memcmp(now.bytes, before.bytes, now.length);
}

static int sweep(bool all)
{
	int failures = 0, error;

	for (int nth = 1; ; nth += step) {
		bool starved;

		snprintf(attempt, sizeof(attempt), "%s %s '%.*s', allocation %d%s", action, path,
			 (int)strcspn(input.bytes, "\n"), input.bytes, nth, all ? " and on" : "");
		starved = act_starved(nth, all, &error);
		/* close() cannot tell. */
		if (starved && !error && is("close") && is_unchanged())
			error = ENOMEM;
		if (error && (error != ENOMEM || !starved))
			errx(1, "%s: %s", attempt, strerror(error));

		failures += !!error;
		if (!error)
			check_done();
		if (!starved)
			return failures;
		if (error && !partly)
			check_unchanged();
		else
			undo();
	}
}

static void read_arguments(int argc, char **argv)
{
	for (int option; (option = getopt(argc, argv, "+w:k:r:u:ps:")) != -1;) {
		switch (option) {
		case 'w':
		case 'k':
			if (watched_count == WATCHED_MAX)
				errx(2, "too many files");
			holds_results[watched_count] = option == 'k';
			watched[watched_count++] = optarg;
			break;
		case 'r':
			recorder = optarg;
			break;
		case 'u':
			undo_command = optarg;
			break;
		case 'p':
			partly = true;
			break;
		case 's':
			step = atoi(optarg);
			break;
		default:
			exit(2);
		}
	}
	if (argc - optind < 2)
		errx(2, "usage: starve [OPTION...] ACTION FILE [TEXT]");
	action = argv[optind];
	path = argv[optind + 1];
	input.length = sprintf(input.bytes, is("close") ? "%s" : "%s\n", argv[optind + 2] ?: "");
}

int main(int argc, char **argv)
{
	int failures;

	read_arguments(argc, argv);
	nth_file = open("/proc/self/fail-nth", O_RDWR | O_CLOEXEC);
	all_file = open("/proc/self/make-it-fail", O_WRONLY | O_CLOEXEC);
	if (nth_file < 0 || all_file < 0 || mlockall(MCL_CURRENT))
		err(1, "cannot inject faults");
	if (!undo_command && !is("read") && !is("mkdir") && append_file(&shown, path))
		err(1, "%s", path);

	note_start();
	/* In this order, or a lucky success would make what is allocated only once. */
	failures = sweep(true);
	undo();
	failures += sweep(false);
	printf("%d\n", failures);
	return 0;
}
