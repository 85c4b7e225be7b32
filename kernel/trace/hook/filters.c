// SPDX-License-Identifier: GPL-2.0
/*
 * How kernel code selects the functions for its callback. Each call is checked
 * whole, and takes effect at once if the callback is registered.
 */
#include <linux/export.h>
#include <linux/slab.h>

#include "hook.h"

static struct ftrace_ops_hash *selection_of(struct ftrace_ops *ops)
{
	return ops->func_hash ?: &ops->local_hash;
}

static int set_by_pattern(struct ftrace_hash __rcu **place, const char *text, int length, bool reset)
{
	struct words *words __free(kfree) = kmalloc(sizeof(*words), GFP_KERNEL);
	struct site_set *draft;
	const char *cause;
	int err;

	/* register_fprobe() passes on a copy of its pattern without looking whether it got one. */
	if (!text && length > 0)
		return -ENOMEM;

	guard(mutex)(&hook_lock);
	draft = words ? site_set_draft(reset ? NULL : site_set_at(place)) : NULL;
	if (!draft)
		return -ENOMEM;

	words_init(words, text, length > 0 ? strnlen(text, length) : 0);
	while ((err = words_next(words)) > 0) {
		err = site_set_edit(draft, words->word, &cause);
		if (err)
			break;
	}
	if (!err)
		return hook_install(place, draft);
	site_set_free(draft);
	return err;
}

/**
 * ftrace_set_filter - select functions by name
 * @ops: the callback, which is for all functions until some are selected
 * @pattern: as for set_ftrace_filter, or NULL for none
 * @length: of @pattern
 * @reset: forget what was selected
 *
 * Return: 0, or -EINVAL if no function matches.
 */
int ftrace_set_filter(struct ftrace_ops *ops, unsigned char *pattern, int length, int reset)
{
	return set_by_pattern(&selection_of(ops)->filter_hash, pattern, length, reset);
}
EXPORT_SYMBOL_GPL(ftrace_set_filter);

/**
 * ftrace_set_notrace - exclude functions by name, whatever is selected
 * @ops: the callback
 * @pattern: as for set_ftrace_notrace, or NULL for none
 * @length: of @pattern
 * @reset: forget what was excluded
 *
 * Return: 0, or -EINVAL if no function matches.
 */
int ftrace_set_notrace(struct ftrace_ops *ops, unsigned char *pattern, int length, int reset)
{
	return set_by_pattern(&selection_of(ops)->notrace_hash, pattern, length, reset);
}
EXPORT_SYMBOL_GPL(ftrace_set_notrace);

static int assign_ip(struct site_set *draft, unsigned long ip, bool member)
{
	unsigned long site = ftrace_location(ip);
	struct site_table *table = site ? site_table_at(site) : NULL;
	u32 number;

	if (!table)
		return -EINVAL;
	number = site_number(table, site_from(table, site));
	if (!member && !site_set_has(draft, number))
		return -ENOENT;
	site_set_assign(draft, number, member);
	return 0;
}

/* A kprobe that could not be taken out would be freed all the same. */
static int remove_without_memory(struct ftrace_hash __rcu **place, unsigned long ip)
{
	struct site_set *set = site_set_at(place);
	int err = set ? assign_ip(set, ip, false) : -ENOENT;

	if (err)
		return err;
	hook_update_table(site_table_at(ftrace_location(ip)));
	return set->hash.count || !list_empty(&set->wishes) ? 0 : hook_install(place, NULL);
}

/**
 * ftrace_set_filter_ips - select functions by address
 * @ops: the callback
 * @ips: the functions, or their call sites
 * @count: how many
 * @remove: take them out of the selection instead
 * @reset: first forget what was selected
 *
 * Return: 0, -EINVAL if one has no site, or -ENOENT if one to be removed is not there.
 */
int ftrace_set_filter_ips(struct ftrace_ops *ops, unsigned long *ips, unsigned int count,
			  int remove, int reset)
{
	struct ftrace_hash __rcu **place = &selection_of(ops)->filter_hash;
	struct site_set *draft;
	int err = 0;

	guard(mutex)(&hook_lock);
	draft = site_set_draft(reset ? NULL : site_set_at(place));
	if (!draft)
		return remove && !reset && count == 1 ? remove_without_memory(place, *ips) : -ENOMEM;
	for (unsigned int i = 0; i < count && !err; i++)
		err = assign_ip(draft, ips[i], !remove);
	if (!err)
		return hook_install(place, draft);
	site_set_free(draft);
	return err;
}
EXPORT_SYMBOL_GPL(ftrace_set_filter_ips);

/**
 * ftrace_set_filter_ip - select one function by address
 * @ops: the callback
 * @ip: the function, or its call site
 * @remove: take it out of the selection instead
 * @reset: first forget what was selected
 *
 * Return: as for ftrace_set_filter_ips().
 */
int ftrace_set_filter_ip(struct ftrace_ops *ops, unsigned long ip, int remove, int reset)
{
	return ftrace_set_filter_ips(ops, &ip, 1, remove, reset);
}
EXPORT_SYMBOL_GPL(ftrace_set_filter_ip);

/**
 * ftrace_ops_set_global_filter - follow set_ftrace_filter and set_ftrace_notrace
 * @ops: a callback that is not registered
 */
void ftrace_ops_set_global_filter(struct ftrace_ops *ops)
{
	if (!WARN_ON(ops->flags & (FTRACE_OPS_FL_ENABLED | FTRACE_OPS_FL_IPMODIFY)))
		ops->func_hash = &global_selection;
}
EXPORT_SYMBOL_GPL(ftrace_ops_set_global_filter);

/**
 * ftrace_free_filter - free what selecting functions has allocated
 * @ops: a callback that is not registered
 */
void ftrace_free_filter(struct ftrace_ops *ops)
{
	guard(mutex)(&hook_lock);
	hook_install(&ops->local_hash.filter_hash, NULL);
	hook_install(&ops->local_hash.notrace_hash, NULL);
}
EXPORT_SYMBOL_GPL(ftrace_free_filter);
