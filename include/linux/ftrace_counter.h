/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The tracer reads the same counter of ARM's architected timer as the driver does.
 * Where that is the physical one, KVM or the firmware may move the virtual one.
 */
#ifndef _LINUX_FTRACE_COUNTER_H
#define _LINUX_FTRACE_COUNTER_H

#include <linux/jump_label.h>

#ifdef CONFIG_TRACE_ARM_COUNTER

DECLARE_STATIC_KEY_FALSE(ftrace_physical_counter);

static inline void ftrace_counter_is_physical(void)
{
	static_branch_enable(&ftrace_physical_counter);
}

#else

static inline void ftrace_counter_is_physical(void) { }

#endif /* CONFIG_TRACE_ARM_COUNTER */
#endif /* _LINUX_FTRACE_COUNTER_H */
