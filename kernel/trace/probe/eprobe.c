// SPDX-License-Identifier: GPL-2.0
/*
 * Probes on the fields of another event:
 *
 *	group ( "." | "/" ) event { argument } [ "if" filter ]
 *
 * The probe is the one trigger of a file that is in no instance, so the settings of
 * that event do not bear on it. The event must exist first, so there can be no cycle.
 */
#include <linux/ctype.h>

#include "kinds.h"

/* @origin is pinned unless the line is doomed, and its @module is held in any case. */
struct event_probe {
	struct probe probe;
	struct event_type *origin;
	struct module *module;
	struct event_file file;
	struct event_trigger trigger;
};

static struct event_probe *event_probe_of(struct probe *probe)
{
	return container_of(probe, struct event_probe, probe);
}

static void on_event(struct event_trigger *trigger, const void *payload, unsigned long site)
{
	const struct probe_hit hit = { .site = site, .payload = payload };

	probe_write(&container_of(trigger, struct event_probe, trigger)->probe, &hit);
}

static int arm(struct probe *probe)
{
	return event_attach(&event_probe_of(probe)->file.sink);
}

static void disarm(struct probe *probe)
{
	event_detach(&event_probe_of(probe)->file.sink);
}

static bool stands_on(struct dynamic_line *line, const struct event_type *type)
{
	return event_probe_of(probe_of_line(line))->origin == type;
}

/* The same write may remove the origin next. */
static void doom(struct dynamic_line *line, bool doomed)
{
	event_probe_of(probe_of_line(line))->origin->pins += doomed ? -1 : 1;
}

static void destroy(struct probe *probe)
{
	struct event_probe *own = event_probe_of(probe);

	filter_free(own->trigger.condition);
	if (probe->line.is_doomed)
		module_put(own->module);
	else if (own->origin)
		event_unpin(own->origin);
}

/* Cuts the word "if" and all behind it off the arguments. Returns what follows it, or NULL. */
static char *take_condition(char *rest)
{
	for (char *at = rest; (at = strstr(at, "if")); at++) {
		if ((at == rest || isspace(at[-1])) && (!at[2] || isspace(at[2]))) {
			*at = '\0';
			return at + strlen("if");
		}
	}
	return NULL;
}

static int set_condition(struct probe_spec *spec, struct event_probe *own, char *text)
{
	struct event_filter *filter;
	struct filter_error error;

	if (!*text)
		return probe_refuse(spec, -EINVAL, "Expected a filter", text + 1);
	text = skip_spaces(text);
	filter = filter_compile(spec->fields, text, strlen(text), true, &error);
	if (filter == ERR_PTR(-EINVAL))
		return probe_refuse(spec, -EINVAL, error.cause, text + error.at);
	if (IS_ERR(filter))
		return PTR_ERR(filter);
	own->trigger.condition = filter;
	own->probe.condition = filter_text(filter);
	return 0;
}

static int define(struct probe_spec *spec)
{
	char *name = spec->place, *group = strsep(&name, "./");
	char *condition = take_condition(spec->rest);
	struct event_probe *own;
	struct event_type *type;
	int err;

	if (!name || !*name || !*group)
		return probe_refuse(spec, -EINVAL, "Expected GROUP.EVENT", group);
	type = event_by_name(group, name);
	if (!type)
		return probe_refuse(spec, -ENODEV, "There is no such event", group);
	spec->fields = type->fields;
	probe_name_default(spec, "%s", name);
	err = probe_new(spec, "%s.%s", group, name);
	if (err)
		return err;

	own = event_probe_of(spec->probe);
	if (!event_pin(type))
		return probe_refuse(spec, -ENODEV, "Its module is coming or going", group);
	own->origin = type;
	own->module = type->module;
	own->trigger.fire = on_event;
	own->file.sink = (struct event_sink){ BIT(SINK_TRIGGERS), top_instance, type->id, type };
	INIT_LIST_HEAD(&own->file.triggers);
	list_add(&own->trigger.link, &own->file.triggers);
	return condition ? set_condition(spec, own, condition) : 0;
}

struct probe_kind eprobe_kind = {
	.dynamic = { PROBE_DYNAMIC_KIND("event_probe", "e"), .stands_on = stands_on, .doom = doom },
	.group = "eprobes",
	.size = sizeof(struct event_probe),
	.define = define,
	.arm = arm,
	.disarm = disarm,
	.destroy = destroy,
};
