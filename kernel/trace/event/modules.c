// SPDX-License-Identifier: GPL-2.0
/*
 * The events of modules, and which modules a record may still point into.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "event.h"

/* @era is the module era that began when it was loaded. */
struct loaded_module {
	struct module *module;
	u32 era;
	struct list_head link;
};

/* Changed under event_mutex, and read in event_srcu too. */
static LIST_HEAD(loaded_modules);

#define for_each_loaded_module(loaded) \
	list_for_each_entry_srcu(loaded, &loaded_modules, link, \
				 lockdep_is_held(&event_mutex) || srcu_read_lock_held(&event_srcu))

/* A module whose init fails goes however it is held. */
bool event_module_pin(struct event_type *type)
{
	return !type->module ||
	       (type->module->state == MODULE_STATE_LIVE && try_module_get(type->module));
}

bool event_module_is_loaded(const char *name)
{
	struct loaded_module *loaded;

	for_each_loaded_module(loaded)
		if (!strcmp(loaded->module->name, name))
			return true;
	return false;
}

/* Whether @address lies in a module that has been there since @era. */
bool event_module_holds(const void *address, u32 era)
{
	struct loaded_module *loaded;

	for_each_loaded_module(loaded)
		if (within_module_core((unsigned long)address, loaded->module))
			return loaded->era <= era;
	return false;
}

static int on_coming(struct notifier_block *block, unsigned long state, void *data)
{
	struct loaded_module *loaded;
	struct module *module = data;

	if (state != MODULE_STATE_COMING)
		return NOTIFY_DONE;
	loaded = kzalloc(sizeof(*loaded), GFP_KERNEL);
	if (!loaded)
		return notifier_from_errno(-ENOMEM);

	guard(mutex)(&instance_lock);
	guard(mutex)(&event_mutex);
	loaded->module = module;
	loaded->era = module_era;
	list_add_rcu(&loaded->link, &loaded_modules);

	/* Linux does not let the tracepoints of such a module take probes. */
	if (module->num_trace_events && trace_module_has_bad_taint(module)) {
		pr_warn("ftrace: %s is tainted, so its events are left out\n", module->name);
		return NOTIFY_OK;
	}
	for (unsigned int i = 0; i < module->num_trace_events; i++) {
		struct trace_event_call *call = module->trace_events[i];
		int err = event_register(call, module);

		if (err)
			pr_warn("ftrace: event %s:%s of %s is left out: %pe\n", call->class->system,
				call->tp->name, module->name, ERR_PTR(err));
	}
	event_module_arrived(module);
	return NOTIFY_OK;
}

static int on_going(struct notifier_block *block, unsigned long state, void *data)
{
	struct loaded_module *loaded, *found = NULL;
	struct module *module = data;

	if (state != MODULE_STATE_GOING)
		return NOTIFY_DONE;

	guard(mutex)(&instance_lock);
	guard(mutex)(&event_mutex);
	for_each_loaded_module(loaded)
		if (loaded->module == module)
			found = loaded;
	if (!found)
		return NOTIFY_DONE;
	list_del_rcu(&found->link);

	for (unsigned int i = 0; i < module->num_trace_events; i++) {
		struct event_type *type = module->trace_events[i]->registered;

		if (type) {
			event_files_remove(type);
			event_unregister(type);
		}
	}
	/* Another module may still be calling one of these tracepoints. */
	if (module->num_trace_events)
		synchronize_rcu_expedited();
	event_forget_retired();
	kfree(found);
	return NOTIFY_OK;
}

/* After the module era has advanced, and before tracepoint.c checks that no probe is left. */
static struct notifier_block coming = { .notifier_call = on_coming, .priority = -1 };
static struct notifier_block going = { .notifier_call = on_going, .priority = 1 };

int __init event_modules_init(void)
{
	return register_module_notifier(&going) ?: register_module_notifier(&coming);
}
