/* SPDX-License-Identifier: GPL-2.0 */
/*
 * tracefs: a filesystem that is described, and not built.
 *
 * A table says what a kind of directory holds. Any number of directories share
 * it, each with its own data, and a file takes memory only once somebody looks
 * it up:
 *
 *	static const struct tracefs_entry cpu_files[] = {
 *		TRACEFS_FILE("stats", TRACEFS_READ, &stats_fops, NULL),
 *	};
 *	static struct tracefs_table cpu_table = { TRACEFS_ENTRIES(cpu_files) };
 *
 *	static bool nth_cpu(const struct tracefs_place *dir, unsigned int n,
 *			    struct tracefs_child *child)
 *	{
 *		if (n >= nr_cpu_ids)
 *			return false;
 *		if (cpu_possible(n))
 *			sprintf(child->name, "cpu%u", n);
 *		child->table = &cpu_table;
 *		child->place.index = n;
 *		return true;
 *	}
 *	static struct tracefs_table per_cpu_table = { .child = nth_cpu };
 *
 *	static const struct tracefs_entry instance_files[] = {
 *		TRACEFS_FILE("trace", TRACEFS_WRITE, &trace_fops, NULL),
 *		TRACEFS_DIR("per_cpu", &per_cpu_table, NULL),
 *	};
 *	static struct tracefs_table instance_table = { TRACEFS_ENTRIES(instance_files) };
 *
 *	node = tracefs_add_dir(instances, "foo", &instance_table, foo, &owner_ops);
 *
 * Locking: one mutex guards the tree. The functions here take it and no inode
 * lock, so they may be called under any sleeping lock, and from ->mkdir() and
 * ->rmdir(). In return, ->child() and ->get() run under that mutex: they must
 * not call into tracefs, touch user memory, or take a lock that is ever held
 * around a call into tracefs.
 */
#ifndef _TRACE_TRACEFS_H
#define _TRACE_TRACEFS_H

#include <linux/array_size.h>
#include <linux/fs.h>
#include <linux/limits.h>

#define TRACEFS_READ		0440
#define TRACEFS_WRITE		0640
#define TRACEFS_WRITE_ONLY	0220
#define TRACEFS_DIR_MODE	0750

#define TRACEFS_NO_INDEX	(-1)

struct tracefs_node;
struct tracefs_table;

/**
 * struct tracefs_place - what a file or directory stands for
 * @data: from tracefs_add_dir() or ->child(); passed down to all below
 * @arg: from the file's or directory's own entry, or from ->child()
 * @index: TRACEFS_NO_INDEX, or a number (the CPU) from ->child(); passed down
 */
struct tracefs_place {
	void		*data;
	const void	*arg;
	int		index;
};

/**
 * struct tracefs_entry - a file or directory with a fixed name
 * @name: the name
 * @mode: permission bits
 * @fops: for a file; every operation is optional
 * @table: for a directory
 * @arg: becomes &tracefs_place.arg
 */
struct tracefs_entry {
	const char			*name;
	umode_t				mode;
	const struct file_operations	*fops;
	struct tracefs_table		*table;
	const void			*arg;
};

#define TRACEFS_FILE(_name, _mode, _fops, _arg) \
	{ .name = (_name), .mode = (_mode), .fops = (_fops), .arg = (_arg) }
#define TRACEFS_DIR(_name, _table, _arg) \
	{ .name = (_name), .mode = TRACEFS_DIR_MODE, .table = (_table), .arg = (_arg) }

/**
 * struct tracefs_child - a file or directory that ->child() describes
 * @name: arrives empty. Left so, it means that no child has this number.
 * @mode: permission bits; arrives as TRACEFS_DIR_MODE
 * @fops: set this for a file
 * @table: or this for a directory
 * @place: arrives as the directory's. What it points to must live as long as
 *	the directory's owner, since a file can stay open after it has left.
 */
struct tracefs_child {
	char				name[NAME_MAX + 1];
	umode_t				mode;
	const struct file_operations	*fops;
	struct tracefs_table		*table;
	struct tracefs_place		place;
};

/**
 * struct tracefs_table - what a kind of directory holds; all of it optional
 * @entries: the children with fixed names; set with TRACEFS_ENTRIES()
 * @nr_entries: how many
 * @child: describes child number @n and returns true, or returns false if no
 *	child has this or a higher number. Children may come and go at any time
 *	without notice. One whose number changes forgets chown and chmod.
 * @mkdir: a user asks for a directory: call tracefs_add_dir(), or return an
 *	error. Runs without tracefs's mutex. Looked for in the first table only.
 * @rmdir: likewise, to call tracefs_remove_dir(). It gets a name because kernel
 *	code may be removing the same directory at that moment.
 * @next: a table whose children the directory holds as well. With it the root
 *	can have files of its own, and all that an instance has.
 */
struct tracefs_table {
	const struct tracefs_entry *entries;
	unsigned int nr_entries;
	bool (*child)(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child);
	int (*mkdir)(const struct tracefs_place *dir, const char *name);
	int (*rmdir)(const struct tracefs_place *dir, const char *name);
	struct tracefs_table *next;
};

#define TRACEFS_ENTRIES(array)	.entries = (array), .nr_entries = ARRAY_SIZE(array)

/**
 * struct tracefs_owner - keeps a directory's data alive while files are open
 * @get: called before any file below the directory opens; false gives ENODEV.
 *	Never called once tracefs_remove_dir() has returned.
 * @put: called after that file's release, without tracefs's mutex, and maybe
 *	long after the directory was removed
 *
 * Both get the data given to tracefs_add_dir(). Open directories do not count.
 */
struct tracefs_owner {
	bool (*get)(void *data);
	void (*put)(void *data);
};

/* Describing the tree. All of these may sleep, and may precede tracefs_init(). */
int tracefs_describe_root(struct tracefs_table *table, void *data);
void tracefs_extend(struct tracefs_table *table, struct tracefs_table *extra);
struct tracefs_node *tracefs_add_dir(struct tracefs_node *parent, const char *name,
				     struct tracefs_table *table, void *data,
				     const struct tracefs_owner *owner);
void tracefs_remove_dir(struct tracefs_node *dir);
int eventfs_create_dir(const char *name, const struct tracefs_table *parent);

/* For those who walk their own tables. It calls ->child() without tracefs's mutex. */
bool tracefs_describe(const struct tracefs_place *dir, const struct tracefs_table *table,
		      unsigned int n, struct tracefs_child *child);

/* Registers the filesystem and its mount points. Needs sysfs and debugfs. */
int tracefs_init(void);

/* What an open file stands for. Valid from its open to its release. */
static inline const struct tracefs_place *tracefs_place(const struct file *file)
{
	return file_inode(file)->i_private;
}

#endif /* _TRACE_TRACEFS_H */
