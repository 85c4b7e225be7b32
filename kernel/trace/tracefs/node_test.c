// SPDX-License-Identifier: GPL-2.0
/*
 * Tests of tracefs's tree, which needs no mount. Each works in a directory of
 * its own:
 *
 *	kunit/plain
 *	kunit/sub/plain
 *	kunit/cpuN/plain	for each bit N in fixture.present
 */
#include <kunit/test.h>
#include <linux/seq_buf.h>
#include <linux/tracefs.h>

#include "node.h"

struct fixture {
	struct tracefs_table table;
	struct tracefs_node *dir;
	unsigned long present;
	int holds;
	bool dying;
};

static const struct file_operations no_fops;
static const char plain_arg[] = "arg";

static const struct tracefs_entry leaf_entries[] = {
	TRACEFS_FILE("plain", TRACEFS_READ, &no_fops, NULL),
};

static struct tracefs_table leaf_table = { TRACEFS_ENTRIES(leaf_entries) };

static const struct tracefs_entry top_entries[] = {
	TRACEFS_FILE("plain", TRACEFS_WRITE, &no_fops, plain_arg),
	TRACEFS_DIR("sub", &leaf_table, NULL),
};

static bool nth_cpu(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	const struct fixture *f = dir->data;

	if (n >= BITS_PER_LONG)
		return false;
	if (f->present & BIT(n))
		sprintf(child->name, "cpu%u", n);
	child->table = &leaf_table;
	child->place.index = n;
	return true;
}

static int refuse_mkdir(const struct tracefs_place *dir, const char *name)
{
	return -EPERM;
}

static bool get_fixture(void *data)
{
	struct fixture *f = data;

	f->holds += !f->dying;
	return !f->dying;
}

static void put_fixture(void *data)
{
	struct fixture *f = data;

	f->holds--;
}

static const struct tracefs_owner fixture_owner = { .get = get_fixture, .put = put_fixture };

static int set_up(struct kunit *test)
{
	struct fixture *f = kunit_kzalloc(test, sizeof(*f), GFP_KERNEL);
	struct tracefs_node *dir;

	if (!f)
		return -ENOMEM;
	f->table = (struct tracefs_table){ TRACEFS_ENTRIES(top_entries), .child = nth_cpu };
	f->present = BIT(0) | BIT(2) | BIT(5);
	dir = tracefs_add_dir(NULL, "kunit", &f->table, f, &fixture_owner);
	if (IS_ERR(dir))
		return PTR_ERR(dir);
	f->dir = dir;
	test->priv = f;
	return 0;
}

static void tear_down(struct kunit *test)
{
	struct fixture *f = test->priv;

	if (f && f->dir)
		tracefs_remove_dir(f->dir);
}

KUNIT_DEFINE_ACTION_WRAPPER(put_node, tracefs_node_put, struct tracefs_node *);

/* The node is held, as by an inode, until drop() or the end of the test. */
static struct tracefs_node *find(struct kunit *test, struct tracefs_node *dir, const char *name)
{
	struct tracefs_node *node = tracefs_node_lookup(dir, name);

	KUNIT_ASSERT_FALSE_MSG(test, IS_ERR(node), "%s: error %ld", name, PTR_ERR(node));
	KUNIT_ASSERT_EQ(test, kunit_add_action_or_reset(test, put_node, node), 0);
	return node;
}

static void drop(struct kunit *test, struct tracefs_node *node)
{
	kunit_release_action(test, put_node, node);
}

static bool is_missing(struct tracefs_node *dir, const char *name)
{
	return tracefs_node_lookup(dir, name) == ERR_PTR(-ENOENT);
}

/* The names from @pos on, with a slash after each directory. */
static const char *listing(struct kunit *test, struct tracefs_node *dir, int pos)
{
	char *buffer = kunit_kzalloc(test, PAGE_SIZE, GFP_KERNEL);
	struct tracefs_child child;
	struct seq_buf text;
	unsigned long ino;

	KUNIT_ASSERT_NOT_NULL(test, buffer);
	seq_buf_init(&text, buffer, PAGE_SIZE);
	for (; (pos = tracefs_node_list(dir, pos, &child, &ino)) >= 0; pos++) {
		seq_buf_printf(&text, "%s%s ", child.name, child.fops ? "" : "/");
		KUNIT_EXPECT_EQ(test, find(test, dir, child.name)->ino, ino);
	}
	return seq_buf_str(&text);
}

static struct tracefs_access access_of(struct tracefs_node *node)
{
	struct tracefs_access access = {};

	tracefs_node_get_access(node, &access.mode, &access.uid, &access.gid);
	return access;
}

static gid_t group_of(struct tracefs_node *node)
{
	return __kgid_val(access_of(node).gid);
}

static void change_group(struct tracefs_node *node, gid_t gid)
{
	const struct tracefs_access change = { .valid = ATTR_GID, .gid = KGIDT_INIT(gid) };

	tracefs_node_set_access(node, &change);
}

static void files_know_their_place(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *deep = find(test, find(test, f->dir, "cpu5"), "plain");
	struct tracefs_node *top = find(test, f->dir, "plain");

	KUNIT_EXPECT_PTR_EQ(test, top->place.data, (void *)f);
	KUNIT_EXPECT_PTR_EQ(test, top->place.arg, (const void *)plain_arg);
	KUNIT_EXPECT_EQ(test, top->place.index, TRACEFS_NO_INDEX);
	KUNIT_EXPECT_EQ(test, access_of(top).mode, S_IFREG | 0640);

	KUNIT_EXPECT_PTR_EQ(test, deep->place.data, (void *)f);
	KUNIT_EXPECT_NULL(test, deep->place.arg);
	KUNIT_EXPECT_EQ(test, deep->place.index, 5);
	KUNIT_EXPECT_EQ(test, access_of(deep->parent).mode, S_IFDIR | 0750);
	KUNIT_EXPECT_NE(test, deep->ino, top->ino);

	KUNIT_EXPECT_TRUE(test, is_missing(f->dir, "cpu1"));
	KUNIT_EXPECT_TRUE(test, is_missing(f->dir, "plai"));
}

static void look_ups_leave_nothing_behind(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *cpu = find(test, f->dir, "cpu2");

	drop(test, find(test, cpu, "plain"));
	drop(test, cpu);
	KUNIT_EXPECT_EQ(test, refcount_read(&f->dir->refs), 1);
}

static void extension_reaches_an_existing_directory(struct kunit *test)
{
	static const struct tracefs_entry entries[] = {
		TRACEFS_FILE("late", TRACEFS_READ, &no_fops, NULL),
	};
	static struct tracefs_table extra = { TRACEFS_ENTRIES(entries) };
	struct fixture *f = test->priv;

	KUNIT_EXPECT_TRUE(test, is_missing(f->dir, "late"));
	tracefs_extend(&f->table, &extra);
	KUNIT_EXPECT_STREQ(test, listing(test, f->dir, 0), "plain sub/ cpu0/ cpu2/ cpu5/ late ");
}

static void listing_keeps_its_place_through_changes(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *a = tracefs_add_dir(f->dir, "a", NULL, NULL, NULL);
	struct tracefs_child child;
	unsigned long ino;
	int pos = -1;

	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, a);
	KUNIT_ASSERT_NOT_ERR_OR_NULL(test, tracefs_add_dir(f->dir, "b", NULL, NULL, NULL));
	KUNIT_EXPECT_STREQ(test, listing(test, f->dir, 0), "plain sub/ cpu0/ cpu2/ cpu5/ a/ b/ ");

	for (int i = 0; i < 4; i++)
		pos = tracefs_node_list(f->dir, pos + 1, &child, &ino);
	KUNIT_ASSERT_STREQ(test, child.name, "cpu2");

	f->present &= ~BIT(0);
	tracefs_remove_dir(a);
	KUNIT_EXPECT_STREQ(test, listing(test, f->dir, pos), "cpu2/ cpu5/ b/ ");
	KUNIT_EXPECT_STREQ(test, listing(test, f->dir, INT_MAX), "");
}

static void bad_and_taken_names_are_refused(struct kunit *test)
{
	static const struct { const char *name; int err; } cases[] = {
		{ "", -EINVAL }, { ".", -EINVAL }, { "..", -EINVAL }, { "a/b", -EINVAL },
		{ "plain", -EEXIST }, { "cpu2", -EEXIST }, { "new", 0 }, { "new", -EEXIST },
	};
	struct fixture *f = test->priv;
	char name[NAME_MAX + 2] = "";

	for (int i = 0; i < ARRAY_SIZE(cases); i++) {
		void *dir = tracefs_add_dir(f->dir, cases[i].name, NULL, NULL, NULL);

		KUNIT_EXPECT_EQ_MSG(test, PTR_ERR_OR_ZERO(dir), cases[i].err, "%s", cases[i].name);
	}

	memset(name, 'x', NAME_MAX);
	KUNIT_EXPECT_NOT_ERR_OR_NULL(test, tracefs_add_dir(f->dir, name, NULL, NULL, NULL));
	name[NAME_MAX] = 'x';
	KUNIT_EXPECT_EQ(test, PTR_ERR(tracefs_add_dir(f->dir, name, NULL, NULL, NULL)),
			-ENAMETOOLONG);
}

static void a_child_can_leave_and_return(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *file = find(test, find(test, f->dir, "cpu2"), "plain");

	change_group(file, 7);
	f->present &= ~BIT(2);
	KUNIT_EXPECT_FALSE(test, tracefs_node_exists(file));
	KUNIT_EXPECT_FALSE(test, tracefs_node_hold_owner(file));
	KUNIT_EXPECT_TRUE(test, is_missing(f->dir, "cpu2"));

	f->present |= BIT(2);
	KUNIT_EXPECT_FALSE(test, tracefs_node_exists(file));
	KUNIT_EXPECT_TRUE(test, tracefs_node_exists(find(test, f->dir, "cpu2")));
}

static void open_files_hold_the_owner(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *file = find(test, find(test, f->dir, "cpu0"), "plain");

	KUNIT_EXPECT_TRUE(test, tracefs_node_hold_owner(file));
	f->dying = true;
	KUNIT_EXPECT_FALSE(test, tracefs_node_hold_owner(file));
	f->dying = false;

	tracefs_remove_dir(f->dir);
	f->dir = NULL;
	KUNIT_EXPECT_FALSE(test, tracefs_node_hold_owner(file));
	KUNIT_EXPECT_TRUE(test, is_missing(file->parent, "plain"));
	KUNIT_EXPECT_TRUE(test, is_missing(&tracefs_root, "kunit"));

	KUNIT_EXPECT_EQ(test, f->holds, 1);
	tracefs_node_release_owner(file);
	KUNIT_EXPECT_EQ(test, f->holds, 0);
}

static void chgrp_outlives_the_inode_but_not_the_directory(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *dir = find(test, &tracefs_root, "kunit");
	struct tracefs_node *cpu = find(test, dir, "cpu2");
	struct tracefs_node *file = find(test, cpu, "plain");

	change_group(file, 7);
	drop(test, file);
	drop(test, cpu);

	cpu = find(test, dir, "cpu2");
	file = find(test, cpu, "plain");
	KUNIT_EXPECT_EQ(test, group_of(file), 7);
	drop(test, file);
	drop(test, cpu);

	tracefs_remove_dir(f->dir);
	f->dir = NULL;
	KUNIT_EXPECT_EQ(test, refcount_read(&dir->refs), 1);
}

static void group_comes_from_the_root_or_a_mkdir_directory(struct kunit *test)
{
	struct fixture *f = test->priv;
	struct tracefs_node *sub = find(test, f->dir, "sub");
	struct tracefs_node *file = find(test, sub, "plain");
	gid_t base = group_of(&tracefs_root);

	change_group(f->dir, base + 1);
	change_group(sub, base + 2);
	KUNIT_EXPECT_EQ(test, group_of(file), base);

	f->table.mkdir = refuse_mkdir;
	KUNIT_EXPECT_EQ(test, group_of(file), base + 1);
	KUNIT_EXPECT_EQ(test, group_of(sub), base + 2);
}

static void dentry_interface(struct kunit *test)
{
	struct dentry *dir = tracefs_create_dir("kunit-client", NULL), *file;

	KUNIT_ASSERT_NOT_NULL(test, dir);
	KUNIT_EXPECT_NULL(test, tracefs_create_dir("kunit-client", NULL));

	file = tracefs_create_file("file", 0440, dir, test, &no_fops);
	KUNIT_ASSERT_NOT_NULL(test, file);
	KUNIT_EXPECT_PTR_EQ(test, d_inode(file)->i_private, (void *)test);
	KUNIT_EXPECT_EQ(test, d_inode(file)->i_mode, S_IFREG | 0440);
	KUNIT_EXPECT_NULL(test, tracefs_create_dir("below", file));

	dget(file);
	tracefs_remove(dir);
	KUNIT_EXPECT_TRUE(test, is_missing(&tracefs_root, "kunit-client"));
	KUNIT_EXPECT_EQ(test, d_count(file), 1);
	dput(file);
}

static struct kunit_case cases[] = {
	KUNIT_CASE(files_know_their_place),
	KUNIT_CASE(look_ups_leave_nothing_behind),
	KUNIT_CASE(extension_reaches_an_existing_directory),
	KUNIT_CASE(listing_keeps_its_place_through_changes),
	KUNIT_CASE(bad_and_taken_names_are_refused),
	KUNIT_CASE(a_child_can_leave_and_return),
	KUNIT_CASE(open_files_hold_the_owner),
	KUNIT_CASE(chgrp_outlives_the_inode_but_not_the_directory),
	KUNIT_CASE(group_comes_from_the_root_or_a_mkdir_directory),
	KUNIT_CASE(dentry_interface),
	{}
};

static struct kunit_suite suite = {
	.name		= "ftrace-tracefs",
	.init		= set_up,
	.exit		= tear_down,
	.test_cases	= cases,
};
kunit_test_suite(suite);
