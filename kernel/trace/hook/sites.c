// SPDX-License-Identifier: GPL-2.0
/*
 * The tables of call sites, and finding a site by address or by number.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "arch.h"
#include "hook.h"

DEFINE_MUTEX(hook_lock);
LIST_HEAD(site_tables);

static struct site_table no_sites;
struct site_table *kernel_sites __read_mostly = &no_sites;

/* Can be searched from an NMI that lands in the middle of a change. */
static struct latch_tree_root by_address;

static __always_inline struct site_table *table_of(struct latch_tree_node *node)
{
	return container_of(node, struct site_table, node);
}

static __always_inline bool is_lower(struct latch_tree_node *a, struct latch_tree_node *b)
{
	return table_of(a)->start < table_of(b)->start;
}

static __always_inline int compare_address(void *address, struct latch_tree_node *node)
{
	struct site_table *table = table_of(node);

	if ((unsigned long)address < table->start)
		return -1;
	return (unsigned long)address - table->start >= table->size;
}

static const struct latch_tree_ops address_order = { .less = is_lower, .comp = compare_address };

/* The table whose text holds @address, or NULL. Use site_table_at(). */
struct site_table *site_table_find(unsigned long address)
{
	struct latch_tree_node *node = latch_tree_find((void *)address, &by_address, &address_order);

	return node ? table_of(node) : NULL;
}

/* Gives @table the lowest numbers that are free, so that bitmaps stay short. */
static void number_sites(struct site_table *table)
{
	struct site_table *next;

	list_for_each_entry(next, &site_tables, link) {
		if (next->first - table->first >= table->count)
			break;
		table->first = next->first + next->count;
	}
	list_add_tail_rcu(&table->link, &next->link);
}

static void init_site(struct site *site, unsigned long address, unsigned long start)
{
	site->offset = address - start;
#ifdef FTRACE_SITE_HAS_FRAME
	site->frame = arch_site_frame(address);
	if (!site->frame) {
		pr_warn("ftrace: %pS cannot be unwound, and so not traced\n", (void *)address);
		site->flags = SITE_BROKEN;
	}
#endif
}

/**
 * site_table_add - list the sites of a stretch of text
 * @start: its address
 * @size: its size
 * @module: its owner, or NULL
 * @addresses: idle sites in ascending order, of which those in the text are taken
 * @count: how many
 *
 * Return: the table, which is not yet live, or NULL if it has no sites or no memory.
 */
struct site_table *site_table_add(unsigned long start, unsigned long size, struct module *module,
				  const unsigned long *addresses, unsigned int count)
{
	u32 buckets = DIV_ROUND_UP(size, 1 << SITE_BUCKET_SHIFT), index = 0;
	struct site_table *table;

	lockdep_assert_held(&hook_lock);
	for (; count && *addresses < start; count--)
		addresses++;
	while (count && addresses[count - 1] - start >= size)
		count--;
	if (!count)
		return NULL;

	table = kvzalloc(struct_size(table, sites, count + 1) + buckets * sizeof(u32), GFP_KERNEL);
	if (!table)
		return NULL;
	table->start = start;
	table->size = size;
	table->count = count;
	table->module = module;
	for (u32 i = 0; i < count; i++)
		init_site(&table->sites[i], addresses[i], start);
	table->sites[count].offset = U32_MAX;

	table->buckets = (u32 *)&table->sites[count + 1];
	for (u32 bucket = 0; bucket < buckets; bucket++) {
		while (table->sites[index].offset >> SITE_BUCKET_SHIFT < bucket)
			index++;
		table->buckets[bucket] = index;
	}

	number_sites(table);
	latch_tree_insert(&table->node, &by_address, &address_order);
	return table;
}

/* The text is about to be freed, and nothing runs in it. */
void site_table_remove(struct site_table *table)
{
	lockdep_assert_held(&hook_lock);
	list_del_rcu(&table->link);
	latch_tree_erase(&table->node, &by_address, &address_order);
	site_sets_forget(table);
	site_names_free(table);
	kvfree_rcu(table, rcu);
}

/* One more than the highest number in use. */
u32 site_numbers_end(void)
{
	struct site_table *last = list_last_entry(&site_tables, struct site_table, link);

	return list_empty(&site_tables) ? 0 : last->first + last->count;
}

static bool is_site_of(unsigned long site, unsigned long function)
{
	unsigned long size, offset;

	return kallsyms_lookup_size_offset(site, &size, &offset) && site - offset == function;
}

/* The site of the function that begins at @function, if that is in @table and has one. */
struct site *site_of_function(struct site_table *table, unsigned long function)
{
	struct site *site;

	if (function - table->start >= table->size)
		return NULL;
	site = site_from(table, function);
	if (site->offset == U32_MAX || site_address(table, site) - function > FTRACE_SITE_OFFSET_MAX)
		return NULL;
	/* Where a site is not the very first instruction, a short function may fit before it. */
	return IS_ENABLED(CONFIG_HAVE_FENTRY) || is_site_of(site_address(table, site), function) ?
	       site : NULL;
}

/**
 * ftrace_location_range - find a call site in some bytes of a function
 * @first: the address of the first
 * @last: that of the last
 *
 * Return: the address of the first site that overlaps them, or 0.
 */
unsigned long ftrace_location_range(unsigned long first, unsigned long last)
{
	struct site_table *table;
	struct site *site;

	guard(preempt_notrace)();
	table = site_table_at(first);
	if (!table)
		return 0;
	site = site_from(table, max(first - (MCOUNT_INSN_SIZE - 1), table->start));
	return site->offset != U32_MAX && site_address(table, site) <= last ?
	       site_address(table, site) : 0;
}

/**
 * ftrace_location - find a call site
 * @address: in the site, or the first byte of its function
 *
 * Return: the address of the site, or 0.
 */
unsigned long ftrace_location(unsigned long address)
{
	unsigned long first = address & ~(unsigned long)CODE_BIT;
	unsigned long site = ftrace_location_range(first, first + FTRACE_SITE_OFFSET_MAX);

	return site <= first || is_site_of(site, first) ? site : 0;
}
