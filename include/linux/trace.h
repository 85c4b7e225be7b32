/* SPDX-License-Identifier: GPL-2.0 */
/* Trace instances and live copies of the trace, for drivers. */
#ifndef _LINUX_TRACE_H
#define _LINUX_TRACE_H

#include <linux/bits.h>
#include <linux/compiler.h>
#include <linux/errno.h>
#include <linux/stddef.h>
#include <linux/types.h>

/* An instance: one directory in /sys/kernel/tracing/instances. */
struct trace_array;

#define TRACE_EXPORT_FUNCTION	BIT(0)
#define TRACE_EXPORT_EVENT	BIT(1)
#define TRACE_EXPORT_MARKER	BIT(2)

/**
 * struct trace_export - a receiver of records as they are written
 * @write: gets one record, laid out as its format file says. It is called in
 *	the writer's context, which may be an NMI, with preemption off.
 * @flags: the kinds of record wanted, a set of TRACE_EXPORT_* bits
 * @link: the tracer's own; needs no initialisation
 */
struct trace_export {
	void (*write)(struct trace_export *export, const void *record, unsigned int size);
	int			flags;
	struct list_head	link;
};

#ifdef CONFIG_TRACING

struct trace_array *trace_array_get_by_name(const char *name, const char *systems);
void trace_array_put(struct trace_array *tr);
int trace_array_destroy(struct trace_array *tr);

int trace_array_init_printk(struct trace_array *tr);
__printf(3, 4)
int trace_array_printk(struct trace_array *tr, unsigned long ip, const char *fmt, ...);

int register_ftrace_export(struct trace_export *export);
int unregister_ftrace_export(struct trace_export *export);

#else /* !CONFIG_TRACING */

static inline struct trace_array *trace_array_get_by_name(const char *name, const char *systems)
{
	return NULL;
}

static inline void trace_array_put(struct trace_array *tr) { }
static inline int trace_array_destroy(struct trace_array *tr) { return 0; }

static inline int trace_array_init_printk(struct trace_array *tr) { return -EINVAL; }

static inline __printf(3, 4)
int trace_array_printk(struct trace_array *tr, unsigned long ip, const char *fmt, ...)
{
	return 0;
}

static inline int register_ftrace_export(struct trace_export *export) { return -EINVAL; }
static inline int unregister_ftrace_export(struct trace_export *export) { return 0; }

#endif /* CONFIG_TRACING */

#endif /* _LINUX_TRACE_H */
