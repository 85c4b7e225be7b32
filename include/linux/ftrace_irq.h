/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LINUX_FTRACE_IRQ_H
#define _LINUX_FTRACE_IRQ_H

/* The entry code reports each NMI here, so that hwlat does not blame the hardware for it. */
#ifdef CONFIG_HWLAT_TRACER
void ftrace_nmi_enter(void);
void ftrace_nmi_exit(void);
#else
static inline void ftrace_nmi_enter(void) { }
static inline void ftrace_nmi_exit(void) { }
#endif

#endif /* _LINUX_FTRACE_IRQ_H */
