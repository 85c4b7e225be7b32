// SPDX-License-Identifier: GPL-2.0
/*
 * Loops around trace_printk(), for costs/printk.c. Each takes its number of turns.
 */
#include "command.h"

static int chatter_nothing(long times)
{
	for (long i = 0; i < times; i++)
		barrier();
	return 0;
}

static int chatter_text(long times)
{
	for (long i = 0; i < times; i++)
		trace_printk("queue is full, waiting\n");
	return 0;
}

static int chatter_numbers(long times)
{
	for (long i = 0; i < times; i++)
		trace_printk("queue %d: sector %lu, status %#x\n", 3, i, 0x51);
	return 0;
}

static int chatter_string(long times)
{
	for (long i = 0; i < times; i++)
		trace_printk("%s: request %lu failed\n", "nvme0n1p2", i);
	return 0;
}

/* A format that the compiler cannot see has to be applied at once. */
static int chatter_variable(long times)
{
	const char *format = "queue %d: sector %lu, status %#x\n";

	OPTIMIZER_HIDE_VAR(format);
	for (long i = 0; i < times; i++)
		trace_printk(format, 3, i, 0x51);
	return 0;
}

static const struct command commands[] = {
	{ "nothing",	chatter_nothing },
	{ "text",	chatter_text },
	{ "numbers",	chatter_numbers },
	{ "string",	chatter_string },
	{ "variable",	chatter_variable },
	{}
};

static int __init chatter_init(void)
{
	return commands_add(commands);
}
module_init(chatter_init);

static void __exit chatter_exit(void)
{
	commands_remove();
}
module_exit(chatter_exit);

MODULE_DESCRIPTION("Messages for the tracer's benchmark");
MODULE_LICENSE("GPL");
