// SPDX-License-Identifier: GPL-2.0
/* The inodes and dentries of tracefs: a cache of its tree, which node.c holds. */
#include <linux/namei.h>
#include <linux/security.h>

#include "node.h"

/* "." and ".." come before the tree's own positions. */
#define NR_DOTS	2

static struct tracefs_node *node_of(const struct inode *inode)
{
	return tracefs_inode(inode)->node;
}

/* Attributes */

/* A remount, or a chown further up, may have changed who owns @inode. */
static void refresh(struct inode *inode)
{
	tracefs_node_get_access(node_of(inode), &inode->i_mode, &inode->i_uid, &inode->i_gid);
}

static int tracefs_permission(struct mnt_idmap *idmap, struct inode *inode, int mask)
{
	if (mask & MAY_NOT_BLOCK)
		return -ECHILD;
	refresh(inode);
	return generic_permission(idmap, inode, mask);
}

static int tracefs_getattr(struct mnt_idmap *idmap, const struct path *path, struct kstat *stat,
			   u32 request_mask, unsigned int flags)
{
	refresh(d_inode(path->dentry));
	return simple_getattr(idmap, path, stat, request_mask, flags);
}

/* A new size is ignored: each file's open decides what O_TRUNC means to it. */
static int tracefs_setattr(struct mnt_idmap *idmap, struct dentry *dentry, struct iattr *attr)
{
	struct inode *inode = d_inode(dentry);
	struct tracefs_access change;
	int err;

	refresh(inode);
	err = setattr_prepare(idmap, dentry, attr);
	if (err)
		return err;
	setattr_copy(idmap, inode, attr);

	/* tracefs has no ID-mapped mounts, so these IDs need no mapping. */
	change.valid = attr->ia_valid & (ATTR_UID | ATTR_GID | ATTR_MODE);
	change.uid = attr->ia_uid;
	change.gid = attr->ia_gid;
	change.mode = attr->ia_mode;
	if (change.valid)
		tracefs_node_set_access(node_of(inode), &change);
	return 0;
}

/* Files */

static int tracefs_open(struct inode *inode, struct file *file)
{
	struct tracefs_node *node = node_of(inode);
	int err;

	/* Lockdown may have begun after the file was described. */
	err = security_locked_down(LOCKDOWN_TRACEFS);
	if (err)
		return err;
	if (!tracefs_node_hold_owner(node))
		return -ENODEV;

	if (node->fops->open)
		err = node->fops->open(inode, file);
	if (err)
		tracefs_node_release_owner(node);
	return err;
}

static int tracefs_release(struct inode *inode, struct file *file)
{
	struct tracefs_node *node = node_of(inode);

	if (node->fops->release)
		node->fops->release(inode, file);
	tracefs_node_release_owner(node);
	return 0;
}

static const struct inode_operations file_inode_operations = {
	.permission	= tracefs_permission,
	.getattr	= tracefs_getattr,
	.setattr	= tracefs_setattr,
};

/* Directories */

static struct dentry *tracefs_lookup(struct inode *dir, struct dentry *dentry, unsigned int flags)
{
	struct tracefs_node *node;

	if (dentry->d_name.len > NAME_MAX)
		return ERR_PTR(-ENAMETOOLONG);

	node = tracefs_node_lookup(node_of(dir), dentry->d_name.name);
	if (!IS_ERR(node))
		return d_splice_alias(tracefs_new_inode(dir->i_sb, node), dentry);
	return PTR_ERR(node) == -ENOENT ? d_splice_alias(NULL, dentry) : ERR_CAST(node);
}

/* Each name is fetched by itself, so that no page fault happens under the tree's mutex. */
static int tracefs_readdir(struct file *file, struct dir_context *ctx)
{
	struct tracefs_node *dir = node_of(file_inode(file));
	struct tracefs_child child;
	unsigned long ino;
	int pos;

	if (!dir_emit_dots(file, ctx))
		return 0;

	/* s_maxbytes keeps a seek within an int. */
	while ((pos = tracefs_node_list(dir, ctx->pos - NR_DOTS, &child, &ino)) >= 0) {
		ctx->pos = pos + NR_DOTS;
		if (!dir_emit(ctx, child.name, strlen(child.name), ino,
			      child.fops ? DT_REG : DT_DIR))
			break;
		ctx->pos++;
	}
	return 0;
}

/* Passes a mkdir or rmdir to @handler, with @dir's data held alive. */
static int ask_table(struct tracefs_node *dir, const struct dentry *dentry,
		     int (*handler)(const struct tracefs_place *dir, const char *name))
{
	int err;

	if (!handler)
		return -EPERM;
	if (!tracefs_node_hold_owner(dir))
		return -ENOENT;
	err = handler(&dir->place, dentry->d_name.name);
	tracefs_node_release_owner(dir);
	return err;
}

/* The dentry stays negative, and the next look-up finds the new directory. */
static int tracefs_mkdir(struct mnt_idmap *idmap, struct inode *inode, struct dentry *dentry,
			 umode_t mode)
{
	struct tracefs_node *dir = node_of(inode);

	return ask_table(dir, dentry, dir->table ? dir->table->mkdir : NULL);
}

static int tracefs_rmdir(struct inode *inode, struct dentry *dentry)
{
	struct tracefs_node *dir = node_of(inode);
	int err = ask_table(dir, dentry, dir->table ? dir->table->rmdir : NULL);

	if (!err)
		clear_nlink(d_inode(dentry));
	return err;
}

static const struct inode_operations dir_inode_operations = {
	.lookup		= tracefs_lookup,
	.mkdir		= tracefs_mkdir,
	.rmdir		= tracefs_rmdir,
	.permission	= tracefs_permission,
	.getattr	= tracefs_getattr,
	.setattr	= tracefs_setattr,
};

static const struct file_operations dir_operations = {
	.llseek		= generic_file_llseek,
	.read		= generic_read_dir,
	.iterate_shared	= tracefs_readdir,
	.fsync		= noop_fsync,
};

/*
 * Takes over the caller's reference to @node, also on failure. A directory's
 * link count stays 1, which tells find(1) that subdirectories are not counted.
 */
struct inode *tracefs_new_inode(struct super_block *sb, struct tracefs_node *node)
{
	struct inode *inode = new_inode(sb);
	struct tracefs_inode *ours;

	if (!inode) {
		tracefs_node_put(node);
		return ERR_PTR(-ENOMEM);
	}
	ours = tracefs_inode(inode);
	ours->node = node;
	inode->i_ino = node->ino;
	simple_inode_init_ts(inode);
	refresh(inode);

	if (!node->fops) {
		inode->i_op = &dir_inode_operations;
		inode->i_fop = &dir_operations;
		return inode;
	}

	/* With a copy, reads and writes reach the file's own code directly. */
	ours->fops = *node->fops;
	ours->fops.open = tracefs_open;
	ours->fops.release = tracefs_release;
	inode->i_op = &file_inode_operations;
	inode->i_fop = &ours->fops;
	/* Only tracefs_create_file() adds files, and its users expect their data here. */
	inode->i_private = node->is_added ? node->place.data : &node->place;
	return inode;
}

/* Dentries. A missing name is never cached, since it may appear without notice. */

static int tracefs_revalidate(struct dentry *dentry, unsigned int flags)
{
	if (flags & LOOKUP_RCU)
		return -ECHILD;
	return d_really_is_positive(dentry) && tracefs_node_exists(node_of(d_inode(dentry)));
}

static int tracefs_is_worthless(const struct dentry *dentry)
{
	return d_really_is_negative(dentry);
}

const struct dentry_operations tracefs_dentry_operations = {
	.d_revalidate	= tracefs_revalidate,
	.d_delete	= tracefs_is_worthless,
};
