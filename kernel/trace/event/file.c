// SPDX-License-Identifier: GPL-2.0
/*
 * An instance's settings for each type of event.
 *
 * A probe is in place while its event is enabled or held. A trigger cannot put one
 * in place, so it holds the event in advance, and then only flips SINK_ENABLED.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "event.h"

static void update_file(struct event_file *file)
{
	struct trace_array *tr = file->sink.tr;

	assign_bit(SINK_PIDS, &file->sink.state, !pid_filter_is_empty(&events_of(tr)->pids));
	assign_bit(SINK_STACKS, &file->sink.state,
		   instance_has(tr, &event_options[EVENT_STACKTRACE]) ||
		   instance_has(tr, &event_options[EVENT_USERSTACKTRACE]));
}

/* Tells the files of a change in the instance's pids or options. */
void event_files_update(struct trace_array *tr)
{
	struct event_file *file;
	unsigned long id;

	lockdep_assert_held(&event_mutex);
	xa_for_each(&events_of(tr)->files, id, file)
		update_file(file);
}

/* Finds the file, or makes it. Returns NULL for want of memory. */
struct event_file *event_file_get(struct trace_array *tr, struct event_type *type)
{
	struct event_file *file = event_file_find(tr, type->id);

	lockdep_assert_held(&event_mutex);
	if (file)
		return file;

	file = kzalloc(sizeof(*file), GFP_KERNEL);
	if (!file)
		return NULL;
	file->sink = (struct event_sink){ .tr = tr, .id = type->id, .type = type };
	INIT_LIST_HEAD(&file->triggers);
	INIT_LIST_HEAD(&file->planned);
	update_file(file);
	if (xa_insert(&events_of(tr)->files, type->id, file, GFP_KERNEL)) {
		kfree(file);
		return NULL;
	}
	list_add(&file->link, &type->files);
	if (type->id == ENTRY_PRINT) {
		/* trace_marker reads it with no lock, and depends on it to see the file whole. */
		smp_store_release(&events_of(tr)->marker, file);
		trace_epoch_advance();
	}
	return file;
}

static int attach(struct event_file *file)
{
	int err;

	lockdep_assert_held(&instance_lock);
	if (file->attached)
		return 0;
	if (file->sink.tr->recorder.kept)
		event_keeper->attaching(file->sink.tr, file->sink.type);
	err = recorder_expand(&file->sink.tr->recorder) ?: event_attach(&file->sink);
	file->attached = !err;
	file->sink.type->recorded |= !err;
	return err;
}

static void detach_if_idle(struct event_file *file)
{
	if (file->attached && !file->holds && !event_file_is_enabled(file)) {
		event_detach(&file->sink);
		file->attached = false;
	}
}

int event_switch(struct trace_array *tr, struct event_type *type, bool on)
{
	struct event_file *file = on ? event_file_get(tr, type) : event_file_find(tr, type->id);
	int err;

	if (!file)
		return on ? -ENOMEM : 0;
	err = on ? attach(file) : 0;
	if (err)
		return err;
	assign_bit(SINK_ENABLED, &file->sink.state, on);
	detach_if_idle(file);
	return 0;
}

/* Until event_file_release(), any context may set or clear SINK_ENABLED. */
int event_file_hold(struct event_file *file)
{
	int err = attach(file);

	if (!err)
		file->holds++;
	return err;
}

void event_file_release(struct event_file *file)
{
	lockdep_assert_held(&event_mutex);
	file->holds--;
	detach_if_idle(file);
}

/* Takes over @filter, which may be NULL. */
void event_file_set_filter(struct event_file *file, struct event_filter *filter)
{
	filter_free(rcu_replace_pointer(file->filter, filter, lockdep_is_held(&event_mutex)));
	assign_bit(SINK_FILTER, &file->sink.state, filter);
}

/* The caller holds the file, and so this cannot fail. The trigger takes a hold of its own. */
void event_trigger_add(struct event_file *file, struct event_trigger *trigger)
{
	file->holds++;
	list_add_rcu(&trigger->link, trigger->in_order ? file->triggers.prev : &file->triggers);
	set_bit(SINK_TRIGGERS, &file->sink.state);
}

void event_trigger_remove(struct event_file *file, struct event_trigger *trigger)
{
	list_del_rcu(&trigger->link);
	assign_bit(SINK_TRIGGERS, &file->sink.state, !list_empty(&file->triggers));
	synchronize_rcu_expedited();
	trigger->release(trigger);
	event_file_release(file);
}

/* What depends on them stays safe, but is of no more use. */
void event_triggers_remove(struct event_file *file)
{
	struct event_trigger *trigger, *next;

	list_for_each_entry_safe(trigger, next, &file->triggers, link)
		event_trigger_remove(file, trigger);
}

/* Nobody holds it. */
static void remove_file(struct event_file *file)
{
	if (file->attached)
		event_detach(&file->sink);
	if (file->sink.tr->recorder.kept)
		event_keeper->removed(file->sink.tr, file->sink.type);
	event_file_set_filter(file, NULL);
	xa_erase(&events_of(file->sink.tr)->files, file->sink.id);
	list_del(&file->link);
	kfree_rcu(file, rcu);
}

/* For a type that is not pinned. */
void event_files_remove(struct event_type *type)
{
	struct event_file *file, *next;

	list_for_each_entry_safe(file, next, &type->files, link) {
		event_triggers_remove(file);
		remove_file(file);
	}
}

static int create_part(struct trace_array *tr)
{
	xa_init(&events_of(tr)->files);
	INIT_LIST_HEAD(&events_of(tr)->awaited);
	return 0;
}

static void destroy_part(struct trace_array *tr)
{
	struct event_instance *events = events_of(tr);
	struct event_file *file;
	unsigned long id;

	guard(mutex)(&event_mutex);
	/* First all triggers, since they hold other files. */
	xa_for_each(&events->files, id, file)
		event_triggers_remove(file);
	xa_for_each(&events->files, id, file)
		remove_file(file);
	xa_destroy(&events->files);
	event_awaited_clear(tr);
	pid_filter_destroy(&events->pids);
}

struct instance_part event_part __read_mostly = {
	.size = sizeof(struct event_instance),
	.create = create_part,
	.destroy = destroy_part,
};

static int follow_forks(struct trace_array *tr, bool on)
{
	return pid_filter_follow_forks(&events_of(tr)->pids, on);
}

static int stacks_changed(struct trace_array *tr, bool on)
{
	guard(mutex)(&event_mutex);
	event_files_update(tr);
	return 0;
}

static int user_stacks_changed(struct trace_array *tr, bool on)
{
	return on && !IS_ENABLED(CONFIG_USER_STACKTRACE_SUPPORT) ? -EINVAL : stacks_changed(tr, on);
}

struct trace_option event_options[EVENT_OPTIONS] = {
	[EVENT_FORK] = { "event-fork", .own = true, .changed = follow_forks },
	[EVENT_STACKTRACE] = { "stacktrace", .changed = stacks_changed },
	[EVENT_USERSTACKTRACE] = { "userstacktrace", .changed = user_stacks_changed },
	[EVENT_FIELDS] = { "fields" },
	[EVENT_HASH_PTR] = { "hash-ptr", .on = true },
};

int __init event_files_init(void)
{
	int err = instance_part_register(&event_part);

	if (!err)
		trace_options_register(event_options, EVENT_OPTIONS);
	return err;
}
