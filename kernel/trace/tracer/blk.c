// SPDX-License-Identifier: GPL-2.0
/*
 * The blk tracer. Linux's blktrace.c, the client, makes the records and their text,
 * and this file gives it a recorder, options and a layout.
 *
 * The client has one set of variables, so only the top instance can run it. It
 * registers long after the boot parameters may have chosen it and its options.
 */
#include <linux/blktrace_api.h>

#include "../event/event.h"
#include "blk.h"
#include "tracer.h"

/* Both are set once, during boot, and before there is any record. */
static struct blk_client *client;
static struct trace_event *client_event;

static struct blk_instance instance;

/* A write in progress, for each of task, softirq, interrupt and NMI. */
static DEFINE_PER_CPU(struct record_write, writes[4]);

/* Returns room for a struct blk_io_trace and its data until blk_record_end(), or NULL. */
void *blk_record_begin(size_t size)
{
	struct trace_entry *entry;

	preempt_disable_notrace();
	entry = record_reserve(&top_instance->recorder,
			       this_cpu_ptr(&writes[interrupt_context_level()]), TRACE_BLK, size);
	if (entry)
		/* The client does not fill in every member. */
		memset(entry + 1, 0, sizeof(struct blk_io_trace) - sizeof(*entry));
	else
		preempt_enable_notrace();
	return entry;
}

void blk_record_end(void)
{
	record_commit(this_cpu_ptr(&writes[interrupt_context_level()]));
	event_record_stacks(top_instance, _RET_IP_);
	preempt_enable_notrace();
}

static bool is_whole(const struct record *record)
{
	const struct blk_io_trace *io = (const void *)record->entry;

	return client_event && record->size >= sizeof(*io) &&
	       record->size - sizeof(*io) >= io->pdu_len;
}

enum form { USUAL, CLASSIC, BINARY };

/* Has the client put the printer's record in the scratch text. It may decline CLASSIC. */
static bool ask_client(struct printer *printer, enum form form)
{
	const struct record *record = &printer->record;
	struct trace_seq *scratch = &printer->message.scratch;
	struct blk_instance options = {
		.trace_flags = printer_has(printer, PRINT_VERBOSE) ? TRACE_ITER_VERBOSE : 0,
	};
	struct blk_view view = {
		.tr = &options, .ent = record->entry, .ts = record->time, .cpu = record->cpu,
	};

	if (!is_whole(record))
		return false;
	shown_task_name(view.comm, &record->task);
	seq_buf_init(&view.seq, scratch->buffer, sizeof(scratch->buffer));
	if (form == USUAL)
		client_event->funcs->trace(&view, 0, client_event);
	else if (form == BINARY)
		client_event->funcs->binary(&view, 0, client_event);
	else if (client->print_line(&view) == TRACE_TYPE_UNHANDLED)
		return false;
	scratch->seq = view.seq;
	return true;
}

/* Users write the text of a message, so it is kept to one line. */
static void copy_as_line(struct printer *printer, struct seq_buf *text)
{
	struct seq_buf *from = &printer->message.scratch.seq;
	size_t length = seq_buf_used(from);

	while (length && from->buffer[length - 1] == '\n')
		length--;
	text_escaped(text, from->buffer, length);
}

static void render(struct printer *printer, struct seq_buf *text)
{
	printer->message.verbatim = true;
	if (ask_client(printer, USUAL))
		copy_as_line(printer, text);
	else
		seq_buf_printf(text, "Unknown type %u", TRACE_BLK);
}

static void print_header(struct printer *printer)
{
	struct seq_file m = {};

	m.size = seq_buf_get_buf(&printer->text, &m.buf);
	if (client)
		client->print_header(&m);
	seq_buf_commit(&printer->text, m.count);
}

static void print_line(struct printer *printer)
{
	struct seq_buf *scratch = &printer->message.scratch.seq;
	bool ours = printer->record.kind == RECORD_EVENT && printer->message.type == TRACE_BLK;

	if (ours && ask_client(printer, CLASSIC)) {
		copy_as_line(printer, &printer->text);
		text_char(&printer->text, '\n');
	} else if (ours && printer_has(printer, PRINT_BIN) && ask_client(printer, BINARY)) {
		print_as_numbers(printer);
		text_bytes(&printer->text, scratch->buffer, seq_buf_used(scratch));
	} else {
		line_layout.line(printer);
	}
}

static const struct layout layout = {
	.header = print_header,
	.line = print_line,
	.always_header = true,
};

static int options_changed(struct trace_array *tr, bool on);

#define OPTION(word)	{ word, .tracer = "blk", .top_only = true, .changed = options_changed }

static struct trace_option options[] = {
	OPTION("blk_classic"),
#ifdef CONFIG_BLK_CGROUP
	OPTION("blk_cgroup"),
	OPTION("blk_cgname"),
#endif
};

/* Tells the client of each option that it has otherwise. It may answer by changing context-info. */
static int options_changed(struct trace_array *tr, bool unused)
{
	const struct trace_option *context, *option;
	struct tracer_flags *flags;
	bool plain;

	if (!client)
		return 0;
	flags = client->flags;
	context = trace_option_parse(tr, "context-info", &plain);
	instance.trace_flags = instance_has(tr, context) ? TRACE_ITER_CONTEXT_INFO : 0;

	for (const struct tracer_opt *its = flags->opts; its->name; its++) {
		option = trace_option_parse(tr, its->name, &plain);
		if (!option || instance_has(tr, option) == !!(flags->val & its->bit))
			continue;
		client->set_flag(&instance, flags->val, its->bit, instance_has(tr, option));
		WRITE_ONCE(flags->val, flags->val ^ its->bit);
	}
	return instance_set_option(tr, context, instance.trace_flags & TRACE_ITER_CONTEXT_INFO);
}

static int start(struct trace_array *tr)
{
	return client ? client->init(&instance) : 0;
}

static void stop(struct trace_array *tr)
{
	if (!client)
		return;
	client->reset(&instance);
	/* It writes under RCU, or with interrupts off. */
	synchronize_rcu();
}

static struct tracer blk_tracer = {
	.name = "blk",
	.top_only = true,
	.start = start,
	.stop = stop,
	.layout = &layout,
};

bool __init blk_register_event(struct trace_event *event)
{
	client_event = event;
	return true;
}

int __init blk_register_client(struct blk_client *new)
{
	struct trace_array *tr = top_instance;

	/* Under lockdown there is nothing to record into. */
	if (!tr)
		return 0;
	guard(mutex)(&instance_lock);
	client = new;
	return options_changed(tr, true) ?: tr->tracer == &blk_tracer ? start(tr) : 0;
}

static struct control_help help = {
	.text = "Block I/O (current_tracer: blk)\n"
		"  /sys/block/<disk>/trace/enable   1 records the requests to that disk\n"
		"  options/blk_classic    lines in the manner of blkparse\n",
};

int __init blk_adapter_init(void)
{
	message_add_renderer(TRACE_BLK, sizeof(struct blk_io_trace), render);
	trace_options_register(options, ARRAY_SIZE(options));
	tracer_register(&blk_tracer);
	control_add_help(&help);
	return 0;
}
