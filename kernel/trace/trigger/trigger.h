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
 * @turnstile: for spending a turn on a switch
 */
struct action {
	const struct trigger_command *command;
	struct trace_array *tr;
	struct event_file *target;
	atomic_long_t remaining;
	struct turnstile turnstile;
};

/**
 * struct trigger_command - a kind of action
 * @name: as users write it
 * @run: does it; safe in any context, with preemption disabled
 * @prepare: optional, for a command with no target; makes what @run will need
 * @release: undoes that
 * @on: what it sets a switch to. Commands with the same @run exclude one another.
 * @late: it follows the record of the event that fired it
 * @writes: it makes records
 * @has_target: a system and an event follow the name
 * @truncated: opening the trigger file with '>' removes it
 */
struct trigger_command {
	const char *name;
	void (*run)(struct action *action, unsigned long site);
	int (*prepare)(struct trace_array *tr);
	void (*release)(struct trace_array *tr);
	bool on;
	bool late;
	bool writes;
	bool has_target;
	bool truncated;
};

/**
 * struct trigger_extension - triggers with a language of their own
 * @name: the word that their lines begin with
 * @commands: more of the usual kind; a NULL name ends them
 * @stage: prepares a @line, without its '!', that lies @offset bytes into the write
 * @stage_truncation: prepares what '>' does, before the lines
 * @settle: ends every write; carries out what was staged, or forgets it
 * @show: prints the line of one of its triggers
 */
struct trigger_extension {
	const char *name;
	const struct trigger_command *commands;
	int (*stage)(struct control_input *in, struct event_file *file, const char *line,
		     size_t offset, bool removal);
	void (*stage_truncation)(struct event_file *file);
	void (*settle)(bool accepted);
	void (*show)(struct event_trigger *hook, struct seq_file *m);
};

/* actions.c: the caller holds instance_lock and event_mutex. */

/* A NULL name ends them. */
extern const struct trigger_command trigger_commands[];

/* Or NULL. There is room for one. */
extern const struct trigger_extension *trigger_extension;

void trigger_extend(const struct trigger_extension *extension);
bool action_take_turn(struct action *action);
const char *action_parse(struct action *action, struct trace_array *tr, char **text);
int action_error(const char *cause);
int action_start(struct action *action);
void action_stop(struct action *action);
bool action_excludes(const struct action *a, const struct action *b);
void action_show(const struct action *action, struct seq_file *m);

/* Runs a command that sets a switch, and uses up a turn only if that changes something. */
static __always_inline void action_switch(struct action *action,
					  bool (*is_due)(const struct action *action),
					  void (*turn)(const struct action *action))
{
	if (!is_due(action) || !raw_atomic_long_read(&action->remaining) ||
	    !turnstile_enter(&action->turnstile))
		return;
	if (is_due(action) && action_take_turn(action))
		turn(action);
	turnstile_leave(&action->turnstile);
}

/* file.c, function.c */

int triggers_init(void);
int trigger_apply(struct trace_array *tr, const char *name, const char *line);

#ifdef CONFIG_FUNCTION_TRACER
void event_commands_init(void);
#else
static inline void event_commands_init(void) { }
#endif

#endif /* _TRACE_TRIGGER_H */
