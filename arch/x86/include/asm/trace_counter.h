/* SPDX-License-Identifier: GPL-2.0 */
/* The time stamp counter as the tracer's clock, and a record's context. Only kernel/trace includes this. */
#ifndef _ASM_X86_TRACE_COUNTER_H
#define _ASM_X86_TRACE_COUNTER_H

#include <linux/sched.h>

#include <asm/cpufeature.h>
#include <asm/msr.h>
#include <asm/timer.h>
#include <asm/tsc.h>

static __always_inline u64 arch_trace_counter(void)
{
	return rdtsc();
}

/* Whether entry code may read the counter, and the flags register, as they are. */
static inline bool arch_trace_counter_works(void)
{
	return boot_cpu_has(X86_FEATURE_TSC) && !cpu_feature_enabled(X86_FEATURE_XENPV);
}

/* Whether sched_clock() is this CPU's counter, and if so by which scale. */
static inline bool arch_trace_counter_as_local(struct clock_scale *scale)
{
	struct cyc2ns_data data;
	u64 saved;

	/* Until it is calibrated the scale is zero, as the time is then. */
	if (!arch_trace_counter_works() || !using_native_sched_clock() ||
	    (!tsc_khz && system_state != SYSTEM_BOOTING))
		return false;

	/* Across a suspend it stands still. Counts stay counts. */
	if (IS_ENABLED(CONFIG_PM_SLEEP) && tsc_sched_clock_saved(&saved)) {
		*scale = (struct clock_scale){ saved };
		return true;
	}

	cyc2ns_read_begin(&data);
	cyc2ns_read_end();
	*scale = (struct clock_scale){ data.cyc2ns_offset, data.cyc2ns_mul, data.cyc2ns_shift };
	return true;
}

#if defined(CONFIG_SMP) && !defined(CONFIG_PREEMPT_RT)
/* context_key() in four instructions, where the compiler takes fourteen. */
static __always_inline u64 arch_trace_context_key(void)
{
	u64 key = (u32)raw_cpu_read_4(pcpu_hot.preempt_count);

	asm volatile("movb %1, %b0; btl %3, %2; adcq %0, %0"
		     : "+&q" (key)
		     : "m" (current->migration_disabled), "m" (current->thread_info.flags),
		       "i" (TIF_NEED_RESCHED));
	return key;
}

#define arch_trace_context_key arch_trace_context_key
#endif

#endif /* _ASM_X86_TRACE_COUNTER_H */
