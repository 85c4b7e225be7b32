/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How the kernel keeps its own handling of trouble from overwriting the trace of
 * what led there. All are safe in any context, and act on every instance.
 */
#ifndef _LINUX_FTRACE_CRASH_H
#define _LINUX_FTRACE_CRASH_H

#ifdef CONFIG_TRACING

/* An oops or a panic is about to be reported. Sets tracing_on to 0. */
void ftrace_crashing(void);

/* The debugger has the machine, or lets it run on. These do not nest. */
void ftrace_debugger_enter(void);
void ftrace_debugger_leave(void);

#else

static inline void ftrace_crashing(void) { }
static inline void ftrace_debugger_enter(void) { }
static inline void ftrace_debugger_leave(void) { }

#endif
#endif /* _LINUX_FTRACE_CRASH_H */
