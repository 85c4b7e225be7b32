/* SPDX-License-Identifier: GPL-2.0 */
/* The core's own files, for the tables in tree.c. */
#ifndef _TRACE_CONTROL_FILES_H
#define _TRACE_CONTROL_FILES_H

#include "control.h"

/* file.c */
ssize_t control_ignore_write(struct file *file, const char __user *from, size_t count,
			     loff_t *position);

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
extern struct trace_option pause_on_trace_option, block_option;

/* names.c */
extern const struct control cmdlines_control, cmdlines_size_control, tgids_control;
extern const struct control printk_formats_control;

#endif /* _TRACE_CONTROL_FILES_H */
