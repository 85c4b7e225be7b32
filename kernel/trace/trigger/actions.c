// SPDX-License-Identifier: GPL-2.0
/*
 * What triggers do:
 *
 *	command [ ":" system ":" event ] [ ":" ( [ "count=" ] number | "unlimited" ) ]
 *
 * A command that finds its switch already set does not use up its count.
 */
#include "trigger.h"

const struct trigger_extension *trigger_extension __ro_after_init;

void __init trigger_extend(const struct trigger_extension *extension)
{
	trigger_extension = extension;
}

/* Uses up one of the remaining times, if there is one. Safe in any context. */
bool action_take_turn(struct action *action)
{
	long remaining = raw_atomic_long_read(&action->remaining);

	while (remaining > 0)
		if (raw_atomic_long_try_cmpxchg(&action->remaining, &remaining, remaining - 1))
			return true;
	return remaining == TRIGGER_UNLIMITED;
}

static bool recording_differs(const struct action *action)
{
	return recorder_is_on(&action->tr->recorder) != action->command->on;
}

static void set_recording(const struct action *action)
{
	recorder_switch(&action->tr->recorder, action->command->on);
}

static void switch_recording(struct action *action, unsigned long site)
{
	action_switch(action, recording_differs, set_recording);
}

static bool event_differs(const struct action *action)
{
	return event_file_is_enabled(action->target) != action->command->on;
}

static void set_event(const struct action *action)
{
	assign_bit(SINK_ENABLED, &action->target->sink.state, action->command->on);
}

static void switch_event(struct action *action, unsigned long site)
{
	action_switch(action, event_differs, set_event);
}

static void record_stack(struct action *action, unsigned long site)
{
	if (recorder_is_recording(&action->tr->recorder) && action_take_turn(action))
		instance_record_stack(action->tr, site, 0);
}

static void __maybe_unused take_snapshot(struct action *action, unsigned long site)
{
	if (action_take_turn(action))
		instance_snapshot(action->tr);
}

static void __maybe_unused disarm_snapshot(struct trace_array *tr)
{
	recorder_disarm_snapshot(&tr->recorder);
}

static int __maybe_unused arm_snapshot(struct trace_array *tr)
{
	int err = recorder_arm_snapshot(&tr->recorder);

	if (err)
		return err;
	err = recorder_keep_snapshot(&tr->recorder, true);
	if (err)
		disarm_snapshot(tr);
	return err;
}

const struct trigger_command trigger_commands[] = {
	{ "traceon", switch_recording, .on = true },
	{ "traceoff", switch_recording, .late = true },
#ifdef CONFIG_TRACER_SNAPSHOT
	{ "snapshot", take_snapshot, arm_snapshot, disarm_snapshot, .late = true },
#endif
	{ "stacktrace", record_stack, .late = true, .writes = true },
	{ "enable_event", switch_event, .on = true, .has_target = true },
	{ "disable_event", switch_event, .has_target = true },
	{ }
};

static const struct trigger_command *find_command(const struct trigger_command *command,
						  const char *name)
{
	while (command->name && strcmp(command->name, name))
		command++;
	return command->name ? command : NULL;
}

static const char no_memory[] = "There is not enough memory";

/* The errno for a cause that action_parse() gave. */
int action_error(const char *cause)
{
	return cause == no_memory ? -ENOMEM : -EINVAL;
}

static const char *parse_target(struct action *action, char **text, char **rest)
{
	char *system = strsep(rest, ":"), *name = strsep(rest, ":");
	struct event_type *type;

	if (!name)
		return "Expected ':system:event' behind the command";
	*text = system;
	type = event_by_name(system, name);
	if (!type)
		return "No such event; see available_events";
	action->target = event_file_get(action->tr, type);
	return action->target ? NULL : no_memory;
}

/**
 * action_parse - read an action, and change nothing
 * @action: the result, to be started or forgotten
 * @tr: the instance
 * @text: the action, which is cut up; after a refusal, the fault in it
 *
 * Return: why it is refused, or NULL.
 */
const char *action_parse(struct action *action, struct trace_array *tr, char **text)
{
	char *rest = *text, *name = strsep(&rest, ":");
	const struct trigger_command *command = find_command(trigger_commands, name);
	long count = TRIGGER_UNLIMITED;
	const char *cause;

	if (!command && trigger_extension)
		command = find_command(trigger_extension->commands, name);
	if (!command)
		return "No such command";

	*action = (struct action){ .command = command, .tr = tr };
	cause = command->has_target ? parse_target(action, text, &rest) : NULL;
	if (cause)
		return cause;

	if (rest && *rest && strcmp(rest, "unlimited")) {
		*text = rest;
		if (kstrtol(rest + str_has_prefix(rest, "count="), 0, &count) || count < 0)
			return "Expected how many times, or 'unlimited'";
	}
	atomic_long_set(&action->remaining, count);
	return NULL;
}

/* Until action_stop(), the command may be run. */
int action_start(struct action *action)
{
	struct event_file *target = action->target;
	int err;

	if (!target)
		return action->command->prepare ? action->command->prepare(action->tr) : 0;
	if (!event_pin(target->sink.type))
		return -EBUSY;
	err = event_file_hold(target);
	if (err)
		event_unpin(target->sink.type);
	return err;
}

/* The command is not running, and will not again. */
void action_stop(struct action *action)
{
	if (action->target) {
		event_file_release(action->target);
		event_unpin(action->target->sink.type);
	} else if (action->command->release) {
		action->command->release(action->tr);
	}
}

bool action_excludes(const struct action *a, const struct action *b)
{
	return a->command->run == b->command->run && a->target == b->target;
}

void action_show(const struct action *action, struct seq_file *m)
{
	long remaining = atomic_long_read(&action->remaining);

	seq_puts(m, action->command->name);
	if (action->target)
		seq_printf(m, ":%s:%s", action->target->sink.type->system->name,
			   action->target->sink.type->name);
	if (remaining == TRIGGER_UNLIMITED)
		seq_puts(m, ":unlimited");
	else
		seq_printf(m, ":count=%ld", remaining);
}
