// SPDX-License-Identifier: GPL-2.0
/* The tree of tracefs: which names exist, what they stand for, and whose they are. */
#include <linux/cleanup.h>
#include <linux/mutex.h>
#include <linux/security.h>
#include <linux/siphash.h>
#include <linux/slab.h>

#include "node.h"

/*
 * A position in a directory. Each of its tables has a range, with the entries
 * first and then what ->child() gives; the added children follow. So nothing
 * moves when a neighbour comes or goes, and every position fits the 31 bits
 * that old programs have for one.
 */
#define POS_PER_TABLE	BIT(20)
#define POS_ADDED	BIT(29)
#define POS_END		BIT(30)

/* Nests inside inode locks, and inside the locks of those who add and remove. */
static DEFINE_MUTEX(tree_mutex);

/* A mount option starts a new epoch, which undoes every chown at a stroke. */
static unsigned long uid_epoch = 1;
static unsigned long gid_epoch = 1;

struct tracefs_node tracefs_root = {
	.refs		= REFCOUNT_INIT(1),
	.ino		= 1,
	.place.index	= TRACEFS_NO_INDEX,
	.added		= XARRAY_INIT(tracefs_root.added, XA_FLAGS_ALLOC),
	.mode		= TRACEFS_ROOT_MODE,
	.uid_epoch	= 1,
	.gid_epoch	= 1,
};

/*
 * A listing must give inode numbers for children that have no node, so a number
 * follows from the path. @serial tells apart the added nodes that held one name.
 */
static unsigned long ino_of(const struct tracefs_node *dir, const char *name, u64 serial)
{
	const siphash_key_t key = { { dir->ino, serial } };

	return max_t(unsigned long, siphash(name, strlen(name), &key), tracefs_root.ino + 1);
}

static struct tracefs_node *new_node(struct tracefs_node *dir, const struct tracefs_child *child)
{
	struct tracefs_node *node = kzalloc(sizeof(*node), GFP_KERNEL);

	if (!node)
		return NULL;
	node->name = kstrdup(child->name, GFP_KERNEL);
	if (!node->name) {
		kfree(node);
		return NULL;
	}

	refcount_set(&node->refs, 1);
	refcount_inc(&dir->refs);
	node->parent = dir;
	node->fops = child->fops;
	node->table = child->table;
	node->place = child->place;
	node->mode = child->mode;
	node->owner = dir->owner;
	node->owner_data = dir->owner_data;
	RB_CLEAR_NODE(&node->link);
	xa_init_flags(&node->added, XA_FLAGS_ALLOC);
	return node;
}

/* Takes no lock, because memory reclaim drops inodes. */
void tracefs_node_put(struct tracefs_node *node)
{
	while (refcount_dec_and_test(&node->refs)) {
		struct tracefs_node *parent = node->parent;

		xa_destroy(&node->added);
		kfree(node->name);
		kfree(node);
		node = parent;
	}
}

/* Describing children */

static void describe_entry(const struct tracefs_place *dir, const struct tracefs_entry *entry,
			   struct tracefs_child *child)
{
	strscpy(child->name, entry->name);
	child->mode = entry->mode;
	child->fops = entry->fops;
	child->table = entry->table;
	child->place = *dir;
	child->place.arg = entry->arg;
}

/* Describes child @n of @table, in @dir. Returns false if it has nothing from @n on. */
bool tracefs_describe(const struct tracefs_place *dir, const struct tracefs_table *table,
		      unsigned int n, struct tracefs_child *child)
{
	if (n < table->nr_entries) {
		describe_entry(dir, &table->entries[n], child);
		return true;
	}
	if (!table->child)
		return false;

	child->name[0] = '\0';
	child->mode = TRACEFS_DIR_MODE;
	child->fops = NULL;
	child->table = NULL;
	child->place = *dir;
	return table->child(dir, n - table->nr_entries, child);
}

/*
 * Describes the first child that @dir's tables have at or after *@pos, and moves
 * *@pos to it. Returns its table, or NULL if there is none.
 */
static const struct tracefs_table *describe_next(const struct tracefs_node *dir, unsigned int *pos,
						 struct tracefs_child *child)
{
	const struct tracefs_table *table = dir->table;

	for (unsigned int start = 0; table; table = table->next, start += POS_PER_TABLE) {
		for (*pos = max(*pos, start); *pos - start < POS_PER_TABLE; ++*pos) {
			if (!tracefs_describe(&dir->place, table, *pos - start, child))
				break;
			if (child->name[0])
				return table;
		}
	}
	return NULL;
}

/* Finds @name at or after *@pos and before @end. */
static const struct tracefs_table *search(const struct tracefs_node *dir, const char *name,
					  unsigned int *pos, unsigned int end,
					  struct tracefs_child *child)
{
	const struct tracefs_table *table;

	for (; (table = describe_next(dir, pos, child)) && *pos < end; ++*pos) {
		if (!strcmp(child->name, name))
			return table;
	}
	return NULL;
}

/* Remembering and forgetting nodes */

static int compare_name(const void *name, const struct rb_node *link)
{
	return strcmp(name, rb_entry(link, struct tracefs_node, link)->name);
}

static int compare_nodes(struct rb_node *a, const struct rb_node *b)
{
	return compare_name(rb_entry(a, struct tracefs_node, link)->name, b);
}

/* Makes @node, and so its ancestors, outlive their inodes. */
static void keep(struct tracefs_node *node)
{
	for (; node->parent && RB_EMPTY_NODE(&node->link); node = node->parent) {
		if (!rb_find_add(&node->link, &node->parent->kept, compare_nodes))
			refcount_inc(&node->refs);
	}
}

/* Ends @node and all below it, and may free them. */
static void forget(struct tracefs_node *node)
{
	node->removed = true;
	while (node->kept.rb_node)
		forget(rb_entry(node->kept.rb_node, struct tracefs_node, link));

	if (RB_EMPTY_NODE(&node->link))
		return;
	rb_erase(&node->link, &node->parent->kept);
	RB_CLEAR_NODE(&node->link);
	if (node->is_added)
		xa_erase(&node->parent->added, node->number);
	dput(node->handle);
	tracefs_node_put(node);
}

/* Asks ->child() whether it would still make @node. The parent must exist. */
static noinline_for_stack bool still_described(const struct tracefs_node *node)
{
	struct tracefs_child child;

	if (!node->source)
		return true;
	return tracefs_describe(&node->parent->place, node->source, node->number, &child) &&
	       !strcmp(child.name, node->name) &&
	       child.fops == node->fops && child.table == node->table &&
	       child.place.data == node->place.data && child.place.arg == node->place.arg &&
	       child.place.index == node->place.index;
}

/*
 * Ancestors are checked first: a callback must not see the data of a removed
 * directory. A node once found missing stays so, and a name that returns gets a
 * new one. The caller holds a reference.
 */
static bool exists(struct tracefs_node *node)
{
	lockdep_assert_held(&tree_mutex);

	if (node->parent && !node->removed && !(exists(node->parent) && still_described(node)))
		forget(node);
	return !node->removed;
}

bool tracefs_node_exists(struct tracefs_node *node)
{
	guard(mutex)(&tree_mutex);
	return exists(node);
}

/* Looking up and listing */

static struct tracefs_node *lookup_kept(struct tracefs_node *dir, const char *name)
{
	struct rb_node *link = rb_find(name, &dir->kept, compare_name);
	struct tracefs_node *node = rb_entry_safe(link, struct tracefs_node, link);

	if (!node)
		return NULL;
	if (!still_described(node)) {
		forget(node);
		return NULL;
	}
	refcount_inc(&node->refs);
	return node;
}

static noinline_for_stack struct tracefs_node *lookup_described(struct tracefs_node *dir,
								const char *name)
{
	/* Starting at the last find keeps "ls -l" of a long directory linear. */
	unsigned int pos = dir->last_found;
	const struct tracefs_table *table;
	struct tracefs_child child;
	struct tracefs_node *node;

	table = search(dir, name, &pos, POS_ADDED, &child);
	if (!table) {
		pos = 0;
		table = search(dir, name, &pos, dir->last_found, &child);
	}
	if (!table)
		return ERR_PTR(-ENOENT);
	dir->last_found = pos;

	node = new_node(dir, &child);
	if (!node)
		return ERR_PTR(-ENOMEM);
	node->ino = ino_of(dir, name, 0);
	node->number = pos % POS_PER_TABLE;
	if (node->number >= table->nr_entries)
		node->source = table;
	return node;
}

static struct tracefs_node *lookup(struct tracefs_node *dir, const char *name)
{
	return lookup_kept(dir, name) ?: lookup_described(dir, name);
}

/* Returns a reference to the child of @dir called @name, or an error. */
struct tracefs_node *tracefs_node_lookup(struct tracefs_node *dir, const char *name)
{
	guard(mutex)(&tree_mutex);
	return exists(dir) ? lookup(dir, name) : ERR_PTR(-ENOENT);
}

/*
 * Gives the name, the ->fops and the inode number of the first child at or after
 * @pos. Returns its position, or -ENOENT.
 */
int tracefs_node_list(struct tracefs_node *dir, int pos, struct tracefs_child *child,
		      unsigned long *ino)
{
	const struct tracefs_node *node;
	unsigned int next = pos;
	unsigned long number;

	guard(mutex)(&tree_mutex);
	if (!exists(dir))
		return -ENOENT;
	if (describe_next(dir, &next, child)) {
		*ino = ino_of(dir, child->name, 0);
		return next;
	}

	number = pos > POS_ADDED ? pos - POS_ADDED : 0;
	node = xa_find(&dir->added, &number, ULONG_MAX, XA_PRESENT);
	if (!node)
		return -ENOENT;
	strscpy(child->name, node->name);
	child->fops = node->fops;
	*ino = node->ino;
	return POS_ADDED + number;
}

/* Owners */

/* Fails if @node is gone, or if its owner is going. */
bool tracefs_node_hold_owner(struct tracefs_node *node)
{
	guard(mutex)(&tree_mutex);
	return exists(node) && (!node->owner || node->owner->get(node->owner_data));
}

void tracefs_node_release_owner(struct tracefs_node *node)
{
	if (node->owner)
		node->owner->put(node->owner_data);
}

/* User, group and mode */

/*
 * A node that was not given an ID of its own has that of the nearest directory
 * above it in which users can make directories, or else the root's. So one
 * chgrp hands out all of tracefs, or all instances.
 */
static const struct tracefs_node *inherits_from(const struct tracefs_node *node)
{
	do
		node = node->parent;
	while (node->parent && !(node->table && node->table->mkdir));
	return node;
}

/* Stores under the mutex, so that the caller may pass the fields of an inode. */
void tracefs_node_get_access(struct tracefs_node *node, umode_t *mode, kuid_t *uid, kgid_t *gid)
{
	const struct tracefs_node *user = node, *group = node;

	guard(mutex)(&tree_mutex);
	while (user->uid_epoch != uid_epoch)
		user = inherits_from(user);
	while (group->gid_epoch != gid_epoch)
		group = inherits_from(group);

	*mode = node->mode | (node->fops ? S_IFREG : S_IFDIR);
	*uid = user->uid;
	*gid = group->gid;
}

static void set_access(struct tracefs_node *node, const struct tracefs_access *change)
{
	if (change->valid & ATTR_UID) {
		node->uid = change->uid;
		node->uid_epoch = uid_epoch;
	}
	if (change->valid & ATTR_GID) {
		node->gid = change->gid;
		node->gid_epoch = gid_epoch;
	}
	if (change->valid & ATTR_MODE)
		node->mode = change->mode & S_IALLUGO;
}

/* chown and chmod */
void tracefs_node_set_access(struct tracefs_node *node, const struct tracefs_access *change)
{
	guard(mutex)(&tree_mutex);
	set_access(node, change);
	if (exists(node))
		keep(node);
}

/* Mount options: a user or a group is for every node, a mode for the root alone. */
void tracefs_reset_access(const struct tracefs_access *change)
{
	guard(mutex)(&tree_mutex);
	if (change->valid & ATTR_UID)
		uid_epoch++;
	if (change->valid & ATTR_GID)
		gid_epoch++;
	set_access(&tracefs_root, change);
}

/* Changing the tree */

static int check_new_name(struct tracefs_node *dir, const char *name)
{
	struct tracefs_node *twin;

	if (!exists(dir))
		return -ENOENT;
	if (dir->fops)
		return -ENOTDIR;
	if (!*name || strchr(name, '/') || is_dot_dotdot(name, strlen(name)))
		return -EINVAL;
	if (strlen(name) > NAME_MAX)
		return -ENAMETOOLONG;

	twin = lookup(dir, name);
	if (IS_ERR(twin))
		return PTR_ERR(twin) == -ENOENT ? 0 : PTR_ERR(twin);
	tracefs_node_put(twin);
	return -EEXIST;
}

/* Returns an error, or a node that is valid until it or an ancestor is removed. */
struct tracefs_node *tracefs_node_add(struct tracefs_node *dir, const struct tracefs_entry *entry,
				      void *data, const struct tracefs_owner *owner)
{
	struct tracefs_child child;
	struct tracefs_node *node;
	static u64 serial;
	int err;

	guard(mutex)(&tree_mutex);
	err = security_locked_down(LOCKDOWN_TRACEFS) ?: check_new_name(dir, entry->name);
	if (err)
		return ERR_PTR(err);

	describe_entry(&dir->place, entry, &child);
	child.place.data = data;
	node = new_node(dir, &child);
	if (!node)
		return ERR_PTR(-ENOMEM);
	node->ino = ino_of(dir, node->name, ++serial);
	node->is_added = true;
	if (owner) {
		node->owner = owner;
		node->owner_data = data;
	}

	err = xa_alloc(&dir->added, &node->number, node, XA_LIMIT(0, POS_END - POS_ADDED - 1),
		       GFP_KERNEL);
	if (!err)
		keep(node);
	tracefs_node_put(node);
	return err ? ERR_PTR(err) : node;
}

void tracefs_node_remove(struct tracefs_node *node)
{
	guard(mutex)(&tree_mutex);
	forget(node);
}

/**
 * tracefs_add_dir - add a directory
 * @parent: a directory that this function returned, or NULL for the root
 * @name: the name, which is copied
 * @table: what it holds, besides the directories added to it; may be NULL
 * @data: becomes &tracefs_place.data for it and for all below
 * @owner: keeps @data alive for open files. With NULL, they hold the owner of
 *	the nearest ancestor that has one.
 *
 * Return: the directory, or an error: -EEXIST if the name is taken, -EINVAL or
 * -ENAMETOOLONG if no file could have it, -EPERM under lockdown, or -ENOMEM.
 */
struct tracefs_node *tracefs_add_dir(struct tracefs_node *parent, const char *name,
				     struct tracefs_table *table, void *data,
				     const struct tracefs_owner *owner)
{
	const struct tracefs_entry entry = TRACEFS_DIR(name, table, NULL);

	return tracefs_node_add(parent ?: &tracefs_root, &entry, data, owner);
}

/**
 * tracefs_remove_dir - remove a directory and all below it
 * @dir: what tracefs_add_dir() returned. Neither it, nor any directory that was
 *	added below it, may be used again.
 *
 * Afterwards nothing there can be looked up or opened, and no ->child() or
 * ->get() runs for it. This does not wait for open files, which go on working
 * and hold the owner until they are closed.
 */
void tracefs_remove_dir(struct tracefs_node *dir)
{
	tracefs_node_remove(dir);
}

/**
 * tracefs_describe_root - say, once, what the root holds
 * @table: its contents
 * @data: becomes &tracefs_place.data, and must never go away
 *
 * Return: 0, or -EPERM under lockdown, which leaves the root empty.
 */
int tracefs_describe_root(struct tracefs_table *table, void *data)
{
	int err = security_locked_down(LOCKDOWN_TRACEFS);

	if (err)
		return err;

	guard(mutex)(&tree_mutex);
	tracefs_root.table = table;
	tracefs_root.place.data = data;
	return 0;
}

/**
 * tracefs_extend - add children to every directory of one kind, for good
 * @table: the kind; directories that exist already get the children too
 * @extra: more children, under new names. Its ->next becomes tracefs's, so it
 *	can extend only one table.
 */
void tracefs_extend(struct tracefs_table *table, struct tracefs_table *extra)
{
	guard(mutex)(&tree_mutex);
	extra->next = table->next;
	table->next = extra;
}
