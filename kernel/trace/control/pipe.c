// SPDX-License-Identifier: GPL-2.0
/*
 * The file trace_pipe: records as text, taken away as they are read. No more are
 * taken than the reader has room for, so closing loses at most the rest of a line
 * that it has begun.
 */
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/splice.h>
#include <linux/uio.h>

#include "files.h"

#define BATCH	SZ_64K

/**
 * struct pipe_file - one opening
 * @lock: orders the reads that share it; not held while they wait
 * @printer: whose text has been taken from the buffer, and not yet read
 * @was_read: something has been
 */
struct pipe_file {
	struct mutex lock;
	struct printer *printer;
	bool was_read;
};

struct trace_option block_option = { "block" };

static int release_pipe(struct inode *inode, struct file *opened)
{
	struct pipe_file *file = opened->private_data;

	stream_detach(&file->printer->stream);
	printer_free(file->printer);
	kfree(file);
	return 0;
}

static int open_pipe(struct inode *inode, struct file *opened)
{
	const struct tracefs_place *place = tracefs_place(opened);
	struct pipe_file *file = kzalloc(sizeof(*file), GFP_KERNEL);
	struct trace_array *tr = place->data;
	int err;

	if (file)
		file->printer = printer_new(BATCH + PRINTER_STEP_MAX);
	if (!file || !file->printer) {
		kfree(file);
		return -ENOMEM;
	}
	mutex_init(&file->lock);
	printer_reset(file->printer, tr);
	opened->private_data = file;

	err = stream_attach(&file->printer->stream, &tr->recorder, control_cpu(place), false);
	if (err)
		release_pipe(inode, opened);
	return err ?: nonseekable_open(inode, opened);
}

static int take_records(struct printer *printer, size_t wanted)
{
	int err;

	guard(rwsem_write)(&printer->tr->recorder.consuming);
	printer_sync(printer);
	err = stream_follow(&printer->stream);
	while (!err && printer->text.len < wanted && printer_step(printer))
		;
	stream_consume(&printer->stream);
	return err;
}

/* Returns the bytes that were there to give, without waiting, or an error. */
static ssize_t give(struct pipe_file *file, struct iov_iter *to)
{
	struct seq_buf *text = &file->printer->text;
	size_t wanted = min_t(size_t, iov_iter_count(to), BATCH), copied;
	int err;

	guard(mutex)(&file->lock);
	err = take_records(file->printer, wanted);
	if (!text->len)
		return err;

	copied = copy_to_iter(text->buffer, min(wanted, text->len), to);
	text->len -= copied;
	memmove(text->buffer, text->buffer + copied, text->len);
	WRITE_ONCE(file->was_read, true);
	return copied ?: -EFAULT;
}

static bool has_text(struct pipe_file *file)
{
	struct printer *printer = file->printer;

	return READ_ONCE(printer->text.len) || READ_ONCE(printer->message.rest) ||
	       recorder_poll(&printer->tr->recorder, printer->stream.which, false, 0);
}

/* A reader may start before recording does, but once it has seen some, off is the end. */
static bool has_ended(struct pipe_file *file)
{
	return READ_ONCE(file->was_read) && !recorder_is_on(&file->printer->tr->recorder);
}

static wait_queue_head_t *waiters(struct pipe_file *file)
{
	return recorder_waiters(&file->printer->tr->recorder, file->printer->stream.which);
}

static int wait_for_text(struct pipe_file *file)
{
	return wait_event_interruptible(*waiters(file), has_text(file) || has_ended(file));
}

static ssize_t read_pipe(struct kiocb *iocb, struct iov_iter *to)
{
	struct pipe_file *file = iocb->ki_filp->private_data;

	while (iov_iter_count(to)) {
		/* Asked first, so that the last records before the end are not missed. */
		bool ended = has_ended(file);
		ssize_t result = give(file, to);

		if (result)
			return result;
		if (iocb->ki_filp->f_flags & O_NONBLOCK)
			return -EAGAIN;
		if (ended)
			break;
		result = wait_for_text(file);
		if (result)
			return result;
		cond_resched();
	}
	return 0;
}

/* Waits with @pipe unlocked, or its reader could not get at the text that is already there. */
static ssize_t splice_pipe(struct file *opened, loff_t *position, struct pipe_inode_info *pipe,
			   size_t length, unsigned int flags)
{
	struct pipe_file *file = opened->private_data;
	int err = 0;

	if (!has_text(file) && !(opened->f_flags & O_NONBLOCK)) {
		if (flags & SPLICE_F_NONBLOCK)
			return -EAGAIN;
		pipe_unlock(pipe);
		err = wait_for_text(file);
		pipe_lock(pipe);
	}
	/* Another writer may have filled it meanwhile, and 0 would mean the end. */
	if (!err && pipe_full(pipe->head, pipe->tail, pipe->max_usage))
		err = restart_syscall();
	return err ?: copy_splice_read(opened, position, pipe, length, flags);
}

static __poll_t poll_pipe(struct file *opened, poll_table *table)
{
	struct pipe_file *file = opened->private_data;

	poll_wait(opened, waiters(file), table);
	return instance_has(file->printer->tr, &block_option) || has_text(file) ?
	       EPOLLIN | EPOLLRDNORM : 0;
}

const struct file_operations trace_pipe_fops = {
	.open		= open_pipe,
	.read_iter	= read_pipe,
	.splice_read	= splice_pipe,
	.poll		= poll_pipe,
	.release	= release_pipe,
};
