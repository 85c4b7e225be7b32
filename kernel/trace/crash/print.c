// SPDX-License-Identifier: GPL-2.0
/*
 * Turning an instance into lines of text, from any context.
 */
#include <linux/nmi.h>
#include <linux/slab.h>

#include "crash.h"

#define RULE	"---------------------------------\n"

int __init crash_printer_init(struct crash_printer *out)
{
	out->cursors = kvcalloc(nr_cpu_ids, sizeof(*out->cursors), GFP_KERNEL);
	out->printer = out->cursors ? printer_new(PRINTER_STEP_MAX) : NULL;
	if (!out->printer)
		return -ENOMEM;
	out->printer->symbols.grows = false;
	return 0;
}

/* Puts the printer before the oldest record of a CPU, or of RECORD_ALL_CPUS. */
void crash_printer_open(struct crash_printer *out, struct trace_array *tr, int which)
{
	struct printer *printer = out->printer;
	struct stream *stream = &printer->stream;
	int cpu;

	stream->which = which;
	for_each_cpu_of(cpu, which) {
		stream->cursors[cpu] = &out->cursors[cpu];
		record_cursor_init(&out->cursors[cpu], cpu, NULL, 0);
		record_cursor_start(&out->cursors[cpu],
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

/* Puts out the printer's text, and empties it. Returns false if no more is wanted. */
bool crash_printer_flush(struct crash_printer *out)
{
	struct seq_buf *text = &out->printer->text;
	char *rest = text->buffer, *line;
	bool more = true;

	seq_buf_str(text);
	while (more && (line = strsep(&rest, "\n")) && (rest || *line)) {
		more = out->say(line);
		touch_nmi_watchdog();
	}
	seq_buf_clear(text);
	return more;
}

/* Moves past @most records, and the losses among them. Returns how many there were. */
static unsigned long pass_over(struct stream *stream, unsigned long most)
{
	const struct record *record;
	unsigned long passed = 0;

	while (passed < most && (record = stream_peek(stream))) {
		passed += record->kind != RECORD_LOSS;
		stream_take(stream);
		touch_nmi_watchdog();
	}
	return passed;
}

/* How many records there are. The printer must be opened again afterwards. */
unsigned long crash_printer_count(struct crash_printer *out, struct trace_array *tr, int which)
{
	crash_printer_open(out, tr, which);
	return pass_over(&out->printer->stream, ULONG_MAX);
}

/**
 * crash_printer_dump - put out an instance, oldest record first
 * @out: the printer
 * @tr: the instance
 * @which: a CPU, or RECORD_ALL_CPUS
 * @skip: leave out so many records; or if less than 0, all but the newest -@skip
 */
void crash_printer_dump(struct crash_printer *out, struct trace_array *tr, int which, long skip)
{
	struct printer *printer = out->printer;
	struct seq_buf *text = &printer->text;

	if (skip < 0)
		skip = max(skip + (long)crash_printer_count(out, tr, which), 0L);
	crash_printer_open(out, tr, which);

	if (tr->name)
		seq_buf_printf(text, "Dumping ftrace instance %s buffer:\n", tr->name);
	else
		seq_buf_puts(text, "Dumping ftrace buffer:\n");
	if (!stream_peek(&printer->stream)) {
		seq_buf_puts(text, "   (ftrace buffer empty)\n");
		crash_printer_flush(out);
		return;
	}

	skip = pass_over(&printer->stream, skip);
	if (skip)
		seq_buf_printf(text, "   (older records left out: %ld)\n", skip);
	seq_buf_puts(text, RULE);
	do {
		if (!crash_printer_flush(out))
			return;
	} while (printer_step(printer));
	seq_buf_puts(text, RULE);
	crash_printer_flush(out);
}
