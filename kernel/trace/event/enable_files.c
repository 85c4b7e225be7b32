// SPDX-License-Identifier: GPL-2.0
/*
 * The files that say which events are recorded, and for which tasks.
 */
#include "files.h"

/* Reads the latest word as 0 or 1. The '*' that reading shows may be there, and means nothing. */
static int read_switch(struct control_input *in, bool *on)
{
	u64 value;
	int err;

	if (strlen(control_text(in)) == 2 && control_text(in)[1] == '*')
		control_text(in)[1] = '\0';
	err = control_parse_number(in, 0, 1, &value);
	*on = value;
	return err;
}

static int show_event_enable(struct seq_file *m, const struct tracefs_place *place)
{
	struct event_file *file;

	guard(mutex)(&event_mutex);
	if (!event_at(place))
		return -ENODEV;
	file = event_file_find(place->data, place->index);
	seq_printf(m, "%d%s\n", event_file_is_enabled(file), file && file->holds ? "*" : "");
	return 0;
}

static int store_event_enable(struct control_input *in)
{
	struct event_type *type;
	bool on;
	int err = control_last_word(in) ?: read_switch(in, &on);

	if (err)
		return err;
	guard(mutex)(&event_mutex);
	type = event_at(in->place);
	if (!type)
		return control_refuse(in, -ENODEV, "The event is gone");
	return event_switch(in->tr, type, on);
}

const struct control event_enable_control = {
	.show = show_event_enable,
	.store = store_event_enable,
	.no_setting = true,
};

/* The events under a directory. */
static struct event_pattern pattern_at(const struct tracefs_place *place)
{
	return (struct event_pattern){
		.system = place->arg == &system_enable_control ? system_at(place)->name : NULL
	};
}

/* 0 or 1 if the events agree, X if they do not, and ? if there are none. */
static char group_state(const struct tracefs_place *place)
{
	struct event_pattern pattern = pattern_at(place);
	struct event_type *type;
	unsigned int seen = 0;

	guard(mutex)(&event_mutex);
	for_each_event(type, place->data)
		if (event_pattern_matches(&pattern, type))
			seen |= BIT(event_file_is_enabled(event_file_find(place->data, type->id)));
	return "?01X"[seen];
}

static int show_group_enable(struct seq_file *m, const struct tracefs_place *place)
{
	seq_printf(m, "%c\n", group_state(place));
	return 0;
}

static int store_group_enable(struct control_input *in)
{
	struct event_pattern pattern = pattern_at(in->place);
	const char *word = control_text(in);
	int err = control_last_word(in);
	bool on;

	/* So that writing back what was read changes nothing. */
	if (err || (strchr("X?", *word) && !word[1] && *word == group_state(in->place)))
		return err;
	err = read_switch(in, &on);
	if (err)
		return err;
	pattern.off = !on;
	guard(mutex)(&event_mutex);
	return event_pattern_apply(in->tr, &pattern);
}

const struct control system_enable_control = {
	.show = show_group_enable,
	.store = store_group_enable,
	.no_setting = true,
};

const struct control all_enable_control = {
	.show = show_group_enable,
	.store = store_group_enable,
	.no_setting = true,
};

static int show_available(struct seq_file *m, const struct tracefs_place *place)
{
	struct event_type *type;

	guard(mutex)(&event_mutex);
	for_each_event(type, place->data)
		seq_printf(m, "%s:%s\n", type->system->name, type->name);
	return 0;
}

const struct control available_events_control = { .show = show_available };

static int show_set_event(struct seq_file *m, const struct tracefs_place *place)
{
	struct event_type *type;

	guard(mutex)(&event_mutex);
	for_each_event(type, place->data)
		if (event_file_is_enabled(event_file_find(place->data, type->id)))
			seq_printf(m, "%s:%s\n", type->system->name, type->name);
	event_awaited_show(place->data, m);
	return 0;
}

static int plan_words(struct control_input *in, struct event_plan *plan)
{
	struct event_pattern pattern;
	int err = 0;

	words_init(&in->words, in->text, in->length);
	while (!err && control_word(in) > 0) {
		event_pattern_parse(&pattern, control_text(in));
		err = event_plan_add(plan, &pattern);
	}
	return err;
}

static int apply_words(struct control_input *in, struct event_plan *plan)
{
	struct event_pattern pattern;
	int err = 0;

	if (in->replace)
		event_plan_apply(plan, &(struct event_pattern){ .off = true });
	words_init(&in->words, in->text, in->length);
	while (control_word(in) > 0) {
		int failure;

		event_pattern_parse(&pattern, control_text(in));
		failure = event_plan_apply(plan, &pattern);
		if (failure)
			err = control_refuse(in, failure, "An event could not be started");
	}
	return err;
}

static int store_set_event(struct control_input *in)
{
	DEFINE_EVENT_PLAN(plan, in->tr);
	struct event_pattern pattern;
	int length, err;

	guard(mutex)(&event_mutex);
	while ((length = control_word(in)) > 0) {
		const char *cause;

		event_pattern_parse(&pattern, control_text(in));
		cause = event_pattern_check(in->tr, &pattern);
		if (cause)
			return control_refuse(in, -EINVAL, cause);
	}
	if (length)
		return length;

	err = plan_words(in, &plan) ?: apply_words(in, &plan);
	event_plan_end(&plan);
	return err;
}

static bool has_enabled(struct trace_array *tr)
{
	struct event_file *file;
	unsigned long id;

	guard(mutex)(&event_mutex);
	xa_for_each(&events_of(tr)->files, id, file)
		if (event_file_is_enabled(file))
			return true;
	return false;
}

static void explain_set_event(struct status *status, const struct tracefs_place *place)
{
	if (has_enabled(place->data))
		status_source(status, control_explain_tasks(status, place->data, &event_tasks));
}

const struct control set_event_control = {
	.show = show_set_event,
	.store = store_set_event,
	.is_list = true,
	.runs = true,
	.explain = explain_set_event,
};

static struct pid_filter *filter_of(struct trace_array *tr)
{
	return &events_of(tr)->pids;
}

static void tasks_changed(struct trace_array *tr)
{
	guard(mutex)(&event_mutex);
	event_files_update(tr);
}

struct control_tasks event_tasks = {
	.what = "events",
	.only = "set_event_pid",
	.never = "set_event_notrace_pid",
	.filter = filter_of,
	.changed = tasks_changed,
};

static struct pid_set __rcu **pids_at(const struct tracefs_place *place)
{
	struct pid_filter *filter = filter_of(place->data);

	return place->arg == &event_pid_control ? &filter->only : &filter->never;
}

static int show_pids(struct seq_file *m, const struct tracefs_place *place)
{
	return control_show_pids(m, pids_at(place), "");
}

static int store_pids(struct control_input *in)
{
	int err = control_store_pids(in, pids_at(in->place));

	tasks_changed(in->tr);
	return err;
}

const struct control event_pid_control = {
	.show = show_pids,
	.store = store_pids,
	.is_list = true,
};

const struct control event_notrace_pid_control = {
	.show = show_pids,
	.store = store_pids,
	.is_list = true,
};
