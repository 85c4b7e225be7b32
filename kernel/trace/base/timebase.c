// SPDX-License-Identifier: GPL-2.0
/*
 * The choices of trace_clock.
 */
#include <linux/sched/clock.h>
#include <linux/timekeeping.h>
#include <linux/trace_clock.h>

#include "base.h"

/* Room to number the records of one tick. */
#define UPTIME_SHIFT	24

static DEFINE_PER_CPU(u64, last_uptime);

/* Lanes are merged by time, so a clock this coarse must tell its records apart. */
static u64 read_uptime(void)
{
	struct trace_quiet quiet;
	u64 now;

	trace_quiet_begin(&quiet);
	now = max(trace_clock_jiffies() << UPTIME_SHIFT, raw_cpu_read(last_uptime) + 1);
	raw_cpu_write(last_uptime, now);
	trace_quiet_end(&quiet);
	return now;
}

#ifdef CONFIG_X86_TSC
static bool unscaled_counter(struct clock_scale *scale)
{
	return arch_trace_counter_works();
}
#endif

const struct timebase timebases[] = {
	{ "local", trace_clock_local, .in_ns = true, .counter_scale = arch_trace_counter_as_local },
	{ "global", trace_clock_global, .in_ns = true, .is_traced = true },
	{ "counter", trace_clock_counter },
	{ "uptime", read_uptime, .shift = UPTIME_SHIFT },
	{ "perf", trace_clock, .in_ns = true, .is_traced = true },
	{ "mono", ktime_get_mono_fast_ns, .in_ns = true, .is_traced = true },
	{ "mono_raw", ktime_get_raw_fast_ns, .in_ns = true, .is_traced = true },
	{ "boot", ktime_get_boot_fast_ns, .in_ns = true, .is_traced = true },
	{ "tai", ktime_get_tai_fast_ns, .in_ns = true, .is_traced = true },
#ifdef CONFIG_X86_TSC
	{ "x86-tsc", trace_clock_x86_tsc, .counter_scale = unscaled_counter },
#endif
	{}
};

const struct timebase *timebase_find(const char *name)
{
	for (const struct timebase *base = timebases; base->name; base++)
		if (!strcmp(base->name, name))
			return base;
	return NULL;
}

/**
 * timebase_scale - how to read a clock on this CPU, in this epoch
 * @base: the clock
 * @scale: takes the meaning of its counts
 *
 * Return: true if the counts are to come from the CPU's counter, not @base->read.
 */
bool timebase_scale(const struct timebase *base, struct clock_scale *scale)
{
	*scale = (struct clock_scale){ .mult = 1, .shift = base->shift };
	return base->counter_scale && base->counter_scale(scale);
}
