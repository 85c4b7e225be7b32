// SPDX-License-Identifier: GPL-2.0
/*
 * Making, finding and removing instances.
 */
#include <linux/export.h>
#include <linux/rculist.h>
#include <linux/slab.h>

#include "instance.h"

DEFINE_MUTEX(instance_lock);
LIST_HEAD(instances);
struct trace_array *top_instance __read_mostly;
unsigned long instance_default_kb;

static struct instance_part *parts[INSTANCE_PARTS_MAX];
static unsigned int part_count;

static int set_overwrite(struct trace_array *tr, bool on)
{
	if (!on && tr->recorder.keeps_excerpts)
		return -EINVAL;
	recorder_set_overwrite(&tr->recorder, on);
	return 0;
}

static struct trace_option overwrite = { "overwrite", .on = true, .changed = set_overwrite };

static int create_part(struct trace_array *tr, const struct instance_part *part)
{
	int err;

	tr->parts[part->slot] = kzalloc(part->size, GFP_KERNEL);
	if (!tr->parts[part->slot])
		return -ENOMEM;
	err = part->create ? part->create(tr) : 0;
	if (err) {
		kfree(tr->parts[part->slot]);
		tr->parts[part->slot] = NULL;
	}
	return err;
}

/* Parts are registered while only the top instance exists. */
int __init instance_part_register(struct instance_part *part)
{
	int err;

	if (WARN_ON(part_count == INSTANCE_PARTS_MAX || !list_is_singular(&instances)))
		return -ENOSPC;

	part->slot = part_count;
	err = create_part(top_instance, part);
	if (!err)
		parts[part_count++] = part;
	return err;
}

static void destroy(struct trace_array *tr)
{
	for (int slot = part_count - 1; slot >= 0; slot--)
		if (tr->parts[slot] && parts[slot]->destroy)
			parts[slot]->destroy(tr);

	/* For the last writers, and for a dump that found the instance in the list. */
	synchronize_rcu_expedited();

	for (int slot = 0; slot < part_count; slot++)
		kfree(tr->parts[slot]);
	recorder_destroy(&tr->recorder);
	error_log_clear(&tr->errors);
	kfree(tr->systems);
	kfree(tr->name);
	kfree(tr);
}

/* Takes over @name, which is NULL for the top instance. */
static struct trace_array *create(const char *name)
{
	struct trace_array *tr = kzalloc(sizeof(*tr), GFP_KERNEL);
	int err = tr ? recorder_init(&tr->recorder, instance_default_kb) : -ENOMEM;

	if (err) {
		kfree(tr);
		kfree(name);
		return ERR_PTR(err);
	}

	tr->name = name;
	tr->tracer = &nop_tracer;
	tr->wake_percent = INSTANCE_WAKE_PERCENT;
	atomic_set(&tr->users, 1);
	instance_default_options(tr);

	for (int slot = 0; slot < part_count; slot++) {
		err = create_part(tr, parts[slot]);
		if (err) {
			destroy(tr);
			return ERR_PTR(err);
		}
	}
	list_add_tail_rcu(&tr->link, &instances);
	return tr;
}

/* Makes the top instance. @kb is the size for each CPU of this and of every new instance. */
int __init instances_init(unsigned long kb)
{
	struct trace_array *tr;

	instance_default_kb = kb;
	tr = create(NULL);
	if (IS_ERR(tr))
		return PTR_ERR(tr);

	top_instance = tr;
	tracer_register(&nop_tracer);
	trace_options_register(&overwrite, 1);
	return 0;
}

/* The caller holds instance_lock, or is in an RCU read section. */
struct trace_array *instance_find(const char *name)
{
	struct trace_array *tr;

	for_each_instance(tr)
		if (tr->name && !strcmp(tr->name, name))
			return tr;
	return NULL;
}

struct trace_array *instance_create(const char *name)
{
	struct trace_array *tr;

	lockdep_assert_held(&instance_lock);
	if (instance_find(name))
		return ERR_PTR(-EEXIST);

	name = kstrdup(name, GFP_KERNEL);
	tr = name ? create(name) : ERR_PTR(-ENOMEM);
	if (!IS_ERR(tr))
		instance_inherit_options(tr);
	return tr;
}

/* Fails with -EBUSY while a file of the instance is open, or a driver holds it. */
int instance_remove(struct trace_array *tr)
{
	lockdep_assert_held(&instance_lock);
	if (!tr->name || atomic_cmpxchg(&tr->users, 1, 0) != 1)
		return -EBUSY;

	/* Neither going back to nop nor turning an option off can fail. */
	instance_set_tracer(tr, &nop_tracer);
	for (struct trace_option **option = trace_options; *option; option++)
		if (!(*option)->on)
			instance_set_option(tr, *option, false);

	list_del_rcu(&tr->link);
	destroy(tr);
	return 0;
}

/**
 * trace_array_get_by_name - find an instance, or make it
 * @name: its directory in instances/
 * @systems: the event systems that it is to offer, or NULL for all
 *
 * Return: the instance, ready to record and held until trace_array_put(), or NULL.
 */
struct trace_array *trace_array_get_by_name(const char *name, const char *systems)
{
	struct trace_array *tr;
	bool existed;

	guard(mutex)(&instance_lock);
	if (!top_instance)
		return NULL;

	tr = instance_find(name);
	existed = tr;
	if (!existed)
		tr = instance_create(name);
	if (IS_ERR(tr))
		return NULL;

	if (!existed) {
		/* tracefs reads the pointer with no lock, and depends on it to see the list whole. */
		smp_store_release(&tr->systems, kstrdup(systems, GFP_KERNEL));
	}
	if ((!existed && systems && !tr->systems) || recorder_expand(&tr->recorder)) {
		if (!existed)
			instance_remove(tr);
		return NULL;
	}
	atomic_inc(&tr->users);
	return tr;
}
EXPORT_SYMBOL_GPL(trace_array_get_by_name);

/**
 * trace_array_put - let go of an instance, which goes on existing
 * @tr: from trace_array_get_by_name(), or NULL
 */
void trace_array_put(struct trace_array *tr)
{
	if (tr)
		WARN_ON(atomic_dec_return(&tr->users) < 1);
}
EXPORT_SYMBOL_GPL(trace_array_put);

/**
 * trace_array_destroy - remove an instance
 * @tr: one that the caller has let go of, and that a user may since have removed
 *
 * Return: 0, -EBUSY if it is in use, or -ENODEV if it is gone.
 */
int trace_array_destroy(struct trace_array *tr)
{
	struct trace_array *existing;

	if (!tr)
		return -EINVAL;

	guard(mutex)(&instance_lock);
	for_each_instance(existing)
		if (existing == tr)
			return instance_remove(tr);
	return -ENODEV;
}
EXPORT_SYMBOL_GPL(trace_array_destroy);
