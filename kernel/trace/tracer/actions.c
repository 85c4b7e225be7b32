// SPDX-License-Identifier: GPL-2.0
/*
 * The commands that act on an instance's recording.
 */
#include "tracer.h"

static bool is_on(struct trace_array *tr, void *data)
{
	return recorder_is_on(&tr->recorder);
}

static bool is_off(struct trace_array *tr, void *data)
{
	return !recorder_is_on(&tr->recorder);
}

static bool is_recording(struct trace_array *tr, void *data)
{
	return recorder_is_recording(&tr->recorder);
}

static void turn_on(struct trace_array *tr, void *data, unsigned long ip)
{
	recorder_switch(&tr->recorder, true);
}

static void turn_off(struct trace_array *tr, void *data, unsigned long ip)
{
	recorder_switch(&tr->recorder, false);
}

static int make_room(struct control_input *in, const char *argument, void **data)
{
	return recorder_expand(&in->tr->recorder);
}

static void record_stack(struct trace_array *tr, void *data, unsigned long ip)
{
	instance_record_stack(tr, site_return_address(ip), 0);
}

static void disarm_snapshot(struct trace_array *tr, void *data)
{
	recorder_disarm_snapshot(&tr->recorder);
}

static int arm_snapshot(struct control_input *in, const char *argument, void **data)
{
	int err = recorder_arm_snapshot(&in->tr->recorder);

	if (err)
		return control_refuse(in, err, "The buffer is mapped");
	err = recorder_keep_snapshot(&in->tr->recorder, true);
	if (err)
		disarm_snapshot(in->tr, NULL);
	return err;
}

static void take_snapshot(struct trace_array *tr, void *data, unsigned long ip)
{
	instance_snapshot(tr);
}

static struct function_command commands[] = {
	{ "traceon", .is_due = is_off, .fire = turn_on },
	{ "traceoff", .is_due = is_on, .fire = turn_off },
	{ "stacktrace", .writes = true, .prepare = make_room, .is_due = is_recording,
	  .fire = record_stack },
	{ "snapshot", .prepare = arm_snapshot, .release = disarm_snapshot, .fire = take_snapshot },
};

int __init commands_init(void)
{
	function_commands_register(commands, ARRAY_SIZE(commands) - !IS_ENABLED(CONFIG_TRACER_SNAPSHOT));
	return 0;
}
