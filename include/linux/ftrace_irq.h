/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LINUX_FTRACE_IRQ_H
#define _LINUX_FTRACE_IRQ_H

/*
 * The entry code reports each NMI here. No tracer needs to know: a writer
 * tells its context from preempt_count().
 */
static inline void ftrace_nmi_enter(void) { }
static inline void ftrace_nmi_exit(void) { }

#endif /* _LINUX_FTRACE_IRQ_H */
