// SPDX-License-Identifier: GPL-2.0
/*
 * What tools need besides raw pages in order to show them: the names of tasks,
 * and the formats of trace_printk().
 */
#include "files.h"

#define SAVED_TASKS_MAX	SZ_32K

static int collect(const struct tracefs_place *place)
{
	return saved_tasks_collect();
}

static int show_cmdlines(struct seq_file *m, const struct tracefs_place *place)
{
	char name[TASK_COMM_LEN];
	struct record_task task;

	for (unsigned long pid = 0; saved_tasks_next(&pid, &task); pid++) {
		text_task_name(name, task.comm);
		seq_printf(m, "%d %s\n", task.pid, name);
	}
	return 0;
}

const struct control cmdlines_control = { .prepare = collect, .show = show_cmdlines };

static int show_tgids(struct seq_file *m, const struct tracefs_place *place)
{
	struct record_task task;

	for (unsigned long pid = 0; saved_tasks_next(&pid, &task); pid++)
		seq_printf(m, "%d %d\n", task.pid, task.tgid);
	return 0;
}

const struct control tgids_control = { .prepare = collect, .show = show_tgids };

static u64 get_size(const struct tracefs_place *place)
{
	return saved_tasks_limit();
}

static int set_size(struct control_input *in, u64 tasks)
{
	saved_tasks_set_limit(tasks);
	return 0;
}

const struct control cmdlines_size_control = {
	.get = get_size,
	.set = set_size,
	.min = 1,
	.max = SAVED_TASKS_MAX,
	.initial = SAVED_TASKS_DEFAULT,
};

static int show_formats(struct seq_file *m, const struct tracefs_place *place)
{
	trace_formats_show(m);
	return 0;
}

const struct control printk_formats_control = { .show = show_formats };
