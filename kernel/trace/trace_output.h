/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What Linux's blktrace.c expects of a header by this name. It includes this one
 * last, so the names below reach nothing but its own code. tracer/blk.c is their
 * other side.
 */
#ifndef _TRACE_OUTPUT_CLIENT_H
#define _TRACE_OUTPUT_CLIENT_H

#include "trace.h"
#include "tracer/blk.h"

/* Our own types of these names have other members. */
#define trace_array			blk_instance
#define trace_event_functions		blk_event_functions
#define trace_iterator			blk_view
#define tracer				blk_client

/* Its text goes straight to where the reader wants it. */
#define trace_seq			seq_buf
#define trace_seq_printf		seq_buf_printf
#define trace_seq_putc			seq_buf_putc
#define trace_seq_putmem		seq_buf_putmem
#define trace_seq_puts			seq_buf_puts
#define trace_handle_return(s)		TRACE_TYPE_HANDLED

/* A record names its own task. All that ask for the name call their text "s". */
#define tracing_record_cmdline(task)	do { } while (0)
#define trace_find_cmdline(pid, name)	strscpy(name, container_of(s, struct blk_view, seq)->comm)

/* A record finds out its own context too, and there is one buffer to write to. */
#define tracing_gen_ctx_flags(irqs)	0
#define trace_buffer_lock_reserve(buffer, type, size, context)	((void)(buffer), blk_record_begin(size))
#define ring_buffer_event_data(event)				((void *)(event))
#define trace_buffer_unlock_commit(tr, buffer, event, context)	((void)(context), blk_record_end())

#define TRACER_OPT(word, value)		.name = #word, .bit = value
#define register_tracer			blk_register_client
#define register_trace_event		blk_register_event
#define unregister_trace_event(event)	blk_register_event(NULL)

#endif /* _TRACE_OUTPUT_CLIENT_H */
