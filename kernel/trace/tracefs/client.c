// SPDX-License-Identifier: GPL-2.0
/*
 * <linux/tracefs.h>: single files and directories, known by their dentries, for
 * built-in code outside the tracer. Such a node holds its own dentry until it
 * is removed. Nothing here works before tracefs_init().
 */
#include <linux/mount.h>
#include <linux/namei.h>
#include <linux/tracefs.h>

#include "node.h"

static struct dentry *create(struct dentry *parent, const struct tracefs_entry *entry, void *data)
{
	struct tracefs_node *node;
	struct dentry *dentry;

	if (!tracefs_mount)
		return NULL;
	if (!parent)
		parent = tracefs_mount->mnt_root;

	node = tracefs_node_add(tracefs_inode(d_inode(parent))->node, entry, data, NULL);
	if (IS_ERR(node))
		return NULL;

	dentry = lookup_positive_unlocked(entry->name, parent, strlen(entry->name));
	if (IS_ERR(dentry)) {
		tracefs_node_remove(node);
		return NULL;
	}
	node->handle = dentry;
	return dentry;
}

/**
 * tracefs_create_file - add a file
 * @name: its name
 * @mode: its permission bits
 * @parent: a directory from tracefs_create_dir(), or NULL for the root
 * @data: becomes the inode's i_private
 * @fops: its operations
 *
 * Return: a dentry to give to tracefs_remove(), or NULL on any failure.
 */
struct dentry *tracefs_create_file(const char *name, umode_t mode, struct dentry *parent,
				   void *data, const struct file_operations *fops)
{
	const struct tracefs_entry entry = TRACEFS_FILE(name, mode & S_IALLUGO, fops, NULL);

	return fops ? create(parent, &entry, data) : NULL;
}

/**
 * tracefs_create_dir - add a directory
 * @name: its name
 * @parent: a directory from this function, or NULL for the root
 *
 * Return: a dentry to use as a parent, or NULL on any failure.
 */
struct dentry *tracefs_create_dir(const char *name, struct dentry *parent)
{
	const struct tracefs_entry entry = TRACEFS_DIR(name, NULL, NULL);

	return create(parent, &entry, NULL);
}

/**
 * tracefs_remove - remove a file, or a directory and all below it
 * @dentry: what created it returned; NULL and errors are ignored
 *
 * A file that is open stays usable, so its data must outlive it.
 */
void tracefs_remove(struct dentry *dentry)
{
	if (!IS_ERR_OR_NULL(dentry))
		tracefs_node_remove(tracefs_inode(d_inode(dentry))->node);
}

/**
 * eventfs_create_dir - check the name of a directory that an event is about to get
 * @name: the name
 * @parent: the table whose ->child() will describe it
 *
 * Nothing more is needed to create it. Linux's selftests probe this function by name.
 *
 * Return: 0, or -EEXIST if @parent has an entry of that name.
 */
int eventfs_create_dir(const char *name, const struct tracefs_table *parent)
{
	for (unsigned int i = 0; i < parent->nr_entries; i++)
		if (!strcmp(parent->entries[i].name, name))
			return -EEXIST;
	return 0;
}
