/* SPDX-License-Identifier: GPL-2.0 */
/* The files that give one CPU's records as raw pages. */
#ifndef _TRACE_CONTROL_RAW_H
#define _TRACE_CONTROL_RAW_H

#include "../output/output.h"
#include "../tracefs/tracefs.h"

/**
 * struct raw_file - one opening
 * @tr: the instance
 * @cpu: whose records
 * @alarms: counts the requests to stop waiting
 * @closes: counts the descriptors that were closed
 * @map: what mmap() shows; set once, and without @lock, which is held around faults
 * @lock: guards all below; not held while waiting
 * @reader: has taken no more than it has consumed, unless @left is set
 * @page: the latest page
 * @staging: where read() makes it
 * @left: how much of that has yet to be read
 */
struct raw_file {
	struct trace_array *tr;
	int cpu;
	atomic_t alarms;
	atomic_t closes;
	struct trace_buffer_meta *map;
	struct mutex lock;
	struct record_reader *reader;
	struct raw_page page;
	void *staging;
	size_t left;
};

/* raw.c */

extern const struct file_operations trace_pipe_raw_fops;
extern const struct file_operations snapshot_raw_fops;

/* raw_map.c */

int raw_map(struct file *opened, struct vm_area_struct *vma);
void raw_map_turn(struct raw_file *file);

#endif /* _TRACE_CONTROL_RAW_H */
