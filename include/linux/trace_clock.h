/* SPDX-License-Identifier: GPL-2.0 */
/* Clocks that may be read in any context. See kernel/trace/base/clock.c. */
#ifndef _LINUX_TRACE_CLOCK_H
#define _LINUX_TRACE_CLOCK_H

#include <linux/compiler.h>
#include <linux/types.h>

#include <asm/trace_clock.h>

u64 trace_clock(void);
u64 trace_clock_counter(void);
u64 trace_clock_global(void);
u64 trace_clock_jiffies(void);
u64 trace_clock_local(void);

#endif /* _LINUX_TRACE_CLOCK_H */
