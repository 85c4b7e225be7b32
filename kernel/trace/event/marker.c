// SPDX-License-Identifier: GPL-2.0
/*
 * The files trace_marker and trace_marker_raw, through which programs write records.
 */
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "event.h"

/* Most markers are shorter, and need no allocation. */
#define SMALL_MARKER	256

/* Of a longer write, so much is taken at a time. */
#define MARKER_WRITE_MAX	SZ_64K

static struct trace_option markers = { "markers", .on = true, .changed = trace_option_reconsider };

static int open_marker(struct inode *inode, struct file *file)
{
	struct trace_array *tr = tracefs_place(file)->data;

	guard(mutex)(&instance_lock);
	events_of(tr)->writing.tr = tr;
	file->private_data = &events_of(tr)->writing;
	return recorder_expand(&tr->recorder) ?: stream_open(inode, file);
}

/* The bytes that one record can hold after @head. */
static size_t room_after(struct trace_array *tr, size_t head)
{
	return min_t(size_t, recorder_payload_max(&tr->recorder) - head, MESSAGE_MAX);
}

/* Records as much of @text as fits, with a line end and a NUL. Returns how much, or 0. */
static __always_inline size_t put_text(struct trace_array *tr, unsigned long ip, const char *text,
				       size_t length)
{
	struct event_file *triggered = READ_ONCE(events_of(tr)->marker);
	struct record_write write __uninitialized;
	struct print_entry *entry;
	size_t line, size;

	guard(preempt_notrace)();
	if (length > SMALL_MARKER)
		length = min(length, room_after(tr, sizeof(*entry)) - 2);
	line = length + (text[length - 1] != '\n');
	size = sizeof(*entry) + line + 1;

	if (unlikely(triggered))
		event_fire_marker_triggers(triggered, ip, text, length, false);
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
	if (unlikely(triggered))
		event_fire_marker_triggers(triggered, ip, text, length, true);
	return length;
}

/* A long text becomes several records. */
static noinline ssize_t write_large(struct trace_array *tr, unsigned long ip,
				    const char __user *from, size_t count)
{
	char *text __free(kvfree) = vmemdup_user(from, count);
	size_t done = 0, taken;

	if (IS_ERR(text))
		return PTR_ERR(text);
	do {
		taken = put_text(tr, ip, text + done, count - done);
		done += taken;
	} while (taken && done < count);
	return done ?: -EBADF;
}

static noinline ssize_t write_copied(struct marker_writing *writing, const char __user *from,
				     size_t count, unsigned long ip)
{
	int epoch = raw_atomic_read(&trace_epoch);
	char text[SMALL_MARKER] __uninitialized;
	struct trace_array *tr = writing->tr;

	/* Pairs with trace_epoch_advance(). */
	smp_rmb();
	if (!instance_has(tr, &markers))
		return -EINVAL;
	if (READ_ONCE(writing->plain_epoch) != epoch && !READ_ONCE(events_of(tr)->marker) &&
	    !(READ_ONCE(trace_exports_wanted) & TRACE_EXPORT_MARKER))
		WRITE_ONCE(writing->plain_epoch, epoch);

	if (!count)
		return 0;
	if (count > sizeof(text))
		return write_large(tr, ip, from, min_t(size_t, count, MARKER_WRITE_MAX));
	if (copy_from_user(text, from, count))
		return -EFAULT;
	return put_text(tr, ip, text, count) ?: -EBADF;
}

/* Copies a word or more, from the end. The first word may overlap the second. */
static __always_inline bool copy_words(char *to, const char __user *from, size_t count)
{
	long at = count - sizeof(long);
	unsigned long word;

	if (!user_read_access_begin(from, count))
		return false;
	do {
		unsafe_get_user(word, (const unsigned long __user *)(from + at), fault);
		put_unaligned(word, (unsigned long *)(to + at));
		at -= sizeof(long);
	} while (at >= 0);
	unsafe_get_user(word, (const unsigned long __user *)from, fault);
	put_unaligned(word, (unsigned long *)to);
	user_read_access_end();
	return true;
fault:
	user_read_access_end();
	return false;
}

/*
 * Copies a text straight into its record. Returns false, having recorded nothing, if
 * that is not simple. Preemption and page faults are disabled.
 */
static __always_inline bool write_in_place(struct trace_array *tr, const char __user *from,
					   size_t count, unsigned long ip)
{
	struct record_write write __uninitialized;
	struct print_entry *entry;

	if (!record_try_reserve(&tr->recorder, &write, ENTRY_PRINT, sizeof(*entry) + count + 2, true,
				(void **)&entry))
		return false;
	if (unlikely(!copy_words(entry->buf, from, count))) {
		record_discard(&write);
		return false;
	}
	entry->ip = ip;
	/* The byte after this one is in the record's last word, which is zeroed. */
	entry->buf[count] = entry->buf[count - 1] == '\n' ? '\0' : '\n';
	record_commit(&write);
	return true;
}

static __always_inline bool is_plain(const struct marker_writing *writing)
{
	/* Writers race to store the same value, and an older one only costs time. */
	return data_race(writing->plain_epoch) == raw_atomic_read(&trace_epoch);
}

/* Tools know markers by this function's name. */
static ssize_t tracing_mark_write(struct file *file, const char __user *from, size_t count,
				  loff_t *position)
{
	unsigned long ip = (unsigned long)tracing_mark_write;
	struct marker_writing *writing = file->private_data;

	if (!IS_ENABLED(CONFIG_HAVE_EFFICIENT_UNALIGNED_ACCESS) ||
	    unlikely(count < sizeof(long) || count > SMALL_MARKER || !is_plain(writing)))
		return write_copied(writing, from, count, ip);

	preempt_disable_notrace();
	pagefault_disable();
	if (likely(write_in_place(writing->tr, from, count, ip))) {
		pagefault_enable();
		preempt_enable_notrace();
		return count;
	}
	pagefault_enable();
	preempt_enable_notrace();
	return write_copied(file->private_data, from, count, ip);
}

/* What is written is an id of the program's choice, and then its data. */
static ssize_t write_raw(struct file *file, const char __user *from, size_t count, loff_t *position)
{
	struct trace_array *tr = ((struct marker_writing *)file->private_data)->tr;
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
