// SPDX-License-Identifier: GPL-2.0
/*
 * The ways to name functions:
 *
 *	vfs_read		every function of that name
 *	vfs_*			a glob
 *	1234			a line of available_filter_functions
 *	0xffffffff81234560	an address, as available_filter_functions_addrs has it
 *	vfs_*:mod:ext4		in the modules that a glob matches, or with '!' does not
 *	!vfs_read		any of these, to be taken out
 */
#include <linux/ctype.h>
#include <linux/glob.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "hook.h"

#define MODULE_MARK	":mod:"

/**
 * struct pattern - a word, taken apart
 * @remove: it began with '!'
 * @function: a name or glob
 * @module: a glob, or NULL for anywhere
 * @elsewhere: @module began with '!'
 */
struct pattern {
	bool remove;
	const char *function;
	const char *module;
	bool elsewhere;
};

/* Cuts @word up. */
static struct pattern parse(char *word)
{
	struct pattern pattern = { .remove = *word == '!' };
	char *module = strstr(word, MODULE_MARK);

	pattern.function = word + pattern.remove;
	if (module) {
		*module = '\0';
		module += strlen(MODULE_MARK);
		pattern.elsewhere = *module == '!';
		/* modprobe takes either, and the file's name has the dashes. */
		if (!strchr(module, '['))
			strreplace(module, '-', '_');
		pattern.module = module + pattern.elsewhere;
		if (!*pattern.function)
			pattern.function = "*";
	}
	return pattern;
}

static bool is_about(const struct pattern *pattern, struct module *module)
{
	return !pattern->module ||
	       pattern->elsewhere != (module && glob_match(pattern->module, module_name(module)));
}

/* Each of these three returns how many sites it found. */

static unsigned int edit_table(struct site_set *draft, const struct pattern *pattern,
			       struct site_table *table)
{
	struct site *site = NULL;
	unsigned int found = 0;

	if (!strpbrk(pattern->function, "*?[\\")) {
		for (; (site = site_next_named(table, site, pattern->function)); found++)
			site_set_assign(draft, site_number(table, site), !pattern->remove);
		return found;
	}

	for (; (site = site_next_matching(table, site, pattern->function)); found++)
		site_set_assign(draft, site_number(table, site), !pattern->remove);
	cond_resched();
	return found;
}

static unsigned int edit_line(struct site_set *draft, unsigned long line, bool member)
{
	struct site_table *table;

	for_each_site_table(table) {
		if (line - 1 < table->count) {
			site_set_assign(draft, table->first + line - 1, member);
			return 1;
		}
		line -= table->count;
	}
	return 0;
}

static unsigned int edit_address(struct site_set *draft, unsigned long address, bool member)
{
	unsigned long site = ftrace_location(address);
	struct site_table *table = site ? site_table_at(site) : NULL;

	if (!table || !table->live)
		return 0;
	site_set_assign(draft, site_number(table, site_from(table, site)), member);
	return 1;
}

static bool is_address(const char *word, unsigned long *address)
{
	return (str_has_prefix(word, "0x") || strlen(word) == 2 * sizeof(*address)) &&
	       !kstrtoul(word, 16, address);
}

/* Takes back an earlier wish for just the same. Returns whether there was one. */
static bool drop_wish(struct site_set *draft, const char *word)
{
	struct site_wish *wish;

	list_for_each_entry(wish, &draft->wishes, link) {
		if (!strcmp(wish->pattern, word)) {
			list_del(&wish->link);
			kfree(wish);
			return true;
		}
	}
	return false;
}

static int refuse(const char **cause, const char *why)
{
	*cause = why;
	return -EINVAL;
}

/**
 * site_set_edit - add functions to a draft, or take them out
 * @draft: the draft
 * @word: names them
 * @cause: takes the reason for -EINVAL
 *
 * Return: 0, -EINVAL if @word names none, or -ENOMEM.
 */
int site_set_edit(struct site_set *draft, const char *word, const char **cause)
{
	char *copy __free(kfree) = kstrdup(word, GFP_KERNEL);
	unsigned int found = 0, tables = 0;
	struct site_table *table;
	struct pattern pattern;
	unsigned long number;

	if (!copy || site_names_load())
		return -ENOMEM;
	pattern = parse(copy);
	draft->orphaned &= !pattern.remove;

	if (pattern.module && !*pattern.module)
		return refuse(cause, "A module's name must follow :mod:");
	if (!pattern.module && is_address(pattern.function, &number))
		return edit_address(draft, number, !pattern.remove) ? 0 :
		       refuse(cause, "No traceable function begins at this address");
	if (!pattern.module && !kstrtoul(pattern.function, 10, &number))
		return edit_line(draft, number, !pattern.remove) ? 0 :
		       refuse(cause, "available_filter_functions has no line with this number");

	for_each_site_table(table) {
		if (is_about(&pattern, table->module)) {
			found += edit_table(draft, &pattern, table);
			tables++;
		}
	}

	if (pattern.module && drop_wish(draft, word + pattern.remove) && pattern.remove)
		return 0;
	if (pattern.module && !tables)
		return site_set_wish(draft, word);
	return found ? 0 : refuse(cause, "No traceable function matches");
}

/* Returns false if @wish is not about @module, or memory is short. */
static bool grant(struct site_set *set, const struct site_wish *wish, struct module *module)
{
	char *copy __free(kfree) = kstrdup(wish->pattern, GFP_KERNEL);
	struct site_set *draft __free(site_set) = NULL;
	struct site_table *table;
	struct pattern pattern;

	if (!copy)
		return false;
	pattern = parse(copy);
	if (!is_about(&pattern, module))
		return false;

	draft = site_set_draft(set);
	if (!draft || site_names_load())
		return false;
	for_each_site_table(table)
		if (table->module == module)
			edit_table(draft, &pattern, table);
	site_set_adopt(set, draft);
	return true;
}

/* @module's sites are live, and are yet to be aimed. */
void site_sets_grant_wishes(struct module *module)
{
	struct site_wish *wish, *next;
	struct site_set *set;

	list_for_each_entry(set, &site_sets, link) {
		list_for_each_entry_safe(wish, next, &set->wishes, link) {
			if (grant(set, wish, module)) {
				list_del(&wish->link);
				kfree(wish);
			}
		}
	}
}
