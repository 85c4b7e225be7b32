/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Trace events.
 *
 * A type is an event as the kernel defines it. A sink is somebody who receives it:
 * an instance, or perf. The sink is the data of the type's probe, so one probe
 * serves all. An instance has a sink only for the types that it has ever used.
 *
 * Lock order: instance_lock, event_mutex, then cpus_read_lock() and the locks of
 * lower layers. perf takes event_mutex alone.
 */
#ifndef _TRACE_EVENT_H
#define _TRACE_EVENT_H

#include <linux/module.h>
#include <linux/srcu.h>
#include <linux/xarray.h>

#include "../control/control.h"
#include "../filter/filter.h"

struct event_sink;

/* The linker's tables of what is built in. They are in init memory. */
extern struct trace_eval_map *__start_ftrace_eval_maps[], *__stop_ftrace_eval_maps[];
extern struct syscall_metadata *__start_syscalls_metadata[], *__stop_syscalls_metadata[];
extern struct trace_event_call *__start_ftrace_events[], *__stop_ftrace_events[];

/* Held to change the registry or a sink, and to use a type outside a read section. */
extern struct mutex event_mutex;

/* Keeps types, and the modules that define them, for those who print. */
extern struct srcu_struct event_srcu;

/*
 * A read section of event_srcu. A crash may begin one in an NMI, so all are of that
 * kind. sparse does not see a guard end, and so is told that it ends at once.
 */
DEFINE_LOCK_GUARD_0(event_reader,
		    ({ _T->section = srcu_read_lock_nmisafe(&event_srcu); __release(&event_srcu); }),
		    srcu_read_unlock_nmisafe(&event_srcu, _T->section), int section)

/**
 * struct event_source - where events come from that have no tracepoint of their own
 * @fields: describes the payload, or returns NULL if the event is not to exist
 * @attach: has the event written to a sink; NULL if nobody can enable it
 * @detach: ends that; the sink stays valid for a grace period
 * @widen: optional; perf's sink, which is attached, now watches more tasks
 * @show_format: optional; writes the "print fmt"
 * @names_itself: its text does not begin with its name and a colon
 */
struct event_source {
	const struct trace_event_field *(*fields)(struct trace_event_call *call);
	int (*attach)(struct event_sink *sink);
	void (*detach)(struct event_sink *sink);
	int (*widen)(struct event_sink *sink);
	void (*show_format)(const struct event_type *type, struct seq_file *m);
	bool names_itself;
};

/**
 * struct event_system - a directory of events; never freed, but hidden while empty
 * @types: by their places in the directory
 * @places: no place is this high
 * @number: its own place, in event_systems
 * @own: it describes the tracer's own records, which cannot be enabled
 * @name: of the directory
 */
struct event_system {
	struct xarray types;
	u32 places;
	u32 number;
	bool own;
	char name[];
};

/**
 * struct event_type - a registered event
 * @call: its definition; NULL once its module has gone and only records remain
 * @name: as users write it
 * @fields: of its payload, without the common ones
 * @system: its directory
 * @place: there
 * @id: in its records
 * @peer: the offset of the pid of another task that it concerns, or 0
 * @recorded: an instance has enabled it
 * @era: records from earlier module eras belong to another type that had the id
 * @module: that defines it, or NULL
 * @pins: how many have called event_pin()
 * @files: its sinks in instances
 * @perf: and that of perf
 * @by_name: in the index of names, while it has a @call and a @place
 * @retired: in the list of those without a @call
 */
struct event_type {
	struct trace_event_call *call;
	const char *name;
	const struct trace_event_field *fields;
	struct event_system *system;
	u32 place;
	u16 id;
	u16 peer;
	bool recorded;
	u32 era;
	struct module *module;
	unsigned int pins;
	struct list_head files;
	struct perf_sink *perf;
	struct hlist_node by_name;
	struct list_head retired;
};

/* Bits of a sink's state. With any but the first, writing takes a longer way. */
enum {
	SINK_ENABLED,
	SINK_PIDS,
	SINK_FILTER,
	SINK_TRIGGERS,
	SINK_STACKS,
	SINK_PERF,
};

/**
 * struct event_sink - one receiver of one type
 * @state: triggers change SINK_ENABLED from any context, so all changes are atomic
 * @tr: the instance, unless it is perf's
 * @id: the type's
 * @type: the type
 */
struct event_sink {
	unsigned long state;
	struct trace_array *tr;
	u16 id;
	struct event_type *type;
};

/**
 * struct event_file - a type in an instance
 * @sink: what writers see
 * @filter: which payloads to record
 * @triggers: RCU protects the list for writers
 * @holds: triggers that need the probe in place, though the event may be disabled
 * @attached: the probe is in place
 * @link: in the type's files
 * @planned: in a plan, which then has a hold
 * @rcu: for freeing
 */
struct event_file {
	struct event_sink sink;
	struct event_filter __rcu *filter;
	struct list_head triggers;
	unsigned int holds;
	bool attached;
	struct list_head link;
	struct list_head planned;
	struct rcu_head rcu;
};

/**
 * struct event_trigger - something to do when an event occurs
 * @fire: does it, in the writer's context; @site is where the event stands
 * @release: frees it, under event_mutex, when no writer can see it any more
 * @condition: or NULL
 * @late: fire after the event is recorded, and not before
 * @in_order: fire after the triggers that are there, and not before
 * @link: in the file's triggers
 */
struct event_trigger {
	void (*fire)(struct event_trigger *trigger, const void *payload, unsigned long site);
	void (*release)(struct event_trigger *trigger);
	struct event_filter *condition;
	bool late;
	bool in_order;
	struct list_head link;
};

/* @plain_epoch: one in which markers were allowed, and nobody else had to see them. */
struct marker_writing {
	struct trace_array *tr;
	int plain_epoch;
};

/**
 * struct event_instance - an instance's part
 * @files: by id
 * @pids: whose events to record
 * @marker: the file of ftrace:print, if there is one; for its triggers
 * @writing: for marker.c
 * @awaited: patterns to enable when their module comes
 */
struct event_instance {
	struct xarray files;
	struct pid_filter pids;
	struct event_file *marker;
	struct marker_writing writing;
	struct list_head awaited;
};

/* registry.c */

/* The tracer's own records have the ids below, in every kernel. */
#define EVENT_FIRST_ID	32

extern struct xarray event_systems;

#define for_each_event_of(type, system) \
	for (unsigned long __place = 0; \
	     (type = xa_find(&(system)->types, &__place, ULONG_MAX, XA_PRESENT)); __place++)

/* Visits the types that can be enabled in @tr. A break leaves only the system. */
#define for_each_event(type, tr) \
	for (struct event_system *__system = event_next_system(tr, NULL); __system; \
	     __system = event_next_system(tr, __system)) \
		for_each_event_of(type, __system)

struct event_type *event_next_named(struct event_system *system, const char *name,
				    struct event_type *after);
int event_register(struct trace_event_call *call, struct module *module);
int event_register_unlisted(struct trace_event_call *call);
void event_unregister(struct event_type *type);
void event_hide(struct event_type *type, bool hidden);
void event_forget_retired(void);
bool event_system_is_offered(struct trace_array *tr, const struct event_system *system);
struct event_system *event_next_system(struct trace_array *tr, const struct event_system *system);
struct event_type *event_of_record(unsigned int id, u32 era);
struct event_type *event_by_id(u64 id);
struct event_type *event_by_name(const char *system, const char *name);
int event_attach(struct event_sink *sink);
void event_detach(struct event_sink *sink);

/* batch.c */

/**
 * struct event_work - something that need be done only once for many events
 * @run: does it; returns 0 or an error
 * @is_pending: it has been put off
 * @next: among those that have
 */
struct event_work {
	int (*run)(struct event_work *work);
	bool is_pending;
	struct event_work *next;
};

void event_batch_begin(void);
int event_batch_end(void);
int event_defer(struct event_work *work);

/* modules.c */

#ifdef CONFIG_MODULES
int event_modules_init(void);
bool event_module_pin(struct event_type *type);
bool event_module_is_loaded(const char *name);
bool event_module_holds(const void *address, u32 era);
#else
static inline int event_modules_init(void) { return 0; }
static inline bool event_module_pin(struct event_type *type) { return true; }
static inline bool event_module_is_loaded(const char *name) { return false; }
static inline bool event_module_holds(const void *address, u32 era) { return false; }
#endif

/* Keeps the type until event_unpin(). The callers of both hold event_mutex. */
static inline bool event_pin(struct event_type *type)
{
	if (!event_module_pin(type))
		return false;
	type->pins++;
	return true;
}

static inline void event_unpin(struct event_type *type)
{
	type->pins--;
	module_put(type->module);
}

/* file.c: the caller holds instance_lock and event_mutex, but to find a file. */

enum event_option {
	EVENT_FORK,
	EVENT_STACKTRACE,
	EVENT_USERSTACKTRACE,
	EVENT_FIELDS,
	EVENT_HASH_PTR,
	EVENT_OPTIONS
};

extern struct trace_option event_options[EVENT_OPTIONS];
extern struct instance_part event_part;

static __always_inline struct event_instance *events_of(struct trace_array *tr)
{
	return instance_part(tr, &event_part);
}

static inline struct event_file *event_file_find(struct trace_array *tr, unsigned int id)
{
	return xa_load(&events_of(tr)->files, id);
}

static inline bool event_file_is_enabled(const struct event_file *file)
{
	return file && test_bit(SINK_ENABLED, &file->sink.state);
}

int event_files_init(void);
struct event_file *event_file_get(struct trace_array *tr, struct event_type *type);
int event_switch(struct trace_array *tr, struct event_type *type, bool on);
int event_file_hold(struct event_file *file);
void event_file_release(struct event_file *file);
void event_file_set_filter(struct event_file *file, struct event_filter *filter);
void event_trigger_add(struct event_file *file, struct event_trigger *trigger);
void event_trigger_remove(struct event_file *file, struct event_trigger *trigger);
void event_triggers_remove(struct event_file *file);
void event_files_update(struct trace_array *tr);
void event_files_remove(struct event_type *type);

/* select.c: the caller holds instance_lock and event_mutex. */

/**
 * struct event_pattern - a word of set_event; NULL parts match everything
 * @off: it began with '!'
 * @system: the directory
 * @name: the event
 * @either: the directory or the event
 * @module: that defines it
 */
struct event_pattern {
	bool off;
	const char *system;
	const char *name;
	const char *either;
	const char *module;
};

/**
 * struct event_plan - what some patterns need, so that want of memory stops all or none
 * @tr: the instance
 * @files: those to be enabled, whose probes are in place
 * @awaited: a copy of each pattern that is to wait for a module
 */
struct event_plan {
	struct trace_array *tr;
	struct list_head files;
	struct list_head awaited;
};

#define DEFINE_EVENT_PLAN(plan, tr) \
	struct event_plan plan = { tr, LIST_HEAD_INIT(plan.files), LIST_HEAD_INIT(plan.awaited) }

void event_pattern_parse(struct event_pattern *pattern, char *word);
bool event_pattern_matches(const struct event_pattern *pattern, const struct event_type *type);
const char *event_pattern_check(struct trace_array *tr, const struct event_pattern *pattern);
int event_plan_add(struct event_plan *plan, const struct event_pattern *pattern);
int event_plan_apply(struct event_plan *plan, const struct event_pattern *pattern);
void event_plan_end(struct event_plan *plan);
int event_pattern_apply(struct trace_array *tr, const struct event_pattern *pattern);
void event_awaited_show(struct trace_array *tr, struct seq_file *m);
void event_awaited_clear(struct trace_array *tr);
void event_module_arrived(struct module *module);

/* write.c: the caller has disabled preemption. */

/**
 * struct event_write_state - the tracer's part of a struct trace_event_write
 * @staged: the payload, unless it is being written straight into a page
 * @record: in that case
 * @sink: in the other case, the receiver
 * @size: of the payload
 * @context: perf's guard against recursion
 * @admitted: the pid filter admits the current task
 */
struct event_write_state {
	void *staged;
	union {
		struct record_write record;
		struct {
			struct event_sink *sink;
			unsigned int size;
			int context;
			bool admitted;
		};
	};
};

static __always_inline struct event_write_state *event_write_state(struct trace_event_write *write)
{
	static_assert(sizeof(struct event_write_state) <= sizeof(write->state));
	return (void *)write->state;
}

void *event_stage_take(size_t size);
void event_stage_return(void *room);
void event_record_stacks(struct trace_array *tr, unsigned long site);
void event_fire_marker_triggers(struct event_file *file, unsigned long ip, const char *text,
				size_t length, bool late);

/* perf.c, perf_function.c */

/* The largest payload that perf's tools expect. */
#define PERF_PAYLOAD_MAX	SZ_8K

#ifdef CONFIG_PERF_EVENTS
bool event_perf_watches(struct event_sink *sink, struct mm_struct *mm);
void *event_perf_begin(struct trace_event_write *write, struct event_sink *sink, size_t size);
void event_perf_end(struct trace_event_write *write);
#else
static inline bool event_perf_watches(struct event_sink *sink, struct mm_struct *mm) { return false; }
static inline void *event_perf_begin(struct trace_event_write *write, struct event_sink *sink,
				     size_t size) { return NULL; }
static inline void event_perf_end(struct trace_event_write *write) { }
#endif

int event_perf_open(struct perf_event *event, struct event_type *type);
void *event_perf_stage(struct trace_event_write *write, size_t size);
void event_perf_submit(struct trace_event_write *write, u16 id, struct hlist_head *running);
struct hlist_head __percpu *perf_function_running(struct perf_event *event);
int perf_function_start(struct perf_event *event);
void perf_function_stop(struct perf_event *event);
int perf_function_set_filter(struct perf_event *event, char *text);

/* text.c, printf.c, printk.c */

/**
 * struct event_keeper - who makes sense of events after a reset
 * @attaching: a type is about to be written to a recorder that is kept
 * @removed: and will be no more. Both run under event_mutex.
 * @type_of: the type of a record of an earlier boot, or NULL if it is unknown or does not fit
 * @constant: where a constant that the kernel had at @address in such a boot is now, or NULL
 */
struct event_keeper {
	void (*attaching)(struct trace_array *tr, const struct event_type *type);
	void (*removed)(struct trace_array *tr, const struct event_type *type);
	const struct event_type *(*type_of)(const struct record *record);
	const void *(*constant)(const void *address, u32 era);
};

/* Set before any recorder is kept. */
extern const struct event_keeper *event_keeper;

/**
 * struct event_text - a payload on its way to text
 * @out: the text
 * @scratch: where helpers make their strings
 * @type: of the payload
 * @payload: the payload
 * @size: its size
 * @era: the module era in which it was written
 * @symbols: the reader's cache of names, or NULL
 * @tr: whose options apply
 * @verbose: show the types of a system call's arguments
 */
struct event_text {
	struct seq_buf *out;
	struct trace_seq *scratch;
	const struct event_type *type;
	const void *payload;
	size_t size;
	u32 era;
	struct symbol_cache *symbols;
	struct trace_array *tr;
	bool verbose;
};

const struct event_type *event_type_of(const struct record *record);
void event_render(struct event_text *text);
bool event_render_record(struct printer *printer);
void event_printk(struct event_sink *sink, const void *payload, size_t size);

/* format.c */

int event_formats_init(void);
void event_show_format(const struct event_type *type, struct seq_file *m);
void event_show_header_page(size_t page_size, struct seq_file *m);
void event_show_header_event(struct seq_file *m);

/* own.c, syscalls.c */

int own_events_init(void);

#ifdef CONFIG_FTRACE_SYSCALLS
void syscall_events_init(void);
#else
static inline void syscall_events_init(void) { }
#endif

/*
 * tree.c: the files in events/. A place's index is the id of an event, or the number
 * of a system, so a file that stays open holds nothing that a module could take away.
 */

/* For more files in the directory of every event that can be enabled, and of the marker's. */
extern struct tracefs_table event_table, marker_event_table;

int event_claim_names(const char *system, const char *name);
int events_init(void);
void events_include_first_task(void);

/* The caller holds event_mutex. Returns NULL if the event has gone. */
static inline struct event_type *event_at(const struct tracefs_place *place)
{
	return event_by_id(place->index);
}

static inline struct event_system *system_at(const struct tracefs_place *place)
{
	return xa_load(&event_systems, place->index);
}

/* enable_files.c, filter_files.c, marker.c */

extern const struct control set_event_control;
extern struct control_tasks event_tasks;

char *event_input_copy(struct control_input *in);
int event_refuse_filter(struct control_input *in, const struct filter_error *error, size_t offset);
int marker_init(void);

#include "dynamic.h"
#include "synthetic.h"

#endif /* _TRACE_EVENT_H */
