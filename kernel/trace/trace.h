/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What Linux's own files in this directory (fprobe.c, trace_preemptirq.c, rv/)
 * expect of a header by this name. The tracer's layers have their own headers.
 */
#ifndef _TRACE_CLIENTS_H
#define _TRACE_CLIENTS_H

#include <linux/ftrace.h>
#include <linux/seq_file.h>
#include <linux/slab.h>
#include <linux/trace.h>
#include <linux/trace_events.h>
#include <linux/uaccess.h>

#define TRACE_MODE_READ		0440
#define TRACE_MODE_WRITE	0640

/* Each is called just inside the section that it begins or ends. */
#ifdef CONFIG_IRQSOFF_TRACER
void tracer_hardirqs_off(unsigned long ip, unsigned long parent_ip);
void tracer_hardirqs_on(unsigned long ip, unsigned long parent_ip);
#else
static inline void tracer_hardirqs_off(unsigned long ip, unsigned long parent_ip) { }
static inline void tracer_hardirqs_on(unsigned long ip, unsigned long parent_ip) { }
#endif

/* With CONFIG_PREEMPT_TRACER, which alone has Linux call them. */
void tracer_preempt_off(unsigned long ip, unsigned long parent_ip);
void tracer_preempt_on(unsigned long ip, unsigned long parent_ip);

/* Adds rv/ to tracefs. To be called once, after tracefs_init(). */
#ifdef CONFIG_RV
int rv_init_interface(void);
#else
static inline int rv_init_interface(void) { return 0; }
#endif

#endif /* _TRACE_CLIENTS_H */
