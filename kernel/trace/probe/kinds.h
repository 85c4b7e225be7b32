/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the kinds of probe share. A probe is one line of dynamic_events, and several
 * with the same fields can feed one event. They are armed while the event has a sink.
 *
 * All but the hits run under event_mutex. A probe is freed a grace period after it
 * was last disarmed, so a hit that has disabled preemption may use it.
 */
#ifndef _TRACE_PROBE_KINDS_H
#define _TRACE_PROBE_KINDS_H

#include "args.h"

struct probe;

/**
 * struct probe_spec - a definition on its way to a probe
 * @command: the line
 * @limit: the number behind its letter, or 0
 * @group: as given, or NULL
 * @name: likewise
 * @place: the second word
 * @rest: the words after that
 * @is_return: the line begins with 'r', or its place had "%return"
 * @for_perf: the event is to be in no file and no directory
 * @offers: from the kind: PLACE_*
 * @fields: from the kind: those of the event that it stands on
 * @function: from the kind, if the probe has one function's or tracepoint's arguments
 * @default_name: from the kind
 * @probe: from probe_new()
 */
struct probe_spec {
	struct dynamic_command *command;
	unsigned int limit;
	char *group;
	char *name;
	char *place;
	char *rest;
	bool is_return;
	bool for_perf;
	unsigned int offers;
	const struct trace_event_field *fields;
	struct probe_function function;
	char default_name[DYNAMIC_NAME_SIZE];
	struct probe *probe;
};

/**
 * struct probe_location - where a kprobe or a uprobe stands
 * @name: the symbol, if one was given; or the file
 * @offset: from that
 * @address: a kprobe's, or 0 while its module is away; or the offset of a uprobe's counter
 * @missed: how often it could not fire
 */
struct probe_location {
	const char *name;
	unsigned long offset;
	unsigned long address;
	unsigned long missed;
};

/**
 * struct probe_kind - a kind of probe
 * @dynamic: begins with PROBE_DYNAMIC_KIND()
 * @group: for events that name none
 * @size: of its own struct, which begins with a struct probe
 * @flags: of its events
 * @define: parses the place, calls probe_new(), and fills in the rest
 * @arm: has the probe call probe_hit(), from now or from when its module comes
 * @disarm: ends that
 * @widen: optional; its event's sinks may now want more tasks
 * @locate: for kinds that have @flags
 * @destroy: optional; undoes @define, however far that came after probe_new()
 * @module_changed: optional; @module has entered @state
 */
struct probe_kind {
	struct dynamic_kind dynamic;
	const char *group;
	size_t size;
	unsigned int flags;
	int (*define)(struct probe_spec *spec);
	int (*arm)(struct probe *probe);
	void (*disarm)(struct probe *probe);
	int (*widen)(struct probe *probe);
	void (*locate)(struct probe *probe, struct probe_location *where);
	void (*destroy)(struct probe *probe);
	void (*module_changed)(struct probe *probe, struct module *module, unsigned long state);
};

#define PROBE_DYNAMIC_KIND(_name, _letters) \
	.name = _name, .letters = _letters, .create = probe_create, .show = probe_show, \
	.matches = probe_matches, .missed = probe_missed, .release = probe_release

/**
 * struct probe_event - what probes write
 * @dynamic: its name and type
 * @listeners: its sinks; RCU protects the list
 * @probes: that feed it
 * @place: PLACE_* of the first
 * @origin: for a probe on another event, the name of that
 * @fields: for the format file
 * @count: of @columns
 * @columns: its arguments
 */
struct probe_event {
	struct dynamic_event dynamic;
	struct hlist_head listeners;
	struct list_head probes;
	unsigned int place;
	char *origin;
	struct trace_event_field *fields;
	unsigned int count;
	struct probe_column columns[] __counted_by(count);
};

/**
 * struct probe - a place, and what to fetch there
 * @line: in dynamic_events
 * @kind: of the probe
 * @event: that it feeds
 * @args: what to fetch
 * @hits: how often it has fired
 * @missed: and how often it could not
 * @limit: the most calls that a return probe is to follow at once, or 0
 * @place: as it is shown
 * @typed: and as it was written
 * @condition: what is shown behind "if", or NULL
 * @sites: see sites.c
 * @stint: likewise
 * @sibling: in the event's probes
 * @link: among all probes
 */
struct probe {
	struct dynamic_line line;
	struct probe_kind *kind;
	struct probe_event *event;
	struct probe_args args;
	unsigned long __percpu *hits;
	atomic_long_t missed;
	unsigned int limit;
	char *place;
	char *typed;
	const char *condition;
	struct list_head sites;
	u32 stint;
	struct list_head sibling;
	struct list_head link;
};

static inline struct probe *probe_of_line(struct dynamic_line *line)
{
	return container_of(line, struct probe, line);
}

static inline struct probe_event *probe_event_of(struct trace_event_call *call)
{
	return container_of(call, struct probe_event, dynamic.call);
}

static inline bool probe_has_programs(struct probe *probe)
{
	return bpf_prog_array_valid(&probe->event->dynamic.call);
}

static inline bool probe_is_return(const struct probe *probe)
{
	return probe->args.place & PLACE_RETURN;
}

static inline bool probe_is_armed(const struct probe *probe)
{
	return !hlist_empty(&probe->event->listeners);
}

/* define.c */

int probe_refuse(struct probe_spec *spec, int err, const char *cause, const char *at);
int probe_take_suffix(struct probe_spec *spec, char *text);
int probe_check_lockdown(struct probe_spec *spec);
__printf(2, 3) void probe_name_default(struct probe_spec *spec, const char *fmt, ...);
__printf(2, 3) int probe_new(struct probe_spec *spec, const char *place, ...);
int probe_define(struct probe_spec *spec);
int probe_create(struct dynamic_command *command);
void probe_show(struct seq_file *m, struct dynamic_line *line, bool in_own_file);
bool probe_matches(struct dynamic_line *line, const char *words);
unsigned long probe_missed(struct dynamic_line *line);
void probe_release(struct dynamic_line *line);
int probe_modules_init(void);

/* event.c */

struct probe_event *probe_event_new(const struct probe *probe, const char *group, const char *name);
void probe_event_free(struct probe_event *event);
unsigned long probe_count_hits(const struct probe *probe);
bool probe_wants_process(const struct probe *probe, struct mm_struct *mm, bool for_perf);
void probe_write(struct probe *probe, const struct probe_hit *hit);
void probe_write_copy(struct probe *probe, const struct probe_hit *hit, const void *payload,
		      size_t size);
void probe_hit(struct probe *probe, const struct probe_hit *hit);

/* bpf.c: both return whether perf is to see the hit. */

bool probe_run_kernel_programs(struct probe *probe, const struct probe_hit *hit);
bool probe_run_user_programs(struct probe *probe, const struct probe_hit *hit);

/* sites.c */

#ifdef CONFIG_PROBE_EVENTS_ON_SITES
bool probe_suits_sites(const struct probe *probe);
int probe_site_add(struct probe *probe, unsigned long site);
void probe_sites_leave(struct probe *probe, struct module *module, unsigned long state);
void probe_sites_remove(struct probe *probe);
#else
static inline bool probe_suits_sites(const struct probe *probe) { return false; }
static inline int probe_site_add(struct probe *probe, unsigned long site) { return -EINVAL; }
static inline void probe_sites_remove(struct probe *probe) { }
#endif

#ifndef CONFIG_MODULES
/* No module comes or goes, but the code for it still compiles. */
enum { MODULE_STATE_LIVE, MODULE_STATE_COMING, MODULE_STATE_GOING };

static inline bool module_is_live(struct module *module) { return true; }
#endif

/* Whether the code at @address goes away as @module enters @state. */
static inline bool probe_code_leaves(unsigned long address, struct module *module,
				     unsigned long state)
{
	return state == MODULE_STATE_GOING ? within_module(address, module) :
	       state == MODULE_STATE_LIVE && within_module_init(address, module);
}

/* The kinds, and their tables of hits. */

extern struct probe_kind kprobe_kind, uprobe_kind, fprobe_kind, tprobe_kind, eprobe_kind;
extern const struct control kprobe_profile_control, uprobe_profile_control;

bool kprobe_is_at_entry(unsigned long address);

#endif /* _TRACE_PROBE_KINDS_H */
