// SPDX-License-Identifier: GPL-2.0
/* Mounting tracefs. Every mount shares one superblock, and so its options. */
#include <linux/debugfs.h>
#include <linux/fs_context.h>
#include <linux/fs_parser.h>
#include <linux/kobject.h>
#include <linux/magic.h>
#include <linux/mount.h>
#include <linux/seq_file.h>
#include <linux/slab.h>

#include "node.h"

struct vfsmount *tracefs_mount __ro_after_init;
static struct kmem_cache *inode_cache __ro_after_init;

/* The last value given for each option. Written under s_umount. */
static struct tracefs_access shown_options = { .mode = TRACEFS_ROOT_MODE };

static void init_inode_once(void *object)
{
	struct tracefs_inode *inode = object;

	inode_init_once(&inode->vfs);
}

static struct inode *tracefs_alloc_inode(struct super_block *sb)
{
	struct tracefs_inode *inode = alloc_inode_sb(sb, inode_cache, GFP_KERNEL);

	return inode ? &inode->vfs : NULL;
}

static void tracefs_evict_inode(struct inode *inode)
{
	clear_inode(inode);
	tracefs_node_put(tracefs_inode(inode)->node);
}

static void tracefs_free_inode(struct inode *inode)
{
	kmem_cache_free(inode_cache, tracefs_inode(inode));
}

static int tracefs_show_options(struct seq_file *m, struct dentry *root)
{
	if (!uid_eq(shown_options.uid, GLOBAL_ROOT_UID))
		seq_printf(m, ",uid=%u", from_kuid_munged(&init_user_ns, shown_options.uid));
	if (!gid_eq(shown_options.gid, GLOBAL_ROOT_GID))
		seq_printf(m, ",gid=%u", from_kgid_munged(&init_user_ns, shown_options.gid));
	if (shown_options.mode != TRACEFS_ROOT_MODE)
		seq_printf(m, ",mode=%o", shown_options.mode);
	return 0;
}

static const struct super_operations super_operations = {
	.alloc_inode	= tracefs_alloc_inode,
	.evict_inode	= tracefs_evict_inode,
	.free_inode	= tracefs_free_inode,
	.statfs		= simple_statfs,
	.show_options	= tracefs_show_options,
};

static int tracefs_fill_super(struct super_block *sb, struct fs_context *fc)
{
	struct inode *root;

	sb->s_magic = TRACEFS_MAGIC;
	sb->s_blocksize = PAGE_SIZE;
	sb->s_blocksize_bits = PAGE_SHIFT;
	sb->s_time_gran = 1;
	sb->s_op = &super_operations;
	sb->s_d_op = &tracefs_dentry_operations;

	refcount_inc(&tracefs_root.refs);
	root = tracefs_new_inode(sb, &tracefs_root);
	if (IS_ERR(root))
		return PTR_ERR(root);
	sb->s_root = d_make_root(root);
	return sb->s_root ? 0 : -ENOMEM;
}

static const struct fs_parameter_spec parameters[] = {
	fsparam_gid("gid", ATTR_GID),
	fsparam_u32oct("mode", ATTR_MODE),
	fsparam_uid("uid", ATTR_UID),
	{}
};

static int tracefs_parse_param(struct fs_context *fc, struct fs_parameter *param)
{
	struct tracefs_access *options = fc->fs_private;
	struct fs_parse_result result;
	int option = fs_parse(fc, parameters, param, &result);

	if (option < 0)
		return option;

	options->valid |= option;
	if (option == ATTR_UID)
		options->uid = result.uid;
	else if (option == ATTR_GID)
		options->gid = result.gid;
	else
		options->mode = result.uint_32 & S_IALLUGO;
	return 0;
}

/* An option that was not given stays as it is. */
static int tracefs_apply_options(struct fs_context *fc)
{
	const struct tracefs_access *options = fc->fs_private;

	tracefs_reset_access(options);
	if (options->valid & ATTR_UID)
		shown_options.uid = options->uid;
	if (options->valid & ATTR_GID)
		shown_options.gid = options->gid;
	if (options->valid & ATTR_MODE)
		shown_options.mode = options->mode;
	return 0;
}

static int tracefs_get_tree(struct fs_context *fc)
{
	return get_tree_single(fc, tracefs_fill_super) ?: tracefs_apply_options(fc);
}

static void tracefs_free_context(struct fs_context *fc)
{
	kfree(fc->fs_private);
}

static const struct fs_context_operations context_operations = {
	.parse_param	= tracefs_parse_param,
	.get_tree	= tracefs_get_tree,
	.reconfigure	= tracefs_apply_options,
	.free		= tracefs_free_context,
};

static int tracefs_init_context(struct fs_context *fc)
{
	fc->fs_private = kzalloc(sizeof(struct tracefs_access), GFP_KERNEL);
	fc->ops = &context_operations;
	return fc->fs_private ? 0 : -ENOMEM;
}

static struct file_system_type tracefs_type = {
	.name			= "tracefs",
	.init_fs_context	= tracefs_init_context,
	.parameters		= parameters,
	.kill_sb		= kill_anon_super,
};

/* Many scripts still know tracefs as <debugfs>/tracing. */
static struct vfsmount *mount_in_debugfs(struct dentry *mount_point, void *unused)
{
	struct vfsmount *mount = vfs_submount(mount_point, &tracefs_type, "tracefs", NULL);

	/* finish_automount() consumes two references. */
	return IS_ERR(mount) ? mount : mntget(mount);
}

/**
 * tracefs_init - make tracefs mountable
 *
 * Return: 0, or a negative error, after which there is no tracefs.
 */
int __init tracefs_init(void)
{
	struct vfsmount *mount;
	int err;

	inode_cache = kmem_cache_create("tracefs_inode_cache", sizeof(struct tracefs_inode), 0,
					SLAB_RECLAIM_ACCOUNT | SLAB_ACCOUNT, init_inode_once);
	if (!inode_cache)
		return -ENOMEM;

	err = sysfs_create_mount_point(kernel_kobj, "tracing");
	if (err)
		goto destroy_cache;

	err = register_filesystem(&tracefs_type);
	if (err)
		goto remove_mount_point;

	mount = kern_mount(&tracefs_type);
	if (IS_ERR(mount)) {
		err = PTR_ERR(mount);
		goto unregister;
	}
	tracefs_mount = mount;

	debugfs_create_automount("tracing", NULL, mount_in_debugfs, NULL);
	return 0;

unregister:
	unregister_filesystem(&tracefs_type);
remove_mount_point:
	sysfs_remove_mount_point(kernel_kobj, "tracing");
destroy_cache:
	/* A failed mount may have freed an inode by RCU. */
	rcu_barrier();
	kmem_cache_destroy(inode_cache);
	return err;
}
