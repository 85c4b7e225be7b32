// SPDX-License-Identifier: GPL-2.0
/*
 * Merging CPUs. A stream either opens a reader for each, or is given bare cursors
 * by a caller that cannot sleep.
 */
#include <linux/slab.h>

#include "output.h"

static struct record_reader *reader_of(struct record_cursor *cursor)
{
	return container_of(cursor, struct record_reader, cursor);
}

/* @stream is zeroed. */
int stream_init(struct stream *stream)
{
	stream->cursors = kvcalloc(nr_cpu_ids, sizeof(*stream->cursors), GFP_KERNEL);
	stream->heap.data = kvcalloc(nr_cpu_ids, sizeof(*stream->heap.data), GFP_KERNEL);
	stream->heap.size = nr_cpu_ids;
	return stream->cursors && stream->heap.data ? 0 : -ENOMEM;
}

void stream_destroy(struct stream *stream)
{
	kvfree(stream->cursors);
	kvfree(stream->heap.data);
}

/* A CPU that has never been up has no buffer, and is not worth a reader until it has. */
static int add_readers(struct stream *stream)
{
	struct record_reader *reader;
	int cpu;

	for_each_cpu_of(cpu, stream->which) {
		if (stream->cursors[cpu] ||
		    !recorder_ring(per_cpu_ptr(stream->recorder->cpus, cpu), stream->snapshot))
			continue;
		reader = record_reader_open(stream->recorder, cpu, stream->snapshot);
		if (!reader)
			return -ENOMEM;
		stream->cursors[cpu] = &reader->cursor;
	}
	return 0;
}

/* Opens the records that are there now. Needs stream_detach() even if it fails. */
int stream_attach(struct stream *stream, struct recorder *recorder, int which, bool snapshot)
{
	stream->recorder = recorder;
	stream->which = which;
	stream->snapshot = snapshot;
	return add_readers(stream);
}

void stream_detach(struct stream *stream)
{
	struct record_cursor *cursor;
	int cpu;

	for_each_stream_cursor(cursor, cpu, stream)
		record_reader_close(reader_of(cursor));
}

/* Starts over, with the records that are there now. */
int stream_rewind(struct stream *stream)
{
	struct record_cursor *cursor;
	int cpu;

	for_each_stream_cursor(cursor, cpu, stream)
		record_reader_rewind(reader_of(cursor));
	return add_readers(stream);
}

/* Begins a consuming reader's turn; see record_reader_follow(). */
int stream_follow(struct stream *stream)
{
	struct record_cursor *cursor;
	int cpu, err = add_readers(stream);

	for_each_stream_cursor(cursor, cpu, stream)
		record_reader_follow(reader_of(cursor));
	stream_begin(stream);
	return err;
}

void stream_consume(struct stream *stream)
{
	struct record_cursor *cursor;
	int cpu;

	for_each_stream_cursor(cursor, cpu, stream)
		record_reader_consume(reader_of(cursor));
}

static bool is_earlier(const void *left, const void *right, void *unused)
{
	const struct stream_head *a = left, *b = right;

	if (unlikely(a->cursor->past != b->cursor->past))
		return record_boot_before(a->cursor->past, b->cursor->past);
	return a->time != b->time ? a->time < b->time : a->cursor->loss.cpu < b->cursor->loss.cpu;
}

static void swap_heads(void *left, void *right, void *unused)
{
	swap(*(struct stream_head *)left, *(struct stream_head *)right);
}

static const struct min_heap_callbacks by_time = { .less = is_earlier, .swp = swap_heads };

/* Makes the cursors, as they stand, ready for stream_peek(). */
void stream_begin(struct stream *stream)
{
	struct record_cursor *cursor;
	int cpu;

	stream->heap.nr = 0;
	for_each_stream_cursor(cursor, cpu, stream) {
		const struct record *record = record_peek(cursor);

		if (record)
			stream->heap.data[stream->heap.nr++] =
				(struct stream_head){ record->time, cursor };
	}
	min_heapify_all(&stream->heap, &by_time, NULL);
}

/* For stream_peek(): puts the first cursor, whose next is @record, where it now belongs. */
const struct record *stream_reorder(struct stream *stream, const struct record *record)
{
	struct stream_head *first = stream->heap.data;
	struct record_cursor *cursor = first->cursor;

	if (!record) {
		min_heap_pop(&stream->heap, &by_time, NULL);
		return stream->heap.nr ? record_peek(first->cursor) : NULL;
	}
	first->time = record->time;
	min_heap_sift_down(&stream->heap, 0, &by_time, NULL);
	return first->cursor == cursor ? record : record_peek(first->cursor);
}
