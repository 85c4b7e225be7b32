// SPDX-License-Identifier: GPL-2.0
/*
 * Visiting every control of an instance, for status and reset. The walk follows the
 * tables that tracefs lists directories from, so no file can be left out of it.
 */
#include <linux/slab.h>

#include "files.h"

/* As deep as events/<system>/<event>/<file>. */
#define WALK_PATH_MAX	(4 * (NAME_MAX + 1))

static int walk_tables(struct control_walk *walk, const struct tracefs_place *dir,
		       const struct tracefs_table *table, const struct tracefs_table *end,
		       size_t length);

static int visit(struct control_walk *walk, const struct tracefs_child *child, size_t length)
{
	length += scnprintf(walk->path + length, WALK_PATH_MAX - length, child->table ? "%s/" : "%s",
			    child->name);
	if (child->table)
		return walk_tables(walk, &child->place, child->table, NULL, length);
	return walk->visit(walk, &child->place);
}

/* @length is that of the directory's path. */
static int walk_tables(struct control_walk *walk, const struct tracefs_place *dir,
		       const struct tracefs_table *table, const struct tracefs_table *end,
		       size_t length)
{
	struct tracefs_child child;
	int err = 0;

	for (; table != end; table = table->next)
		for (unsigned int n = 0; !err && tracefs_describe(dir, table, n, &child); n++)
			if (child.name[0] && (child.table || child.fops == &control_fops))
				err = visit(walk, &child, length);
	cond_resched();
	return err;
}

/* Calls @walk->visit for each control of @tr, until one call returns an error. */
int control_walk(struct control_walk *walk, struct trace_array *tr)
{
	const struct tracefs_place dir = { tr, NULL, TRACEFS_NO_INDEX };
	int err = -ENOMEM;

	lockdep_assert_held(&instance_lock);
	walk->path = kmalloc(WALK_PATH_MAX, GFP_KERNEL);
	walk->shown = (struct seq_file){ };
	if (walk->path)
		err = walk_tables(walk, &dir, &instance_files_table, NULL, 0) ?:
		      walk_tables(walk, &dir, &instance_unlisted_table, NULL, 0);
	if (!err && !tr->name)
		err = walk_tables(walk, &dir, &top_files_table, &instance_files_table, 0) ?:
		      walk_tables(walk, &dir, &top_unlisted_table, NULL, 0);
	kvfree(walk->shown.buf);
	kfree(walk->path);
	return err;
}

static int grow(struct seq_file *m)
{
	kvfree(m->buf);
	m->size = max_t(size_t, 8 * m->size, PAGE_SIZE);
	m->buf = kvmalloc(m->size, GFP_KERNEL);
	return m->buf ? 0 : -ENOMEM;
}

/* What reading the file gives, without space at its ends; or an error. Valid until the next call. */
char *control_walk_read(struct control_walk *walk, const struct tracefs_place *place)
{
	const struct control *control = place->arg;
	struct seq_file *m = &walk->shown;
	char *text, *choice;
	int err;

	do {
		err = seq_has_overflowed(m) ? grow(m) : 0;
		m->count = 0;
		err = err ?: control_show(m, place);
		if (err)
			return ERR_PTR(err);
	} while (seq_has_overflowed(m));

	m->buf[m->count] = '\0';
	text = strim(m->buf);
	choice = control->is_choice ? strchr(text, '[') : NULL;
	if (!choice)
		return text;
	*strchrnul(choice, ']') = '\0';
	return choice + 1;
}

static bool has_setting(const char *text)
{
	for (; *text; text = skip_spaces(strchrnul(text, '\n')))
		if (*text != '#')
			return true;
	return false;
}

/* Returns 1 if the file holds a setting that is not its default, 0 if not, or an error. */
int control_walk_differs(struct control_walk *walk, const struct tracefs_place *place)
{
	const struct control *control = place->arg;
	const char *text;

	if (!control_is_writable(control) || control->no_setting)
		return 0;
	if (control->is_default)
		return !control->is_default(place);
	if (control->get)
		return control->get(place) != control->initial;

	text = control_walk_read(walk, place);
	/* The file has gone since its directory was listed. */
	if (IS_ERR(text))
		return text == ERR_PTR(-ENODEV) ? 0 : PTR_ERR(text);
	return control->initial_text ? !!strcmp(text, control->initial_text) : has_setting(text);
}
