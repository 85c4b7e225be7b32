// SPDX-License-Identifier: GPL-2.0
/*
 * An event's trigger file. Each line of a write adds a trigger or removes one:
 *
 *	[ "!" ] action [ "if" filter ]
 */
#include <linux/ctype.h>
#include <linux/slab.h>

#include "trigger.h"

/**
 * struct trigger - a line of the file, or of a write
 * @hook: on the event; its link is in the write's list until then
 * @action: what it does
 * @removal: the line began with '!'
 * @started: @action was
 */
struct trigger {
	struct event_trigger hook;
	struct action action;
	bool removal;
	bool started;
};

static void fire(struct event_trigger *hook, const void *payload, unsigned long site)
{
	struct action *action = &container_of(hook, struct trigger, hook)->action;

	action->command->run(action, site);
}

static void release(struct event_trigger *hook)
{
	struct trigger *trigger = container_of(hook, struct trigger, hook);

	if (trigger->started)
		action_stop(&trigger->action);
	filter_free(hook->condition);
	kfree(trigger);
}

/* The trigger that @line would remove, or with @any, that it would clash with. */
static struct trigger *find(struct list_head *list, const struct trigger *line, bool any)
{
	struct trigger *trigger;

	list_for_each_entry(trigger, list, hook.link)
		if (trigger->hook.fire == fire && action_excludes(&trigger->action, &line->action) &&
		    (any ? !trigger->removal : trigger->action.command == line->action.command))
			return trigger;
	return NULL;
}

/* Whether @line clashes with what the file will hold after the @earlier lines of its write. */
static bool clashes(struct event_file *file, struct list_head *earlier, const struct trigger *line)
{
	struct trigger *rival = find(&file->triggers, line, true);

	return find(earlier, line, true) || (rival && !find(earlier, rival, false));
}

/* @text lies @offset bytes into what was written. */
static int parse_condition(struct control_input *in, struct trigger *trigger, const char *text,
			   size_t offset)
{
	struct event_filter *filter;
	struct filter_error error;

	if (!str_has_prefix(text, "if") || isalnum(text[2]) || text[2] == '_')
		return control_refuse_at(in, -EINVAL, "Expected 'if' and a filter",
					 in->text + offset);
	offset += skip_spaces(text + 2) - text;
	text = skip_spaces(text + 2);

	filter = filter_compile(event_at(in->place)->fields, text, strlen(text), true, &error);
	if (filter == ERR_PTR(-EINVAL))
		return event_refuse_filter(in, &error, offset);
	if (IS_ERR(filter))
		return PTR_ERR(filter);
	trigger->hook.condition = filter;
	return 0;
}

/* @line lies in @copy, which is a copy of what was written. */
static int parse_line(struct control_input *in, struct trigger *trigger, const char *copy,
		      char *line)
{
	const char *cause;
	char *action;

	trigger->removal = *line == '!';
	line += trigger->removal;
	action = strsep(&line, " \t");
	cause = action_parse(&trigger->action, in->tr, &action);
	if (cause)
		return control_refuse_at(in, action_error(cause), cause, in->text + (action - copy));

	trigger->hook.fire = fire;
	trigger->hook.release = release;
	trigger->hook.late = trigger->action.command->late;
	if (!line || trigger->removal)
		return 0;
	line = skip_spaces(line);
	return parse_condition(in, trigger, line, line - copy);
}

/* Returns what follows the '!', if any, of a line that is the extension's, and else NULL. */
static const char *extension_line(const char *line)
{
	size_t length;

	line += *line == '!';
	length = trigger_extension ? str_has_prefix(line, trigger_extension->name) : 0;
	return length && (!line[length] || line[length] == ':' || isspace(line[length])) ? line : NULL;
}

/* Adds to @lines the removals that '>' stands for. */
static int prepare_truncation(struct event_file *file, struct list_head *lines)
{
	struct trigger *old, *line;

	trigger_extension->stage_truncation(file);
	list_for_each_entry(old, &file->triggers, hook.link) {
		if (old->hook.fire != fire || !old->action.command->truncated)
			continue;
		line = kmalloc(sizeof(*line), GFP_KERNEL);
		if (!line)
			return -ENOMEM;
		*line = (struct trigger){ .hook.fire = fire, .action = old->action, .removal = true };
		list_add_tail(&line->hook.link, lines);
	}
	return 0;
}

/* Does all that can fail. Whatever it returns, the caller owns what is in @lines. */
static int prepare(struct control_input *in, struct event_file *file, struct list_head *lines)
{
	char *copy __free(kvfree) = event_input_copy(in);
	struct trigger *trigger;
	int err = copy ? 0 : -ENOMEM;

	if (!err && in->replace && trigger_extension)
		err = prepare_truncation(file, lines);

	for (char *rest = copy, *line; !err && (line = strsep(&rest, "\n"));) {
		const char *other;

		line = strim(line);
		other = extension_line(line);
		if (other)
			err = trigger_extension->stage(in, file, other, other - copy, other != line);
		if (other || !*line)
			continue;
		trigger = kzalloc(sizeof(*trigger), GFP_KERNEL);
		if (!trigger)
			return -ENOMEM;
		err = parse_line(in, trigger, copy, line);
		if (!err && !trigger->removal && clashes(file, lines, trigger))
			err = control_refuse_at(in, -EEXIST, "The event has such a trigger already",
						in->text + (line - copy));
		list_add_tail(&trigger->hook.link, lines);
	}

	list_for_each_entry(trigger, lines, hook.link) {
		if (!err && !trigger->removal) {
			err = action_start(&trigger->action);
			trigger->started = !err;
		}
	}
	return err;
}

/* Removing a trigger that is not there succeeds, since scripts clean up blindly. */
static void apply(struct event_file *file, struct trigger *line)
{
	struct trigger *old;

	if (!line->removal) {
		event_trigger_add(file, &line->hook);
		return;
	}
	old = find(&file->triggers, line, false);
	if (old)
		event_trigger_remove(file, &old->hook);
	release(&line->hook);
}

static int store(struct control_input *in)
{
	struct trigger *line, *next;
	struct event_type *type;
	struct event_file *file;
	LIST_HEAD(lines);
	bool held = false;
	int err;

	guard(mutex)(&event_mutex);
	type = event_at(in->place);
	if (!type)
		return control_refuse(in, -ENODEV, "The event is gone");
	file = event_file_get(in->tr, type);
	if (!file)
		return -ENOMEM;

	err = prepare(in, file, &lines);
	list_for_each_entry(line, &lines, hook.link) {
		if (!err && !held && !line->removal) {
			err = event_file_hold(file);
			held = !err;
		}
	}

	list_for_each_entry_safe(line, next, &lines, hook.link) {
		if (err)
			release(&line->hook);
		else
			apply(file, line);
	}
	if (trigger_extension)
		trigger_extension->settle(!err);
	if (held)
		event_file_release(file);
	return err;
}

static void show_extension(struct seq_file *m)
{
	for (const struct trigger_command *each = trigger_extension->commands; each->name; each++)
		seq_printf(m, " %s", each->name);
	seq_printf(m, " %s", trigger_extension->name);
}

static int show(struct seq_file *m, const struct tracefs_place *place)
{
	struct trigger *trigger;
	struct event_file *file;

	guard(mutex)(&event_mutex);
	if (!event_at(place))
		return -ENODEV;

	file = event_file_find(place->data, place->index);
	if (!file || list_empty(&file->triggers)) {
		seq_puts(m, "# Available triggers:\n#");
		for (const struct trigger_command *each = trigger_commands; each->name; each++)
			seq_printf(m, " %s", each->name);
		if (trigger_extension)
			show_extension(m);
		seq_putc(m, '\n');
		return 0;
	}

	list_for_each_entry(trigger, &file->triggers, hook.link) {
		if (trigger->hook.fire != fire) {
			trigger_extension->show(&trigger->hook, m);
		} else {
			action_show(&trigger->action, m);
			if (trigger->hook.condition)
				seq_printf(m, " if %s", filter_text(trigger->hook.condition));
		}
		seq_putc(m, '\n');
	}
	return 0;
}

static bool has_none(const struct tracefs_place *place)
{
	struct event_file *file;

	guard(mutex)(&event_mutex);
	file = event_file_find(place->data, place->index);
	return !file || list_empty(&file->triggers);
}

/* A histogram that others read goes too, since they are about to. */
static int reset(struct control_input *in)
{
	struct event_file *file;

	guard(mutex)(&event_mutex);
	file = event_file_find(in->tr, in->place->index);
	if (file)
		event_triggers_remove(file);
	return 0;
}

static void explain(struct status *status, const struct tracefs_place *place)
{
	struct trigger *trigger;
	struct event_file *file;

	guard(mutex)(&event_mutex);
	file = event_file_find(place->data, place->index);
	if (!file)
		return;
	list_for_each_entry(trigger, &file->triggers, hook.link)
		if (trigger->hook.fire == fire && trigger->action.command->writes)
			status_source(status, true);
}

static const struct control trigger_control = {
	.show = show,
	.store = store,
	.truncates = true,
	.is_default = has_none,
	.reset = reset,
	.runs = true,
	.explain = explain,
};

static const struct tracefs_entry files[] = { CONTROL_FILE("trigger", &trigger_control) };
static struct tracefs_table for_events = { TRACEFS_ENTRIES(files) };
static struct tracefs_table for_marker = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Triggers\n"
		"  events/<system>/<event>/trigger takes [!]<command>[:<count>] [if <filter>]\n"
		"    traceon, traceoff    start or stop recording\n"
		"    stacktrace           record the calls that led to the event\n"
#ifdef CONFIG_TRACER_SNAPSHOT
		"    snapshot             set the records aside\n"
#endif
		"    enable_event:<system>:<event>, disable_event:<system>:<event>\n",
};

int __init triggers_init(void)
{
	tracefs_extend(&event_table, &for_events);
	tracefs_extend(&marker_event_table, &for_marker);
	control_add_help(&help);
	event_commands_init();
	return 0;
}

/* Does what writing @line to the trigger file of the event @name would. */
int __init trigger_apply(struct trace_array *tr, const char *name, const char *line)
{
	struct tracefs_place place = { tr, &trigger_control, TRACEFS_NO_INDEX };
	struct event_type *type;

	scoped_guard(mutex, &event_mutex) {
		for_each_event(type, tr)
			if (!strcmp(type->name, name))
				place.index = type->id;
	}
	if (place.index != TRACEFS_NO_INDEX)
		return control_apply_at(&place, "trace_trigger", line);
	error_log_add(&tr->errors, "trace_trigger", "No such event", name, strlen(name), 0);
	return -EINVAL;
}
