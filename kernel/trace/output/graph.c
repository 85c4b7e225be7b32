// SPDX-License-Identifier: GPL-2.0
/*
 * The graph layout: calls as nested blocks of C, with the time that each took.
 */
#include <linux/errname.h>

#include "output.h"

#define INDENT		2
#define TASK_WIDTH	14
#define TASK_NAME_MAX	7

enum {
	SHOW_OVERRUN,
	SHOW_CPU,
	SHOW_OVERHEAD,
	SHOW_PROC,
	SHOW_DURATION,
	SHOW_ABSTIME,
	SHOW_TAIL,
	SHOW_RETVAL_HEX,
	SHOW_OPTIONS
};

#define GRAPH_OPTION(option_name, by_default) \
	{ .name = (option_name), .tracer = "function_graph", .on = (by_default) }

static struct trace_option options[] = {
	[SHOW_OVERRUN]		= GRAPH_OPTION("funcgraph-overrun", false),
	[SHOW_CPU]		= GRAPH_OPTION("funcgraph-cpu", true),
	[SHOW_OVERHEAD]		= GRAPH_OPTION("funcgraph-overhead", true),
	[SHOW_PROC]		= GRAPH_OPTION("funcgraph-proc", false),
	[SHOW_DURATION]		= GRAPH_OPTION("funcgraph-duration", true),
	[SHOW_ABSTIME]		= GRAPH_OPTION("funcgraph-abstime", false),
	[SHOW_TAIL]		= GRAPH_OPTION("funcgraph-tail", false),
	[SHOW_RETVAL_HEX]	= GRAPH_OPTION("funcgraph-retval-hex", false),
};

/* The tracer obeys it too: a value is recorded only while it is on. */
struct trace_option graph_retval_option = GRAPH_OPTION("funcgraph-retval", false);
struct trace_option graph_retaddr_option = GRAPH_OPTION("funcgraph-retaddr", false);

void __init graph_layout_init(void)
{
	trace_options_register(options, SHOW_RETVAL_HEX);
	trace_options_register(&graph_retaddr_option, 1);
	if (IS_ENABLED(CONFIG_FUNCTION_GRAPH_RETVAL)) {
		trace_options_register(&graph_retval_option, 1);
		trace_options_register(&options[SHOW_RETVAL_HEX], 1);
	}
}

/* The report of a latency tracer has the task, and the time since the delay began. */
static __always_inline bool is_report(struct printer *printer)
{
	return unlikely(printer->latency.ns);
}

static noinline void load_options(struct printer *printer)
{
	printer->graph_options = BIT(SHOW_OPTIONS) | (is_report(printer) ? BIT(SHOW_PROC) : 0);
	/* The last is there only with its Kconfig option. */
	for (int option = 0; option < SHOW_OPTIONS - !IS_ENABLED(CONFIG_FUNCTION_GRAPH_RETVAL); option++)
		if (instance_has(printer->tr, &options[option]))
			printer->graph_options |= BIT(option);
}

static __always_inline bool shows(struct printer *printer, int option)
{
	return printer->graph_options & BIT(option);
}

static void print_flags_legend(struct printer *printer)
{
	static const char * const legend[] = {
		"  _-----=> irqs-off",
		" / _----=> need-resched",
		"| / _---=> hardirq/softirq",
		"|| / _--=> preempt-depth",
		"||| /",
	};
	int indent = 16 * shows(printer, SHOW_ABSTIME) + 4 * shows(printer, SHOW_CPU) +
		     17 * shows(printer, SHOW_PROC) + 16 * is_report(printer);

	for (int i = 0; i < ARRAY_SIZE(legend); i++)
		seq_buf_printf(&printer->text, "#%*s%-27s\n", indent, "", legend[i]);
}

static void print_heading(struct printer *printer)
{
	bool latency = printer_has(printer, PRINT_LATENCY);
	const struct {
		bool shown;
		const char *rows[2];
	} columns[] = {
		{ shows(printer, SHOW_ABSTIME), { "     TIME       ", "      |         " } },
		{ is_report(printer), { "   REL TIME     ", "      |         " } },
		{ shows(printer, SHOW_CPU), { " CPU", " |  " } },
		{ shows(printer, SHOW_PROC), { "  TASK/PID       ", "   |    |        " } },
		{ latency, { "||||   ", "||||   " } },
		{ shows(printer, SHOW_DURATION), { "  DURATION   ", "   |   |      " } },
		{ true, { "               FUNCTION CALLS\n", "               |   |   |   |\n" } },
	};

	if (latency) {
		print_latency_banner(printer);
		print_flags_legend(printer);
	} else if (record_stats_lost(&printer->totals)) {
		print_entry_counts(printer);
	}

	for (int row = 0; row < 2; row++) {
		text_char(&printer->text, '#');
		for (int i = 0; i < ARRAY_SIZE(columns); i++)
			if (columns[i].shown)
				seq_buf_puts(&printer->text, columns[i].rows[row]);
	}
}

static void print_header(struct printer *printer)
{
	load_options(printer);
	print_heading(printer);
}

static noinline void print_one_of_many_cpus(struct printer *printer)
{
	int width = 2;

	for (unsigned int last = nr_cpu_ids - 1; last >= 10; last /= 10)
		width++;
	text_decimal(&printer->text, record_true_cpu(&printer->record), width, ' ');
	text_literal(&printer->text, ") ");
}

static __always_inline void print_cpu(struct printer *printer)
{
	unsigned int cpu = record_true_cpu(&printer->record);
	char *at;

	if (nr_cpu_ids > 10 || cpu >= 10) {
		print_one_of_many_cpus(printer);
		return;
	}
	at = text_take(&printer->text, 4);
	if (at)
		put_unaligned_le32(get_unaligned_le32(" 0) ") + (cpu << 8), at);
}

static void print_task(struct seq_buf *text, const struct record_task *task)
{
	DECLARE_SEQ_BUF(label, 2 * TASK_COMM_LEN);
	char name[TASK_COMM_LEN];
	int spare;

	text_bytes(&label, name, min_t(size_t, shown_task_name(name, task), TASK_NAME_MAX));
	text_char(&label, '-');
	text_decimal(&label, task->pid, 0, ' ');

	spare = TASK_WIDTH - (int)label.len;
	text_spaces(text, spare / 2);
	text_bytes(text, label.buffer, label.len);
	text_spaces(text, spare - spare / 2);
}

static noinline void switch_task(struct printer *printer, struct printer_cpu *cpu)
{
	static const char rule[] = " ------------------------------------------\n";
	const struct record_task *next = &printer->record.task;
	struct seq_buf *text = &printer->text;

	if (cpu->has_task && cpu->task.pid != next->pid) {
		seq_buf_puts(text, rule);
		print_cpu(printer);
		print_task(text, &cpu->task);
		text_literal(text, " => ");
		print_task(text, next);
		seq_buf_printf(text, "\n%s\n", rule);
		cpu->depth = 0;
		cpu->open = 0;
	}
	cpu->has_task = true;
	cpu->task = *next;
}

static void print_duration(struct printer *printer, u64 ns)
{
	text_char(&printer->text, shows(printer, SHOW_OVERHEAD) ? delay_mark(ns) : ' ');
	text_char(&printer->text, ' ');
	print_microseconds(&printer->text, ns);
}

static noinline void print_time_in_delay(struct printer *printer)
{
	u64 ns = printer->record.time - min(printer->origin, printer->record.time);

	text_decimal(&printer->text, div_u64(ns, NSEC_PER_USEC), 9, ' ');
	text_literal(&printer->text, " us |  ");
}

/* Everything before the text of a line. @ended is the return that it shows, if any. */
static void print_columns(struct printer *printer, const struct record *ended, int depth)
{
	struct seq_buf *text = &printer->text;

	if (likely(printer_has(printer, PRINT_CONTEXT))) {
		if (shows(printer, SHOW_ABSTIME)) {
			print_seconds(text, record_true_time(&printer->record));
			text_literal(text, " |  ");
		}
		if (is_report(printer))
			print_time_in_delay(printer);
		if (shows(printer, SHOW_CPU))
			print_cpu(printer);
		if (shows(printer, SHOW_PROC)) {
			print_task(text, &printer->record.task);
			text_literal(text, " | ");
		}
		if (printer_has(printer, PRINT_LATENCY)) {
			text_char(text, ' ');
			print_flags(printer);
			text_literal(text, " | ");
		}
		if (shows(printer, SHOW_DURATION)) {
			if (ended)
				print_duration(printer, record_true_time(ended) - ended->calltime);
			else
				text_literal(text, "              ");
			text_literal(text, "|  ");
		}
	}
	text_spaces(text, INDENT * depth);
}

static __always_inline bool shows_value(struct printer *printer, const struct record *ended)
{
	return unlikely(ended->has_value) &&
	       (ended->marks || instance_has(printer->tr, &graph_retval_option)) &&
	       function_has_result(printer);
}

static void print_value(struct printer *printer, const char *label, unsigned long value)
{
	seq_buf_puts(&printer->text, label);
	print_result(printer, value, shows(printer, SHOW_RETVAL_HEX));
}

static noinline void print_marks(struct printer *printer, const struct record *ended)
{
	if (ended->marks & (RECORD_ORIGIN | RECORD_ORIGIN_BELOW))
		seq_buf_printf(&printer->text, " /* origin of %s%s */", errname(ended->value),
			       ended->marks & RECORD_ORIGIN ? "" : ", or a call left out");
	if (ended->marks & RECORD_SLOWEST)
		text_literal(&printer->text, " /* most of the time */");
}

/* The call in the printer's record, as C would have it. @tail is a literal: "()" and what follows. */
static __always_inline void print_callee(struct printer *printer, const char *tail)
{
	print_function_name(printer, printer->record.ip);
	if (unlikely(printer->record.has_args)) {
		print_arguments(printer);
		seq_buf_puts(&printer->text, tail + strlen("()"));
	} else {
		text_bytes(&printer->text, tail, __builtin_strlen(tail));
	}
}

/* The comment behind that: its caller and, for a leaf that has @ended, its result. */
static noinline void print_call_comment(struct printer *printer, const struct record *ended)
{
	bool caller = printer->record.parent && instance_has(printer->tr, &graph_retaddr_option);
	bool value = ended && shows_value(printer, ended);

	if (!caller && !value)
		return;
	text_literal(&printer->text, " /*");
	if (caller) {
		text_literal(&printer->text, " <-");
		print_caller(printer);
	}
	if (value)
		print_value(printer, caller ? " ret=" : " = ", ended->value);
	text_literal(&printer->text, " */");
}

static void print_leaf(struct printer *printer, const struct record *ended)
{
	print_columns(printer, ended, ended->depth);
	print_callee(printer, "();");
	if (unlikely(printer->record.parent || ended->has_value)) {
		print_call_comment(printer, ended);
		print_marks(printer, ended);
	}
	text_char(&printer->text, '\n');
}

static void print_call(struct printer *printer, struct printer_cpu *cpu)
{
	const struct record *call = &printer->record, *next = stream_peek_same_cpu(&printer->stream);

	/* Recording was off while something began or ended. */
	if (unlikely(call->depth != cpu->depth))
		cpu->open = 0;

	if (next && next->kind == RECORD_RETURN && next->ip == call->ip &&
	    next->depth == call->depth && next->task.pid == call->task.pid) {
		print_leaf(printer, next);
		stream_take(&printer->stream);
		cpu->depth = call->depth;
		return;
	}

	print_columns(printer, NULL, call->depth);
	if (likely(!call->parent)) {
		print_callee(printer, "() {\n");
	} else {
		print_callee(printer, "() {");
		print_call_comment(printer, NULL);
		text_char(&printer->text, '\n');
	}
	cpu->depth = call->depth + 1;
	cpu->open++;
}

static void print_return(struct printer *printer, struct printer_cpu *cpu)
{
	const struct record *ended = &printer->record;
	bool call_in_sight = cpu->open && ended->depth == cpu->depth - 1;
	bool value = shows_value(printer, ended);
	struct seq_buf *text = &printer->text;

	cpu->open = call_in_sight ? cpu->open - 1 : 0;
	cpu->depth = ended->depth;

	print_columns(printer, ended, ended->depth);
	text_char(text, '}');
	if (!call_in_sight || value || ended->marks || shows(printer, SHOW_TAIL)) {
		text_literal(text, " /* ");
		print_function_name(printer, ended->ip);
		if (value)
			print_value(printer, " = ", ended->value);
		text_literal(text, " */");
		if (unlikely(ended->marks))
			print_marks(printer, ended);
	}
	text_char(text, '\n');
	if (shows(printer, SHOW_OVERRUN))
		seq_buf_printf(text, " (Overruns: %u)\n", ended->task.overruns);
}

static void print_comment(struct printer *printer, struct printer_cpu *cpu)
{
	print_columns(printer, NULL, cpu->depth);
	text_literal(&printer->text, "/* ");
	print_message_line(printer);
	text_literal(&printer->text, " */\n");
}

/* Where a delay begins or ends, as a call that took no time. */
static noinline void print_bound(struct printer *printer, struct printer_cpu *cpu)
{
	const struct record *next = stream_peek_same_cpu(&printer->stream);
	struct record ended = { .ip = printer->record.ip };

	if (next && (next->kind == RECORD_CALL || next->kind == RECORD_RETURN))
		cpu->depth = next->depth + (next->kind == RECORD_RETURN);
	ended.depth = cpu->depth;
	printer->record.parent = 0;
	print_leaf(printer, &ended);
}

static void print_line(struct printer *printer)
{
	const struct record *record = &printer->record;
	struct printer_cpu *cpu = &printer->cpus[record->cpu];

	if (unlikely((record->kind == RECORD_FUNCTION && !is_report(printer)) ||
		     (record->kind == RECORD_EVENT && printer->message.type == ENTRY_STACK))) {
		cpu->seen = true;
		line_layout.line(printer);
		return;
	}

	if (unlikely(!printer->graph_options))
		load_options(printer);
	if (unlikely(!cpu->has_task || !record_task_equal(&cpu->task, &record->task)))
		switch_task(printer, cpu);

	if (record->kind == RECORD_CALL)
		print_call(printer, cpu);
	else if (record->kind == RECORD_RETURN)
		print_return(printer, cpu);
	else if (record->kind == RECORD_FUNCTION)
		print_bound(printer, cpu);
	else
		print_comment(printer, cpu);
}

const struct layout graph_layout = {
	.header = print_header,
	.line = print_line,
};
