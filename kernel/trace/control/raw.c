// SPDX-License-Identifier: GPL-2.0
/*
 * The files trace_pipe_raw and snapshot_raw.
 *
 * Records are consumed only once their page has been handed over. So a fault, a
 * broken pipe or a close in the middle of a page loses nothing. The price is that
 * a second reader can get the records of a page that the first has only begun.
 *
 * Lock order: the pipe, the file, record_reader_lock(), mmap_lock.
 */
#include <linux/fdtable.h>
#include <linux/pipe_fs_i.h>
#include <linux/poll.h>
#include <linux/slab.h>
#include <linux/splice.h>
#include <linux/uio.h>
#include <uapi/linux/trace_mmap.h>

#include "files.h"
#include "raw.h"

/* The ioctl with which one thread ends the wait of another. */
#define RAW_IOCTL_WAKE	0

static int release_raw(struct inode *inode, struct file *opened)
{
	struct raw_file *file = opened->private_data;

	record_reader_close(file->reader);
	kvfree(file->staging);
	kvfree(file->map);
	kfree(file);
	return 0;
}

static int open_raw(struct inode *inode, struct file *opened, bool snapshot)
{
	const struct tracefs_place *place = tracefs_place(opened);
	struct raw_file *file = kzalloc(sizeof(*file), GFP_KERNEL);

	if (!file)
		return -ENOMEM;
	file->tr = place->data;
	file->cpu = place->index;
	mutex_init(&file->lock);
	opened->private_data = file;

	/* The reader comes first, since it keeps the size as it is. */
	file->reader = record_reader_open(&file->tr->recorder, file->cpu, snapshot);
	file->page.size = file->tr->recorder.subbuf_size;
	file->staging = kvmalloc(file->page.size, GFP_KERNEL);
	if (file->reader && file->staging)
		return nonseekable_open(inode, opened);
	release_raw(inode, opened);
	return -ENOMEM;
}

static int open_live(struct inode *inode, struct file *opened)
{
	return open_raw(inode, opened, false);
}

static wait_queue_head_t *waiters(struct raw_file *file)
{
	return recorder_waiters(&file->tr->recorder, file->cpu);
}

/* If it has not, a wake-up will come when it has. With @any, one record is enough. */
static bool has_enough(struct raw_file *file, bool any)
{
	return READ_ONCE(file->left) ||
	       recorder_poll(&file->tr->recorder, file->cpu, file->reader->snapshot,
			     any ? 0 : READ_ONCE(file->tr->wake_percent));
}

/**
 * struct raw_wait - what a system call that may wait has seen
 * @opened: the file
 * @alarms: its count of that name when the call began
 * @closes: likewise
 * @was_on: the instance was recording during the latest wait
 * @stopped: and then was not, so that its buffer may never fill
 */
struct raw_wait {
	struct file *opened;
	int alarms;
	int closes;
	bool was_on;
	bool stopped;
};

static struct raw_wait wait_begin(struct file *opened)
{
	struct raw_file *file = opened->private_data;

	return (struct raw_wait){ opened, atomic_read(&file->alarms), atomic_read(&file->closes) };
}

static int is_file(const void *wanted, struct file *opened, unsigned int descriptor)
{
	return opened == wanted;
}

/* A close counts only if it left the reader no descriptor: not a duplicate's, nor a child's. */
static bool is_called_off(struct raw_wait *wait)
{
	struct raw_file *file = wait->opened->private_data;

	return atomic_read(&file->alarms) != wait->alarms ||
	       (atomic_read(&file->closes) != wait->closes &&
		!iterate_fd(current->files, 0, is_file, wait->opened));
}

static bool is_over(struct raw_wait *wait, bool any)
{
	struct raw_file *file = wait->opened->private_data;
	bool on = recorder_is_on(&file->tr->recorder);

	wait->was_on |= on;
	wait->stopped = wait->was_on && !on;
	return wait->stopped || is_called_off(wait) || has_enough(file, any);
}

/* Returns 0 if it is time to look again, 1 if that is to be the last time, or an error. */
static int wait_for_records(struct raw_wait *wait, bool any)
{
	/* There may be enough, and yet nothing to take until a write has ended. */
	cond_resched();
	wait->was_on = false;
	if (signal_pending(current) ||
	    wait_event_interruptible(*waiters(wait->opened->private_data), is_over(wait, any)))
		return -ERESTARTSYS;
	return is_called_off(wait);
}

static int flush_raw(struct file *opened, fl_owner_t owner)
{
	struct raw_file *file = opened->private_data;

	atomic_inc(&file->closes);
	wake_up_interruptible_all(waiters(file));
	return 0;
}

static __poll_t poll_raw(struct file *opened, poll_table *table)
{
	struct raw_file *file = opened->private_data;

	poll_wait(opened, waiters(file), table);
	return instance_has(file->tr, &block_option) || has_enough(file, false) ?
	       EPOLLIN | EPOLLRDNORM : 0;
}

/* Gives what is left of the page, or as much as fits. Returns false at a fault. */
static bool give_page(struct raw_file *file, struct iov_iter *to)
{
	size_t start = file->page.size - file->left;
	size_t wanted = min(file->left, iov_iter_count(to));
	size_t copied = copy_to_iter(file->staging + start, wanted, to);

	WRITE_ONCE(file->left, file->left - copied);
	if (start + copied >= file->page.used)
		record_reader_consume(file->reader);
	return copied == wanted;
}

static bool next_page(struct raw_file *file)
{
	file->page.data = file->staging;
	if (!raw_page_fill(&file->page, &file->reader->cursor))
		return false;
	WRITE_ONCE(file->left, file->page.size);
	return true;
}

/* Returns the bytes that were there to give, without waiting, or an error. */
static ssize_t give(struct raw_file *file, struct iov_iter *to)
{
	size_t wanted = iov_iter_count(to);
	bool ok = true;

	if (file->left) {
		ok = give_page(file, to);
	} else {
		record_reader_follow(file->reader);
		/* Only the first page may be cut short, so that a large read gets whole ones. */
		while (ok && next_page(file)) {
			ok = give_page(file, to);
			if (iov_iter_count(to) < file->page.size || signal_pending(current))
				break;
			cond_resched();
		}
	}
	if (iov_iter_count(to) == wanted && !ok)
		return -EFAULT;
	return wanted - iov_iter_count(to);
}

static int lock_file(struct raw_file *file)
{
	if (mutex_lock_interruptible(&file->lock))
		return -ERESTARTSYS;
	if (!record_reader_lock(file->reader))
		return 0;
	mutex_unlock(&file->lock);
	return -ERESTARTSYS;
}

static void unlock_file(struct raw_file *file)
{
	record_reader_unlock(file->reader);
	mutex_unlock(&file->lock);
}

/* Unlike the other calls, and whatever buffer_percent says, this waits only for one record. */
static ssize_t read_raw(struct kiocb *iocb, struct iov_iter *to)
{
	struct raw_file *file = iocb->ki_filp->private_data;
	struct raw_wait wait = wait_begin(iocb->ki_filp);
	int called_off = 0;

	while (iov_iter_count(to) && called_off >= 0) {
		ssize_t result = lock_file(file);

		if (result)
			return result;
		result = give(file, to);
		unlock_file(file);
		if (result || called_off)
			return result;
		if (iocb->ki_filp->f_flags & O_NONBLOCK)
			return -EAGAIN;
		called_off = wait_for_records(&wait, true);
	}
	return called_off;
}

/* Returns the bytes of one page, 0 if there is none or it is not full and must be, or an error. */
static ssize_t splice_page(struct raw_file *file, struct pipe_inode_info *pipe, bool must_be_full)
{
	struct pipe_buffer buffer = { .ops = &nosteal_pipe_buf_ops, .len = file->page.size };
	struct record_cursor *cursor = &file->reader->cursor;
	ssize_t result = 0;

	if (!record_peek(cursor))
		return 0;
	buffer.page = alloc_pages(GFP_KERNEL | __GFP_COMP | __GFP_NOWARN, get_order(buffer.len));
	if (!buffer.page)
		return -ENOMEM;

	file->page.data = page_address(buffer.page);
	if (raw_page_fill(&file->page, cursor) && (file->page.full || !must_be_full))
		result = add_to_pipe(pipe, &buffer);
	else
		put_page(buffer.page);

	if (result > 0)
		record_reader_consume(file->reader);
	else
		record_reader_rewind(file->reader);
	return result;
}

/* A page with room to spare goes only if there is no other, and the reader is to have @any. */
static ssize_t splice_pages(struct raw_file *file, struct pipe_inode_info *pipe, size_t length,
			    bool any)
{
	ssize_t result, done = 0;

	if (file->left)
		return -EINVAL;

	record_reader_follow(file->reader);
	do {
		result = splice_page(file, pipe, done || !any);
		if (result <= 0)
			break;
		done += result;
		cond_resched();
	} while (length - done >= file->page.size &&
		 !pipe_full(pipe->head, pipe->tail, pipe->max_usage));
	return done ?: result;
}

static ssize_t splice_raw(struct file *opened, loff_t *position, struct pipe_inode_info *pipe,
			  size_t length, unsigned int flags)
{
	struct raw_file *file = opened->private_data;
	struct raw_wait wait = wait_begin(opened);
	int called_off = 0;

	/* @length has been cut to the room in @pipe, of which its reader may yet make more. */
	if (length < file->page.size)
		return length < PAGE_SIZE || pipe_empty(pipe->head, pipe->tail) ? -EINVAL : -EAGAIN;

	while (called_off >= 0) {
		ssize_t result = lock_file(file);

		if (result)
			return result;
		result = splice_pages(file, pipe, length,
				      called_off || wait.stopped || has_enough(file, false));
		unlock_file(file);
		if (result || called_off)
			return result;
		if (opened->f_flags & O_NONBLOCK || flags & SPLICE_F_NONBLOCK)
			return -EAGAIN;

		/* Or the pipe's reader could not get at the pages that are already there. */
		pipe_unlock(pipe);
		called_off = wait_for_records(&wait, false);
		pipe_lock(pipe);
		if (pipe_full(pipe->head, pipe->tail, pipe->max_usage))
			return restart_syscall();
	}
	return called_off;
}

static long turn_mapped_page(struct file *opened)
{
	struct raw_file *file = opened->private_data;
	struct raw_wait wait = wait_begin(opened);
	int err = READ_ONCE(file->map) ? 0 : -ENODEV;

	if (!err && !(opened->f_flags & O_NONBLOCK) && wait_for_records(&wait, false) < 0)
		return -ERESTARTSYS;
	err = err ?: lock_file(file);
	if (err)
		return err;
	if (file->left)
		err = -EINVAL;
	else
		raw_map_turn(file);
	unlock_file(file);
	return err;
}

static long ioctl_raw(struct file *opened, unsigned int command, unsigned long argument)
{
	struct raw_file *file = opened->private_data;

	switch (command) {
	case RAW_IOCTL_WAKE:
		atomic_inc(&file->alarms);
		wake_up_interruptible_all(waiters(file));
		return 0;
	case TRACE_MMAP_IOCTL_GET_READER:
		return turn_mapped_page(opened);
	}
	return -ENOTTY;
}

const struct file_operations trace_pipe_raw_fops = {
	.open		= open_live,
	.read_iter	= read_raw,
	.splice_read	= splice_raw,
	.poll		= poll_raw,
	.mmap		= raw_map,
	.unlocked_ioctl	= ioctl_raw,
	.compat_ioctl	= ioctl_raw,
	.flush		= flush_raw,
	.release	= release_raw,
};

#ifdef CONFIG_TRACER_SNAPSHOT
static int open_snapshot(struct inode *inode, struct file *opened)
{
	return open_raw(inode, opened, true);
}

const struct file_operations snapshot_raw_fops = {
	.open		= open_snapshot,
	.read_iter	= read_raw,
	.splice_read	= splice_raw,
	.poll		= poll_raw,
	.unlocked_ioctl	= ioctl_raw,
	.compat_ioctl	= ioctl_raw,
	.flush		= flush_raw,
	.release	= release_raw,
};
#endif
