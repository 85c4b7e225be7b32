// SPDX-License-Identifier: GPL-2.0
/* The time that NMIs take from each CPU. */
#include <linux/ftrace_irq.h>
#include <linux/percpu.h>
#include <linux/trace_clock.h>

static DEFINE_PER_CPU(u64, nmi_time);

void ftrace_nmi_enter(void)
{
	__this_cpu_sub(nmi_time, trace_clock_local());
}

void ftrace_nmi_exit(void)
{
	__this_cpu_add(nmi_time, trace_clock_local());
}
