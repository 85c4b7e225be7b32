// SPDX-License-Identifier: GPL-2.0
/*
 * Hangs the CPU of whoever asks, for good.
 */
#include <linux/io.h>

#include "command.h"

#define CONSOLE_DATA	0x3f8
#define CONSOLE_STATUS	0x3fd
#define CONSOLE_READY	0x20

/* Tells the test from inside, and so without a call that could be traced. */
static traced void hanger_spin(void)
{
	for (const char *c = "\nhanging now\n"; READ_ONCE(*c); c++) {
		while (!(inb(CONSOLE_STATUS) & CONSOLE_READY))
			cpu_relax();
		outb(*c, CONSOLE_DATA);
	}
	while (READ_ONCE(THIS_MODULE->state) == MODULE_STATE_LIVE)
		cpu_relax();
}

static traced int hanger_hang(long unused)
{
	local_irq_disable();
	hanger_spin();
	local_irq_enable();
	return 0;
}

static const struct command commands[] = {
	{ "hang", hanger_hang },
	{}
};

static int __init hanger_init(void)
{
	return commands_add(commands);
}
module_init(hanger_init);

MODULE_DESCRIPTION("A hang for the tracer's tests");
MODULE_LICENSE("GPL");
