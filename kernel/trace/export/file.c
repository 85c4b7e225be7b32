// SPDX-License-Identifier: GPL-2.0
/*
 * The files trace_json and trace_dat. They cannot seek: a piece that was made again
 * might differ, and would not fit what has been read.
 */
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uio.h>

#include "export.h"
#include "formats.h"

/**
 * struct export_file - one opening
 * @format: which of the files
 * @paused: the recorder that it keeps from recording, or NULL
 * @lock: orders the reads that share it
 * @rest: what has not been read of the latest piece
 * @left: the length of that
 * @state: the format's
 */
struct export_file {
	const struct export_format *format;
	struct recorder *paused;
	struct mutex lock;
	const void *rest;
	size_t left;
	u64 state[];
};

static int release_export(struct inode *inode, struct file *opened)
{
	struct export_file *file = opened->private_data;

	file->format->close(file->state);
	if (file->paused)
		recorder_resume(file->paused);
	kvfree(file);
	return 0;
}

static int open_export(struct inode *inode, struct file *opened)
{
	const struct tracefs_place *place = tracefs_place(opened);
	const struct export_format *format = place->arg;
	struct trace_array *tr = place->data;
	struct export_file *file;
	int err;

	if (opened->f_mode & FMODE_WRITE)
		return -EACCES;
	file = kvzalloc(sizeof(*file) + format->size, GFP_KERNEL);
	if (!file)
		return -ENOMEM;
	file->format = format;
	mutex_init(&file->lock);
	opened->private_data = file;

	if (instance_has(tr, &pause_on_trace_option)) {
		file->paused = &tr->recorder;
		recorder_pause(file->paused);
	}
	err = format->open(file->state, tr, opened->f_cred) ?: nonseekable_open(inode, opened);
	if (err)
		release_export(inode, opened);
	return err;
}

static ssize_t read_export(struct kiocb *iocb, struct iov_iter *to)
{
	struct export_file *file = iocb->ki_filp->private_data;
	ssize_t result = 0, done = 0;

	if (mutex_lock_interruptible(&file->lock))
		return -ERESTARTSYS;
	while (iov_iter_count(to) && !(done && signal_pending(current))) {
		if (!file->left) {
			cond_resched();
			result = file->format->next(file->state, &file->rest);
			if (result <= 0)
				break;
			file->left = result;
		}
		result = copy_to_iter(file->rest, file->left, to) ?: -EFAULT;
		if (result < 0)
			break;
		file->rest += result;
		file->left -= result;
		done += result;
	}
	iocb->ki_pos += done;
	mutex_unlock(&file->lock);
	return done ?: result;
}

static const struct file_operations export_fops = {
	.open		= open_export,
	.read_iter	= read_export,
	.splice_read	= copy_splice_read,
	.release	= release_export,
};

static const struct tracefs_entry files[] = {
	TRACEFS_FILE("trace_json", TRACEFS_READ, &export_fops, &json_format),
	TRACEFS_FILE("trace_dat", TRACEFS_READ, &export_fops, &dat_format),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Exports: copy them with cat; that takes nothing away\n"
		"  trace_json             the records as a timeline, for Perfetto and speedscope\n"
		"  trace_dat              the records as a trace.dat, for trace-cmd and KernelShark\n",
};

int __init exports_init(void)
{
	control_add_instance_files(&table);
	control_add_help(&help);
	return 0;
}
