// SPDX-License-Identifier: GPL-2.0
/*
 * Receives records through register_ftrace_export() for as long as it is loaded.
 */
#include <linux/module.h>
#include <linux/sched.h>
#include <linux/trace.h>

#include "subject.h"

/* The layouts are ABI, so they are spelled out here and not taken from the tracer. */
enum { TYPE_FUNCTION = 1, TYPE_MARKER = 5 };

struct exported {
	u16 type;
	u8 flags;
	u8 preempt_count;
	s32 pid;
	unsigned long ip;
	union {
		unsigned long parent_ip;
		DECLARE_FLEX_ARRAY(char, text);
	};
};

static bool want_functions, want_markers, want_events;
module_param(want_functions, bool, 0444);
module_param(want_markers, bool, 0444);
module_param(want_events, bool, 0444);

static unsigned int functions, markers, others;
module_param(functions, uint, 0444);
MODULE_PARM_DESC(functions, "Calls of subject_leaf()");
module_param(markers, uint, 0444);
MODULE_PARM_DESC(markers, "Markers that say \"exported\"");
module_param(others, uint, 0444);
MODULE_PARM_DESC(others, "Any other records");

static notrace void receive(struct trace_export *export, const void *data, unsigned int size)
{
	const struct exported *record = data;

	if (size < sizeof(*record) || record->pid != current->pid)
		others++;
	else if (record->type == TYPE_FUNCTION && record->ip - (unsigned long)subject_leaf <= 8)
		functions++;
	else if (record->type == TYPE_MARKER && !strncmp(record->text, "exported", 8))
		markers++;
	else
		others++;
}

static struct trace_export export = { .write = receive };

static int __init exporter_init(void)
{
	export.flags = (want_functions ? TRACE_EXPORT_FUNCTION : 0) |
		       (want_markers ? TRACE_EXPORT_MARKER : 0) |
		       (want_events ? TRACE_EXPORT_EVENT : 0);
	return register_ftrace_export(&export);
}
module_init(exporter_init);

static void __exit exporter_exit(void)
{
	unregister_ftrace_export(&export);
	synchronize_rcu();
}
module_exit(exporter_exit);

MODULE_DESCRIPTION("A receiver of exported trace records");
MODULE_LICENSE("GPL");
