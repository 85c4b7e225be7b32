/* SPDX-License-Identifier: GPL-2.0 */
/* The architected timer's counter as the tracer's clock. Only kernel/trace includes this. */
#ifndef _ASM_ARM_TRACE_COUNTER_H
#define _ASM_ARM_TRACE_COUNTER_H

#include <linux/ftrace_counter.h>

#include <asm/cputype.h>

/* It may be read a few instructions early. An ISB would cost more than the record. */
static __always_inline u64 arch_trace_counter(void)
{
	u64 count;

	if (static_branch_unlikely(&ftrace_physical_counter))
		asm volatile("mrrc p15, 0, %Q0, %R0, c14" : "=r" (count));
	else
		asm volatile("mrrc p15, 1, %Q0, %R0, c14" : "=r" (count));
	return count;
}

/* In the main ID register: the CPU has feature registers. */
#define HAS_FEATURE_IDS	0x000f0000

/* One kernel may run on CPUs with the timer and without. cpu_architecture() can be traced. */
static inline bool arch_trace_counter_works(void)
{
	return (read_cpuid_id() & HAS_FEATURE_IDS) == HAS_FEATURE_IDS &&
	       cpuid_feature_extract(CPUID_EXT_PFR1, 16) > 0;
}

bool arch_trace_counter_as_local(struct clock_scale *scale);

#endif /* _ASM_ARM_TRACE_COUNTER_H */
