// SPDX-License-Identifier: GPL-2.0
/*
 * Mapping trace_pipe_raw: a page of figures, and two sub-buffers that take turns.
 *
 * Writers do not write there. The ioctl fills the sub-buffer that the user is not
 * reading and makes it the current one, or changes nothing if there are no records.
 * A sub-buffer never grows, so a new id always means new records.
 */
#include <linux/highmem.h>
#include <linux/mm.h>
#include <linux/vmalloc.h>
#include <uapi/linux/trace_mmap.h>

#include "raw.h"

#define SUBBUFS	2

static size_t map_size(const struct raw_file *file)
{
	return PAGE_SIZE + SUBBUFS * file->page.size;
}

/* @cursor has taken nothing that is not consumed. */
static void set_figures(struct trace_buffer_meta *map, struct record_cursor *cursor)
{
	struct record_stats stats = {};

	record_cursor_stats(cursor, &stats);
	/* Here it means all that were written. */
	map->entries = stats.entries + stats.overrun + stats.read;
	map->overrun = stats.overrun;
	map->read = stats.read;
}

/* Runs under mmap_lock, and so cannot have the file's own reader. */
static int make_map(struct raw_file *file)
{
	struct record_reader *reader = record_reader_open(&file->tr->recorder, file->cpu, false);
	struct trace_buffer_meta *map = reader ? vmalloc_user(map_size(file)) : NULL;

	if (map) {
		map->meta_page_size = PAGE_SIZE;
		map->meta_struct_len = sizeof(*map);
		map->subbuf_size = file->page.size;
		map->nr_subbufs = SUBBUFS;
		set_figures(map, &reader->cursor);
		flush_kernel_vmap_range(map, map_size(file));
		/* Fully ordered. Another process that shares the file may have been first. */
		if (cmpxchg(&file->map, NULL, map))
			vfree(map);
	}
	record_reader_close(reader);
	return map ? 0 : -ENOMEM;
}

/* For a piece of a mapping that is split or moved, beside which this cannot fail. */
static void open_area(struct vm_area_struct *vma)
{
	struct raw_file *file = vma->vm_file->private_data;

	recorder_map(&file->tr->recorder, file->cpu);
}

static void close_area(struct vm_area_struct *vma)
{
	struct raw_file *file = vma->vm_file->private_data;

	recorder_unmap(&file->tr->recorder, file->cpu);
}

static const struct vm_operations_struct area_ops = { .open = open_area, .close = close_area };

int raw_map(struct file *opened, struct vm_area_struct *vma)
{
	struct raw_file *file = opened->private_data;
	unsigned long pages = map_size(file) >> PAGE_SHIFT;
	int err;

	if (vma->vm_flags & (VM_WRITE | VM_EXEC) || !(vma->vm_flags & VM_MAYSHARE))
		return -EPERM;
	if (vma->vm_pgoff > pages || vma_pages(vma) > pages - vma->vm_pgoff)
		return -EINVAL;

	err = READ_ONCE(file->map) ? 0 : make_map(file);
	err = err ?: recorder_map(&file->tr->recorder, file->cpu);
	if (err)
		return err;

	vm_flags_mod(vma, VM_DONTCOPY, VM_MAYWRITE | VM_MAYEXEC);
	err = remap_vmalloc_range(vma, file->map, vma->vm_pgoff);
	if (err)
		recorder_unmap(&file->tr->recorder, file->cpu);
	else
		vma->vm_ops = &area_ops;
	return err;
}

/* The caller has the file's lock and its reader's, and has seen @file->map set. */
void raw_map_turn(struct raw_file *file)
{
	struct trace_buffer_meta *map = READ_ONCE(file->map);
	unsigned int id = (map->reader.id + 1) % SUBBUFS;

	file->page.data = (void *)map + PAGE_SIZE + id * file->page.size;
	record_reader_follow(file->reader);
	if (raw_page_fill(&file->page, &file->reader->cursor)) {
		record_reader_consume(file->reader);
		flush_kernel_vmap_range(file->page.data, file->page.size);
		map->reader.lost_events = file->page.lost;
		map->reader.read = file->page.length;
		/* For a user's thread that watches the id, and brings its own barrier. */
		smp_store_release(&map->reader.id, id);
	}

	/* A clearing may have come between, and kept the records from being consumed. */
	record_reader_follow(file->reader);
	set_figures(map, &file->reader->cursor);
	flush_kernel_vmap_range(map, PAGE_SIZE);
}
