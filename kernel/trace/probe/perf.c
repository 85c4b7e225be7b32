// SPDX-License-Identifier: GPL-2.0
/*
 * perf's kprobe and uprobe PMUs. Each perf event gets a probe of its own, which no
 * file lists. Those that children inherit share it, and it goes with the last.
 */
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "kinds.h"

static void remove_probe(struct probe *probe)
{
	struct dynamic_kind *kind = &probe->kind->dynamic;

	event_unregister(probe->event->dynamic.call.registered);
	synchronize_rcu_expedited();
	event_forget_retired();
	probe_release(&probe->line);
	if (kind->flush)
		kind->flush();
}

/* This pin outlasts perf's own, so that only one who closes finds none left. */
static int join_probe(struct perf_event *event, struct event_type *type)
{
	int err = event_perf_open(event, type);

	if (!err)
		event_pin(type);
	return err;
}

/* The name that the parent was given is in the memory of a program that may be gone. */
static int inherit_probe(struct perf_event *event)
{
	guard(mutex)(&event_mutex);
	return join_probe(event, event->parent->tp_event->registered);
}

/* Frees @place, which is NULL for want of memory. */
static int open_probe(struct perf_event *event, struct probe_kind *kind, char *place,
		      bool is_return)
{
	char *text __free(kfree) = place;
	struct dynamic_command command = { .text = text, .kind = &kind->dynamic, .origin = text };
	struct probe_spec spec = {
		.command = &command, .place = text, .is_return = is_return, .for_perf = true,
	};
	int err;

	if (!text)
		return -ENOMEM;
	spec.rest = text + strlen(text);

	guard(mutex)(&event_mutex);
	err = probe_define(&spec);
	if (err)
		return err;
	err = join_probe(event, spec.probe->event->dynamic.call.registered);
	if (err)
		remove_probe(spec.probe);
	return err;
}

static void close_probe(struct perf_event *event)
{
	struct probe_event *own = probe_event_of(event->tp_event);

	perf_trace_destroy(event);
	guard(mutex)(&event_mutex);
	event_unpin(event->tp_event->registered);
	if (!event->tp_event->registered->pins)
		remove_probe(list_first_entry(&own->probes, struct probe, sibling));
}

static char *copy_name(u64 address, long limit)
{
	char *name = strndup_user(u64_to_user_ptr(address), limit);

	return name == ERR_PTR(-EINVAL) ? ERR_PTR(-E2BIG) : name;
}

#ifdef CONFIG_KPROBE_EVENTS
int perf_kprobe_init(struct perf_event *event, bool is_return)
{
	char *name __free(kfree) = NULL;
	const struct perf_event_attr *attr = &event->attr;
	char *place;

	if (event->parent)
		return inherit_probe(event);
	if (attr->kprobe_func)
		name = copy_name(attr->kprobe_func, KSYM_NAME_LEN);
	if (IS_ERR(name))
		return PTR_ERR(name);
	if (name && *name)
		place = kasprintf(GFP_KERNEL, "%s+%llu", name, attr->probe_offset);
	else
		place = kasprintf(GFP_KERNEL, "%llu", attr->kprobe_addr);
	return open_probe(event, &kprobe_kind, place, is_return);
}

void perf_kprobe_destroy(struct perf_event *event)
{
	close_probe(event);
}
#endif

#ifdef CONFIG_UPROBE_EVENTS
int perf_uprobe_init(struct perf_event *event, unsigned long counter_offset, bool is_return)
{
	char *path __free(kfree) = NULL;
	const struct perf_event_attr *attr = &event->attr;

	if (event->parent)
		return inherit_probe(event);
	if (!attr->uprobe_path)
		return -EINVAL;
	path = copy_name(attr->uprobe_path, PATH_MAX);
	if (IS_ERR(path))
		return PTR_ERR(path);
	return open_probe(event, &uprobe_kind,
			  kasprintf(GFP_KERNEL, "%s:%llu(%lu)", path, attr->probe_offset,
				    counter_offset), is_return);
}

void perf_uprobe_destroy(struct perf_event *event)
{
	close_probe(event);
}
#endif
