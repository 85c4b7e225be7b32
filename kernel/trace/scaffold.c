// SPDX-License-Identifier: GPL-2.0
/* Weak, empty stand-ins that let the kernel link while the layers are written. */
#include <linux/ftrace.h>
#include <linux/sysctl.h>

char ftrace_dump_on_oops[MAX_TRACER_SIZE] __weak = "0";
int __disable_trace_on_warning __weak;
int tracepoint_printk __weak;

int __weak tracepoint_printk_sysctl(const struct ctl_table *table, int write, void *buffer,
				    size_t *len, loff_t *pos)
{
	return -EOPNOTSUPP;
}

void __weak ftrace_dump(enum ftrace_dump_mode mode)
{
}

void __weak tracing_off(void)
{
}
