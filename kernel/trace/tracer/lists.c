// SPDX-License-Identifier: GPL-2.0
/*
 * The files that list call sites: all of them, those in use, and those that have been.
 */
#include "tracer.h"

typedef void show_site_t(struct seq_file *m, struct site_table *table, struct site *site);

/* Shows each site that has all of @flags. */
static int show_sites(struct seq_file *m, unsigned int flags, show_site_t *show)
{
	struct site_table *table;
	struct site *site;

	guard(mutex)(&hook_lock);
	if (site_names_load())
		return -ENOMEM;

	for_each_site(site, table) {
		if ((site->flags & flags) != flags)
			continue;
		show(m, table, site);
		seq_putc(m, '\n');
		/* We shall be called again, with more room. */
		if (seq_has_overflowed(m))
			return 0;
	}
	return 0;
}

static void show_name(struct seq_file *m, struct site_table *table, struct site *site)
{
	site_show(m, table, site);
}

static void show_address(struct seq_file *m, struct site_table *table, struct site *site)
{
	seq_put_hex_ll(m, NULL, site_address(table, site), 1);
	seq_putc(m, ' ');
	site_show(m, table, site);
}

static void show_use(struct seq_file *m, struct site_table *table, struct site *site)
{
	struct ftrace_ops *ops;

	site_show(m, table, site);
	seq_printf(m, " (%u) %c %c %c   %c ", site->users, site->flags & SITE_REGS ? 'R' : ' ',
		   site->flags & SITE_IPMODIFY ? 'I' : ' ', site->flags & SITE_DIRECT ? 'D' : ' ',
		   site->flags & SITE_WAS_CHANGED ? 'M' : ' ');
	if (!site_target(site))
		return;

	seq_printf(m, "\ttramp: %ps", (void *)site_target(site));
	list_for_each_entry(ops, &hook_users, link)
		if (!ops->direct_call && ops_selects(ops, site_number(table, site)))
			seq_printf(m, " ->%ps", ops->func);
	list_for_each_entry(ops, &hook_users, link)
		if (ops->direct_call && ops_selects(ops, site_number(table, site)))
			seq_printf(m, "\n\tdirect-->%pS", (void *)ops->direct_call);
}

static int show_available(struct seq_file *m, const struct tracefs_place *place)
{
	return show_sites(m, 0, show_name);
}

static int show_addresses(struct seq_file *m, const struct tracefs_place *place)
{
	return show_sites(m, 0, show_address);
}

static int show_enabled(struct seq_file *m, const struct tracefs_place *place)
{
	return show_sites(m, SITE_AIMED, show_use);
}

static int show_touched(struct seq_file *m, const struct tracefs_place *place)
{
	return show_sites(m, SITE_WAS_AIMED, show_use);
}

static int show_totals(struct seq_file *m, const struct tracefs_place *place)
{
	unsigned long sites = 0, pages = 0, tables = 0;
	struct site_table *table;

	guard(mutex)(&hook_lock);
	for_each_site_table(table) {
		sites += table->count;
		pages += DIV_ROUND_UP(table->count * sizeof(struct site), PAGE_SIZE);
		tables++;
	}
	seq_printf(m, "%lu pages:%lu groups: %lu\n", sites, pages, tables);
	return 0;
}

static const struct control available = { .show = show_available };
static const struct control addresses = { .show = show_addresses };
static const struct control enabled = { .show = show_enabled };
static const struct control touched = { .show = show_touched };
static const struct control totals = { .show = show_totals };

static const struct tracefs_entry files[] = {
	CONTROL_VIEW("available_filter_functions", &available),
	CONTROL_VIEW("available_filter_functions_addrs", &addresses),
	CONTROL_VIEW("enabled_functions", &enabled),
	CONTROL_VIEW("touched_functions", &touched),
	CONTROL_VIEW("dyn_ftrace_total_info", &totals),
};

static struct tracefs_table lists_table = { TRACEFS_ENTRIES(files) };

int __init function_lists_init(void)
{
	control_add_top_files(&lists_table);
	return 0;
}
