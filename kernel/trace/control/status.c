// SPDX-License-Identifier: GPL-2.0
/*
 * The file status. Each line is a word, a colon and one fact:
 *
 *	recording: no
 *	why: tracing_on is 0
 *	set: tracing_on = 0
 *	lost: per_cpu/cpu0/stats: 250 records were overwritten
 *
 * The first line depends on every control, so there is a walk for each kind of line,
 * and one before them all that prints nothing.
 */
#include <linux/ctype.h>
#include <linux/string_choices.h>

#include "files.h"

/* Of a longer list, the rest is only counted. */
#define ITEMS_MAX	32

enum status_pass { PASS_VERDICT, PASS_REASONS, PASS_LOSSES };

/**
 * struct status - one reading
 * @walk: its way through the controls
 * @out: the text
 * @pass: what is being printed
 * @has_source: something is set up to write records
 * @has_flow: and nothing of its own keeps it from that
 * @is_stopped: no record would be kept
 */
struct status {
	struct control_walk walk;
	struct seq_file *out;
	enum status_pass pass;
	bool has_source;
	bool has_flow;
	bool is_stopped;
};

static bool is_recording(const struct status *status)
{
	return status->has_flow && !status->is_stopped;
}

/* Something is set up to write records. Unless it @works, status_reason() has said why not. */
void status_source(struct status *status, bool works)
{
	status->has_source = true;
	status->has_flow |= works;
}

/* Nothing at all can be recorded; status_reason() says why. */
void status_stopped(struct status *status)
{
	status->is_stopped = true;
}

/* Says why records that the user may expect are not being written. */
void status_reason(struct status *status, const char *fmt, ...)
{
	va_list args;

	if (status->pass != PASS_REASONS)
		return;
	seq_puts(status->out, is_recording(status) ? "but: " : "why: ");
	va_start(args, fmt);
	seq_vprintf(status->out, fmt, args);
	va_end(args);
	seq_putc(status->out, '\n');
}

/* Says that @count things were lost, unless it is 0. @fmt follows the number. */
void status_loss(struct status *status, u64 count, const char *fmt, ...)
{
	va_list args;

	if (status->pass != PASS_LOSSES || !count)
		return;
	seq_printf(status->out, "lost: %s: %llu ", status->walk.path, count);
	va_start(args, fmt);
	seq_vprintf(status->out, fmt, args);
	va_end(args);
	seq_putc(status->out, '\n');
}

static int explain(struct control_walk *walk, const struct tracefs_place *place)
{
	const struct control *control = place->arg;

	if (control->explain)
		control->explain(container_of(walk, struct status, walk), place);
	return 0;
}

/* The next line of *@text that is no comment, made safe to print; or NULL. */
static char *next_item(char **text)
{
	for (char *line; (line = strsep(text, "\n"));) {
		if (!*line || *line == '#')
			continue;
		for (char *c = line; *c; c++)
			if (isascii(*c) && iscntrl(*c))
				*c = isspace(*c) ? ' ' : '?';
		return line;
	}
	return NULL;
}

static int show_setting(struct control_walk *walk, const struct tracefs_place *place)
{
	struct seq_file *out = container_of(walk, struct status, walk)->out;
	const struct control *control = place->arg;
	bool joins = control->is_list && !control->by_lines;
	int differs = control_walk_differs(walk, place);
	unsigned int count = 0;
	char *text, *item;

	if (differs <= 0)
		return differs;
	text = control_walk_read(walk, place);
	if (IS_ERR(text))
		return PTR_ERR(text);

	seq_printf(out, "set: %s = %s", walk->path, next_item(&text) ?: "(nothing)");
	while ((item = next_item(&text))) {
		if (!joins)
			seq_printf(out, "\nset: %s = %s", walk->path, item);
		else if (++count < ITEMS_MAX)
			seq_printf(out, ", %s", item);
	}
	if (count >= ITEMS_MAX)
		seq_printf(out, " and %u more", count + 1 - ITEMS_MAX);
	seq_putc(out, '\n');
	return 0;
}

static int run_pass(struct status *status, struct trace_array *tr, enum status_pass pass)
{
	status->pass = pass;
	status->walk.visit = explain;
	return control_walk(&status->walk, tr);
}

static int show_status(struct seq_file *m, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;
	struct status status = { .out = m };
	unsigned int errors = error_log_count(&tr->errors);
	int err = run_pass(&status, tr, PASS_VERDICT);

	if (err)
		return err;
	seq_printf(m, "recording: %s\n", str_yes_no(is_recording(&status)));
	err = run_pass(&status, tr, PASS_REASONS);
	if (!status.has_source)
		status_reason(&status, "there is no tracer, and no event is enabled");

	status.walk.visit = show_setting;
	err = err ?: control_walk(&status.walk, tr) ?: run_pass(&status, tr, PASS_LOSSES);
	if (errors)
		seq_printf(m, "errors: %u in error_log\n", errors);
	return err;
}

const struct control status_control = { .show = show_status };
