/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Triggers: commands that an event carries out, whether or not it is recorded.
 */
#ifndef _TRACE_TRIGGER_H
#define _TRACE_TRIGGER_H

#include "../event/event.h"

#define TRIGGER_UNLIMITED	(-1L)

/**
 * struct action - what a trigger does, and how often
 * @command: what
 * @tr: in which instance
 * @target: to which event, for a command that names one; held and pinned
 * @remaining: how many more times, or TRIGGER_UNLIMITED
 */
struct action {
	const struct trigger_command *command;
	struct trace_array *tr;
	struct event_file *target;
	atomic_long_t remaining;
};

/**
 * struct trigger_command - a kind of action
 * @name: as users write it
 * @run: does it; safe in any context, with preemption disabled
 * @prepare: optional, for a command with no target; makes what @run will need
 * @release: undoes that
 * @on: what it sets a switch to. Commands with the same @run exclude one another.
 * @late: it follows the record of the event that fired it
 * @has_target: a system and an event follow the name
 */
struct trigger_command {
	const char *name;
	void (*run)(struct action *action, unsigned long site);
	int (*prepare)(struct trace_array *tr);
	void (*release)(struct trace_array *tr);
	bool on;
	bool late;
	bool has_target;
};

/* actions.c: the caller holds instance_lock and event_mutex. */

/* A NULL name ends them. */
extern const struct trigger_command trigger_commands[];

const char *action_parse(struct action *action, struct trace_array *tr, char **text);
int action_start(struct action *action);
void action_stop(struct action *action);
bool action_excludes(const struct action *a, const struct action *b);
void action_show(const struct action *action, struct seq_file *m);

/* file.c, function.c */

int triggers_init(void);
int trigger_apply(struct trace_array *tr, const char *name, const char *line);

#ifdef CONFIG_FUNCTION_TRACER
void event_commands_init(void);
#else
static inline void event_commands_init(void) { }
#endif

#endif /* _TRACE_TRIGGER_H */
