// SPDX-License-Identifier: GPL-2.0
/*
 * Hangs the CPU of whoever asks, for good.
 */
#include <linux/io.h>
#include <linux/serial_reg.h>

#include "command.h"

static unsigned int port;
module_param(port, uint, 0444);
MODULE_PARM_DESC(port, "The I/O port of the console");

/* Tells the test from inside, and so without a call that could be traced. */
static traced void hanger_spin(void)
{
	for (const char *c = "\nhanging now\n"; READ_ONCE(*c); c++) {
		while (!(inb(port + UART_LSR) & UART_LSR_THRE))
			cpu_relax();
		outb(*c, port + UART_TX);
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
