/* SPDX-License-Identifier: GPL-2.0 */
/* The architected timer's counter as the tracer's clock. Only kernel/trace includes this. */
#ifndef _ASM_ARM64_TRACE_COUNTER_H
#define _ASM_ARM64_TRACE_COUNTER_H

#include <linux/ftrace_counter.h>

#include <asm/sysreg.h>

/* It may be read a few instructions early. An ISB would cost more than the record. */
static __always_inline u64 arch_trace_counter(void)
{
	if (static_branch_unlikely(&ftrace_physical_counter))
		return read_sysreg(cntpct_el0);
	return read_sysreg(cntvct_el0);
}

static inline bool arch_trace_counter_works(void)
{
	return true;
}

bool arch_trace_counter_as_local(struct clock_scale *scale);

#endif /* _ASM_ARM64_TRACE_COUNTER_H */
