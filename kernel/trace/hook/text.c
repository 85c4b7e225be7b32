// SPDX-License-Identifier: GPL-2.0
/*
 * Text as it comes and goes: the kernel's, its init text, and that of modules.
 */
#define pr_fmt(fmt) "ftrace: " fmt

#include <linux/bsearch.h>
#include <linux/module.h>
#include <linux/sort.h>

#include <asm/sections.h>

#include "arch.h"
#include "hook.h"

extern unsigned long __start_mcount_loc[], __stop_mcount_loc[];

static int compare_addresses(const void *left, const void *right)
{
	unsigned long a = *(const unsigned long *)left, b = *(const unsigned long *)right;

	return (a > b) - (a < b);
}

/* Makes the sites idle. Returns how many are fit for use, which then come first. */
static unsigned int prepare_sites(unsigned long *sites, unsigned int count, struct module *mod)
{
	unsigned int kept = 0;

	for (unsigned int i = 0; i < count; i++) {
		unsigned long listed = sites[i];

		/* The build blanks the entries of weak functions that were overridden. */
		if (mod ? !within_module(listed, mod) : !core_kernel_text(listed))
			continue;
		sites[kept] = arch_site_prepare(mod, listed);
		if (sites[kept])
			kept++;
		else
			pr_warn("%pS is listed as a call site, but is none\n", (void *)listed);
	}
	return kept;
}

static struct site_table * __init add_kernel_text(char *start, char *end, unsigned int count)
{
	struct site_table *table = site_table_add((unsigned long)start, end - start, NULL,
						  __start_mcount_loc, count);

	if (table)
		table->live = true;
	return table;
}

void __init ftrace_init(void)
{
	unsigned int count = prepare_sites(__start_mcount_loc,
					   __stop_mcount_loc - __start_mcount_loc, NULL);

	if (!IS_ENABLED(CONFIG_BUILDTIME_MCOUNT_SORT))
		sort(__start_mcount_loc, count, sizeof(long), compare_addresses, NULL);

	guard(mutex)(&hook_lock);
	kernel_sites = add_kernel_text(_stext, _etext, count) ?: kernel_sites;
	add_kernel_text(_sinittext, _einittext, count);
	pr_info("%u call sites\n", site_numbers_end());
}

static void forget_text(void *start)
{
	struct site_table *table;

	guard(mutex)(&hook_lock);
	table = site_table_find((unsigned long)start);
	if (table)
		site_table_remove(table);
}

void __init ftrace_free_init_mem(void)
{
	forget_text(_sinittext);
}

#ifdef CONFIG_MODULES

/* For bsearch(): whether a site is the one that a symbol's function begins with. */
static int compare_function(const void *symbol, const void *entry)
{
	const Elf_Sym *sym = symbol;
	unsigned long start = kallsyms_symbol_value(sym), site = *(const unsigned long *)entry;

	if (site < start)
		return 1;
	return site - start <= FTRACE_SITE_OFFSET_MAX && site - start < sym->st_size ? 0 : -1;
}

/* An overridden weak function leaves a site with no name, which would get its neighbour's. */
static unsigned int drop_nameless(struct module *mod, unsigned long *sites, unsigned int count)
{
	const struct mod_kallsyms *table = rcu_dereference_protected(mod->kallsyms, true);
	unsigned long *named __free(bitmap) = bitmap_zalloc(count, GFP_KERNEL);
	unsigned int kept = 0, i;

	if (!named)
		return 0;
	for (i = 0; i < table->num_symtab; i++) {
		unsigned long *entry = bsearch(&table->symtab[i], sites, count, sizeof(*sites),
					       compare_function);

		if (entry)
			__set_bit(entry - sites, named);
	}
	for_each_set_bit(i, named, count)
		sites[kept++] = sites[i];
	return kept;
}

/* The module's text is still writable, and nothing runs in it. */
void ftrace_module_init(struct module *mod)
{
	unsigned long *sites = mod->ftrace_callsites;
	unsigned int count = prepare_sites(sites, mod->num_ftrace_callsites, mod);

	sort(sites, count, sizeof(*sites), compare_addresses, NULL);
	count = drop_nameless(mod, sites, count);

	guard(mutex)(&hook_lock);
	for_class_mod_mem_type(type, text)
		site_table_add((unsigned long)mod->mem[type].base, mod->mem[type].size, mod, sites,
			       count);
}

/* The module is about to run. */
void ftrace_module_enable(struct module *mod)
{
	struct site_table *table;

	guard(mutex)(&hook_lock);
	list_for_each_entry(table, &site_tables, link)
		table->live |= table->module == mod;
	site_sets_grant_wishes(mod);
	for_each_site_table(table)
		if (table->module == mod)
			hook_update_table(table);
}

void ftrace_free_mem(struct module *mod, void *start, void *end)
{
	forget_text(start);
}

void ftrace_release_mod(struct module *mod)
{
	struct site_table *table, *next;

	guard(mutex)(&hook_lock);
	list_for_each_entry_safe(table, next, &site_tables, link) {
		if (table->module == mod) {
			hook_leave_table(table);
			site_table_remove(table);
		}
	}
}

#endif /* CONFIG_MODULES */
