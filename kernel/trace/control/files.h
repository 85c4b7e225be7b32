/* SPDX-License-Identifier: GPL-2.0 */
/* The core's own files, for the tables in tree.c. */
#ifndef _TRACE_CONTROL_FILES_H
#define _TRACE_CONTROL_FILES_H

#include "control.h"

/* file.c */
ssize_t control_ignore_write(struct file *file, const char __user *from, size_t count,
			     loff_t *position);
int control_show(struct seq_file *m, const struct tracefs_place *place);
int control_restore(const struct tracefs_place *place, const char *name);

static inline bool control_is_writable(const struct control *control)
{
	return control->store || control->set;
}

/* tree.c */
extern struct tracefs_table instance_files_table, instance_unlisted_table;
extern struct tracefs_table top_files_table, top_unlisted_table;

/* walk.c */

/**
 * struct control_walk - a visit to each control of an instance
 * @visit: the caller's; an error ends the walk
 * @path: of the file that is being visited
 * @shown: room for its contents
 */
struct control_walk {
	int (*visit)(struct control_walk *walk, const struct tracefs_place *place);
	char *path;
	struct seq_file shown;
};

int control_walk(struct control_walk *walk, struct trace_array *tr);
char *control_walk_read(struct control_walk *walk, const struct tracefs_place *place);
int control_walk_differs(struct control_walk *walk, const struct tracefs_place *place);

/* status.c, reset.c, tasks.c */
extern const struct control status_control, reset_control, comm_control;
int control_tasks_init(void);

/* settings.c */
extern const struct control available_tracers_control, tracing_on_control, cpumask_control;
extern const struct control timestamp_mode_control;
extern const struct file_operations error_log_fops;
extern struct tracefs_table options_table;

/* buffers.c */
extern const struct control buffer_size_control, buffer_total_control, buffer_percent_control;
extern const struct control subbuf_size_control, stats_control, snapshot_control;
extern const struct file_operations free_buffer_fops;
extern struct trace_option disable_on_free_option;

/* text.c, pipe.c */
extern const struct file_operations trace_fops, snapshot_fops, trace_pipe_fops;
extern struct trace_option block_option;

/* names.c */
extern const struct control cmdlines_control, cmdlines_size_control, tgids_control;
extern const struct control printk_formats_control;

#endif /* _TRACE_CONTROL_FILES_H */
