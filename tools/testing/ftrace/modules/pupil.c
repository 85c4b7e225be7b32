// SPDX-License-Identifier: GPL-2.0
/*
 * Does as ftrace-uses.rst says, by including its examples.
 */
#include <linux/trace.h>
#include "command.h"

#include "examples/ftrace-uses/attach-a-callback-to-functions"

#define ERR_TIMEOUT	4

static struct trace_array *tr;

static int time_out(long number)
{
	u32 status = number;

#include "examples/ftrace-uses/write-to-the-trace"
	return 0;
}

static int stall(long number)
{
	int id = number;

#include "examples/ftrace-uses/keep-a-buffer-of-your-own"
	return 0;
}

static int finish(long unused)
{
#include "examples/ftrace-uses/keep-a-buffer-of-your-own-2"
	return 0;
}

static int put_on(long unused)
{
	int err;

#include "examples/ftrace-uses/attach-a-callback-to-functions-2"
	return err;
}

static int take_off(long unused)
{
	unsigned long sum = 0;
	int cpu;

#include "examples/ftrace-uses/attach-a-callback-to-functions-3"
	for_each_possible_cpu(cpu)
		sum += per_cpu(bytes, cpu);
	trace_printk("%lu bytes\n", sum);
	return 0;
}

static const struct command commands[] = {
	{ "time_out", time_out },
	{ "stall", stall },
	{ "finish", finish },
	{ "attach", put_on },
	{ "detach", take_off },
	{ }
};

static int __init pupil_init(void)
{
	return commands_add(commands);
}
module_init(pupil_init);

static void __exit pupil_exit(void)
{
	commands_remove();
}
module_exit(pupil_exit);

MODULE_DESCRIPTION("The examples of the tracer's manual");
MODULE_LICENSE("GPL");
