// SPDX-License-Identifier: GPL-2.0
/*
 * trace_json: the records in Chrome's trace-event format, one event to a line.
 *
 * A call is a "complete" event, written as it returns; viewers sort for themselves.
 * speedscope makes an event's arguments part of its name, so a call has few.
 */
#include <linux/utsname.h>

#include "../tracer/tracer.h"
#include "formats.h"

#define PIECE		SZ_64K

/* The most that one step writes: a message and a few names, every byte of them escaped. */
#define STEP_MAX	(6 * (MESSAGE_TEXT_MAX + 3 * KSYM_NAME_LEN) + SZ_1K)

/* Beyond this, a double cannot hold the nanoseconds of a time in microseconds. */
#define EXACT_TIME_MAX	BIT_ULL(50)

/* Larger times are shown less a multiple of this, which is about a day. */
#define ORIGIN_STEP	100000000000000ULL

/* A pid means another task in each boot. So each but the first adds this once more. */
#define BOOT_ID_STEP	10000000U

/**
 * struct json - one opening
 * @printer: has the stream, the names of addresses and the text
 * @origin: what is taken from every time
 * @now: the latest time of any record of @boot so far
 * @lost: the sum of the losses so far
 * @ended: the last line has been made
 * @boot: that the records are from
 * @boots: all of them
 * @line: the tasks
 */
struct json {
	struct printer *printer;
	u64 origin;
	u64 now;
	u64 lost;
	bool ended;
	const struct boot_span *boot;
	struct boots boots;
	struct timeline line;
};

/* The length of the well-formed UTF-8 sequence of two bytes or more at @at, or 0. */
static size_t sequence_length(const u8 *at, size_t left)
{
	static const u32 least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	size_t length = BITS_PER_BYTE - fls((u8)~*at);
	u32 point = *at & 0x7f >> length;

	if (length < 2 || length > 4 || length > left)
		return 0;
	for (size_t i = 1; i < length; i++) {
		if ((at[i] & 0xc0) != 0x80)
			return 0;
		point = point << 6 | (at[i] & 0x3f);
	}
	if (point < least[length] || point > 0x10ffff || (point >= 0xd800 && point <= 0xdfff))
		return 0;
	return length;
}

/* The inside of a string. JSON cannot hold a byte that is not UTF-8, so it is spelt \xNN. */
static void put_escaped(struct seq_buf *text, const char *bytes, size_t length)
{
	for (size_t i = 0, run; i < length; i += run ?: 1) {
		u8 c = bytes[i];

		run = c < 0x80 ? c >= ' ' && c != 0x7f : sequence_length(bytes + i, length - i);
		if (c == '"' || c == '\\')
			text_char(text, '\\');
		if (likely(run == 1))
			text_char(text, c);
		else if (run)
			text_bytes(text, bytes + i, run);
		else
			seq_buf_printf(text, c < 0x80 ? "\\u%04x" : "\\\\x%02x", c);
	}
}

/* A member whose value is a string, after a comma. */
static void put_string(struct seq_buf *text, const char *key, const char *bytes, size_t length)
{
	text_literal(text, ",\"");
	text_bytes(text, key, strlen(key));
	text_literal(text, "\":\"");
	put_escaped(text, bytes, length);
	text_char(text, '"');
}

/* Returns the address's module, or NULL. */
static const char *put_symbol(struct json *json, const char *key, unsigned long address, u32 era)
{
	const struct symbol *symbol = symbol_find(&json->printer->symbols, address, era);
	struct seq_buf *text = &json->printer->text;

	if (symbol->name)
		put_string(text, key, symbol->name, symbol->name_length);
	else
		seq_buf_printf(text, ",\"%s\":\"0x%lx\"", key, address);
	return symbol->module;
}

static void put_function(struct json *json, unsigned long ip, u32 era)
{
	const char *module = put_symbol(json, "name", ip, era);

	if (module)
		put_string(&json->printer->text, "cat", module, strlen(module));
}

/* The format knows only microseconds, so a clock that merely counts is taken for those. */
static void put_span(struct json *json, u64 span)
{
	struct seq_buf *text = &json->printer->text;
	u32 fraction;

	if (!json->line.in_ns) {
		text_decimal(text, span, 0, ' ');
		return;
	}
	fraction = do_div(span, NSEC_PER_USEC);
	text_decimal(text, span, 0, ' ');
	text_char(text, '.');
	text_decimal(text, fraction, 3, '0');
}

static u64 shown_time(const struct json *json, u64 time)
{
	return max(time + json->boot->shift, json->origin) - json->origin;
}

static void put_time(struct json *json, u64 time)
{
	text_literal(&json->printer->text, ",\"ts\":");
	put_span(json, shown_time(json, time));
}

static void begin_event(struct json *json, char phase, pid_t pid, pid_t tid)
{
	u32 base = (json->boot - json->boots.list) * BOOT_ID_STEP;
	struct seq_buf *text = &json->printer->text;

	text_literal(text, ",\n{\"ph\":\"");
	text_char(text, phase);
	text_literal(text, "\",\"pid\":");
	text_decimal(text, base + pid, 0, ' ');
	text_literal(text, ",\"tid\":");
	text_decimal(text, base + tid, 0, ' ');
}

static void begin_slice(struct json *json, const struct track *track, struct slice slice)
{
	begin_event(json, 'X', track->task.tgid, track->tid);
	put_time(json, slice.start);
	text_literal(&json->printer->text, ",\"dur\":");
	put_span(json, shown_time(json, slice.end) - shown_time(json, slice.start));
}

static void begin_instant(struct json *json, const struct track *track, u64 time)
{
	begin_event(json, 'i', track->task.tgid, track->tid);
	put_time(json, time);
}

static void begin_arguments(struct seq_buf *text, const struct record *record)
{
	text_literal(text, ",\"args\":{\"cpu\":");
	text_decimal(text, record_true_cpu(record), 0, ' ');
}

static void put_name(struct json *json, const struct track *track, const char *what)
{
	struct seq_buf *text = &json->printer->text;

	begin_event(json, 'M', track->task.tgid, track->tid);
	seq_buf_printf(text, ",\"name\":\"%s\",\"args\":{\"name\":\"", what);
	put_escaped(text, track->task.comm, strnlen(track->task.comm, TASK_COMM_LEN));
	text_literal(text, "\"}}");
}

/* Viewers keep the last name that they are given. */
static void name_task(struct json *json, struct track *track, const struct record_task *task)
{
	track->task = *task;
	put_name(json, track, "thread_name");
	if (task->pid && task->pid == task->tgid)
		put_name(json, track, "process_name");
}

static void put_return(struct json *json, struct track *track, const struct record *record)
{
	struct seq_buf *text = &json->printer->text;

	begin_slice(json, track, timeline_return(&json->line, track, record));
	put_function(json, record->ip, record->era);
	if (unlikely(record->has_value) && function_has_result(json->printer)) {
		text_literal(text, ",\"args\":{\"ret\":\"");
		print_result(json->printer, record->value, false);
		text_literal(text, "\"}");
	}
	text_char(text, '}');
}

/*
 * A call that is still open @at_end lasts for as long as its task was heard from. Any
 * other has ended unseen, and no length for it would be sure to nest.
 */
static void put_unfinished(struct json *json, struct track *track, bool at_end)
{
	const struct open_call *call = track->innermost;

	if (at_end)
		begin_slice(json, track,
			    (struct slice){ call->start, timeline_tick(&json->line, track, 0) });
	else
		begin_instant(json, track, call->start);
	put_function(json, call->ip, call->era);
	text_literal(&json->printer->text, ",\"args\":{\"unfinished\":true}}");
	timeline_pop(&json->line, track);
}

/* One step towards forgetting the track. */
static void retire(struct json *json, struct track *track, bool at_end)
{
	if (track->innermost)
		put_unfinished(json, track, at_end);
	else
		timeline_forget(&json->line, track);
}

/* Writes the name and the system of an event. Returns how much of @said only repeats the name. */
static size_t put_type(struct seq_buf *text, const struct record *record, const char *said,
		       size_t length)
{
	const struct event_type *type;
	const char *name;
	size_t size;

	guard(event_reader)();
	type = event_type_of(record);
	if (!type) {
		text_literal(text, ",\"name\":\"unknown\"");
		return 0;
	}
	name = READ_ONCE(type->name);
	size = strlen(name);
	put_string(text, "name", name, size);
	put_string(text, "cat", type->system->name, strlen(type->system->name));
	if (length < size + 2 || memcmp(said, name, size) || memcmp(said + size, ": ", 2))
		return 0;
	return size + 2;
}

/* A marker or a trace_printk() goes by its text, and any other event by its name. */
static void put_event(struct json *json, struct track *track, const struct record *record)
{
	struct printer *printer = json->printer;
	const struct message *message = &printer->message;
	struct seq_buf *text = &printer->text;
	size_t length, skip;

	message_render(printer);
	length = message->text.len;
	length -= length && message->buffer[length - 1] == '\n';

	begin_instant(json, track, record_true_time(record));
	if (message->ip) {
		put_string(text, "name", message->buffer, length);
		text_literal(text, ",\"cat\":\"marker\"");
		begin_arguments(text, record);
		put_symbol(json, "from", message->ip, record->era);
	} else {
		skip = put_type(text, record, message->buffer, length);
		begin_arguments(text, record);
		put_string(text, "text", message->buffer + skip, length - skip);
	}
	text_literal(text, "}}");
}

/* The function tracer knows nothing of how long a call takes. */
static void put_bare_call(struct json *json, struct track *track, const struct record *record)
{
	struct seq_buf *text = &json->printer->text;

	begin_instant(json, track, record_true_time(record));
	put_function(json, record->ip, record->era);
	begin_arguments(text, record);
	put_symbol(json, "from", record->parent, record->era);
	if (record->has_args) {
		/* Only C's names and numbers, which need no escaping. */
		text_literal(text, ",\"with\":\"");
		print_arguments(json->printer);
		text_char(text, '"');
	}
	text_literal(text, "}}");
}

/* It may have been any task's, so it is drawn across all. */
static void put_loss(struct json *json, const struct record *loss)
{
	struct seq_buf *text = &json->printer->text;

	json->lost += loss->lost;
	begin_event(json, 'i', 0, 0);
	put_time(json, loss->time ?: json->now);
	seq_buf_printf(text, ",\"s\":\"g\",\"name\":\"CPU:%d [LOST %lu EVENTS]\",\"cat\":\"loss\"",
		       loss->cpu, loss->lost);
	begin_arguments(text, loss);
	seq_buf_printf(text, ",\"lost\":%lu}}", loss->lost);
}

/* Returns false if it has only made ready for the record, which is to be given again. */
static bool put_record(struct json *json, const struct record *record)
{
	struct track *track = timeline_track(&json->line, record);

	if (!track) {
		retire(json, timeline_oldest(&json->line), false);
		return false;
	}
	if ((record->kind == RECORD_CALL || record->kind == RECORD_RETURN) &&
	    timeline_is_stale(&json->line, track, record)) {
		put_unfinished(json, track, false);
		return false;
	}
	if (!record_task_equal(&track->task, &record->task))
		name_task(json, track, &record->task);

	json->now = max(json->now, record->time);
	record_copy(&json->printer->record, record);
	if (record->kind == RECORD_CALL)
		timeline_call(&json->line, track, record);
	else if (record->kind == RECORD_RETURN)
		put_return(json, track, record);
	else if (record->kind == RECORD_FUNCTION)
		put_bare_call(json, track, record);
	else
		put_event(json, track, record);
	return true;
}

/* The first event has no category, or speedscope might take the file for another kind. */
static void put_start(struct json *json)
{
	struct printer *printer = json->printer;
	const char *release = init_utsname()->release;
	struct seq_buf *text = &printer->text;

	seq_buf_printf(text, "{\"displayTimeUnit\":\"ns\",\"otherData\":{\"tracer\":\"%s\"",
		       printer->tracer->name);
	put_string(text, "kernel", release, strlen(release));
	seq_buf_printf(text, ",\"clock\":\"%s\",\"origin\":\"%llu\"},\"traceEvents\":[\n",
		       READ_ONCE(printer->tr->recorder.timebase)->name, json->origin);
	text_literal(text, "{\"ph\":\"M\",\"pid\":0,\"tid\":0,\"name\":\"process_name\",");
	text_literal(text, "\"args\":{\"name\":\"<idle>\"}}");
}

/* One step towards the records of @boot. The calls of the boot before end with that. */
static void change_boot(struct json *json, const struct boot_span *boot)
{
	struct seq_buf *text = &json->printer->text;

	if (timeline_oldest(&json->line)) {
		retire(json, timeline_oldest(&json->line), true);
		return;
	}
	json->boot = boot;
	json->now = boot->first;
	begin_event(json, 'M', 0, 0);
	text_literal(text, ",\"name\":\"process_name\",\"args\":{\"name\":\"<idle>\"}}");
	begin_event(json, 'i', 0, 0);
	put_time(json, boot->first);
	text_literal(text, ",\"s\":\"g\",\"name\":\"reboot\",\"cat\":\"reboot\"");
	seq_buf_printf(text, ",\"args\":{\"shift\":\"%llu\"}}", boot->shift);
}

static void step(struct json *json)
{
	struct stream *stream = &json->printer->stream;
	const struct record *record = stream_peek(stream);
	const struct boot_span *boot = NULL;

	if (unlikely(json->boots.count) && record)
		boot = boots_find(&json->boots, stream->heap.data[0].cursor->past);

	if (boot && boot > json->boot) {
		change_boot(json, boot);
	} else if (record && record->kind == RECORD_LOSS) {
		put_loss(json, record);
		stream_take(stream);
	} else if (record) {
		if (put_record(json, record))
			stream_take(stream);
	} else if (timeline_oldest(&json->line)) {
		retire(json, timeline_oldest(&json->line), true);
	} else {
		seq_buf_printf(&json->printer->text, "\n],\"lost\":%llu}\n", json->lost);
		json->ended = true;
	}
}

static ssize_t next_piece(void *state, const void **piece)
{
	struct json *json = state;
	struct seq_buf *text = &json->printer->text;
	size_t length;

	while (!json->ended && text->len < PIECE)
		step(json);
	length = seq_buf_used(text);
	*piece = text->buffer;
	text->len = 0;
	return length;
}

/* A call may have begun well before the first record, so a whole step is left for that. */
static void choose_origin(struct json *json)
{
	struct stream_heap *heap = &json->printer->stream.heap;

	for (int i = 0; i < heap->nr; i++)
		if (heap->data[i].cursor->past == heap->data[0].cursor->past)
			json->now = min_not_zero(json->now, heap->data[i].time);
	if (json->now > EXACT_TIME_MAX)
		json->origin = (div64_u64(json->now, ORIGIN_STEP) - 1) * ORIGIN_STEP;
}

static bool skips_sleep(struct trace_array *tr)
{
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	return !instance_has(tr, &sleep_time_option);
#else
	return false;
#endif
}

static int open_json(void *state, struct trace_array *tr, const struct cred *reader)
{
	struct printer *printer = printer_new(PIECE + STEP_MAX);
	struct json *json = state;
	int err;

	if (!printer)
		return -ENOMEM;
	json->printer = printer;
	printer_reset(printer, tr);
	timeline_init(&json->line, printer->in_ns, skips_sleep(tr));
	err = stream_attach(&printer->stream, &tr->recorder, RECORD_ALL_CPUS, instance_has_report(tr));
	err = err ?: boots_survey(&json->boots, &tr->recorder);
	json->boot = json->boots.list;
	stream_begin(&printer->stream);
	choose_origin(json);
	put_start(json);
	return err;
}

static void close_json(void *state)
{
	struct json *json = state;

	if (json->printer) {
		stream_detach(&json->printer->stream);
		printer_free(json->printer);
	}
}

const struct export_format json_format = {
	.size = sizeof(struct json),
	.open = open_json,
	.next = next_piece,
	.close = close_json,
};
