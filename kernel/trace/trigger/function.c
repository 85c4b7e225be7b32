// SPDX-License-Identifier: GPL-2.0
/*
 * enable_event and disable_event as commands in set_ftrace_filter. The count is
 * kept there, for each function, so the action here has no limit of its own.
 */
#include <linux/slab.h>

#include "../tracer/tracer.h"
#include "trigger.h"

static int prepare(struct control_input *in, const char *name, const char *argument, void **data)
{
	char *text __free(kfree) = kasprintf(GFP_KERNEL, "%s:%s", name, argument);
	struct action *action __free(kfree) = kzalloc(sizeof(*action), GFP_KERNEL);
	const char *cause;
	char *at = text;
	int err;

	if (!text || !action)
		return -ENOMEM;

	guard(mutex)(&event_mutex);
	cause = action_parse(action, in->tr, &at);
	if (cause)
		return control_refuse(in, action_error(cause), cause);
	err = action_start(action);
	if (!err)
		*data = no_free_ptr(action);
	return err;
}

static int prepare_enable(struct control_input *in, const char *argument, void **data)
{
	return prepare(in, "enable_event", argument, data);
}

static int prepare_disable(struct control_input *in, const char *argument, void **data)
{
	return prepare(in, "disable_event", argument, data);
}

static void release(struct trace_array *tr, void *action)
{
	guard(mutex)(&event_mutex);
	action_stop(action);
	kfree(action);
}

static bool is_due(struct trace_array *tr, void *data)
{
	struct action *action = data;

	return event_file_is_enabled(action->target) != action->command->on;
}

static void fire(struct trace_array *tr, void *data, unsigned long ip)
{
	struct action *action = data;

	action->command->run(action, ip);
}

static struct function_command commands[] = {
	{ "enable_event", 2, .prepare = prepare_enable, release, is_due, fire },
	{ "disable_event", 2, .prepare = prepare_disable, release, is_due, fire },
};

static struct control_help help = {
	.text = "  set_ftrace_filter takes <function>:enable_event:<system>:<event>[:<count>]\n"
		"  too, and the same with disable_event\n",
};

void __init event_commands_init(void)
{
	function_commands_register(commands, ARRAY_SIZE(commands));
	control_add_help(&help);
}
