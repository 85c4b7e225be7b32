/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The inside of tracefs. node.c holds the tree and knows nothing of inodes;
 * inode.c shows the tree to the VFS; super.c mounts it.
 *
 * A change to the tree never touches the dentry cache. Each path walk asks
 * whether the nodes that it passes are still there, and each permission check
 * who owns them now.
 */
#ifndef _TRACE_TRACEFS_NODE_H
#define _TRACE_TRACEFS_NODE_H

#include <linux/rbtree.h>
#include <linux/refcount.h>
#include <linux/uidgid.h>
#include <linux/xarray.h>

#include "tracefs.h"

#define TRACEFS_ROOT_MODE	0700

/* Who may use a node. As a change, the ATTR_* bits in @valid say which count. */
struct tracefs_access {
	unsigned int	valid;
	kuid_t		uid;
	kgid_t		gid;
	umode_t		mode;
};

/*
 * A file or directory. An "added" node was asked for by name, and stays until
 * it is removed. Any other is made from its parent's table by a look-up, and
 * goes with its inode, unless chown or chmod left something to remember.
 */
struct tracefs_node {
	/* Held by the inode, by each child, and by the parent's @kept. */
	refcount_t			refs;

	/* Set by whoever makes the node, and then constant. */
	struct tracefs_node		*parent;
	const char			*name;
	unsigned long			ino;
	const struct file_operations	*fops;		/* NULL for a directory */
	struct tracefs_table		*table;
	struct tracefs_place		place;
	const struct tracefs_owner	*owner;		/* its own, or an ancestor's */
	void				*owner_data;
	const struct tracefs_table	*source;	/* whose ->child() gave it */
	unsigned int			number;		/* there, or in the parent's @added */
	bool				is_added;
	struct dentry			*handle;	/* given to a <linux/tracefs.h> user */

	/* The rest is under the tree's mutex. */
	bool				removed;
	struct rb_node			link;		/* in the parent's @kept */
	struct rb_root			kept;		/* children to remember, by name */
	struct xarray			added;		/* the added ones, for listing */
	unsigned int			last_found;	/* where the next look-up starts */

	/* An ID is the node's own while its epoch is the current one. */
	umode_t				mode;
	kuid_t				uid;
	kgid_t				gid;
	unsigned long			uid_epoch;
	unsigned long			gid_epoch;
};

/* node.c */
extern struct tracefs_node tracefs_root;

struct tracefs_node *tracefs_node_add(struct tracefs_node *dir, const struct tracefs_entry *entry,
				      void *data, const struct tracefs_owner *owner);
void tracefs_node_remove(struct tracefs_node *node);
void tracefs_node_put(struct tracefs_node *node);
struct tracefs_node *tracefs_node_lookup(struct tracefs_node *dir, const char *name);
int tracefs_node_list(struct tracefs_node *dir, int pos, struct tracefs_child *child,
		      unsigned long *ino);
bool tracefs_node_exists(struct tracefs_node *node);
bool tracefs_node_hold_owner(struct tracefs_node *node);
void tracefs_node_release_owner(struct tracefs_node *node);
void tracefs_node_get_access(struct tracefs_node *node, umode_t *mode, kuid_t *uid, kgid_t *gid);
void tracefs_node_set_access(struct tracefs_node *node, const struct tracefs_access *change);
void tracefs_reset_access(const struct tracefs_access *change);

/* inode.c */
struct tracefs_inode {
	struct inode		vfs;
	struct tracefs_node	*node;
	/* The node's operations, with tracefs's own open and release. */
	struct file_operations	fops;
};

static inline struct tracefs_inode *tracefs_inode(const struct inode *inode)
{
	return container_of(inode, struct tracefs_inode, vfs);
}

extern const struct dentry_operations tracefs_dentry_operations;

struct inode *tracefs_new_inode(struct super_block *sb, struct tracefs_node *node);

/* super.c: set by tracefs_init(), and never unmounted. */
extern struct vfsmount *tracefs_mount;

#endif /* _TRACE_TRACEFS_NODE_H */
