// SPDX-License-Identifier: GPL-2.0
/*
 * Choosing events by name:
 *
 *	[ "!" ] ( system-or-event | [ system ] ":" [ event ] ) [ ":mod:" module ]
 *
 * "*" is the same as leaving a part out. A pattern for a module that is not loaded
 * waits for it, and is then spent.
 */
#include <linux/slab.h>

#include "event.h"

struct awaited {
	struct event_pattern pattern;
	struct list_head link;
};

static const char *part_or_null(const char *part)
{
	return *part && strcmp(part, "*") ? part : NULL;
}

/* Cuts up @word, into which @pattern then points. */
void event_pattern_parse(struct event_pattern *pattern, char *word)
{
	char *module, *first;

	*pattern = (struct event_pattern){ .off = *word == '!' };
	word += pattern->off;

	module = strstr(word, ":mod:");
	if (module) {
		*module = '\0';
		pattern->module = strreplace(module + strlen(":mod:"), '-', '_');
	}

	first = strsep(&word, ":");
	if (word) {
		pattern->system = part_or_null(first);
		pattern->name = part_or_null(word);
	} else {
		/* A lone '!' is not to mean everything. */
		pattern->either = module || *first ? part_or_null(first) : first;
	}
}

static bool part_matches(const char *part, const char *name)
{
	return !part || !strcmp(part, name);
}

bool event_pattern_matches(const struct event_pattern *pattern, const struct event_type *type)
{
	if (pattern->module &&
	    !(type->module && !strcmp(pattern->module, module_name(type->module))))
		return false;
	return part_matches(pattern->system, type->system->name) &&
	       part_matches(pattern->name, type->name) &&
	       (part_matches(pattern->either, type->system->name) ||
		part_matches(pattern->either, type->name));
}

/* The next after @type, or the first, that @pattern may match in @system. */
static struct event_type *next_candidate(const struct event_pattern *pattern,
					 struct event_system *system, struct event_type *type)
{
	const char *name = part_matches(pattern->either, system->name) ? pattern->name :
									 pattern->either;
	unsigned long place = type ? type->place + 1 : 0;

	if (!part_matches(pattern->system, system->name))
		return NULL;
	if (name)
		return event_next_named(system, name, type);
	return xa_find(&system->types, &place, ULONG_MAX, XA_PRESENT);
}

/* The next after @type, or the first, that @pattern matches among those that @tr offers. */
static struct event_type *next_match(struct trace_array *tr, const struct event_pattern *pattern,
				     struct event_type *type)
{
	struct event_system *system = type ? type->system : event_next_system(tr, NULL);

	for (; system; system = event_next_system(tr, system))
		while ((type = next_candidate(pattern, system, type)))
			if (event_pattern_matches(pattern, type))
				return type;
	return NULL;
}

static bool must_wait(const struct event_pattern *pattern)
{
	return pattern->module && !event_module_is_loaded(pattern->module);
}

/* Whether @wide matches all that @narrow does, as far as can be told without the module. */
static bool covers(const struct event_pattern *wide, const struct event_pattern *narrow)
{
	return part_matches(wide->module, narrow->module) &&
	       part_matches(wide->system, narrow->system ?: "") &&
	       part_matches(wide->name, narrow->name ?: "") &&
	       part_matches(wide->either, narrow->either ?: "");
}

/* Returns why @pattern cannot be applied, or NULL. */
const char *event_pattern_check(struct trace_array *tr, const struct event_pattern *pattern)
{
	if (must_wait(pattern)) {
		if (!IS_ENABLED(CONFIG_MODULES))
			return "This kernel has no modules";
		if (!*pattern->module || strlen(pattern->module) >= MODULE_NAME_LEN)
			return "Expected the name of a module behind ':mod:'";
		return NULL;
	}
	return next_match(tr, pattern, NULL) ? NULL : "No event matches; see available_events";
}

static void forget(struct awaited *awaited)
{
	list_del(&awaited->link);
	kfree(awaited);
}

static const char *copy_part(struct seq_buf *room, const char *part)
{
	char *copy = room->buffer + room->len;

	if (!part)
		return NULL;
	seq_buf_putmem(room, part, strlen(part) + 1);
	return copy;
}

static int plan_to_await(struct event_plan *plan, const struct event_pattern *pattern)
{
	size_t size = strlen(pattern->system ?: "") + strlen(pattern->name ?: "") +
		      strlen(pattern->either ?: "") + strlen(pattern->module) + 4;
	struct awaited *awaited = kzalloc(sizeof(*awaited) + size, GFP_KERNEL);
	struct seq_buf room;

	if (!awaited)
		return -ENOMEM;
	seq_buf_init(&room, (char *)(awaited + 1), size);
	awaited->pattern.system = copy_part(&room, pattern->system);
	awaited->pattern.name = copy_part(&room, pattern->name);
	awaited->pattern.either = copy_part(&room, pattern->either);
	awaited->pattern.module = copy_part(&room, pattern->module);
	list_add_tail(&awaited->link, &plan->awaited);
	return 0;
}

static void await(struct trace_array *tr, struct awaited *new)
{
	struct awaited *awaited;

	list_for_each_entry(awaited, &events_of(tr)->awaited, link) {
		if (covers(&awaited->pattern, &new->pattern)) {
			forget(new);
			return;
		}
	}
	list_move_tail(&new->link, &events_of(tr)->awaited);
}

static int plan_to_enable(struct event_plan *plan, struct event_type *type)
{
	struct event_file *file = event_file_get(plan->tr, type);
	int err;

	if (!file)
		return -ENOMEM;
	if (!list_empty(&file->planned))
		return 0;
	err = event_file_hold(file);
	if (!err)
		list_add_tail(&file->planned, &plan->files);
	/* Any other refusal is the event's own, and comes again as the pattern is applied. */
	return err == -ENOMEM ? err : 0;
}

/* Gets what @pattern needs, and changes no setting. After an error, the plan can only be ended. */
int event_plan_add(struct event_plan *plan, const struct event_pattern *pattern)
{
	struct event_type *type = NULL;
	int err = 0;

	if (pattern->off)
		return 0;
	if (must_wait(pattern))
		return plan_to_await(plan, pattern);

	event_batch_begin();
	while (!err && (type = next_match(plan->tr, pattern, type)))
		err = plan_to_enable(plan, type);
	return event_batch_end() ?: err;
}

/*
 * Patterns that enable come in the order in which they were added. An event's own code
 * may refuse to start. The others are still enabled, and its error returned.
 */
int event_plan_apply(struct event_plan *plan, const struct event_pattern *pattern)
{
	struct trace_array *tr = plan->tr;
	struct awaited *awaited, *next;
	struct event_type *type = NULL;
	int err = 0;

	if (!pattern->off && must_wait(pattern)) {
		await(tr, list_first_entry(&plan->awaited, struct awaited, link));
		return 0;
	}

	list_for_each_entry_safe(awaited, next, &events_of(tr)->awaited, link)
		if (pattern->off && covers(pattern, &awaited->pattern))
			forget(awaited);
	event_batch_begin();
	while ((type = next_match(tr, pattern, type)))
		err = event_switch(tr, type, !pattern->off) ?: err;
	/* At worst a site stays hooked for nobody, until the next change. */
	event_batch_end();
	return err;
}

void event_plan_end(struct event_plan *plan)
{
	struct awaited *awaited, *next_awaited;
	struct event_file *file, *next;

	event_batch_begin();
	list_for_each_entry_safe(file, next, &plan->files, planned) {
		list_del_init(&file->planned);
		event_file_release(file);
	}
	event_batch_end();
	list_for_each_entry_safe(awaited, next_awaited, &plan->awaited, link)
		forget(awaited);
}

int event_pattern_apply(struct trace_array *tr, const struct event_pattern *pattern)
{
	DEFINE_EVENT_PLAN(plan, tr);
	int err = event_plan_add(&plan, pattern) ?: event_plan_apply(&plan, pattern);

	event_plan_end(&plan);
	return err;
}

void event_awaited_show(struct trace_array *tr, struct seq_file *m)
{
	struct awaited *awaited;

	list_for_each_entry(awaited, &events_of(tr)->awaited, link) {
		const struct event_pattern *pattern = &awaited->pattern;

		if (pattern->either)
			seq_puts(m, pattern->either);
		else
			seq_printf(m, "%s:%s", pattern->system ?: "*", pattern->name ?: "*");
		seq_printf(m, ":mod:%s\n", pattern->module);
	}
}

void event_awaited_clear(struct trace_array *tr)
{
	struct awaited *awaited, *next;

	list_for_each_entry_safe(awaited, next, &events_of(tr)->awaited, link)
		forget(awaited);
}

/* Its events are registered, and its init has yet to run. */
void event_module_arrived(struct module *module)
{
	struct awaited *awaited, *next;
	struct trace_array *tr;

	for_each_instance(tr) {
		list_for_each_entry_safe(awaited, next, &events_of(tr)->awaited, link) {
			const char *name = awaited->pattern.module, *cause;

			if (strcmp(name, module_name(module)))
				continue;
			cause = event_pattern_check(tr, &awaited->pattern);
			if (!cause && event_pattern_apply(tr, &awaited->pattern))
				cause = "An event could not be enabled";
			if (cause)
				error_log_add(&tr->errors, "set_event", cause, name,
					      strlen(name), 0);
			forget(awaited);
		}
	}
}

/**
 * trace_array_set_clr_event - enable or disable events in an instance
 * @tr: from trace_array_get_by_name()
 * @system: their directory, or NULL for any
 * @event: their name, or NULL for any
 * @enable: which of the two to do
 *
 * Return: 0, -ENOENT if @tr is NULL, -EINVAL if nothing matches, or an event's error.
 */
int trace_array_set_clr_event(struct trace_array *tr, const char *system, const char *event,
			      bool enable)
{
	struct event_pattern pattern = { .off = !enable, .system = system, .name = event };

	if (!tr)
		return -ENOENT;

	guard(mutex)(&instance_lock);
	guard(mutex)(&event_mutex);
	return event_pattern_check(tr, &pattern) ? -EINVAL : event_pattern_apply(tr, &pattern);
}
EXPORT_SYMBOL_GPL(trace_array_set_clr_event);

/**
 * trace_set_clr_event - enable or disable events in the top instance
 * @system: their directory, or NULL for any
 * @event: their name, or NULL for any
 * @set: 0 to disable
 *
 * Return: as trace_array_set_clr_event(), or -ENODEV if the tracer is not running.
 */
int trace_set_clr_event(const char *system, const char *event, int set)
{
	return top_instance ? trace_array_set_clr_event(top_instance, system, event, set) : -ENODEV;
}
EXPORT_SYMBOL_GPL(trace_set_clr_event);
