// SPDX-License-Identifier: GPL-2.0
/*
 * The file dynamic_events, and those that show one kind of its lines.
 *
 * A line takes effect as it is parsed, so that the next may refer to it. But one that
 * is removed is only hidden until the write ends, and so all can be taken back.
 */
#include <linux/ctype.h>
#include <linux/slab.h>

#include "event.h"

/* Well above the longest that can be shown, with the names that were left out of it. */
#define LINE_MAX	SZ_32K

LIST_HEAD(dynamic_lines);
static LIST_HEAD(kinds);

/* The write in progress has doomed a line. */
static bool has_doomed;

/* Logs why the line is refused, with a caret under @at in its copy. Returns @err. */
int dynamic_refuse(struct dynamic_command *command, int err, const char *cause, const char *at)
{
	struct control_input *in = command->in;
	const char *file;

	if (!in)
		return err;
	file = in->name;
	in->name = command->kind ? command->kind->name : file;
	control_refuse_at(in, err, cause, command->origin + (at - command->text));
	in->name = file;
	return err;
}

/* Whether @name would do in C. */
bool dynamic_name_is_valid(const char *name)
{
	if (!*name || isdigit(*name))
		return false;
	for (; *name; name++)
		if (!isascii(*name) || !(isalnum(*name) || *name == '_'))
			return false;
	return true;
}

/* For an @event that is zeroed. */
void dynamic_event_init(struct dynamic_event *event, const char *group, const char *name,
			const struct event_source *source)
{
	strscpy(event->group, group);
	strscpy(event->name, name);
	event->class.system = event->group;
	event->class.source = source;
	event->call.class = &event->class;
	event->call.name = event->name;
}

/* The first line, of any kind, that defines the event. */
struct dynamic_line *dynamic_find(const char *group, const char *name)
{
	struct dynamic_line *line;

	/* Most are new, and then need not be compared with every line. */
	if (!event_by_name(group, name))
		return NULL;
	list_for_each_entry(line, &dynamic_lines, link)
		if (!line->is_doomed && !strcmp(line->event->name, name) &&
		    !strcmp(line->event->group, group))
			return line;
	return NULL;
}

/* Says who keeps @type busy. Returns false if nobody does. */
static bool name_holder(struct seq_buf *text, const struct event_type *type)
{
	struct dynamic_line *line;
	struct event_file *file;

	list_for_each_entry(file, &type->files, link) {
		const char *instance = file->sink.tr->name;

		if (!file->attached)
			continue;
		seq_buf_printf(text, "%s in %s%s",
			       event_file_is_enabled(file) ? "enabled" : "held by a trigger",
			       instance ? "instance " : "the top instance", instance ?: "");
		return true;
	}
	if (!type->pins)
		return false;

	list_for_each_entry(line, &dynamic_lines, link) {
		if (!line->is_doomed && line->kind->stands_on && line->kind->stands_on(line, type)) {
			seq_buf_printf(text, "in use by %s/%s", line->event->group, line->event->name);
			return true;
		}
	}
	seq_buf_puts(text, type->perf ? "in use by perf" : "in use by a trigger");
	return true;
}

/* Returns 0, or refuses with -EBUSY and the name of a holder. */
int dynamic_check_idle(struct dynamic_command *command, struct dynamic_event *event)
{
	DECLARE_SEQ_BUF(cause, 2 * DYNAMIC_NAME_SIZE + NAME_MAX + 40);

	seq_buf_printf(&cause, "%s/%s is ", event->group, event->name);
	if (!name_holder(&cause, event->call.registered))
		return 0;
	return dynamic_refuse(command, -EBUSY, seq_buf_str(&cause), command->text);
}

/* Lists @line, and registers @event with its first. After an error both are the caller's. */
int dynamic_add(struct dynamic_command *command, struct dynamic_line *line,
		struct dynamic_event *event)
{
	if (!event->lines) {
		int err;

		if (!strcmp(event->group, "ftrace") || event_claim_names(event->group, event->name))
			return dynamic_refuse(command, -EEXIST, "This name is the tracer's own",
					      command->text);
		if (event_by_name(event->group, event->name))
			return dynamic_refuse(command, -EEXIST, "An event of this name exists",
					      command->text);
		err = event_register(&event->call, NULL);
		if (err)
			return err;
	}
	event->lines++;
	*line = (struct dynamic_line){ .kind = command->kind, .event = event, .is_new = true };
	list_add_tail(&line->link, &dynamic_lines);
	return 0;
}

static void set_doomed(struct dynamic_line *line, bool doomed)
{
	struct dynamic_event *event = line->event;

	if (line->is_doomed == doomed)
		return;
	line->is_doomed = doomed;
	has_doomed |= doomed;
	event->lines += doomed ? -1 : 1;
	event_hide(event->call.registered, !event->lines);
	if (line->kind->doom)
		line->kind->doom(line, doomed);
}

static int doom(struct dynamic_command *command, struct dynamic_line *line)
{
	int err = dynamic_check_idle(command, line->event);

	if (!err)
		set_doomed(line, true);
	return err;
}

/* From the last, since a line can hold only those before it. */
static int doom_all(struct dynamic_command *command, struct dynamic_kind *only)
{
	struct dynamic_line *line;
	int err = 0;

	list_for_each_entry_reverse(line, &dynamic_lines, link)
		if (!err && (!only || line->kind == only))
			err = doom(command, line);
	return err;
}

/* @text is "[GROUP/][NAME] [WORDS]". */
static int doom_named(struct dynamic_command *command, struct dynamic_kind *only, char *text)
{
	char *words = text, *name = strsep(&words, " \t"), *group = NULL;
	struct dynamic_line *line;
	bool found = false;

	if (strpbrk(name, "/."))
		group = strsep(&name, "/.");
	if (!*name && !(group && *group))
		return dynamic_refuse(command, -EINVAL, "The name of an event is missing", text);

	list_for_each_entry_reverse(line, &dynamic_lines, link) {
		struct dynamic_kind *kind = line->kind;
		int err;

		if (line->is_doomed || (only && kind != only) ||
		    (group && strcmp(group, line->event->group)) ||
		    (*name && strcmp(name, line->event->name)) ||
		    (words && kind->matches && !kind->matches(line, skip_spaces(words))))
			continue;
		err = doom(command, line);
		if (err)
			return err;
		found = true;
	}
	return found ? 0 : dynamic_refuse(command, -ENOENT, "No such event is defined", text);
}

static struct dynamic_kind *kind_of(const char *text)
{
	struct dynamic_kind *kind;

	list_for_each_entry(kind, &kinds, link)
		if (*text && strchr(kind->letters, *text) && (!kind->claims || kind->claims(text)))
			return kind;
	return NULL;
}

static int run(struct dynamic_command *command, struct dynamic_kind *only)
{
	char *text = command->text, *colon = text + strcspn(text, ": \t");

	command->kind = only;
	if (only && only->is_bare)
		return *text == '!' ? doom_named(command, only, text + 1) : only->create(command);
	if (*text == '-' || *text == '!') {
		if (*colon != ':' || (*text == '-' && colon != text + 1))
			return dynamic_refuse(command, -EINVAL, "Expected -:[GROUP/][EVENT]", text);
		return doom_named(command, only, colon + 1);
	}

	command->kind = only ?: kind_of(text);
	if (!command->kind || !strchr(command->kind->letters, *text))
		return dynamic_refuse(command, -EINVAL, "No definition begins like this", text);
	return command->kind->create(command);
}

/* Runs the line that begins with the latest word, and moves past it. */
static int run_line(struct control_input *in, struct dynamic_kind *only)
{
	const char *start = in->words.start;
	size_t length = strcspn(start, "\n");
	char *copy __free(kfree) = kmemdup_nul(start, min_t(size_t, length, LINE_MAX), GFP_KERNEL);
	struct dynamic_command command = { copy, only, .in = in, .origin = start };

	in->words.at = start + length;
	if (length >= LINE_MAX)
		return control_refuse(in, -EINVAL, "A line must be shorter than 32 KiB");
	if (!copy)
		return -ENOMEM;
	for (char *c = copy + 1; *c; c++)
		if (*c == '#' && isspace(c[-1]))
			*c = '\0';
	strim(copy);
	return run(&command, only);
}

static void take_back(void)
{
	struct dynamic_line *line;

	list_for_each_entry(line, &dynamic_lines, link)
		set_doomed(line, line->is_new);
}

/* Frees the lines that are doomed, with one wait for all. */
static void settle(void)
{
	struct dynamic_line *line, *next;
	struct dynamic_kind *kind;
	LIST_HEAD(gone);

	/* The new lines are the last, so a write that only adds need not visit the others. */
	list_for_each_entry_reverse(line, &dynamic_lines, link) {
		if (!line->is_new)
			break;
		line->is_new = false;
	}
	if (!has_doomed)
		return;
	has_doomed = false;

	list_for_each_entry_safe(line, next, &dynamic_lines, link) {
		struct event_type *type = line->event->call.registered;

		if (!line->is_doomed)
			continue;
		list_move(&line->link, &gone);
		if (type && !line->event->lines) {
			event_files_remove(type);
			event_unregister(type);
		}
	}
	if (list_empty(&gone))
		return;
	synchronize_rcu_expedited();
	event_forget_retired();

	/* So that only an event's last line finds that none is left. */
	list_for_each_entry(line, &gone, link)
		line->event->lines++;
	list_for_each_entry_safe(line, next, &gone, link) {
		line->event->lines--;
		line->kind->release(line);
	}
	list_for_each_entry(kind, &kinds, link)
		if (kind->flush)
			kind->flush();
}

static const struct control all_kinds_control;

static struct dynamic_kind *kind_at(const struct tracefs_place *place)
{
	const struct control *control = place->arg;

	return control == &all_kinds_control ? NULL :
					       container_of(control, struct dynamic_kind, control);
}

static int store(struct control_input *in)
{
	struct dynamic_command whole = { (char *)in->text, .in = in, .origin = in->text };
	struct dynamic_kind *only = kind_at(in->place);
	int err;

	guard(mutex)(&event_mutex);
	err = in->replace ? doom_all(&whole, only) : 0;
	while (!err && (err = control_word(in)) > 0)
		err = run_line(in, only);
	if (err)
		take_back();
	settle();
	return err;
}

static int show(struct seq_file *m, const struct tracefs_place *place)
{
	struct dynamic_kind *only = kind_at(place);
	struct dynamic_line *line;

	guard(mutex)(&event_mutex);
	list_for_each_entry(line, &dynamic_lines, link) {
		if (only && line->kind != only)
			continue;
		line->kind->show(m, line, only);
		seq_putc(m, '\n');
	}
	return 0;
}

/* Unlike '>', it removes those that it can though others are held. */
static int reset(struct control_input *in)
{
	struct dynamic_command whole = { (char *)in->text, .in = in, .origin = in->text };
	struct dynamic_line *line;
	int err = 0;

	guard(mutex)(&event_mutex);
	list_for_each_entry_reverse(line, &dynamic_lines, link)
		err = doom(&whole, line) ?: err;
	settle();
	return err;
}

static void explain(struct status *status, const struct tracefs_place *place)
{
	struct dynamic_line *line;

	guard(mutex)(&event_mutex);
	list_for_each_entry(line, &dynamic_lines, link)
		if (line->kind->missed)
			status_loss(status, line->kind->missed(line), "hits of %s/%s were missed",
				    line->event->group, line->event->name);
}

static const struct control all_kinds_control = {
	.show = show,
	.store = store,
	.is_list = true,
	.by_lines = true,
	.reset = reset,
	.explain = explain,
};

void __init dynamic_register(struct dynamic_kind *kind)
{
	kind->control = all_kinds_control;
	kind->control.no_setting = true;
	kind->control.explain = NULL;
	list_add_tail(&kind->link, &kinds);
}

static const struct tracefs_entry files[] = {
	CONTROL_FILE("dynamic_events", &all_kinds_control),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Dynamic events\n"
		"  dynamic_events         Create/append/remove/show events, one a line.\n"
		"                         Add with >>, since > first removes them all.\n"
		"                         -:[<group>/][<event>] removes one\n",
};

int __init dynamic_events_init(void)
{
	control_add_top_files(&table);
	control_add_help(&help);
	return 0;
}
