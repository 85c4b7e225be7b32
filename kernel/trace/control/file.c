// SPDX-License-Identifier: GPL-2.0
/*
 * A struct control as a file. control.h has the rules.
 */
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "files.h"

/**
 * struct writer - one opening of a file for writing
 * @in: the write in progress
 * @accepted: an earlier write was
 * @refused: an earlier write was
 * @carried: how much of @carry is in use
 * @carry: the end of the last write, which the next may continue; and room for a NUL
 */
struct writer {
	struct control_input in;
	bool accepted;
	bool refused;
	size_t carried;
	char carry[WORD_MAX + 1];
};

/* An open file. @place is first, for show(). @lock orders the writes that share it. */
struct opening {
	struct tracefs_place place;
	struct mutex lock;
	struct writer writer;
};

static int store_number(struct control_input *in, const struct control *control)
{
	u64 value;

	return control_last_word(in) ?:
	       control_parse_number(in, control->min, control->max, &value) ?:
	       control->set(in, value);
}

static const char *general_cause(int err)
{
	if (err == -ENOMEM)
		return "There is not enough memory";
	return err == -EBUSY ? "It is in use" : "This cannot be done";
}

static int store_locked(struct control_input *in, const struct control *control, const char *text,
			size_t length)
{
	bool had_snapshot = in->tr->recorder.has_snapshot;
	int err;

	in->text = text;
	in->length = length;
	words_init(&in->words, text, length);
	in->logged = false;

	err = control->store ? control->store(in) : store_number(in, control);
	if (err && !in->logged)
		control_refuse(in, err, general_cause(err));
	/* Triggers and commands make room for one as they come, and leave it as they go. */
	if (err && !had_snapshot)
		recorder_keep_snapshot(&in->tr->recorder, false);
	return err;
}

static int store(struct writer *writer, const struct control *control, const char *text,
		 size_t length)
{
	struct control_input *in = &writer->in;
	int err;

	scoped_guard(mutex, &instance_lock)
		err = store_locked(in, control, text, length);
	writer->accepted |= !err;
	in->replace &= !!err;
	return err;
}

static bool has_words(struct writer *writer, const char *text, size_t length)
{
	words_init(&writer->in.words, text, length);
	return words_next(&writer->in.words);
}

/* Takes @text, which begins with what was carried, as far as it is finished. */
static int store_words(struct writer *writer, const struct control *control, char *text,
		       size_t length)
{
	size_t finished = words_finished(text, length, &writer->carried);

	memcpy(writer->carry, text + finished, writer->carried);
	text[finished] = '\0';
	return has_words(writer, text, finished) ? store(writer, control, text, finished) : 0;
}

/* Tools write a line without its end and expect the verdict, but stdio cuts where it is full. */
static int store_lines(struct writer *writer, const struct control *control, char *text,
		       size_t length)
{
	size_t finished = length;
	int err;

	if ((length - writer->carried) % SZ_1K == 0)
		while (finished && text[finished - 1] != '\n')
			finished--;
	writer->carried = 0;
	if (length - finished > WORD_MAX) {
		error_log_add(&writer->in.tr->errors, writer->in.name,
			      "So long a line must end in the write that begins it", text, length,
			      finished);
		return -EINVAL;
	}
	memcpy(writer->carry, text + finished, length - finished);
	text[finished] = '\0';
	err = finished ? store(writer, control, text, finished) : 0;
	if (!err)
		writer->carried = length - finished;
	return err;
}

static ssize_t take_write(struct writer *writer, const struct control *control,
			  const char __user *from, size_t count)
{
	size_t taken = min_t(size_t, count, CONTROL_WRITE_MAX), length = writer->carried + taken;
	char *text __free(kvfree) = kvmalloc(length + 1, GFP_KERNEL);

	if (!text)
		return -ENOMEM;
	memcpy(text, writer->carry, writer->carried);
	if (copy_from_user(text + writer->carried, from, taken))
		return -EFAULT;
	text[length] = '\0';

	if (control->by_lines)
		return store_lines(writer, control, text, length) ?: taken;
	if (control->is_list)
		return store_words(writer, control, text, length) ?: taken;
	if (taken < count) {
		error_log_add(&writer->in.tr->errors, writer->in.name,
			      "One write can hold at most 1 MiB", text, length, 0);
		return -EINVAL;
	}
	/* Some shells write the end of the line by itself. */
	if (!count || (writer->accepted && !has_words(writer, text, length)))
		return count;
	return store(writer, control, text, length) ?: count;
}

/* What is left of a list: its last word, or emptying it. */
static void finish(struct writer *writer, const struct control *control)
{
	/* No copy is made, since close() could not tell of a failure to. */
	char *text = writer->carry;

	text[writer->carried] = '\0';
	if (has_words(writer, text, writer->carried))
		store(writer, control, text, writer->carried);
	else if (writer->in.replace && !writer->refused)
		store(writer, control, "", 0);
}

static void aim(struct writer *writer, struct file *file)
{
	writer->in.place = tracefs_place(file);
	writer->in.tr = writer->in.place->data;
	writer->in.name = file_dentry(file)->d_name.name;
}

/* For a file with operations of its own, of which writing a value is one. */
ssize_t control_write_value(struct file *file, const struct control *control,
			    const char __user *from, size_t count)
{
	struct writer *writer __free(kfree) = kzalloc(sizeof(*writer), GFP_KERNEL);

	if (!writer)
		return -ENOMEM;
	aim(writer, file);
	return take_write(writer, control, from, count);
}

/**
 * control_apply - do from within the kernel what a write with '>>' would
 * @tr: the instance
 * @control: the file
 * @name: who to blame in error_log
 * @text: what to write
 *
 * Return: 0 or an error.
 */
int control_apply(struct trace_array *tr, const struct control *control, const char *name,
		  const char *text)
{
	const struct tracefs_place place = { tr, control, TRACEFS_NO_INDEX };

	return control_apply_at(&place, name, text);
}

static struct writer *new_writer(const struct tracefs_place *place, const char *name)
{
	struct writer *writer = kzalloc(sizeof(*writer), GFP_KERNEL);

	if (writer) {
		writer->in.tr = place->data;
		writer->in.place = place;
		writer->in.name = name;
	}
	return writer;
}

/* As control_apply(), for a file that its index tells from others of its kind. */
int control_apply_at(const struct tracefs_place *place, const char *name, const char *text)
{
	struct writer *writer __free(kfree) = new_writer(place, name);

	return writer ? store(writer, place->arg, text, strlen(text)) : -ENOMEM;
}

/* Writes a file's default to it, as with '>'. The caller holds instance_lock. */
int control_restore(const struct tracefs_place *place, const char *name)
{
	struct writer *writer __free(kfree) = new_writer(place, name);
	const struct control *control = place->arg, stand_in = { .store = control->reset };
	const char *text = control->initial_text ?: "";
	char number[24];

	if (!writer)
		return -ENOMEM;
	if (control->get && !control->reset) {
		snprintf(number, sizeof(number), "%llu", control->initial);
		text = number;
	}
	writer->in.replace = true;
	return store_locked(&writer->in, control->reset ? &stand_in : control, text, strlen(text));
}

/* The caller holds instance_lock. */
int control_show(struct seq_file *m, const struct tracefs_place *place)
{
	const struct control *control = place->arg;

	if (control->show)
		return control->show(m, place);
	seq_printf(m, "%llu\n", control->get(place));
	return 0;
}

static int show(struct seq_file *m, void *unused)
{
	guard(mutex)(&instance_lock);
	return control_show(m, m->private);
}

static void *only_row(struct seq_file *m, loff_t *position)
{
	return *position ? NULL : SEQ_START_TOKEN;
}

static void *no_next_row(struct seq_file *m, void *row, loff_t *position)
{
	++*position;
	return NULL;
}

static void stop(struct seq_file *m, void *row)
{
}

static const struct seq_operations one_row = { only_row, stop, no_next_row, show };

static int control_open(struct inode *inode, struct file *file)
{
	const struct tracefs_place *place = tracefs_place(file);
	const struct control *control = place->arg;
	struct opening *opening;
	int err = 0;

	/* The mode does not stop root. */
	if (file->f_mode & FMODE_WRITE && !control_is_writable(control))
		return -EACCES;
	if (file->f_mode & FMODE_READ && control->prepare) {
		scoped_guard(mutex, &instance_lock)
			err = control->prepare(place);
	}
	if (err)
		return err;

	opening = __seq_open_private(file, &one_row, sizeof(*opening));
	if (!opening)
		return -ENOMEM;
	/* seq_open() takes this away, but programs that keep a file open use pwrite(). */
	file->f_mode |= FMODE_PWRITE;
	opening->place = *place;
	mutex_init(&opening->lock);
	aim(&opening->writer, file);
	opening->writer.in.replace = (control->is_list || control->truncates) &&
				     file->f_mode & FMODE_WRITE && file->f_flags & O_TRUNC;
	return 0;
}

static struct opening *opening_of(struct file *file)
{
	return ((struct seq_file *)file->private_data)->private;
}

static ssize_t control_write(struct file *file, const char __user *from, size_t count,
			     loff_t *position)
{
	struct opening *opening = opening_of(file);
	ssize_t result;

	guard(mutex)(&opening->lock);
	result = take_write(&opening->writer, opening->place.arg, from, count);
	/* Whatever the cause: close must neither empty the list, nor take half a word. */
	if (result < 0) {
		opening->writer.refused = true;
		opening->writer.carried = 0;
	}
	return result;
}

static int control_release(struct inode *inode, struct file *file)
{
	struct opening *opening = opening_of(file);

	if (opening->writer.carried || opening->writer.in.replace)
		finish(&opening->writer, opening->place.arg);
	return seq_release_private(inode, file);
}

const struct file_operations control_fops = {
	.open		= control_open,
	.read_iter	= seq_read_iter,
	.splice_read	= copy_splice_read,
	.llseek		= seq_lseek,
	.write		= control_write,
	.release	= control_release,
};

/* For a file that acts as it is opened or closed, and that "echo >" must be able to write. */
ssize_t control_ignore_write(struct file *file, const char __user *from, size_t count,
			     loff_t *position)
{
	return count;
}
