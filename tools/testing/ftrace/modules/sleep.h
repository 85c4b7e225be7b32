/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TEST_SLEEP_H
#define _TEST_SLEEP_H

#include <linux/delay.h>
#include <linux/sched/clock.h>
#include <linux/sched/signal.h>

/*
 * Sleeps for @ms at least by the trace's default clock, unless a signal comes. In an
 * emulator jiffies may lag and then catch up, which ends an msleep() early by that clock.
 */
static __always_inline void sleep_in_full(long ms)
{
	u64 end = sched_clock() + ms * NSEC_PER_MSEC;

	msleep_interruptible(ms);
	while (sched_clock() < end && !signal_pending(current))
		schedule_timeout_interruptible(1);
}

#endif /* _TEST_SLEEP_H */
