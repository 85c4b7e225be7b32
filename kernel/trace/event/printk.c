// SPDX-License-Identifier: GPL-2.0
/*
 * tp_printk: events go to the kernel's log as well, for a machine that hangs before
 * anybody can read the trace.
 */
#include <linux/ftrace.h>
#include <linux/sysctl.h>

#include "event.h"

/* The sysctl kernel.tracepoint_printk. */
int tracepoint_printk __read_mostly;

static bool stop_on_boot __initdata;

static arch_spinlock_t buffers_lock = __ARCH_SPIN_LOCK_UNLOCKED;
static struct trace_seq scratch;
static char line[SZ_1K];

static void print_locked(struct event_sink *sink, const void *payload, size_t size, bool defer)
{
	struct seq_buf out;
	struct event_text text = {
		.out = &out,
		.scratch = &scratch,
		.type = sink->type,
		.payload = payload,
		.size = size,
		.era = READ_ONCE(module_era),
		.tr = sink->tr,
	};
	int length;

	memset(line, 0, sizeof(line));
	seq_buf_init(&out, line, sizeof(line));
	scoped_guard(event_reader)
		event_render(&text);

	length = strnlen(line, seq_buf_used(&out));
	length -= length && line[length - 1] == '\n';
	if (defer)
		printk_deferred(KERN_INFO "%.*s\n", length, line);
	else
		pr_info("%.*s\n", length, line);
}

/* In the event's probe. */
void event_printk(struct event_sink *sink, const void *payload, size_t size)
{
	/* A console may wake a task, and the event may stand under the scheduler's locks. */
	bool irqs_on = !raw_irqs_disabled(), defer = !irqs_on && system_state >= SYSTEM_SCHEDULING;
	struct trace_quiet quiet;

	/* Quiet, or printing would be an event to print. */
	trace_quiet_begin(&quiet);
	/* printk() takes locks, so lockdep must know that interrupts are off. */
	if (irqs_on)
		trace_hardirqs_off();
	if (!in_nmi())
		arch_spin_lock(&buffers_lock);
	if (!in_nmi() || arch_spin_trylock(&buffers_lock)) {
		print_locked(sink, payload, size, defer);
		arch_spin_unlock(&buffers_lock);
	}
	if (irqs_on)
		trace_hardirqs_on();
	trace_quiet_end(&quiet);
}

int tracepoint_printk_sysctl(const struct ctl_table *table, int write, void *buffer, size_t *length,
			     loff_t *position)
{
	return proc_dointvec(table, write, buffer, length, position);
}

static int __init set_stop_on_boot(char *value)
{
	stop_on_boot = true;
	return 1;
}
__setup("tp_printk_stop_on_boot", set_stop_on_boot);

static int __init set_tp_printk(char *value)
{
	/* The parameter above begins with this one. */
	if (*value && *value != '=')
		return 0;
	tracepoint_printk = strcmp(value, "=0") && strcmp(value, "=off");
	return 1;
}
__setup("tp_printk", set_tp_printk);

static int __init stop_printing(void)
{
	if (stop_on_boot)
		WRITE_ONCE(tracepoint_printk, 0);
	return 0;
}
late_initcall_sync(stop_printing);
