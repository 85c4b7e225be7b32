// SPDX-License-Identifier: GPL-2.0
/*
 * The architected timer's counter as the tracer's clock, on arm and arm64.
 */
#include <linux/sched_clock.h>

#include <asm/arch_timer.h>

#include "base.h"

DEFINE_STATIC_KEY_FALSE(ftrace_physical_counter);

static u64 read_in_order(void)
{
	isb();
	return arch_trace_counter();
}

/* The driver may read a timer in memory, which can differ. */
static bool driver_reads_the_same(void)
{
	u64 before = read_in_order(), count = arch_timer_read_counter();

	return count - before <= read_in_order() - before;
}

/* Whether sched_clock() is this CPU's counter, and if so by which scale. */
bool arch_trace_counter_as_local(struct clock_scale *scale)
{
	struct clock_read_data clock;
	unsigned int seq;

	do {
		clock = *sched_clock_read_begin(&seq);
	} while (sched_clock_read_retry(seq));

	/* Where the counter has an erratum, sched_clock() is given another function. */
	if (!arch_trace_counter_works() ||
	    (clock.sched_clock_mask && !sched_clock_is_from(arch_timer_read_counter)))
		return false;

	/* Before it has a source, and while suspended, it stands still. Counts stay counts. */
	if (clock.read_sched_clock != arch_timer_read_counter) {
		*scale = (struct clock_scale){ clock.epoch_ns };
		return true;
	}
	if (!driver_reads_the_same())
		return false;
	*scale = (struct clock_scale){ 0, clock.mult, clock.shift };
	scale->offset = clock.epoch_ns - clock_scale_span(scale, clock.epoch_cyc);
	return true;
}
