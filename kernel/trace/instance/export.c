// SPDX-License-Identifier: GPL-2.0
/*
 * Drivers that want a copy of each record as it is written.
 */
#include <linux/export.h>
#include <linux/rculist.h>

#include "instance.h"

unsigned int trace_exports_wanted __read_mostly;

static LIST_HEAD(exports);
static DEFINE_MUTEX(exports_lock);

/* The caller has disabled preemption. @kind is one TRACE_EXPORT_* bit. */
void trace_export_record(int kind, const struct trace_entry *entry, unsigned int size)
{
	struct trace_export *export;
	struct trace_quiet quiet;

	/* Or a receiver's own calls would be recorded, and handed to it, without end. */
	trace_quiet_begin(&quiet);
	list_for_each_entry_lockless(export, &exports, link)
		if (export->flags & kind)
			export->write(export, entry, size);
	trace_quiet_end(&quiet);
}

/* Returns whether @sought is registered. */
static bool update_wanted(const struct trace_export *sought)
{
	struct trace_export *export;
	unsigned int wanted = 0;
	bool found = false;

	list_for_each_entry(export, &exports, link) {
		wanted |= export->flags;
		found |= export == sought;
	}
	WRITE_ONCE(trace_exports_wanted, wanted);
	trace_epoch_advance();
	return found;
}

/**
 * register_ftrace_export - begin to receive records
 * @export: the receiver
 *
 * Return: 0, -EINVAL if it has no callback, or -EBUSY if it is registered.
 */
int register_ftrace_export(struct trace_export *export)
{
	if (!export->write)
		return -EINVAL;

	guard(mutex)(&exports_lock);
	if (update_wanted(export))
		return -EBUSY;
	list_add_tail_rcu(&export->link, &exports);
	update_wanted(export);
	return 0;
}
EXPORT_SYMBOL_GPL(register_ftrace_export);

/**
 * unregister_ftrace_export - stop receiving records
 * @export: the receiver, whose callback is not running once this returns
 *
 * Return: 0, or -ENOENT if it was not registered.
 */
int unregister_ftrace_export(struct trace_export *export)
{
	guard(mutex)(&exports_lock);
	if (!update_wanted(export))
		return -ENOENT;
	list_del_rcu(&export->link);
	update_wanted(export);
	synchronize_rcu();
	return 0;
}
EXPORT_SYMBOL_GPL(unregister_ftrace_export);
