// SPDX-License-Identifier: GPL-2.0
/*
 * What one trace_printk() costs, with the passing of its arguments. ../chatter.c calls it.
 */
#include "costs.h"

/* So few that no buffer wraps, and every line can be counted. */
#define MESSAGES	10000

static double timed_loop(const char *name)
{
	char command[32];
	double ns;

	snprintf(command, sizeof(command), "%s %d", name, MESSAGES);
	put("trace", "");
	put("tracing_on", "1");
	ns = timed_put("/proc/chatter", command);
	put("tracing_on", "0");
	return ns;
}

/* Every line ends in @each, and that of turn 9999 in @last. */
static void measure_loop(const char *name, const char *each, const char *last)
{
	double ns = timed_loop(name);

	if (count_lines("trace", each) == MESSAGES && count_lines("trace", last))
		report_for("printk", name, (ns - timed_loop("nothing")) / MESSAGES);
}

void measure_printk(void)
{
	if (system("insmod /files/chatter.ko"))
		return;
	measure_loop("text", " waiting\n", ": queue is full, waiting\n");
	measure_loop("numbers", " status 0x51\n", ": queue 3: sector 9999, status 0x51\n");
	measure_loop("string", " failed\n", ": nvme0n1p2: request 9999 failed\n");
	measure_loop("variable", " status 0x51\n", ": queue 3: sector 9999, status 0x51\n");
	if (system("rmmod chatter"))
		abort();
}
