// SPDX-License-Identifier: GPL-2.0
/*
 * A cursor for readers that can sleep: it has room for its copies, and it keeps
 * up with clearing, swapping and other consumers.
 */
#include <linux/slab.h>

#include "record.h"

/* Returns a reader at the start of the unread records that @cpu has now, or NULL. */
struct record_reader *record_reader_open(struct recorder *recorder, int cpu, bool snapshot)
{
	struct record_reader *reader;
	size_t page_size;

	/* Keeps the size of a page as it is from here on. */
	scoped_guard(mutex, &recorder->opening)
		atomic_inc(&recorder->readers);

	page_size = recorder_page_size(recorder);
	reader = kvmalloc(sizeof(*reader) + RING_LANES * page_size, GFP_KERNEL);
	if (!reader) {
		atomic_dec(&recorder->readers);
		return NULL;
	}

	reader->recorder = recorder;
	reader->cpu = per_cpu_ptr(recorder->cpus, cpu);
	reader->snapshot = snapshot;
	record_cursor_init(&reader->cursor, cpu, reader->copies, page_size);
	record_reader_rewind(reader);
	return reader;
}

void record_reader_close(struct record_reader *reader)
{
	if (reader) {
		atomic_dec(&reader->recorder->readers);
		kvfree(reader);
	}
}

/* Goes back to the first unread record, and forgets what was taken but not consumed. */
void record_reader_rewind(struct record_reader *reader)
{
	struct trace_quiet quiet;

	recorder_cpu_lock(reader->cpu, &quiet);
	record_cursor_start(&reader->cursor, recorder_ring(reader->cpu, reader->snapshot));
	recorder_cpu_unlock(reader->cpu, &quiet);
}

static bool is_current(struct record_reader *reader)
{
	return record_cursor_is_current(&reader->cursor,
					recorder_ring(reader->cpu, reader->snapshot));
}

/* Keeps other consumers from the reader's CPU, but not from the rest. Returns 0 or -EINTR. */
int record_reader_lock(struct record_reader *reader)
{
	if (down_read_interruptible(&reader->recorder->consuming))
		return -EINTR;
	if (!mutex_lock_interruptible(&reader->cpu->consuming))
		return 0;
	up_read(&reader->recorder->consuming);
	return -EINTR;
}

void record_reader_unlock(struct record_reader *reader)
{
	mutex_unlock(&reader->cpu->consuming);
	up_read(&reader->recorder->consuming);
}

/* Begins a consuming reader's turn, under record_reader_lock() or the recorder's @consuming. */
void record_reader_follow(struct record_reader *reader)
{
	lockdep_assert_held(&reader->recorder->consuming);
	if (!is_current(reader))
		record_reader_rewind(reader);
	record_cursor_extend(&reader->cursor);
}

/* Ends the turn. What was taken is gone, also if a snapshot has meanwhile carried it off. */
void record_reader_consume(struct record_reader *reader)
{
	struct record_cursor *cursor = &reader->cursor;
	struct trace_quiet quiet;

	lockdep_assert_held(&reader->recorder->consuming);
	recorder_cpu_lock(reader->cpu, &quiet);
	if (cursor->ring && record_cursor_is_current(cursor, cursor->ring))
		record_cursor_consume(cursor);
	recorder_cpu_unlock(reader->cpu, &quiet);
}
