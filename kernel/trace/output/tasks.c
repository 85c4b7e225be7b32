// SPDX-License-Identifier: GPL-2.0
/*
 * The names and thread groups of pids. Pages name their own tasks, so writers do
 * nothing for this table. It is filled from the records: as a raw reader takes
 * them away, and from those that are left when somebody asks.
 */
#include <linux/slab.h>
#include <linux/xarray.h>

#include "output.h"

struct saved_task {
	struct list_head link;
	struct record_task task;
};

struct trace_option record_cmd_option = { "record-cmd", .on = true, .top_only = true };

/* Nests inside every other lock of the tracer's. */
static DEFINE_MUTEX(tasks_lock);
static DEFINE_XARRAY(by_pid);
static LIST_HEAD(by_age);
static unsigned int count, limit = SAVED_TASKS_DEFAULT;

static void forget_oldest(void)
{
	while (count > limit) {
		struct saved_task *oldest = list_first_entry(&by_age, struct saved_task, link);

		xa_erase(&by_pid, oldest->task.pid);
		list_del(&oldest->link);
		kfree(oldest);
		count--;
	}
}

/* May sleep. A task for which there is no memory stays a bare pid. */
void saved_tasks_note(const struct record_task *task)
{
	struct saved_task *saved;

	/* Damage can make a pid of -1, after which saved_tasks_next() would wrap for ever. */
	if (task->pid <= 0 || !instance_has(top_instance, &record_cmd_option))
		return;

	guard(mutex)(&tasks_lock);
	saved = xa_load(&by_pid, task->pid);
	if (!saved) {
		saved = kmalloc(sizeof(*saved), GFP_KERNEL);
		if (!saved || xa_insert(&by_pid, task->pid, saved, GFP_KERNEL)) {
			kfree(saved);
			return;
		}
		INIT_LIST_HEAD(&saved->link);
		count++;
	}
	saved->task = *task;
	list_move_tail(&saved->link, &by_age);
	forget_oldest();
}

/* In the order of time, so that a task ends up with its last name. */
int saved_tasks_collect_from(struct trace_array *tr, bool snapshot)
{
	struct record_task last = {};
	const struct record *record;
	struct stream stream = {};
	int err = stream_init(&stream);

	if (!err) {
		err = stream_attach(&stream, &tr->recorder, RECORD_ALL_CPUS, snapshot);
		for (stream_begin(&stream); (record = stream_peek(&stream)); stream_take(&stream)) {
			if (record->kind == RECORD_LOSS || record_task_equal(&last, &record->task))
				continue;
			last = record->task;
			saved_tasks_note(&last);
			cond_resched();
		}
		stream_detach(&stream);
	}
	stream_destroy(&stream);
	return err;
}

/* Notes the tasks of all the records that are unread. */
int saved_tasks_collect(void)
{
	struct trace_array *tr;
	int err = 0;

	lockdep_assert_held(&instance_lock);
	for_each_instance(tr)
		err = err ?: saved_tasks_collect_from(tr, true) ?:
		      saved_tasks_collect_from(tr, false);
	return err;
}

/* Gives the first task whose pid is at least *@pid, which it corrects. */
bool saved_tasks_next(unsigned long *pid, struct record_task *task)
{
	struct saved_task *saved;

	guard(mutex)(&tasks_lock);
	saved = xa_find(&by_pid, pid, ULONG_MAX, XA_PRESENT);
	if (saved)
		*task = saved->task;
	return saved;
}

unsigned int saved_tasks_limit(void)
{
	return READ_ONCE(limit);
}

void saved_tasks_set_limit(unsigned int tasks)
{
	guard(mutex)(&tasks_lock);
	WRITE_ONCE(limit, tasks);
	forget_oldest();
}
