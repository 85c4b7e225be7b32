// SPDX-License-Identifier: GPL-2.0
/*
 * The files trace_marker and trace_marker_raw, through which programs write records.
 */
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "../control/control.h"
#include "marker.h"

/* Most markers are shorter, and need no allocation. */
#define SMALL_MARKER	256

/* Of a longer write, so much is taken at a time. */
#define MARKER_WRITE_MAX	SZ_64K

static struct trace_option markers = { "markers", .on = true };

static int open_marker(struct inode *inode, struct file *file)
{
	struct trace_array *tr = tracefs_place(file)->data;

	file->private_data = tr;
	guard(mutex)(&instance_lock);
	return recorder_expand(&tr->recorder) ?: stream_open(inode, file);
}

/* The bytes that one record can hold after @head. */
static size_t room_after(struct trace_array *tr, size_t head)
{
	return min_t(size_t, recorder_payload_max(&tr->recorder) - head, MESSAGE_MAX);
}

/* Records as much of @text as fits, with a line end and a NUL. Returns how much, or 0. */
static size_t put_text(struct trace_array *tr, unsigned long ip, const char *text, size_t length)
{
	struct record_write write;
	struct print_entry *entry;
	size_t line, size;

	guard(preempt_notrace)();
	length = min(length, room_after(tr, sizeof(*entry)) - 2);
	line = length + (text[length - 1] != '\n');
	size = struct_size(entry, buf, line + 1);

	entry = record_reserve(&tr->recorder, &write, ENTRY_PRINT, size);
	if (!entry)
		return 0;
	entry->ip = ip;
	memcpy(entry->buf, text, length);
	entry->buf[line - 1] = '\n';
	entry->buf[line] = '\0';
	if (unlikely(READ_ONCE(trace_exports_wanted) & TRACE_EXPORT_MARKER))
		trace_export_record(TRACE_EXPORT_MARKER, &entry->common, size);
	record_commit(&write);
	return length;
}

/* Tools know markers by this function's name. A long text becomes several records. */
static ssize_t tracing_mark_write(struct file *file, const char __user *from, size_t count,
				  loff_t *position)
{
	struct trace_array *tr = file->private_data;
	char *large __free(kvfree) = NULL;
	char small[SMALL_MARKER], *text = small;
	size_t done = 0, taken;

	if (!instance_has(tr, &markers))
		return -EINVAL;
	if (!count)
		return 0;

	count = min_t(size_t, count, MARKER_WRITE_MAX);
	if (count > sizeof(small)) {
		large = kvmalloc(count, GFP_KERNEL);
		if (!large)
			return -ENOMEM;
		text = large;
	}
	if (copy_from_user(text, from, count))
		return -EFAULT;

	do {
		taken = put_text(tr, (unsigned long)tracing_mark_write, text + done, count - done);
		done += taken;
	} while (taken && done < count);
	return done ?: -EBADF;
}

/* What is written is an id of the program's choice, and then its data. */
static ssize_t write_raw(struct file *file, const char __user *from, size_t count, loff_t *position)
{
	struct trace_array *tr = file->private_data;
	size_t size = sizeof(struct trace_entry) + count;
	void *data __free(kfree) = NULL;
	struct record_write write;
	struct trace_entry *entry;

	if (!instance_has(tr, &markers) || count < sizeof_field(struct raw_data_entry, id) ||
	    count > room_after(tr, sizeof(*entry)))
		return -EINVAL;
	data = memdup_user(from, count);
	if (IS_ERR(data))
		return PTR_ERR(data);

	guard(preempt_notrace)();
	entry = record_reserve(&tr->recorder, &write, ENTRY_RAW_DATA, size);
	if (!entry)
		return -EBADF;
	memcpy(entry + 1, data, count);
	record_commit(&write);
	return count;
}

static const struct file_operations marker_fops = {
	.open	= open_marker,
	.write	= tracing_mark_write,
};

static const struct file_operations raw_marker_fops = {
	.open	= open_marker,
	.write	= write_raw,
};

static const struct tracefs_entry files[] = {
	TRACEFS_FILE("trace_marker", TRACEFS_WRITE_ONLY, &marker_fops, NULL),
	TRACEFS_FILE("trace_marker_raw", TRACEFS_WRITE_ONLY, &raw_marker_fops, NULL),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Markers\n"
		"  trace_marker           what is written here becomes a line of the trace\n"
		"  trace_marker_raw       the same for binary data that begins with a 32-bit id\n",
};

int __init marker_init(void)
{
	trace_options_register(&markers, 1);
	control_add_instance_files(&table);
	control_add_help(&help);
	return 0;
}
