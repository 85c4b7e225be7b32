// SPDX-License-Identifier: GPL-2.0
/*
 * The names of sites. kallsyms keeps them compressed, and unpacking one takes
 * thousands of instructions, so the first user who needs them pays for an index.
 * A kernel that nobody traces never does.
 */
#include <linux/glob.h>
#include <linux/module.h>
#include <linux/module_symbol.h>
#include <linux/slab.h>
#include <linux/stringhash.h>

#include "hook.h"

/* Indices here count from 1, so that 0 can end a chain. */
struct site_name {
	u32 text_at;
	u32 next;	/* with the same hash */
	u32 chain;	/* the first whose hash is this entry's index */
	u32 letters;	/* see letters_of() */
};

/* @text begins with the empty name, which a site without a symbol has. */
struct site_names {
	char *text;
	size_t used;
	size_t size;
	struct site_name of[];
};

static u32 *chain_for(const struct site_table *table, const char *name)
{
	u32 hash = full_name_hash(NULL, name, strlen(name));

	return &table->names->of[reciprocal_scale(hash, table->count)].chain;
}

/*
 * A bit for each letter that a name has, or that a glob is sure to ask for. Other
 * characters share those bits. Matching a glob takes a hundred times as long as this test.
 */
static u32 letters_of(const char *text)
{
	u32 letters = 0;

	for (; *text && *text != '[' && *text != '\\'; text++)
		if (*text != '*' && *text != '?')
			letters |= BIT(*text & 31);
	return letters;
}

/* Of two names for one function the first counts, as it does for kallsyms. */
static int add_name(void *data, const char *name, unsigned long address)
{
	struct site_table *table = data;
	struct site *site = site_of_function(table, address);
	struct site_names *names = table->names;
	size_t size = strlen(name) + 1;
	struct site_name *entry;
	u32 *chain;

	entry = site ? &names->of[site - table->sites] : NULL;
	if (!entry || entry->text_at || size == 1 || is_mapping_symbol(name))
		return 0;

	if (names->used + size > names->size) {
		size_t more = names->size + names->size / 4 + size;
		char *text = kvrealloc(names->text, more, GFP_KERNEL);

		if (!text)
			return -ENOMEM;
		names->text = text;
		names->size = more;
	}
	entry->text_at = names->used;
	entry->letters = letters_of(name);
	memcpy(names->text + names->used, name, size);
	names->used += size;

	chain = chain_for(table, name);
	entry->next = *chain;
	*chain = site - table->sites + 1;
	return 0;
}

static int add_names(struct site_table *table)
{
#ifdef CONFIG_MODULES
	/* A table is gone before its module's symbols for it are. */
	if (table->module)
		return module_kallsyms_on_each_symbol(table->module->name, add_name, table);
#endif
	return kallsyms_on_each_symbol(add_name, table);
}

static int load_table(struct site_table *table)
{
	const size_t usual_name_size = 20;
	struct site_names *names = kvzalloc(struct_size(names, of, table->count), GFP_KERNEL);
	int err;

	if (!names)
		return -ENOMEM;
	table->names = names;
	names->used = 1;
	names->size = table->count * usual_name_size;
	names->text = kvzalloc(names->size, GFP_KERNEL);

	err = names->text ? add_names(table) : -ENOMEM;
	if (err)
		site_names_free(table);
	return err;
}

/* Makes the functions below work, until hook_lock is let go. */
int site_names_load(void)
{
	struct site_table *table;

	lockdep_assert_held(&hook_lock);
	for_each_site_table(table)
		if (!table->names && load_table(table))
			return -ENOMEM;
	return 0;
}

void site_names_free(struct site_table *table)
{
	if (table->names)
		kvfree(table->names->text);
	kvfree(table->names);
	table->names = NULL;
}

const char *site_name(const struct site_table *table, const struct site *site)
{
	return table->names->text + table->names->of[site - table->sites].text_at;
}

/* Finds each site called @name in turn, from @after NULL until it returns NULL. */
struct site *site_next_named(struct site_table *table, struct site *after, const char *name)
{
	const struct site_name *of = table->names->of;

	for (u32 at = after ? of[after - table->sites].next : *chain_for(table, name); at;
	     at = of[at - 1].next)
		if (!strcmp(site_name(table, &table->sites[at - 1]), name))
			return &table->sites[at - 1];
	return NULL;
}

/* Likewise each whose name matches @glob. */
struct site *site_next_matching(struct site_table *table, struct site *after, const char *glob)
{
	const struct site_name *of = table->names->of;
	u32 letters = letters_of(glob);

	for (u32 at = after ? after - table->sites + 1 : 0; at < table->count; at++)
		if ((of[at].letters & letters) == letters &&
		    glob_match(glob, table->names->text + of[at].text_at))
			return &table->sites[at];
	return NULL;
}

/* As "name" or "name [module]". */
void site_show(struct seq_file *m, const struct site_table *table, const struct site *site)
{
	const char *name = site_name(table, site);

	if (*name)
		seq_puts(m, name);
	else
		seq_printf(m, "0x%lx", site_address(table, site));
	if (table->module)
		seq_printf(m, " [%s]", module_name(table->module));
}

/**
 * ftrace_lookup_symbols - find the call sites of some functions
 * @sorted_names: their names
 * @count: how many
 * @addresses: takes the site of each, or of one of them where several share a name
 *
 * Return: 0, -ESRCH if one has no site, or -ENOMEM.
 */
int ftrace_lookup_symbols(const char **sorted_names, size_t count, unsigned long *addresses)
{
	struct site_table *table;

	guard(mutex)(&hook_lock);
	if (site_names_load())
		return -ENOMEM;

	for (size_t i = 0; i < count; i++) {
		addresses[i] = 0;
		for_each_site_table(table) {
			struct site *site = site_next_named(table, NULL, sorted_names[i]);

			if (site) {
				addresses[i] = site_address(table, site);
				break;
			}
		}
		if (!addresses[i])
			return -ESRCH;
	}
	return 0;
}
