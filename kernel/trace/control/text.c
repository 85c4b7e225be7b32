// SPDX-License-Identifier: GPL-2.0
/*
 * The files trace and snapshot: the records that are there as one is opened, as
 * text. Reading takes nothing away, and ends however fast others write.
 */
#include <linux/slab.h>
#include <linux/uio.h>

#include "files.h"

/*
 * Text is made well ahead of the reader. Its own system calls may be traced, and
 * would otherwise overwrite the oldest records before it got to them.
 */
#define WINDOW	SZ_128K

/**
 * struct text_file - one opening for reading
 * @lock: orders the reads that share it
 * @printer: whose text is a window on the file
 * @start: the position of that window
 * @reporter: the tracer whose report it shows, if any
 * @was_read: it is no longer as it was opened
 * @paused: it keeps the instance from recording
 */
struct text_file {
	struct mutex lock;
	struct printer *printer;
	loff_t start;
	const struct tracer *reporter;
	bool was_read;
	bool paused;
};

struct trace_option pause_on_trace_option = { "pause-on-trace" };

static void explain_snapshot(struct printer *printer)
{
	seq_buf_printf(&printer->text,
		       "# tracer: %s\n#\n#\n"
		       "# * Snapshot is %s *\n#\n"
		       "# Write 1 here to set the trace aside, 2 to clear what was set aside,\n"
		       "# or 0 to give its memory back.\n",
		       printer->tracer->name,
		       READ_ONCE(printer->tr->recorder.has_snapshot) ? "allocated" : "freed");
}

static int start_over(struct text_file *file)
{
	struct printer *printer = file->printer;
	int err;

	if (file->reporter)
		file->reporter->report(printer->tr, &printer->latency);
	err = stream_rewind(&printer->stream);
	file->start = 0;
	printer_reset(printer, printer->tr);
	printer_count(printer);
	if (printer->stream.snapshot && !file->reporter && !printer->totals.entries)
		explain_snapshot(printer);
	else
		printer_header(printer);
	return err;
}

static void close_text(struct text_file *file)
{
	if (file->paused)
		recorder_resume(&file->printer->tr->recorder);
	stream_detach(&file->printer->stream);
	printer_free(file->printer);
	kfree(file);
}

static int open_text(struct file *opened, bool snapshot)
{
	const struct tracefs_place *place = tracefs_place(opened);
	struct trace_array *tr = place->data;
	const struct tracer *tracer = READ_ONCE(tr->tracer);
	struct text_file *file;
	int err;

	if (!(opened->f_mode & FMODE_READ))
		return 0;
	if (snapshot && tracer->report)
		return -EBUSY;

	file = kzalloc(sizeof(*file), GFP_KERNEL);
	if (file)
		file->printer = printer_new(WINDOW + PRINTER_STEP_MAX);
	if (!file || !file->printer) {
		kfree(file);
		return -ENOMEM;
	}
	mutex_init(&file->lock);
	file->printer->tr = tr;
	file->paused = !snapshot && instance_has(tr, &pause_on_trace_option);
	if (file->paused)
		recorder_pause(&tr->recorder);
	if (tracer->report) {
		file->reporter = tracer;
		snapshot = true;
	}

	err = stream_attach(&file->printer->stream, &tr->recorder, control_cpu(place), snapshot) ?:
	      start_over(file);
	if (err)
		close_text(file);
	else
		opened->private_data = file;
	return err;
}

static int open_trace(struct inode *inode, struct file *file)
{
	const struct tracefs_place *place = tracefs_place(file);
	struct trace_array *tr = place->data;

	if (file->f_mode & FMODE_WRITE && file->f_flags & O_TRUNC)
		recorder_clear(&tr->recorder, control_cpu(place), instance_has_report(tr));
	return open_text(file, false);
}

static int open_snapshot(struct inode *inode, struct file *file)
{
	return open_text(file, true);
}

static int release_text(struct inode *inode, struct file *file)
{
	if (file->private_data)
		close_text(file->private_data);
	return 0;
}

/*
 * Moves the window on until it holds @wanted bytes from @position, or the end of
 * the file. It never passes @position, since shells read a block and seek back.
 * Returns how many bytes it has from there.
 */
static size_t slide(struct text_file *file, loff_t position, size_t wanted)
{
	struct seq_buf *text = &file->printer->text;
	bool more = true;

	while (more && file->start + text->len < position + wanted) {
		size_t passed = min_t(loff_t, position - file->start, text->len);

		text->len -= passed;
		file->start += passed;
		memmove(text->buffer, text->buffer + passed, text->len);
		while (text->len < WINDOW && (more = printer_step(file->printer)))
			;
		cond_resched();
	}
	return max_t(loff_t, file->start + text->len - position, 0);
}

static ssize_t read_text(struct kiocb *iocb, struct iov_iter *to)
{
	struct text_file *file = iocb->ki_filp->private_data;
	size_t wanted, there, copied;
	ssize_t done = 0;

	guard(mutex)(&file->lock);
	/* Going back to the beginning shows the records that are there by now. */
	if (iocb->ki_pos < file->start || (!iocb->ki_pos && file->was_read)) {
		done = start_over(file);
		if (done)
			return done;
	}

	file->was_read = true;
	do {
		wanted = min_t(size_t, iov_iter_count(to), WINDOW);
		there = slide(file, iocb->ki_pos, wanted);
		wanted = min(wanted, there);
		copied = copy_to_iter(file->printer->text.buffer + (iocb->ki_pos - file->start),
				      wanted, to);
		iocb->ki_pos += copied;
		done += copied;
	} while (copied == WINDOW && !signal_pending(current));
	return done || !wanted ? done : -EFAULT;
}

static ssize_t write_snapshot(struct file *file, const char __user *from, size_t count,
			      loff_t *position)
{
	return control_write_value(file, &snapshot_control, from, count);
}

const struct file_operations trace_fops = {
	.open		= open_trace,
	.read_iter	= read_text,
	.splice_read	= copy_splice_read,
	.llseek		= no_seek_end_llseek,
	.write		= control_ignore_write,
	.release	= release_text,
};

const struct file_operations snapshot_fops = {
	.open		= open_snapshot,
	.read_iter	= read_text,
	.splice_read	= copy_splice_read,
	.llseek		= no_seek_end_llseek,
	.write		= write_snapshot,
	.release	= release_text,
};
