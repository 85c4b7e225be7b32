// SPDX-License-Identifier: GPL-2.0
/*
 * Printing the trace on the console, from any context.
 *
 * A dump allocates nothing and takes no lock, since a crashed CPU may hold any. It
 * pauses the instance, reads the pages in place, and takes nothing away.
 */
#include <linux/export.h>
#include <linux/kdebug.h>
#include <linux/nmi.h>
#include <linux/panic_notifier.h>
#include <linux/slab.h>

#include "../output/output.h"
#include "../tracer/tracer.h"
#include "crash.h"

#define RULE	"---------------------------------"

/* The sysctl and the boot parameter; see dump_as_asked(). */
char ftrace_dump_on_oops[MAX_TRACER_SIZE] = "0";

/* Whoever sets bit 0 has the printer and the cursors. Nobody waits for it. */
static unsigned long dumping;
static struct printer *printer;
static struct record_cursor *cursors;

/* Its panic need not show the same again. */
static struct task_struct *oopsed_task;

static void open_in_place(struct trace_array *tr, int which)
{
	struct stream *stream = &printer->stream;
	int cpu;

	stream->which = which;
	for_each_cpu_of(cpu, which) {
		stream->cursors[cpu] = &cursors[cpu];
		record_cursor_init(&cursors[cpu], cpu, NULL, 0);
		record_cursor_start(&cursors[cpu],
				    recorder_ring(per_cpu_ptr(tr->recorder.cpus, cpu), false));
	}
	stream_begin(stream);

	printer_reset(printer, tr);
	printer->options &= ~(BIT(PRINT_BIN) | BIT(PRINT_MSG_ONLY));
	/* The narrower lines are quicker on a serial line. Their times count from boot. */
	if (printer->layout == &line_layout) {
		printer->options |= BIT(PRINT_LATENCY);
		printer->shown = 1;
		printer->origin = 0;
	}
}

/* A line at a time, since printk() cuts a long message short. */
static void flush_lines(void)
{
	char *rest = printer->text.buffer, *line;

	seq_buf_str(&printer->text);
	while ((line = strsep(&rest, "\n")) && (rest || *line)) {
		pr_emerg("%s\n", line);
		touch_nmi_watchdog();
	}
	seq_buf_clear(&printer->text);
}

static void print_records(struct trace_array *tr, int which)
{
	if (tr->name)
		pr_emerg("Dumping ftrace instance %s buffer:\n", tr->name);
	else
		pr_emerg("Dumping ftrace buffer:\n");

	open_in_place(tr, which);
	if (!stream_peek(&printer->stream)) {
		pr_emerg("   (ftrace buffer empty)\n");
		return;
	}
	pr_emerg(RULE "\n");
	while (printer_step(printer))
		flush_lines();
	pr_emerg(RULE "\n");
}

static void dump_instance(struct trace_array *tr, bool this_cpu)
{
	unsigned long irqs;

	if (!printer || test_and_set_bit_lock(0, &dumping))
		return;

	/* This keeps the pages, and the instance, from being freed. */
	local_irq_save(irqs);
	recorder_pause(&tr->recorder);
	print_records(tr, this_cpu ? raw_smp_processor_id() : RECORD_ALL_CPUS);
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
		oopsed_task = current;
		dump_as_asked();
	}
	return NOTIFY_DONE;
}

static int on_panic(struct notifier_block *block, unsigned long event, void *unused)
{
	/* The other CPUs have been stopped, perhaps in the middle of a dump. */
	bool interrupted = test_and_clear_bit(0, &dumping);

	if (oopsed_task != current || interrupted)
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
	cursors = kvcalloc(nr_cpu_ids, sizeof(*cursors), GFP_KERNEL);
	printer = cursors ? printer_new(PRINTER_STEP_MAX) : NULL;
	if (!printer)
		return -ENOMEM;
	printer->symbols.grows = false;

#ifdef CONFIG_FUNCTION_TRACER
	function_commands_register(commands, ARRAY_SIZE(commands));
#endif
	return register_die_notifier(&die_watch) ?:
	       atomic_notifier_chain_register(&panic_notifier_list, &panic_watch);
}
