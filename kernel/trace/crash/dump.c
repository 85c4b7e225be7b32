// SPDX-License-Identifier: GPL-2.0
/*
 * Stopping at a crash, and printing the trace on the console, from any context.
 */
#include <linux/export.h>
#include <linux/ftrace_crash.h>
#include <linux/kdebug.h>
#include <linux/panic_notifier.h>
#include <linux/sysctl.h>

#include "../tracer/tracer.h"
#include "crash.h"

/* The sysctl and the boot parameter; see dump_as_asked(). */
char ftrace_dump_on_oops[MAX_TRACER_SIZE] = "0";

/* Likewise. A dump has only so many of the newest records, or with 0 all. */
static int dump_records;

/* A line at a time, since printk() cuts a long message short. */
static bool say(const char *line)
{
	pr_emerg("%s\n", line);
	return true;
}

/* Whoever sets bit 0 has the printer. Nobody waits for it. */
static unsigned long dumping;
static struct crash_printer out = { .say = say };

/* The pid of the task that oopsed last, whose panic need not show the same again. */
static pid_t oopsed = -1;

/* It calls nothing that could be traced. */
void ftrace_crashing(void)
{
	struct trace_array *tr;

	guard(preempt_notrace)();
	list_for_each_entry_lockless(tr, &instances, link)
		recorder_switch(&tr->recorder, false);
}

static void dump_instance(struct trace_array *tr, bool this_cpu)
{
	unsigned long irqs;

	if (!out.printer || test_and_set_bit_lock(0, &dumping))
		return;

	/* This keeps the pages, and the instance, from being freed. */
	local_irq_save(irqs);
	recorder_pause(&tr->recorder);
	crash_printer_dump(&out, tr, this_cpu ? raw_smp_processor_id() : RECORD_ALL_CPUS,
			   -READ_ONCE(dump_records));
	recorder_resume(&tr->recorder);
	local_irq_restore(irqs);
	clear_bit_unlock(0, &dumping);
}

static bool means_this_cpu(const char *word)
{
	return !strcmp(word, "2") || !strcmp(word, "orig_cpu");
}

/* A list, with commas, of: 0, 1, 2 or orig_cpu for the top instance; <instance>[=orig_cpu]. */
static void dump_as_asked(void)
{
	char asked[MAX_TRACER_SIZE], *rest = asked, *how;

	strscpy(asked, ftrace_dump_on_oops);
	guard(rcu)();
	while ((how = strsep(&rest, ","))) {
		const char *name = strim(strsep(&how, "="));
		struct trace_array *tr;

		if (!*name || !strcmp(name, "0"))
			continue;
		if (!strcmp(name, "1") || means_this_cpu(name)) {
			dump_instance(top_instance, means_this_cpu(name));
			continue;
		}
		tr = instance_find(name);
		if (tr)
			dump_instance(tr, how && means_this_cpu(strim(how)));
		else
			pr_emerg("ftrace_dump_on_oops: there is no instance %s\n", name);
	}
}

/**
 * ftrace_dump - print the trace on the console
 * @mode: DUMP_ALL, DUMP_ORIG for this CPU alone, or DUMP_PARAM as for an oops
 *
 * Context: any. Tracing goes on afterwards, and the records stay.
 */
void ftrace_dump(enum ftrace_dump_mode mode)
{
	if (mode == DUMP_PARAM)
		dump_as_asked();
	else if (mode != DUMP_NONE)
		dump_instance(top_instance, mode == DUMP_ORIG);
}
EXPORT_SYMBOL_GPL(ftrace_dump);

static int on_die(struct notifier_block *block, unsigned long event, void *unused)
{
	if (event == DIE_OOPS) {
		oopsed = current->pid;
		dump_as_asked();
	}
	return NOTIFY_DONE;
}

static int on_panic(struct notifier_block *block, unsigned long event, void *unused)
{
	/* The other CPUs have been stopped, perhaps in the middle of a dump. */
	bool interrupted = test_and_clear_bit(0, &dumping);

	if (oopsed != current->pid || interrupted)
		dump_as_asked();
	return NOTIFY_DONE;
}

/* Early, so that a notifier which hangs does not cost the trace. */
static struct notifier_block die_watch = { .notifier_call = on_die, .priority = INT_MAX - 1 };
static struct notifier_block panic_watch = { .notifier_call = on_panic, .priority = INT_MAX - 1 };

#ifdef CONFIG_FUNCTION_TRACER
static void dump_all(struct trace_array *tr, void *data, unsigned long ip)
{
	dump_instance(tr, false);
}

static void dump_this_cpu(struct trace_array *tr, void *data, unsigned long ip)
{
	dump_instance(tr, true);
}

static struct function_command commands[] = {
	{ "dump", .once = true, .fire = dump_all },
	{ "cpudump", .once = true, .fire = dump_this_cpu },
};
#endif

int __init dump_init(void)
{
	if (crash_printer_init(&out))
		return -ENOMEM;

#ifdef CONFIG_FUNCTION_TRACER
	function_commands_register(commands, ARRAY_SIZE(commands));
#endif
	return register_die_notifier(&die_watch) ?:
	       atomic_notifier_chain_register(&panic_notifier_list, &panic_watch);
}

static int __init set_dump_records(char *value)
{
	int records;

	if (kstrtoint(value, 0, &records) || records < 0)
		pr_err("ftrace: ftrace_dump_records=%s is ignored: expected a count\n", value);
	else
		dump_records = records;
	return 1;
}
__setup("ftrace_dump_records=", set_dump_records);

static struct ctl_table sysctls[] = {
	{
		.procname	= "ftrace_dump_records",
		.data		= &dump_records,
		.maxlen		= sizeof(dump_records),
		.mode		= 0644,
		.proc_handler	= proc_dointvec_minmax,
		.extra1		= SYSCTL_ZERO,
	},
};

static int __init dump_sysctl_init(void)
{
	register_sysctl_init("kernel", sysctls);
	return 0;
}
late_initcall(dump_sysctl_init);
