// SPDX-License-Identifier: GPL-2.0
/*
 * The clocks that can stamp a record. Each may be read in any context, an NMI
 * or a function's call site included, so none takes a lock or calls anything
 * that can be traced.
 */
#include <linux/atomic.h>
#include <linux/cache.h>
#include <linux/export.h>
#include <linux/jiffies.h>
#include <linux/preempt.h>
#include <linux/sched/clock.h>
#include <linux/smp.h>
#include <linux/trace_clock.h>

/**
 * trace_clock_local - read this CPU's own clock, the cheapest there is
 *
 * Return: nanoseconds, which need not agree with those of another CPU.
 */
u64 trace_clock_local(void)
{
	u64 now;

	/* A paravirtual clock combines the counter with per-CPU factors. */
	preempt_disable_notrace();
	now = sched_clock();
	preempt_enable_notrace();
	return now;
}
EXPORT_SYMBOL_GPL(trace_clock_local);

/**
 * trace_clock - read the clock that perf and printk use
 *
 * Return: nanoseconds, on which the CPUs agree to within about a tick.
 */
u64 trace_clock(void)
{
	u64 now;

	preempt_disable_notrace();
	now = sched_clock_cpu(raw_smp_processor_id());
	preempt_enable_notrace();
	return now;
}
EXPORT_SYMBOL_GPL(trace_clock);

/**
 * trace_clock_global - read a clock that never runs backwards between CPUs
 *
 * A CPU whose clock lags gets the latest time that any CPU was given.
 *
 * Return: nanoseconds, no fewer than any finished call has returned.
 */
u64 trace_clock_global(void)
{
	static atomic64_t latest __cacheline_aligned_in_smp;
	s64 seen = raw_atomic64_read(&latest);
	s64 now = trace_clock();

	while (now > seen) {
		if (raw_atomic64_try_cmpxchg(&latest, &seen, now))
			return now;
	}
	return seen;
}
EXPORT_SYMBOL_GPL(trace_clock_global);

/**
 * trace_clock_jiffies - read the time since boot from the tick count
 *
 * A 32-bit machine may see a torn count when its low half wraps. The seqlock
 * in get_jiffies_64() would prevent that, but deadlock inside the tick.
 *
 * Return: the time in units of 1/USER_HZ seconds.
 */
u64 trace_clock_jiffies(void)
{
	return jiffies_64_to_clock_t(jiffies_64 - INITIAL_JIFFIES);
}
EXPORT_SYMBOL_GPL(trace_clock_jiffies);

/**
 * trace_clock_counter - take the next number of one system-wide sequence
 *
 * Return: a count, which gives a strict order and says nothing of time.
 */
u64 trace_clock_counter(void)
{
	static atomic64_t count __cacheline_aligned_in_smp;

	return raw_atomic64_inc_return(&count);
}
EXPORT_SYMBOL_GPL(trace_clock_counter);
