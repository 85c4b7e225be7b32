// SPDX-License-Identifier: GPL-2.0
/*
 * kdb's commands that show the trace: ftdump and tr. The debugger holds every
 * instance, and the other CPUs, so the records stay as they are.
 */
#include <linux/hash.h>
#include <linux/kdb.h>
#include <linux/nmi.h>
#include <linux/slab.h>
#include <linux/string_choices.h>

#include "crash.h"

/* kdb_printf() cuts what is longer than 255 bytes, and its grep then loses the prompt. */
#define LINE_BYTES	240

/* Records decode only forwards, so tr reads them all again for each so many that it shows. */
#define WINDOW		512

#define OPEN_CALL_BITS	10

/**
 * struct item - a record or a loss, on its way to being shown
 * @record: which points into a page, if it is an event
 * @number: from 1 for the oldest record
 * @caller: of a call or return, or 0 if that is not known
 */
struct item {
	struct record record;
	unsigned long number;
	unsigned long caller;
};

/* A return is recorded without its caller, and takes that of its call. */
struct open_call {
	unsigned long ip;
	unsigned long caller;
	int task;
	int depth;
};

/* Apart from the dump's, which a stopped CPU may be using. */
static struct crash_printer out;

static struct {
	struct item window[WINDOW];
	struct open_call open_calls[1 << OPEN_CALL_BITS];
} *memory;

static bool say(const char *line)
{
	size_t left = strlen(line);

	do {
		int length = min_t(size_t, left, LINE_BYTES);

		kdb_printf("%.*s\n", length, line);
		line += length;
		left -= length;
	} while (left && !KDB_FLAG(CMD_INTERRUPT));
	return !KDB_FLAG(CMD_INTERRUPT);
}

static int run_ftdump(int argc, const char **argv)
{
	struct trace_array *tr = argc > 2 ? instance_find(argv[3]) : top_instance;
	int which = RECORD_ALL_CPUS;
	long skip = 0;

	if (argc > 3)
		return KDB_ARGCOUNT;
	if ((argc > 0 && kstrtol(argv[1], 0, &skip)) || (argc > 1 && kstrtoint(argv[2], 0, &which)))
		return KDB_BADINT;
	if (which != RECORD_ALL_CPUS && ((unsigned int)which >= nr_cpu_ids || !cpu_possible(which)))
		return KDB_BADCPUNUM;

	if (tr)
		crash_printer_dump(&out, tr, which, skip);
	else
		kdb_printf("There is no instance %s\n", argv[3]);
	return 0;
}

/* Is given each record in the order of time. */
static unsigned long caller_of(const struct record *record)
{
	/* Every CPU's idle task has pid 0. */
	int task = record->task.pid ?: -record->cpu;
	u32 slot = (hash_32(task, OPEN_CALL_BITS) + record->depth) % ARRAY_SIZE(memory->open_calls);
	struct open_call *call = &memory->open_calls[slot];

	switch (record->kind) {
	case RECORD_CALL:
		*call = (struct open_call){ record->ip, record->parent, task, record->depth };
		fallthrough;
	case RECORD_FUNCTION:
		return record->parent;
	case RECORD_RETURN:
		if (call->ip != record->ip || call->task != task || call->depth != record->depth)
			return 0;
		call->ip = 0;
		return call->caller;
	default:
		return 0;
	}
}

/*
 * Reads at most @items, and no record after number @last. Returns how many it has
 * read, of which the newest are in the window.
 */
static unsigned long fill_window(unsigned long items, unsigned long last)
{
	struct stream *stream = &out.printer->stream;
	unsigned long at, number = 0;
	const struct record *record;

	crash_printer_open(&out, top_instance, RECORD_ALL_CPUS);
	memset(memory->open_calls, 0, sizeof(memory->open_calls));
	for (at = 0; at < items && (record = stream_peek(stream)); at++) {
		struct item *item = &memory->window[at % WINDOW];

		if (record->kind != RECORD_LOSS && number++ == last)
			break;
		record_copy(&item->record, record);
		item->number = number;
		item->caller = caller_of(record);
		stream_take(stream);
		touch_nmi_watchdog();
	}
	return at;
}

static void print_columns(struct printer *printer, const struct item *item, const char *what)
{
	const struct record *record = &item->record;

	seq_buf_printf(&printer->text, "%7lu %3d %7d ", item->number, record->cpu, record->task.pid);
	print_timestamp(printer, record->time);
	seq_buf_printf(&printer->text, " %-6s ", what);
}

static void print_call_or_return(struct printer *printer, const struct item *item)
{
	const struct record *record = &item->record;
	bool is_call = record->kind != RECORD_RETURN;
	struct seq_buf *text = &printer->text;

	print_columns(printer, item, is_call ? "call" : "return");
	print_symbol(printer, text, record->ip);
	if (is_call && record->has_args)
		print_arguments(printer);
	if (!is_call && record->has_value && function_has_result(printer)) {
		text_literal(text, " = ");
		print_result(printer, record->value, false);
	}
	if (item->caller) {
		printer->record.parent = item->caller;
		text_literal(text, " <-");
		print_caller(printer);
	}
	if (is_call && record->has_args)
		seq_buf_printf(text, " fp=0x%lx", record->args.frame);
}

static void print_event_line(struct printer *printer, const struct item *item)
{
	print_columns(printer, item, "event");
	if (printer->message.ip) {
		print_symbol(printer, &printer->text, printer->message.ip);
		text_literal(&printer->text, ": ");
	}
	print_message_line(printer);
}

/* Returns false once the user has had enough. */
static bool show(const struct item *item)
{
	const struct record *record = &item->record;
	struct printer *printer = out.printer;

	record_copy(&printer->record, record);
	if (record->kind == RECORD_LOSS) {
		seq_buf_printf(&printer->text, "CPU:%d [LOST %lu EVENTS]", record->cpu, record->lost);
	} else if (record->kind != RECORD_EVENT) {
		print_call_or_return(printer, item);
	} else {
		message_render(printer);
		for (; printer->message.rest; message_next_line(&printer->message)) {
			print_event_line(printer, item);
			if (!crash_printer_flush(&out))
				return false;
		}
		print_event_line(printer, item);
	}
	return crash_printer_flush(&out);
}

static int run_tr(int argc, const char **argv)
{
	unsigned long offset = 0, count, items = ULONG_MAX;

	/* kdb gives an unknown word to the first command that it begins with. */
	if (strcmp(argv[0], "tr"))
		return KDB_NOTFOUND;
	if (argc > 1)
		return KDB_ARGCOUNT;
	if (argc && kstrtoul(argv[1], 0, &offset))
		return KDB_BADINT;

	count = crash_printer_count(&out, top_instance, RECORD_ALL_CPUS);
	if (offset >= count) {
		kdb_printf("The trace has %lu record%s\n", count, str_plural(count));
		return 0;
	}

	kdb_printf("%7s %3s %7s %12s\n", "SEQ", "CPU", "PID", "TIME");
	while (items) {
		items = fill_window(items, count - offset);
		for (int n = 0; n < WINDOW && items; n++)
			if (!show(&memory->window[--items % WINDOW]))
				return 0;
	}
	return 0;
}

static kdbtab_t commands[] = {
	{
		.name	= "ftdump",
		.func	= run_ftdump,
		.usage	= "[skip [cpu [name]]]",
		.help	= "Dump the trace; skip -N keeps the newest N",
		.flags	= KDB_ENABLE_ALWAYS_SAFE,
	}, {
		.name	= "tr",
		.func	= run_tr,
		.usage	= "[offset]",
		.help	= "Page through the trace, newest first",
		.flags	= KDB_ENABLE_MEM_READ,
	},
};

int __init kdb_read_init(void)
{
	out.say = say;
	memory = kvmalloc(sizeof(*memory), GFP_KERNEL);
	if (!memory || crash_printer_init(&out))
		return -ENOMEM;
	for (int n = 0; n < ARRAY_SIZE(commands); n++)
		kdb_register(&commands[n]);
	return 0;
}
