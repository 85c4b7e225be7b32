/* SPDX-License-Identifier: GPL-2.0 */
/*
 * An instance is a recorder with a name, a tracer and options. Features add
 * theirs by registering; this layer names none of them.
 *
 * Lock order: instance_lock, cpus_read_lock(), then the locks of lower layers.
 */
#ifndef _TRACE_INSTANCE_H
#define _TRACE_INSTANCE_H

#include <linux/trace.h>

#include "../record/record.h"

#define INSTANCE_OPTIONS_MAX	64
#define INSTANCE_PARTS_MAX	24
#define INSTANCE_WAKE_PERCENT	50

/* Held to change any setting of any instance, and around every callback below. */
extern struct mutex instance_lock;

struct layout;
struct status;

/**
 * struct latency - the delay that a tracer's report is about
 * @ns: its length, or 0 if there is none
 * @since: the time at which it began
 * @cpu: where it ended
 * @began_at: the code that began it, if it was a section of code
 * @ended_at: and that ended it
 * @era: of those addresses
 * @pid: the task that was delayed, or that ended the section
 * @comm: its name
 * @uid: its user
 * @nice: its nice value
 * @policy: its scheduling policy
 * @rt_priority: its priority under a real-time policy
 */
struct latency {
	u64 ns;
	u64 since;
	int cpu;
	unsigned long began_at;
	unsigned long ended_at;
	u32 era;
	pid_t pid;
	char comm[TASK_COMM_LEN];
	uid_t uid;
	int nice;
	unsigned int policy;
	unsigned int rt_priority;
};

/**
 * struct tracer - a choice of current_tracer
 * @name: as users write it
 * @top_only: other instances do not have it
 * @check: if set, returns an error that @start would, before recording is paused for that
 * @start: begins to write into the instance, or fails and changes nothing. The old tracer
 *	stops afterwards, so two that share state must count its users.
 * @stop: ends that; no writer of the tracer's is left when it returns
 * @clock_changed: if set, forgets the times that the tracer holds; recording is paused
 * @cpus_changed: if set, acts on a new tracing_cpumask
 * @explain: if set and false, it can record nothing, and has told status_reason() why
 * @report: if set, the file trace shows the snapshot, which this describes. Needs no lock.
 * @layout: how the output layer shows the instance, or NULL for a line a record
 * @link: in tracers
 */
struct tracer {
	const char *name;
	bool top_only;
	int (*check)(struct trace_array *tr);
	int (*start)(struct trace_array *tr);
	void (*stop)(struct trace_array *tr);
	void (*clock_changed)(struct trace_array *tr);
	void (*cpus_changed)(struct trace_array *tr);
	bool (*explain)(struct status *status, struct trace_array *tr);
	void (*report)(struct trace_array *tr, struct latency *latency);
	const struct layout *layout;
	struct list_head link;
};

/**
 * struct trace_option - a switch in trace_options and options/
 * @name: as users write it
 * @tracer: the name of the tracer it belongs to, if any
 * @on: by default
 * @on_at_top: by default in the top instance only
 * @top_only: other instances do not have it
 * @own: a new instance does not take it over from the top one
 * @changed: acts on the new value, which an error undoes
 * @bit: set when it is registered
 */
struct trace_option {
	const char *name;
	const char *tracer;
	bool on;
	bool on_at_top;
	bool top_only;
	bool own;
	int (*changed)(struct trace_array *tr, bool on);
	unsigned int bit;
};

/**
 * struct instance_part - a feature's state in every instance
 * @size: so many zeroed bytes
 * @create: prepares them, in the order of registration
 * @destroy: undoes that, in reverse; a grace period passes before they are freed
 * @slot: set when it is registered
 */
struct instance_part {
	size_t size;
	int (*create)(struct trace_array *tr);
	void (*destroy)(struct trace_array *tr);
	unsigned int slot;
};

/**
 * struct trace_array - an instance, under the name that drivers know
 * @recorder: its records
 * @options: a bit for each registered option
 * @parts: by slot
 * @tracer: the current one
 * @past_tracer: in place of nop, the one whose layout suits the records of earlier boots
 * @name: NULL for the top instance
 * @systems: the systems of events that it offers, between commas; NULL for all
 * @users: one for existing, and one for each open file or driver
 * @wake_percent: how full a buffer gets before raw readers wake
 * @errors: its error_log
 * @link: in instances, which RCU protects too
 */
struct trace_array {
	struct recorder recorder;
	DECLARE_BITMAP(options, INSTANCE_OPTIONS_MAX);
	void *parts[INSTANCE_PARTS_MAX];
	const struct tracer *tracer;
	const struct tracer *past_tracer;
	const char *name;
	const char *systems;
	atomic_t users;
	unsigned int wake_percent;
	struct error_log errors;
	struct list_head link;
};

/* instance.c */

/* NULL until the tracer has started, and for good under lockdown. */
extern struct trace_array *top_instance;
extern struct list_head instances;

/* The size for each CPU of a new instance. */
extern unsigned long instance_default_kb;

#define for_each_instance(tr) \
	list_for_each_entry_rcu(tr, &instances, link, lockdep_is_held(&instance_lock))

int instances_init(unsigned long kb);
int instance_part_register(struct instance_part *part);
struct trace_array *instance_find(const char *name);
struct trace_array *instance_create(const char *name);
int instance_remove(struct trace_array *tr);

static inline bool instance_get(struct trace_array *tr)
{
	return atomic_inc_not_zero(&tr->users);
}

static __always_inline void *instance_part(struct trace_array *tr, const struct instance_part *part)
{
	return tr->parts[part->slot];
}

/* tracers.c */

extern struct list_head tracers;
extern struct tracer nop_tracer;

void tracer_register(struct tracer *tracer);
const struct tracer *tracer_find(const char *name);
int instance_set_tracer(struct trace_array *tr, const struct tracer *tracer);
void instance_set_clock(struct trace_array *tr, const struct timebase *timebase);

/* Whether users' trace is the snapshot, in which the tracer keeps its report. */
static inline bool instance_has_report(struct trace_array *tr)
{
	return READ_ONCE(tr->tracer)->report;
}

/* options.c */

/* By bit, and NULL after the last. */
extern struct trace_option *trace_options[INSTANCE_OPTIONS_MAX + 1];

void trace_options_register(struct trace_option *options, unsigned int count);
const struct trace_option *trace_option_parse(struct trace_array *tr, const char *word, bool *on);
int instance_set_option(struct trace_array *tr, const struct trace_option *option, bool on);
int trace_option_reconsider(struct trace_array *tr, bool on);
void instance_default_options(struct trace_array *tr);
void instance_inherit_options(struct trace_array *tr);

static inline bool instance_offers(struct trace_array *tr, const struct trace_option *option)
{
	return !option->top_only || !tr->name;
}

static __always_inline bool instance_has(struct trace_array *tr, const struct trace_option *option)
{
	return test_bit(option->bit, tr->options);
}

/* printk.c, formats.c */

int trace_printk_init(void);
int instance_puts(struct trace_array *tr, unsigned long ip, const char *text, size_t length);
int trace_formats_init(void);
void trace_formats_show(struct seq_file *m);

/* stack.c: the caller has disabled preemption, as for any record. */

void instance_record_stack(struct trace_array *tr, unsigned long first, unsigned int skip);

/* export.c */

/* The TRACE_EXPORT_* bits that some receiver wants. A change advances the epoch. */
extern unsigned int trace_exports_wanted;

void trace_export_record(int kind, const struct trace_entry *entry, unsigned int size);

/* switch.c */

void instance_snapshot(struct trace_array *tr);

#endif /* _TRACE_INSTANCE_H */
