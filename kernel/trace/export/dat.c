// SPDX-License-Identifier: GPL-2.0
/*
 * trace_dat: a file of version 7 of trace-cmd's format.
 *
 *      | head | CPU 0's pages | CPU 1's pages | ... | zeros | tail |
 *
 * The head must say where the tail is. So the pages are counted as the file is opened,
 * and whatever room they then do not need, since records were overwritten, is zeros.
 * The tail says where each CPU's pages came to lie, and explains their contents. Having
 * it last gets the records out as early as can be.
 */
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "formats.h"

#define TAIL_FIRST_SIZE	SZ_64K
#define NOTICE_MAX	48

/**
 * struct dat - one opening
 * @layout: for the head and the tail
 * @stream: has a cursor for each CPU; nothing is merged
 * @offset: of the next piece
 * @cpu: whose pages come next
 * @page: the latest piece, but for the tail
 * @tail: that, once it is made
 * @boots: that the records are from
 */
struct dat {
	struct dat_layout layout;
	struct stream stream;
	u64 offset;
	int cpu;
	struct raw_page page;
	void *tail;
	struct boots boots;
};

/* Returns the number of pages, or an error. */
static long count_pages(struct raw_page *page, struct record_cursor *cursor)
{
	long pages;

	for (pages = 0; raw_page_fill(page, cursor); pages++) {
		if (fatal_signal_pending(current))
			return -EINTR;
		cond_resched();
	}
	return pages;
}

/* Opened after the stream, this reader meets every record that the stream will. */
static int measure_cpu(struct dat *dat, int cpu)
{
	struct dat_layout *layout = &dat->layout;
	struct record_reader *reader;
	long pages;
	int err;

	reader = record_reader_open(&layout->tr->recorder, cpu, dat->stream.snapshot);
	if (!reader)
		return -ENOMEM;
	pages = count_pages(&dat->page, &reader->cursor);
	record_reader_rewind(reader);
	err = pages < 0 ? pages : survey_records(layout->survey, &reader->cursor);
	record_reader_close(reader);
	if (err)
		return err;

	/* One more, for a loss at the end. */
	layout->pages_end += (u64)(pages + !!pages) * layout->page_size;
	layout->cpus[cpu].limit = layout->pages_end;
	return 0;
}

static int open_dat(void *state, struct trace_array *tr, const struct cred *reader)
{
	struct dat *dat = state;
	struct dat_layout *layout = &dat->layout;
	struct record_cursor *cursor;
	int cpu, err;

	layout->tr = tr;
	layout->shows_symbols = kallsyms_show_value(reader);
	layout->cpus = kvcalloc(nr_cpu_ids, sizeof(*layout->cpus), GFP_KERNEL);
	layout->survey = survey_new();
	if (!layout->cpus || !layout->survey || stream_init(&dat->stream))
		return -ENOMEM;
	err = stream_attach(&dat->stream, &tr->recorder, RECORD_ALL_CPUS, instance_has_report(tr));
	err = err ?: boots_survey(&dat->boots, &tr->recorder);
	if (err)
		return err;

	/* Readers keep this size as it is. */
	layout->page_size = tr->recorder.subbuf_size;
	/* The head, and a page for each reboot. */
	layout->pages_end = (u64)(dat->boots.count ?: 1) * layout->page_size;
	layout->clock = READ_ONCE(tr->recorder.timebase)->name;
	dat->page.size = layout->page_size;
	dat->page.data = kvmalloc(dat->page.size, GFP_KERNEL);
	if (!dat->page.data)
		return -ENOMEM;

	for_each_stream_cursor(cursor, cpu, &dat->stream)
		err = err ?: measure_cpu(dat, cpu);
	return err;
}

static void close_dat(void *state)
{
	struct dat *dat = state;

	if (dat->stream.recorder)
		stream_detach(&dat->stream);
	stream_destroy(&dat->stream);
	survey_free(dat->layout.survey);
	kvfree(dat->layout.cpus);
	kvfree(dat->page.data);
	kvfree(dat->tail);
}

/* Makes a page whose one record is a marker. */
static __printf(4, 5) void make_notice(struct raw_page *page, u64 time, unsigned long lost,
				       const char *fmt, ...)
{
	DEFINE_RAW_FLEX(struct print_entry, entry, buf, NOTICE_MAX);
	struct record notice = { .time = time, .kind = RECORD_EVENT, .entry = &entry->common };
	va_list args;

	entry->common.type = ENTRY_PRINT;
	va_start(args, fmt);
	notice.size = struct_size(entry, buf, vscnprintf(entry->buf, NOTICE_MAX, fmt, args) + 1);
	va_end(args);
	raw_page_make(page, &notice, lost);
}

/* Counts the rest of a CPU's records as lost. Tools tell of a loss only along with a record. */
static void fill_last_page(struct raw_page *page, struct record_cursor *cursor, unsigned long lost)
{
	const struct record *record;

	for (; (record = record_peek(cursor)); record_take(cursor))
		lost += record->kind == RECORD_LOSS ? record->lost : 1;
	make_notice(page, cursor->loss.time, lost, "the last records of this CPU were lost\n");
}

/* Returns false if the CPU has no more pages. */
static bool fill_page(struct dat *dat, struct record_cursor *cursor, u64 limit)
{
	struct raw_page *page = &dat->page;
	struct boot_span *boot;

	if (!cursor || dat->offset >= limit || !record_peek(cursor))
		return false;
	boot = boots_find(&dat->boots, cursor->past);

	/* A loss ends a page early, so a few records may want more room than they were given. */
	if (dat->offset + page->size == limit) {
		fill_last_page(page, cursor, 0);
		boot = boots_find(&dat->boots, cursor->past);
	} else if (boot && boot != dat->boots.list && !boot->announced) {
		make_notice(page, boot->first, 0, "reboot: shift=%llu\n", boot->shift);
		boot->announced = true;
	} else if (raw_page_fill(page, cursor) && page->empty) {
		fill_last_page(page, cursor, page->lost);
	}

	/* A page begins with the time from which all of its records count. */
	if (boot)
		*(u64 *)page->data += boot->shift;
	return true;
}

static bool next_page(struct dat *dat)
{
	for (; dat->cpu < nr_cpu_ids; dat->cpu++) {
		struct dat_cpu *place = &dat->layout.cpus[dat->cpu];

		if (fill_page(dat, dat->stream.cursors[dat->cpu], place->limit)) {
			place->start = place->start ?: dat->offset;
			place->size += dat->page.size;
			return true;
		}
	}
	return false;
}

/* It holds the offsets of its own parts, so it is made whole. It does not grow with the pages. */
static ssize_t make_tail(struct dat *dat)
{
	struct trace_array *tr = dat->layout.tr;
	int err = saved_tasks_collect_from(tr, dat->stream.snapshot);

	for (size_t size = TAIL_FIRST_SIZE; !err; size *= 2) {
		struct seq_file m = { .buf = kvmalloc(size, GFP_KERNEL), .size = size };

		err = m.buf ? dat_show_tail(&dat->layout, &m) : -ENOMEM;
		if (!err && !seq_has_overflowed(&m)) {
			dat->tail = m.buf;
			return m.count;
		}
		kvfree(m.buf);
	}
	return err;
}

static ssize_t next_piece(void *state, const void **piece)
{
	struct dat *dat = state;
	struct raw_page *page = &dat->page;
	ssize_t length;

	if (dat->offset == dat->layout.pages_end) {
		length = dat->tail ? 0 : make_tail(dat);
		*piece = dat->tail;
		return length;
	}

	if (!dat->offset || !next_page(dat))
		memset(page->data, 0, page->size);
	if (!dat->offset)
		dat_show_head(&dat->layout, &(struct seq_file){ .buf = page->data, .size = page->size });
	dat->offset += page->size;
	*piece = page->data;
	return page->size;
}

const struct export_format dat_format = {
	.size = sizeof(struct dat),
	.open = open_dat,
	.next = next_piece,
	.close = close_dat,
};
