// SPDX-License-Identifier: GPL-2.0
/*
 * The loop that turns a stream into text. Only making and freeing a printer
 * sleeps, and its symbol cache if that may grow, so a crash dump can use one.
 */
#include <linux/slab.h>

#include "output.h"

static struct trace_option options[PRINT_OPTIONS] = {
	[PRINT_PARENT]		= { "print-parent", .on = true },
	[PRINT_SYM_OFFSET]	= { "sym-offset" },
	[PRINT_SYM_ADDR]	= { "sym-addr" },
	[PRINT_VERBOSE]		= { "verbose" },
	[PRINT_RAW]		= { "raw" },
	[PRINT_HEX]		= { "hex" },
	[PRINT_BIN]		= { "bin" },
	[PRINT_ANNOTATE]	= { "annotate", .on = true },
	[PRINT_MSG_ONLY]	= { "printk-msg-only" },
	[PRINT_CONTEXT]		= { "context-info", .on = true },
	[PRINT_LATENCY]		= { "latency-format" },
	[PRINT_TGID]		= { "record-tgid" },
	[PRINT_IRQ_INFO]	= { "irq-info", .on = true },
	[PRINT_NO_REPEATS]	= { "func-no-repeats", .tracer = "function" },
};

int __init printer_options_init(void)
{
	trace_options_register(options, PRINT_OPTIONS);
	trace_options_register(&record_cmd_option, 1);
	return 0;
}

/* Returns a printer with room for @text_size bytes and a stream yet to be opened, or NULL. */
struct printer *printer_new(size_t text_size)
{
	struct printer *printer = kvzalloc(sizeof(*printer), GFP_KERNEL);

	if (!printer)
		return NULL;

	printer->text.buffer = kvmalloc(text_size, GFP_KERNEL);
	printer->text.size = text_size;
	printer->cpus = kvcalloc(nr_cpu_ids, sizeof(*printer->cpus), GFP_KERNEL);
	if (printer->text.buffer && printer->cpus && !stream_init(&printer->stream) &&
	    !symbol_cache_init(&printer->symbols))
		return printer;

	printer_free(printer);
	return NULL;
}

void printer_free(struct printer *printer)
{
	symbol_cache_destroy(&printer->symbols);
	kvfree(printer->signatures.table);
	stream_destroy(&printer->stream);
	kvfree(printer->cpus);
	kvfree(printer->text.buffer);
	kvfree(printer);
}

/* Takes up the instance's present tracer, options and clock. */
void printer_sync(struct printer *printer)
{
	struct trace_array *tr = printer->tr;

	printer->tracer = READ_ONCE(tr->tracer);
	if (printer->tracer == &nop_tracer && READ_ONCE(tr->recorder.has_past))
		printer->tracer = tr->past_tracer;
	printer->layout = printer->tracer->layout ?: &line_layout;
	printer->prefix.length = 0;
	printer->graph_options = 0;
	printer->in_ns = READ_ONCE(tr->recorder.timebase)->in_ns;
	for (int option = 0; option < PRINT_OPTIONS; option++)
		__assign_bit(option, &printer->options, instance_has(tr, &options[option]));
}

/* Has @printer show @tr, as one that has shown nothing yet. */
void printer_reset(struct printer *printer, struct trace_array *tr)
{
	printer->tr = tr;
	printer->shown = 0;
	printer->past = 0;
	printer->message.rest = NULL;
	printer->totals = (struct record_stats){};
	memset(printer->cpus, 0, nr_cpu_ids * sizeof(*printer->cpus));
	seq_buf_clear(&printer->text);
	printer_sync(printer);
}

/* Begins a stream that will have a header, which then tells of the losses before its records. */
void printer_count(struct printer *printer)
{
	struct record_cursor *cursor;
	const struct record *first;
	int cpu;

	for_each_stream_cursor(cursor, cpu, &printer->stream) {
		record_cursor_stats(cursor, &printer->totals);
		first = record_peek(cursor);
		if (first && first->kind == RECORD_LOSS)
			record_take(cursor);
	}
	stream_begin(&printer->stream);
}

void printer_header(struct printer *printer)
{
	seq_buf_printf(&printer->text, "# tracer: %s\n#\n", printer->tracer->name);
	if (printer_has(printer, PRINT_CONTEXT) || printer->layout->always_header)
		printer->layout->header(printer);
}

static void print_loss(struct printer *printer, const struct record *loss)
{
	seq_buf_printf(&printer->text, "CPU:%d [LOST %lu EVENTS]\n", loss->cpu, loss->lost);
	printer->cpus[loss->cpu].open = 0;
}

/* Times begin anew, and so do the calls in progress. */
static noinline void change_boot(struct printer *printer)
{
	if (printer->past) {
		if (!printer_shows_numbers(printer))
			seq_buf_puts(&printer->text, "##### reboot ####\n");
		for (int cpu = 0; cpu < nr_cpu_ids; cpu++)
			printer->cpus[cpu] = (struct printer_cpu){ .seen = printer->cpus[cpu].seen };
		printer->origin = printer->record.time;
	}
	printer->past = era_boot(printer->record.era);
}

/**
 * printer_step - show the next record, or the next line of one
 * @printer: with PRINTER_STEP_MAX bytes of room, or else a long line is cut short
 *
 * Return: false at the end of the stream.
 */
bool printer_step(struct printer *printer)
{
	struct record *record = &printer->record;
	const struct record *next;

	if (unlikely(printer->message.rest)) {
		message_next_line(&printer->message);
		printer->layout->line(printer);
		return true;
	}

	next = stream_peek(&printer->stream);
	if (!next)
		return false;
	record_copy(record, next);
	stream_take(&printer->stream);

	if (unlikely(record->kind == RECORD_LOSS)) {
		print_loss(printer, record);
		return true;
	}
	if (unlikely(!printer->shown))
		printer->origin = printer->latency.ns ? printer->latency.since : record->time;
	if (unlikely(era_boot(record->era) != printer->past))
		change_boot(printer);
	/* Before the layout looks ahead, which takes the payload out of sight. */
	if (record->kind == RECORD_EVENT)
		message_render(printer);
	printer->layout->line(printer);
	printer->shown++;
	return true;
}
