/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Between blk.c and Linux's blktrace.c, which fixes the names of the members and
 * constants here, and cannot see the headers of the layers. See ../trace_output.h.
 */
#ifndef _TRACE_TRACER_BLK_H
#define _TRACE_TRACER_BLK_H

#include <linux/seq_buf.h>
#include <linux/trace_events.h>

/* The id of its records. */
#define TRACE_BLK		13

/* The core's options that it knows. */
#define TRACE_ITER_VERBOSE	BIT(0)
#define TRACE_ITER_CONTEXT_INFO	BIT(1)

enum print_line_t {
	TRACE_TYPE_HANDLED,
	TRACE_TYPE_UNHANDLED,
};

/* Stands for the top instance. @array_buffer is only passed back. */
struct blk_instance {
	u32 trace_flags;
	struct {
		void *buffer;
	} array_buffer;
};

/**
 * struct blk_view - a record that is being shown
 * @tr: the reader's options
 * @ent: its payload, a struct blk_io_trace
 * @ts: its time
 * @cpu: where it was written
 * @comm: by whom
 * @seq: takes the text
 */
struct blk_view {
	struct blk_instance *tr;
	const struct trace_entry *ent;
	u64 ts;
	int cpu;
	char comm[TASK_COMM_LEN];
	struct seq_buf seq;
};

struct tracer_opt {
	const char *name;
	u32 bit;
};

/* A NULL name ends @opts. @val has the bits of those that are on. */
struct tracer_flags {
	u32 val;
	struct tracer_opt *opts;
};

/* @start and @stop have no use here: the recorder itself obeys tracing_on. */
struct blk_client {
	const char *name;
	struct tracer_flags *flags;
	int (*set_flag)(struct blk_instance *tr, u32 before, u32 bit, int on);
	int (*init)(struct blk_instance *tr);
	void (*reset)(struct blk_instance *tr);
	void (*start)(struct blk_instance *tr);
	void (*stop)(struct blk_instance *tr);
	void (*print_header)(struct seq_file *m);
	enum print_line_t (*print_line)(struct blk_view *view);
};

struct trace_event {
	int type;
	struct blk_event_functions *funcs;
};

struct blk_event_functions {
	enum print_line_t (*trace)(struct blk_view *view, int flags, struct trace_event *event);
	enum print_line_t (*binary)(struct blk_view *view, int flags, struct trace_event *event);
};

int blk_register_client(struct blk_client *client);
bool blk_register_event(struct trace_event *event);
void *blk_record_begin(size_t size);
void blk_record_end(void);

#endif /* _TRACE_TRACER_BLK_H */
