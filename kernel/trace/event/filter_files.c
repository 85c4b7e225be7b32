// SPDX-License-Identifier: GPL-2.0
/*
 * The filter files, of one event and of a system.
 */
#include <linux/ctype.h>
#include <linux/slab.h>

#include "files.h"

/**
 * event_input_copy - what was written, for a language whose words may be quoted
 * @in: the write
 *
 * Return: a copy, for kvfree(), with spaces in place of comments; or NULL.
 */
char *event_input_copy(struct control_input *in)
{
	char *copy = kvmemdup(in->text, in->length + 1, GFP_KERNEL), quote = '\0';
	bool comment = false;

	for (char *c = copy; copy && c < copy + in->length; c++) {
		if (*c == '\n') {
			comment = false;
			quote = '\0';
		} else if (comment || (*c == '#' && !quote && (c == copy || isspace(c[-1])))) {
			comment = true;
			*c = ' ';
		} else if (!*c) {
			*c = ' ';
		} else if (*c == quote) {
			quote = '\0';
		} else if (!quote && (*c == '"' || *c == '\'')) {
			quote = *c;
		}
	}
	return copy;
}

/* The expression began at @offset in what was written. Tools look for these words in the log. */
int event_refuse_filter(struct control_input *in, const struct filter_error *error, size_t offset)
{
	const char *name = in->name;

	in->name = "event filter parse error";
	control_refuse_at(in, -EINVAL, error->cause, in->text + offset + error->at);
	in->name = name;
	return -EINVAL;
}

/* One event's share of a write. */
struct change {
	struct event_file *file;
	struct event_filter *filter;
};

/* Compiles @text for @type. Of several refusals, @error keeps the one that got furthest. */
static int prepare(struct change *change, struct trace_array *tr, struct event_type *type,
		   const char *text, struct filter_error *error)
{
	struct event_filter *filter;
	struct filter_error own;

	if (!*text || !strcmp(text, "0") || !strcmp(text, "none")) {
		change->file = event_file_find(tr, type->id);
		return 0;
	}

	filter = filter_compile(type->fields, text, strlen(text), true, &own);
	if (filter == ERR_PTR(-EINVAL) && own.at >= error->at)
		*error = own;
	if (IS_ERR(filter))
		return PTR_ERR(filter);
	change->filter = filter;
	change->file = event_file_get(tr, type);
	return change->file ? 0 : -ENOMEM;
}

/* Sets the filter of @only, or else of all events of @system that can take it. */
static int store_filters(struct control_input *in, struct event_system *system,
			 struct event_type *only)
{
	struct change *changes __free(kvfree) =
		kvcalloc(system->places, sizeof(*changes), GFP_KERNEL);
	char *copy __free(kvfree) = event_input_copy(in);
	struct filter_error error = { "The system has no events" };
	bool taken = false, starved = false;
	struct event_type *type;
	const char *text;

	if (!changes || !copy)
		return -ENOMEM;
	text = strim(copy);

	for_each_event_of(type, system) {
		int err = only && type != only ? -EINVAL :
			  prepare(&changes[type->place], in->tr, type, text, &error);

		taken |= !err;
		starved |= err == -ENOMEM;
	}

	for (struct change *change = changes; change < changes + system->places; change++) {
		if (starved)
			filter_free(change->filter);
		else if (change->file)
			event_file_set_filter(change->file, change->filter);
	}
	if (starved)
		return -ENOMEM;
	return taken ? 0 : event_refuse_filter(in, &error, text - copy);
}

static int show_event_filter(struct seq_file *m, const struct tracefs_place *place)
{
	struct event_filter *filter = NULL;
	struct event_file *file;

	guard(mutex)(&event_mutex);
	if (!event_at(place))
		return -ENODEV;
	file = event_file_find(place->data, place->index);
	if (file)
		filter = rcu_dereference_protected(file->filter, lockdep_is_held(&event_mutex));
	seq_printf(m, "%s\n", filter ? filter_text(filter) : "none");
	return 0;
}

static int store_event_filter(struct control_input *in)
{
	struct event_type *type;

	guard(mutex)(&event_mutex);
	type = event_at(in->place);
	if (!type)
		return control_refuse(in, -ENODEV, "The event is gone");
	return store_filters(in, type->system, type);
}

const struct control event_filter_control = {
	.show = show_event_filter,
	.store = store_event_filter,
	.initial_text = "none",
};

static int show_system_filter(struct seq_file *m, const struct tracefs_place *place)
{
	seq_puts(m, "### global filter ###\n"
		    "# A filter written here goes to each event below that has its fields.\n"
		    "# The others keep theirs. 0 takes all filters away.\n");
	return 0;
}

static int store_system_filter(struct control_input *in)
{
	/* So that writing back what was read changes nothing. */
	if (!control_word(in))
		return 0;
	guard(mutex)(&event_mutex);
	return store_filters(in, system_at(in->place), NULL);
}

const struct control system_filter_control = {
	.show = show_system_filter,
	.store = store_system_filter,
	.no_setting = true,
};
