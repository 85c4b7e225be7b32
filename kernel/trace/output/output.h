/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Views of an instance's records. A stream merges the CPUs, and a printer turns a
 * stream into text, in the layout that the tracer asks for.
 */
#ifndef _TRACE_OUTPUT_H
#define _TRACE_OUTPUT_H

#include <linux/min_heap.h>
#include <linux/sizes.h>

#include "../instance/instance.h"

/* stream.c */

struct stream_head {
	u64 time;
	struct record_cursor *cursor;
};

DEFINE_MIN_HEAP(struct stream_head, stream_heap);

/**
 * struct stream - the records of several CPUs, in the order of time
 * @heap: the cursors that have records, by the time of their next; the first may have moved
 * @cursors: by CPU; NULL for one that is not read
 * @recorder: whose records
 * @which: a CPU, or RECORD_ALL_CPUS
 * @snapshot: read the snapshot and not the live buffer
 */
struct stream {
	struct stream_heap heap;
	struct record_cursor **cursors;
	struct recorder *recorder;
	int which;
	bool snapshot;
};

#define for_each_stream_cursor(cursor, cpu, stream) \
	for_each_cpu_of(cpu, (stream)->which) \
		for (cursor = (stream)->cursors[cpu]; cursor; cursor = NULL)

int stream_init(struct stream *stream);
void stream_destroy(struct stream *stream);
int stream_attach(struct stream *stream, struct recorder *recorder, int which, bool snapshot);
void stream_detach(struct stream *stream);
int stream_rewind(struct stream *stream);
int stream_follow(struct stream *stream);
void stream_consume(struct stream *stream);
void stream_begin(struct stream *stream);
const struct record *stream_reorder(struct stream *stream, const struct record *record);

/* The next record of the CPU whose record stream_peek() last gave, or NULL. */
static inline const struct record *stream_peek_same_cpu(struct stream *stream)
{
	return record_peek(stream->heap.data[0].cursor);
}

/* The earliest record, or NULL at the end. It is the same until stream_take(). */
static __always_inline const struct record *stream_peek(struct stream *stream)
{
	const struct record *record;

	if (unlikely(!stream->heap.nr))
		return NULL;
	record = stream_peek_same_cpu(stream);
	return record && stream->heap.nr == 1 ? record : stream_reorder(stream, record);
}

/* Moves past the record that either kind of peek last gave. */
static inline void stream_take(struct stream *stream)
{
	record_take(stream->heap.data[0].cursor);
}

/* raw.c: one CPU's records, in the standard page format. */

/**
 * struct raw_page - a sub-buffer, and what raw_page_fill() put in it
 * @data: its memory
 * @size: of that
 * @length: the bytes that its entries take up
 * @used: the bytes from its start that mean something; the rest are zero
 * @lost: how many records are missing before its first
 * @full: the next record was there, but belongs on another page
 * @empty: it has only the loss
 * @task: the last whose name was saved; zeroed at first
 */
struct raw_page {
	void *data;
	size_t size;
	size_t length;
	size_t used;
	unsigned long lost;
	bool full;
	bool empty;
	struct record_task task;
};

bool raw_page_fill(struct raw_page *raw, struct record_cursor *cursor);
void raw_page_make(struct raw_page *raw, const struct record *record, unsigned long lost);

/* printer.c */

/* Enough for the longest raw marker in hex. */
#define MESSAGE_TEXT_MAX	(3 * MESSAGE_MAX + 64)

/* The most that one step of a printer writes: a message, every byte of it escaped. */
#define PRINTER_STEP_MAX	(4 * MESSAGE_MAX + SZ_2K)

enum printer_option {
	PRINT_PARENT,
	PRINT_SYM_OFFSET,
	PRINT_SYM_ADDR,
	PRINT_VERBOSE,
	PRINT_RAW,
	PRINT_HEX,
	PRINT_BIN,
	PRINT_ANNOTATE,
	PRINT_MSG_ONLY,
	PRINT_CONTEXT,
	PRINT_LATENCY,
	PRINT_TGID,
	PRINT_IRQ_INFO,
	PRINT_NO_REPEATS,
	PRINT_OPTIONS
};

/**
 * struct message - the text of an event, which is shown a line at a time
 * @type: the event's id
 * @ip: the code that wrote it, which names it, or 0
 * @verbatim: the tracer made it, so its lines need no escaping and no prefix
 * @line: the line to show now, without its end
 * @length: of @line
 * @rest: the lines after it, or NULL
 * @text: all of it
 * @buffer: where that is
 * @scratch: for the pieces that an event makes on the way
 */
struct message {
	unsigned int type;
	unsigned long ip;
	bool verbatim;
	const char *line;
	size_t length;
	const char *rest;
	struct seq_buf text;
	char buffer[MESSAGE_TEXT_MAX];
	struct trace_seq scratch;
};

/**
 * struct printer_cpu - what a printer remembers of one CPU
 * @seen: a line of it has been shown
 * @has_task: in a graph, @task is set
 * @task: who wrote the last record
 * @depth: in a graph, of the next call
 * @open: how many calls have been shown to begin, and not yet to end, in a row
 */
struct printer_cpu {
	bool seen;
	bool has_task;
	struct record_task task;
	int depth;
	int open;
};

/**
 * struct printer_prefix - the columns of the last line, most of which the next one shares
 * @task: whose it was
 * @cpu: where
 * @flags: its record's
 * @preempt: likewise
 * @second: the time at which its second began, if it shows seconds
 * @flags_at: where in @text the flags are, if it shows those
 * @length: of @text, or 0
 * @text: the columns
 */
struct printer_prefix {
	struct record_task task;
	int cpu;
	u8 flags;
	u8 preempt;
	u64 second;
	unsigned int flags_at;
	unsigned int length;
	char text[96];
};

/* A value of a signature: its enum value_style, its bytes, and where it and its name are. */
struct signature_value {
	u8 style;
	u8 size;
	u8 word;
	u8 name_length;
};

/**
 * struct signature - how to show one function's arguments and result
 * @ip: the function
 * @era: that of the address
 * @result: VALUE_OTHER if its type is not known
 * @has_names: the rest is known
 * @more_follow: it has arguments that are not in registers
 * @count: of @parameters
 * @parameters: those that are
 * @names: theirs, one after the other
 */
struct signature {
	unsigned long ip;
	u32 era;
	struct signature_value result;
	bool has_names;
	bool more_follow;
	u8 count;
	struct signature_value parameters[RECORD_ARGS];
	char names[101];
};

/* @table is NULL until it has been @asked for, and if that failed. @spare then does for it. */
struct signatures {
	struct signature *table;
	bool asked;
	struct signature spare;
};

/**
 * struct printer - a stream on its way to text
 * @text: the output; the caller empties it
 * @record: the record being shown, already taken from @stream
 * @options: a bit for each enum printer_option, as they were at printer_sync()
 * @graph_options: likewise for graph.c, which fills them in; 0 until then
 * @in_ns: times are nanoseconds
 * @tr: the instance
 * @tracer: its tracer
 * @layout: that tracer's
 * @stream: the source
 * @symbols: names of addresses
 * @signatures: types of functions
 * @prefix: saves making those columns for every line
 * @cpus: by CPU
 * @totals: of the CPUs in @stream, when it began
 * @shown: how many records came before @record
 * @origin: the time of the first of them, or at which @latency began
 * @latency: what @stream is a report of, if it is one
 * @past: the earlier boot that the last of them is from, or 0
 * @message: @record's text, if it is an event
 */
struct printer {
	struct seq_buf text;
	struct record record;
	unsigned long options;
	unsigned long graph_options;
	bool in_ns;
	struct trace_array *tr;
	const struct tracer *tracer;
	const struct layout *layout;
	struct stream stream;
	struct symbol_cache symbols;
	struct signatures signatures;
	struct printer_prefix prefix;
	struct printer_cpu *cpus;
	struct record_stats totals;
	unsigned long shown;
	u64 origin;
	struct latency latency;
	unsigned int past;
	struct message message;
};

/**
 * struct layout - a way to show records
 * @header: what stands above them, after the line that names the tracer
 * @line: shows the printer's record, or one line of its message. May take more.
 * @always_header: @header does not depend on the option context-info
 */
struct layout {
	void (*header)(struct printer *printer);
	void (*line)(struct printer *printer);
	bool always_header;
};

int printer_options_init(void);
struct printer *printer_new(size_t text_size);
void printer_free(struct printer *printer);
void printer_reset(struct printer *printer, struct trace_array *tr);
void printer_sync(struct printer *printer);
void printer_count(struct printer *printer);
void printer_header(struct printer *printer);
bool printer_step(struct printer *printer);

static __always_inline bool printer_has(const struct printer *printer, enum printer_option option)
{
	return printer->options & BIT(option);
}

static __always_inline bool printer_shows_numbers(const struct printer *printer)
{
	return printer->options & (BIT(PRINT_RAW) | BIT(PRINT_HEX) | BIT(PRINT_BIN));
}

/* columns.c: pieces that layouts share. */

#define FLAGS_WIDTH	5

void print_symbol(struct printer *printer, struct seq_buf *text, unsigned long address);
void print_function_name(struct printer *printer, unsigned long address);
void put_flags(char at[FLAGS_WIDTH], const struct record *record);
void print_flags(struct printer *printer);
void print_seconds(struct seq_buf *text, u64 ns);
void print_microseconds(struct seq_buf *text, u64 ns);
size_t shown_task_name(char name[TASK_COMM_LEN], const struct record_task *task);
char delay_mark(u64 ns);
void print_entry_counts(struct printer *printer);
void print_latency_banner(struct printer *printer);

/* values.c: who called the function of the printer's record, with what, and what it returned. */

void print_caller(struct printer *printer);
void print_arguments(struct printer *printer);
bool function_has_result(struct printer *printer);
void print_result(struct printer *printer, unsigned long value, bool in_hex);

/* signatures.c */

const struct signature *signature_find(struct printer *printer);

/* message.c */

/* If set, renders the types that this layer does not know, or returns false. */
extern bool (*message_render_other)(struct printer *printer);

void message_add_renderer(unsigned int type, size_t least_size,
			  void (*render)(struct printer *printer, struct seq_buf *text));
void message_render(struct printer *printer);
void message_next_line(struct message *message);
void print_message_line(struct printer *printer);

/* tasks.c: the tasks in records, for tools that read raw pages, which have only pids. */

extern struct trace_option record_cmd_option;

void saved_tasks_note(const struct record_task *task);
int saved_tasks_collect_from(struct trace_array *tr, bool snapshot);
int saved_tasks_collect(void);
bool saved_tasks_next(unsigned long *pid, struct record_task *task);
unsigned int saved_tasks_limit(void);
void saved_tasks_set_limit(unsigned int tasks);

#define SAVED_TASKS_DEFAULT	8192

/* lines.c, numbers.c, graph.c: the layouts. */

extern const struct layout line_layout;
extern const struct layout graph_layout;
extern struct trace_option graph_retval_option, graph_retaddr_option;

void print_timestamp(struct printer *printer, u64 time);
void print_line_body(struct printer *printer);
void print_as_numbers(struct printer *printer);
void graph_layout_init(void);

#endif /* _TRACE_OUTPUT_H */
