// SPDX-License-Identifier: GPL-2.0
/*
 * The usual layout: a line for each record, which says who, where and when.
 */
#include "output.h"

/* The columns that record-tgid adds, under each of the heading's lines. */
#define TGID_WIDTH	10

static void print_usual_header(struct printer *printer)
{
	static const char * const legend[] = {
		"   _-----=> irqs-off/BH-disabled",
		"  / _----=> need-resched",
		" | / _---=> hardirq/softirq",
		" || / _--=> preempt-depth",
		" ||| / _-=> migrate-disable",
		" |||| /     delay",
	};
	bool tgid = printer_has(printer, PRINT_TGID), flags = printer_has(printer, PRINT_IRQ_INFO);
	struct seq_buf *text = &printer->text;

	print_entry_counts(printer);
	for (int i = 0; flags && i < ARRAY_SIZE(legend); i++)
		seq_buf_printf(text, "#%*s%s\n", 29 + tgid * TGID_WIDTH, "", legend[i]);

	seq_buf_printf(text, "#           TASK-PID   %s  CPU#  %s  TIMESTAMP  FUNCTION\n",
		       tgid ? "    TGID  " : "", flags ? "|||||" : " ");
	seq_buf_printf(text, "#              | |     %s    |   %s     |         |\n",
		       tgid ? "      |   " : "", flags ? "|||||" : " ");
}

static void print_latency_header(struct printer *printer)
{
	static const char * const legend[] = {
		"  _------=> CPU#",
		" / _-----=> irqs-off/BH-disabled",
		"| / _----=> need-resched",
		"|| / _---=> hardirq/softirq",
		"||| / _--=> preempt-depth",
		"|||| / _-=> migrate-disable",
		"||||| /     delay",
	};
	struct seq_buf *text = &printer->text;

	print_latency_banner(printer);
	if (printer_has(printer, PRINT_VERBOSE))
		return;
	for (int i = 0; i < ARRAY_SIZE(legend); i++)
		seq_buf_printf(text, "#%18s%-28s\n", "", legend[i]);
	seq_buf_puts(text, "#  cmd     pid     |||||| time  |   caller     \n");
	seq_buf_puts(text, "#     \\   /        ||||||  \\    |    /       \n");
}

static void print_header(struct printer *printer)
{
	if (printer_has(printer, PRINT_LATENCY))
		print_latency_header(printer);
	else
		print_usual_header(printer);
}

/* A time as the usual prefix has it. */
void print_timestamp(struct printer *printer, u64 time)
{
	if (likely(printer->in_ns))
		print_seconds(&printer->text, time + NSEC_PER_USEC / 2);
	else
		text_decimal(&printer->text, time, 12, ' ');
}

static void update_flags(struct printer_prefix *prefix, const struct record *record)
{
	if (prefix->flags_at)
		put_flags(prefix->text + prefix->flags_at, record);
	prefix->flags = record->flags;
	prefix->preempt = record->preempt;
}

/* Makes the columns anew, up to a time that is not in seconds, or else to their end. */
static noinline void make_prefix(struct printer *printer, u64 rounded)
{
	const struct record *record = &printer->record;
	struct printer_prefix *prefix = &printer->prefix;
	char name[TASK_COMM_LEN];
	struct seq_buf text;
	u32 fraction;

	seq_buf_init(&text, prefix->text, sizeof(prefix->text));
	text_spaces(&text, TASK_COMM_LEN - shown_task_name(name, &record->task));
	seq_buf_puts(&text, name);
	text_char(&text, '-');
	text_decimal(&text, record->task.pid, 0, ' ');
	text_spaces(&text, TASK_COMM_LEN + 9 - text.len);
	if (printer_has(printer, PRINT_TGID))
		seq_buf_printf(&text, record->task.tgid ? "(%7d) " : "(-------) ", record->task.tgid);
	text_char(&text, '[');
	text_decimal(&text, record->cpu, 3, '0');
	text_literal(&text, "] ");

	prefix->flags_at = printer_has(printer, PRINT_IRQ_INFO) ? text.len : 0;
	if (prefix->flags_at)
		text_take(&text, FLAGS_WIDTH);
	update_flags(prefix, record);
	text_char(&text, ' ');
	if (printer->in_ns) {
		print_seconds(&text, rounded);
		text_literal(&text, ": ");
	}

	div_u64_rem(rounded, NSEC_PER_SEC, &fraction);
	prefix->second = rounded - fraction;
	prefix->length = seq_buf_used(&text);
	prefix->task = record->task;
	prefix->cpu = record->cpu;
}

static __always_inline void print_usual_prefix(struct printer *printer)
{
	const struct record *record = &printer->record;
	struct printer_prefix *prefix = &printer->prefix;
	u64 rounded = record->time + NSEC_PER_USEC / 2;
	char *at;
	u32 us;

	if (unlikely(!prefix->length || prefix->cpu != record->cpu ||
		     rounded - prefix->second >= NSEC_PER_SEC ||
		     !record_task_equal(&prefix->task, &record->task)))
		make_prefix(printer, rounded);
	else if (prefix->flags != record->flags || prefix->preempt != record->preempt)
		update_flags(prefix, record);

	at = text_take(&printer->text, prefix->length);
	if (!at)
		return;
	memcpy(at, prefix->text, prefix->length);

	if (likely(printer->in_ns)) {
		us = (u32)(record->time + NSEC_PER_USEC / 2 - prefix->second) / (u32)NSEC_PER_USEC;
		at += prefix->length - strlen("000000: ");
		text_put_3_digits(at, us / 1000);
		text_put_3_digits(at + 3, us % 1000);
	} else {
		print_timestamp(printer, record->time);
		text_literal(&printer->text, ": ");
	}
}

static void print_milliseconds(struct seq_buf *text, u64 ns)
{
	u64 us = DIV_ROUND_CLOSEST_ULL(ns, NSEC_PER_USEC);
	u32 fraction = do_div(us, USEC_PER_MSEC);

	seq_buf_printf(text, "%llu.%03ums", us, fraction);
}

static void print_verbose_prefix(struct printer *printer, const char *name, u64 since, u64 until)
{
	const struct record *record = &printer->record;
	struct seq_buf *text = &printer->text;

	seq_buf_printf(text, "%16s %7d %3d %d %08x %08lx ", name, record->task.pid, record->cpu,
		       record->flags, record->preempt, printer->shown);
	if (!printer->in_ns) {
		seq_buf_printf(text, "[%016llx] %llu (+%llu): ", record->time, since, until);
		return;
	}
	seq_buf_printf(text, "[%08llx] ", DIV_ROUND_CLOSEST_ULL(record->time, NSEC_PER_USEC));
	print_milliseconds(text, since);
	text_literal(text, " (+");
	print_milliseconds(text, until);
	text_literal(text, "): ");
}

/* Times count from the first record, and a mark tells how long it is to the next. */
static void print_latency_prefix(struct printer *printer)
{
	const struct record *record = &printer->record, *next = stream_peek(&printer->stream);
	u64 since = record->time - min(printer->origin, record->time);
	u64 until = next ? max(next->time, record->time) - record->time : 0;
	struct seq_buf *text = &printer->text;
	char name[TASK_COMM_LEN];

	shown_task_name(name, &record->task);
	if (printer_has(printer, PRINT_VERBOSE)) {
		print_verbose_prefix(printer, name, since, until);
		return;
	}

	seq_buf_printf(text, "%8.8s-%-7d %3d", name, record->task.pid, record->cpu);
	print_flags(printer);
	if (printer->in_ns)
		seq_buf_printf(text, " %4lluus%c: ", DIV_ROUND_CLOSEST_ULL(since, NSEC_PER_USEC),
			       delay_mark(until));
	else
		seq_buf_printf(text, " %4llu: ", since);
}

/* Each CPU's history begins at its own time once records have been overwritten. */
static void annotate(struct printer *printer)
{
	int cpu = printer->record.cpu;

	if (printer->shown && printer->totals.overrun && printer_has(printer, PRINT_ANNOTATE))
		seq_buf_printf(&printer->text, "##### CPU %d buffer started ####\n", cpu);
	printer->cpus[cpu].seen = true;
}

static void print_function(struct printer *printer)
{
	const struct record *record = &printer->record;

	print_symbol(printer, &printer->text, record->ip);
	if (unlikely(record->has_args))
		print_arguments(printer);
	if (printer_has(printer, PRINT_PARENT) && record->parent) {
		text_literal(&printer->text, " <-");
		print_symbol(printer, &printer->text, record->parent);
	}
}

/* A snapshot can hold calls and returns after the graph tracer has gone. */
static void print_call_or_return(struct printer *printer)
{
	const struct record *record = &printer->record;

	seq_buf_puts(&printer->text,
		     record->kind == RECORD_CALL ? "graph_ent: func=" : "graph_ret: func=");
	print_function_name(printer, record->ip);
	if (record->has_args)
		print_arguments(printer);
}

/* All of a line but its end. */
void print_line_body(struct printer *printer)
{
	const struct record *record = &printer->record;
	bool bare = record->kind == RECORD_EVENT && printer->message.ip &&
		    printer_has(printer, PRINT_MSG_ONLY);

	if (unlikely(!printer->cpus[record->cpu].seen))
		annotate(printer);

	if (likely(!bare && printer_has(printer, PRINT_CONTEXT))) {
		if (unlikely(printer_has(printer, PRINT_LATENCY)))
			print_latency_prefix(printer);
		else
			print_usual_prefix(printer);
	}

	if (record->kind == RECORD_FUNCTION) {
		print_function(printer);
	} else if (record->kind != RECORD_EVENT) {
		print_call_or_return(printer);
	} else {
		if (printer->message.ip && !bare) {
			print_symbol(printer, &printer->text, printer->message.ip);
			text_literal(&printer->text, ": ");
		}
		print_message_line(printer);
	}
}

static bool is_repeat(const struct record *record, const struct record *next)
{
	return next && next->kind == RECORD_FUNCTION && next->ip == record->ip &&
	       next->parent == record->parent && next->cpu == record->cpu &&
	       next->task.pid == record->task.pid && next->has_args == record->has_args &&
	       (!next->has_args ||
		!memcmp(next->args.words, record->args.words, sizeof(next->args.words)));
}

/* One line for the calls that are the same as the one just shown. */
static noinline void print_repeats(struct printer *printer)
{
	struct record *record = &printer->record;
	const struct record *next = stream_peek(&printer->stream);
	unsigned int repeats = 0;
	u64 last;

	/* The line bears the first one's time, which keeps the trace in order. */
	for (; is_repeat(record, next); next = stream_peek_same_cpu(&printer->stream)) {
		if (!repeats)
			*record = *next;
		last = next->time;
		stream_take(&printer->stream);
		repeats++;
	}
	if (!repeats)
		return;

	print_line_body(printer);
	seq_buf_printf(&printer->text, " (repeats: %u, last_ts: ", repeats);
	print_timestamp(printer, last);
	text_literal(&printer->text, ")\n");
}

static void print_line(struct printer *printer)
{
	if (unlikely(printer_shows_numbers(printer))) {
		print_as_numbers(printer);
		return;
	}
	print_line_body(printer);
	text_char(&printer->text, '\n');
	if (unlikely(printer_has(printer, PRINT_NO_REPEATS)) &&
	    printer->record.kind == RECORD_FUNCTION)
		print_repeats(printer);
}

const struct layout line_layout = {
	.header = print_header,
	.line = print_line,
};
