// SPDX-License-Identifier: GPL-2.0
/*
 * The types of event, by id and by name.
 *
 * Records outlive a module. So a type that was ever enabled retires when its module
 * goes: it leaves its directory, but keeps its id and a copy of its fields, by which
 * those records are shown.
 */
#include <linux/hashtable.h>
#include <linux/slab.h>
#include <linux/stringhash.h>

#include "event.h"

/* Beyond this many, the oldest are forgotten. */
#define RETIRED_MAX	1024

/* The place of a type that is in no directory. */
#define UNLISTED	U32_MAX

DEFINE_MUTEX(event_mutex);
DEFINE_SRCU(event_srcu);
DEFINE_XARRAY_ALLOC(event_systems);

static DEFINE_XARRAY_ALLOC(types);
static u32 next_id;

/* Under event_mutex. */
static DEFINE_HASHTABLE(names, 9);

static LIST_HEAD(retired);
static unsigned int retired_count;

/* A pid filter admits these for either task, so that a task's waits can be followed. */
static const struct {
	const char *name;
	const char *field;
} peers[] = {
	{ "sched_switch", "next_pid" },
	{ "sched_wakeup", "pid" },
	{ "sched_wakeup_new", "pid" },
	{ "sched_waking", "pid" },
};

static u16 find_peer(const struct event_type *type)
{
	const struct trace_event_field *field = NULL;

	if (type->module || strcmp(type->system->name, "sched"))
		return 0;
	for (int i = 0; i < ARRAY_SIZE(peers); i++)
		if (!strcmp(type->name, peers[i].name))
			field = field_find(type->fields, peers[i].field, strlen(peers[i].field));
	return field ? field->offset : 0;
}

static struct event_system *find_system(const char *name)
{
	struct event_system *system;
	unsigned long number;

	xa_for_each(&event_systems, number, system)
		if (!strcmp(system->name, name))
			return system;
	return NULL;
}

static struct event_system *get_system(const struct trace_event_class *class)
{
	static struct event_system *latest;
	size_t size = strlen(class->system) + 1;
	struct event_system *system;

	/* The events of a system come in a row. */
	if (latest && !strcmp(latest->name, class->system))
		return latest;

	system = find_system(class->system);
	if (!system) {
		system = kzalloc(struct_size(system, name, size), GFP_KERNEL);
		if (!system)
			return NULL;
		xa_init_flags(&system->types, XA_FLAGS_ALLOC);
		system->own = class->source && !class->source->attach;
		memcpy(system->name, class->system, size);
		if (xa_alloc(&event_systems, &system->number, system, xa_limit_31b, GFP_KERNEL)) {
			kfree(system);
			return NULL;
		}
	}
	latest = system;
	return system;
}

static struct hlist_head *namesakes(const struct event_system *system, const char *name)
{
	return &names[hash_32(full_name_hash(system, name, strlen(name)), HASH_BITS(names))];
}

/* The next type of that name after @after, which may be NULL. Only built-in ones share a name. */
struct event_type *event_next_named(struct event_system *system, const char *name,
				    struct event_type *after)
{
	struct hlist_node *next = after ? after->by_name.next : namesakes(system, name)->first;
	struct event_type *type = hlist_entry_safe(next, struct event_type, by_name);

	lockdep_assert_held(&event_mutex);
	/* One that is hidden is not at its place. */
	hlist_for_each_entry_from(type, by_name)
		if (!strcmp(type->name, name) && xa_load(&system->types, type->place) == type)
			break;
	return type;
}

/* Takes an id and a place, at which nothing shows yet. */
static int reserve(struct event_type *type)
{
	u32 id = type->call->event.type;
	int err;

	/* In a cycle, so that an id is not used again while its records are likely to remain. */
	if (id)
		err = xa_insert(&types, id, NULL, GFP_KERNEL);
	else
		err = xa_alloc_cyclic(&types, &id, NULL, XA_LIMIT(EVENT_FIRST_ID, U16_MAX), &next_id,
				      GFP_KERNEL);
	if (err < 0)
		return err;

	type->id = id;
	err = xa_alloc(&type->system->types, &type->place, NULL, xa_limit_31b, GFP_KERNEL);
	if (err)
		xa_erase(&types, id);
	return err;
}

/* The call's event.type is the id that it wants, or 0. */
int event_register(struct trace_event_call *call, struct module *module)
{
	const struct trace_event_class *class = call->class;
	const struct trace_event_field *fields;
	struct event_system *system;
	struct event_type *type;
	int err;

	lockdep_assert_held(&event_mutex);
	fields = class->source ? class->source->fields(call) : class->fields();
	if (!fields)
		return 0;
	system = get_system(class);
	type = system ? kzalloc(sizeof(*type), GFP_KERNEL) : NULL;
	if (!type)
		return -ENOMEM;

	type->call = call;
	type->name = call->flags & TRACE_EVENT_FL_TRACEPOINT ? call->tp->name : call->name;
	type->fields = fields;
	type->system = system;
	type->module = module;
	type->era = module_era;
	type->peer = find_peer(type);
	INIT_LIST_HEAD(&type->files);
	if (module && (system->own || event_next_named(system, type->name, NULL)))
		err = -EEXIST;
	else
		err = reserve(type);
	if (err) {
		kfree(type);
		return err;
	}

	call->event.type = type->id;
	call->registered = type;
	WRITE_ONCE(system->places, max(system->places, type->place + 1));
	xa_store(&types, type->id, type, GFP_KERNEL);
	xa_store(&system->types, type->place, type, GFP_KERNEL);
	hlist_add_head(&type->by_name, namesakes(system, type->name));
	return 0;
}

/* For an event that nobody is to find, by name or by id. */
int event_register_unlisted(struct trace_event_call *call)
{
	int err = event_register(call, NULL);

	if (!err) {
		xa_erase(&call->registered->system->types, call->registered->place);
		call->registered->place = UNLISTED;
		hlist_del_init(&call->registered->by_name);
	}
	return err;
}

/* Takes the type out of its directory, or puts it back. It keeps its place, so this cannot fail. */
void event_hide(struct event_type *type, bool hidden)
{
	xa_store(&type->system->types, type->place, hidden ? NULL : type, GFP_KERNEL);
}

static const char *copy_string(char **to, const char *string)
{
	size_t size = strlen(string) + 1;
	char *copy = memcpy(*to, string, size);

	*to += size;
	return copy;
}

/* Moves the fields and the name out of the module, into one allocation. */
static bool keep_description(struct event_type *type)
{
	size_t count = 0, bytes = strlen(type->name) + 1;
	struct trace_event_field *fields;
	const char *name;
	char *strings;

	for (; type->fields[count].name; count++)
		bytes += strlen(type->fields[count].name) + strlen(type->fields[count].type) + 2;
	fields = kzalloc((count + 1) * sizeof(*fields) + bytes, GFP_KERNEL);
	if (!fields)
		return false;

	strings = (char *)&fields[count + 1];
	name = copy_string(&strings, type->name);
	for (size_t i = 0; i < count; i++) {
		fields[i] = type->fields[i];
		fields[i].name = copy_string(&strings, fields[i].name);
		fields[i].type = copy_string(&strings, fields[i].type);
	}
	/* Readers may see either copy, and depend on the address to see it whole. */
	smp_store_release(&type->name, name);
	/* Likewise. */
	smp_store_release(&type->fields, fields);
	return true;
}

/* The type has no sinks left. Call event_forget_retired() before the module is freed. */
void event_unregister(struct event_type *type)
{
	lockdep_assert_held(&event_mutex);
	xa_erase(&type->system->types, type->place);
	hlist_del_init(&type->by_name);
	type->call->registered = NULL;
	WRITE_ONCE(type->call, NULL);
	type->module = NULL;

	type->recorded = type->recorded && keep_description(type);
	if (type->recorded)
		list_add_tail(&type->retired, &retired);
	else
		list_add(&type->retired, &retired);
	retired_count++;
}

/* Waits for all who may have seen a type before it was unregistered, and frees what it can. */
void event_forget_retired(void)
{
	struct event_type *type, *next;
	LIST_HEAD(forgotten);

	lockdep_assert_held(&event_mutex);
	list_for_each_entry_safe(type, next, &retired, retired) {
		if (type->recorded && retired_count <= RETIRED_MAX)
			break;
		xa_erase(&types, type->id);
		list_move(&type->retired, &forgotten);
		retired_count--;
	}

	synchronize_srcu_expedited(&event_srcu);
	list_for_each_entry_safe(type, next, &forgotten, retired) {
		if (type->recorded)
			kfree(type->fields);
		kfree(type);
	}
}

bool event_system_is_offered(struct trace_array *tr, const struct event_system *system)
{
	const char *list = READ_ONCE(tr->systems);

	while (list && *list) {
		size_t length = strcspn(list, ", ");

		if (length == strlen(system->name) && !memcmp(list, system->name, length))
			return true;
		list += length + !!list[length];
	}
	return !list;
}

/* The next system after @system, which may be NULL, whose events can be enabled in @tr. */
struct event_system *event_next_system(struct trace_array *tr, const struct event_system *system)
{
	unsigned long number = system ? system->number + 1 : 0;
	struct event_system *next;

	while ((next = xa_load(&event_systems, number)) &&
	       (next->own || !event_system_is_offered(tr, next)))
		number++;
	return next;
}

/* The type that wrote a record, which may have retired. The caller is in event_srcu. */
struct event_type *event_of_record(unsigned int id, u32 era)
{
	struct event_type *type = xa_load(&types, id);

	return type && type->era <= era ? type : NULL;
}

struct event_type *event_by_id(u64 id)
{
	struct event_type *type = id <= U16_MAX ? xa_load(&types, id) : NULL;

	lockdep_assert_held(&event_mutex);
	return type && type->call && type->place != UNLISTED ? type : NULL;
}

/* Finds only what can be enabled. */
struct event_type *event_by_name(const char *system_name, const char *name)
{
	struct event_system *system = find_system(system_name);

	lockdep_assert_held(&event_mutex);
	return system && !system->own ? event_next_named(system, name, NULL) : NULL;
}

int event_attach(struct event_sink *sink)
{
	struct trace_event_call *call = sink->type->call;
	const struct event_source *source = call->class->source;

	if (!source)
		return tracepoint_probe_register(call->tp, call->class->probe, sink);
	return source->attach ? source->attach(sink) : 0;
}

/* Writers may use @sink for another grace period. */
void event_detach(struct event_sink *sink)
{
	struct trace_event_call *call = sink->type->call;
	const struct event_source *source = call->class->source;

	if (!source)
		tracepoint_probe_unregister(call->tp, call->class->probe, sink);
	else if (source->detach)
		source->detach(sink);
}
