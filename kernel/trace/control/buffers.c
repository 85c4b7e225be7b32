// SPDX-License-Identifier: GPL-2.0
/*
 * The size of an instance's buffers, what became of their records, and snapshots.
 */
#include <linux/log2.h>

#include "files.h"

#define KEPT	"The buffer is in reserved memory, and stays there as it is"

struct trace_option disable_on_free_option = { "disable_on_free" };

static struct recorder *recorder_at(const struct tracefs_place *place)
{
	return &((struct trace_array *)place->data)->recorder;
}

/* The size that the CPUs of @place have, or 0 if they differ. */
static unsigned long common_kb(const struct tracefs_place *place)
{
	unsigned long kb = 0;
	int cpu;

	for_each_cpu_of(cpu, control_cpu(place)) {
		if (kb && kb != recorder_kb(recorder_at(place), cpu))
			return 0;
		kb = recorder_kb(recorder_at(place), cpu);
	}
	return kb;
}

static int show_size(struct seq_file *m, const struct tracefs_place *place)
{
	seq_printf(m, common_kb(place) ? "%lu\n" : "X\n", common_kb(place));
	return 0;
}

static int resize(struct control_input *in, unsigned long kb)
{
	int err = recorder_resize(&in->tr->recorder, control_cpu(in->place), kb);

	if (err != -EBUSY)
		return err;
	return control_refuse(in, err, in->tr->recorder.kept ? KEPT : "The buffer is mapped");
}

static int store_size(struct control_input *in)
{
	int err = control_last_word(in);
	u64 kb;

	if (err || (!strcmp(control_text(in), "X") && !common_kb(in->place)))
		return err;
	return control_parse_number(in, 1, ULONG_MAX / SZ_1K, &kb) ?: resize(in, kb);
}

/* A size that all CPUs share is the business of the instance's file. */
static bool size_is_default(const struct tracefs_place *place)
{
	const struct tracefs_place whole = { place->data, place->arg, RECORD_ALL_CPUS };
	unsigned long page_kb = recorder_page_size(recorder_at(place)) / SZ_1K;

	return recorder_at(place)->kept || common_kb(place) == roundup(instance_default_kb, page_kb) ||
	       (control_cpu(place) != RECORD_ALL_CPUS && common_kb(&whole));
}

static int reset_size(struct control_input *in)
{
	return resize(in, instance_default_kb);
}

/* Whether @cpu drops every record, for want of a reader. */
static bool is_full(struct recorder_cpu *cpu)
{
	struct ring *ring;

	guard(rcu)();
	ring = recorder_ring(cpu, false);
	return ring && !cpu->recorder->overwrite && READ_ONCE(ring->full) && ring_is_filled(ring, 100);
}

static void explain_size(struct status *status, const struct tracefs_place *place)
{
	bool some_full = false, some_room = false;
	int id;

	if (control_cpu(place) != RECORD_ALL_CPUS)
		return;
	for_each_online_cpu(id) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder_at(place)->cpus, id);
		bool full = is_full(cpu);

		if (cpu->masked)
			continue;
		if (full)
			status_reason(status, "the buffer of CPU %d is full, and overwrite is off", id);
		some_full |= full;
		some_room |= !full;
	}
	if (some_full && !some_room)
		status_stopped(status);
}

const struct control buffer_size_control = {
	.show = show_size,
	.store = store_size,
	.is_default = size_is_default,
	.reset = reset_size,
	.explain = explain_size,
};

static u64 get_total(const struct tracefs_place *place)
{
	u64 kb = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		kb += recorder_kb(recorder_at(place), cpu);
	return kb;
}

const struct control buffer_total_control = { .get = get_total };

static u64 get_percent(const struct tracefs_place *place)
{
	return ((struct trace_array *)place->data)->wake_percent;
}

static int set_percent(struct control_input *in, u64 percent)
{
	WRITE_ONCE(in->tr->wake_percent, percent);
	recorder_wake_all(&in->tr->recorder);
	return 0;
}

const struct control buffer_percent_control = {
	.get = get_percent,
	.set = set_percent,
	.max = 100,
	.initial = INSTANCE_WAKE_PERCENT,
};

static u64 get_subbuf_size(const struct tracefs_place *place)
{
	return recorder_at(place)->subbuf_size / SZ_1K;
}

static int set_subbuf_size(struct control_input *in, u64 kb)
{
	int err = recorder_set_subbuf_size(&in->tr->recorder,
					   roundup_pow_of_two(max_t(u64, kb * SZ_1K, PAGE_SIZE)));

	if (err != -EBUSY)
		return err;
	return control_refuse(in, err, in->tr->recorder.kept ? KEPT : "The buffer is open for reading");
}

const struct control subbuf_size_control = {
	.get = get_subbuf_size,
	.set = set_subbuf_size,
	.min = 1,
	.max = RECORDER_SUBBUF_MAX / SZ_1K,
	.initial = PAGE_SIZE / SZ_1K,
};

/* At close, so that the memory comes back even if the program that held it open dies. */
static int free_buffer(struct inode *inode, struct file *file)
{
	struct trace_array *tr = tracefs_place(file)->data;

	if (!(file->f_mode & FMODE_WRITE))
		return 0;
	if (instance_has(tr, &disable_on_free_option))
		recorder_switch(&tr->recorder, false);

	guard(mutex)(&instance_lock);
	return recorder_resize(&tr->recorder, RECORD_ALL_CPUS, 0);
}

const struct file_operations free_buffer_fops = {
	.write		= control_ignore_write,
	.release	= free_buffer,
};

static void show_time(struct seq_file *m, const char *label, struct recorder *recorder, u64 time)
{
	DECLARE_SEQ_BUF(text, 32);

	if (recorder->timebase->in_ns)
		print_seconds(&text, time + NSEC_PER_USEC / 2);
	else
		text_decimal(&text, time, 0, ' ');
	seq_printf(m, "%s: %s\n", label, seq_buf_str(&text));
}

static u64 time_now(struct recorder *recorder)
{
	struct clock_scale scale;
	u64 count;

	guard(preempt_notrace)();
	count = record_clock(recorder, &scale);
	return clock_scale_time(&scale, count);
}

static int show_stats(struct seq_file *m, const struct tracefs_place *place)
{
	struct recorder *recorder = recorder_at(place);
	struct record_reader *reader = record_reader_open(recorder, control_cpu(place), false);
	struct record_stats stats = {};
	struct record_cursor *cursor;
	size_t bytes;

	if (!reader)
		return -ENOMEM;
	cursor = &reader->cursor;
	record_cursor_stats(cursor, &stats);
	bytes = stats.entries ? ring_bytes_from(cursor->ring, &cursor->taken) : 0;
	record_reader_close(reader);

	seq_printf(m, "entries: %lu\noverrun: %lu\ncommit overrun: %lu\nbytes: %zu\n", stats.entries,
		   stats.overrun, stats.too_deep, bytes);
	show_time(m, "oldest event ts", recorder, stats.oldest);
	show_time(m, "now ts", recorder, time_now(recorder));
	seq_printf(m, "dropped events: %lu\nread events: %lu\n", stats.dropped, stats.read);
	return 0;
}

/* Where a tracer keeps excerpts, only a loss in the kept one matters. */
static void explain_stats(struct status *status, const struct tracefs_place *place)
{
	struct recorder *recorder = recorder_at(place);
	struct record_reader *reader = record_reader_open(recorder, control_cpu(place),
							  recorder->keeps_excerpts);
	struct record_stats stats = {};

	if (reader)
		record_cursor_stats(&reader->cursor, &stats);
	record_reader_close(reader);
	status_loss(status, stats.overrun, "records were overwritten");
	status_loss(status, stats.dropped, "records were dropped");
	status_loss(status, stats.too_deep, "records came while too many writes were interrupted");
}

const struct control stats_control = { .show = show_stats, .explain = explain_stats };

static int set_snapshot(struct control_input *in, u64 command)
{
	struct recorder *recorder = &in->tr->recorder;
	int cpu = control_cpu(in->place), err;

	if (instance_has_report(in->tr))
		return control_refuse(in, -EBUSY, "The current tracer keeps its report there");
	if (command > 1) {
		recorder_clear(recorder, cpu, true);
		return 0;
	}
	if (!command && cpu != RECORD_ALL_CPUS)
		return control_refuse(in, -EINVAL, "Only the snapshot of all CPUs can be freed");

	if (command && recorder->kept)
		return control_refuse(in, -EBUSY, KEPT);

	err = recorder_keep_snapshot(recorder, command);
	if (!err && command)
		recorder_snapshot(recorder, cpu);
	return err;
}

/* For status. Reading the file gives the records. */
static u64 get_snapshot(const struct tracefs_place *place)
{
	return recorder_at(place)->has_snapshot && !recorder_at(place)->keeps_excerpts;
}

const struct control snapshot_control = { .get = get_snapshot, .set = set_snapshot, .max = U64_MAX };
