// SPDX-License-Identifier: GPL-2.0
/*
 * Aiming sites at the entry code that their callbacks need, and calling those
 * callbacks from the general entry code. Nothing here allocates, so taking a
 * callback away cannot fail.
 *
 * A site's description changes before its instruction does, and a task can be
 * preempted between any instruction and the entry code. So dispatch may find
 * callbacks that need registers it does not have, or none at all.
 */
#define pr_fmt(fmt) "ftrace: " fmt

#include <linux/export.h>
#include <linux/kgdb.h>
#include <linux/kprobes.h>
#include <linux/rculist.h>

#include "arch.h"
#include "hook.h"

LIST_HEAD(hook_users);
int hooks_enabled = 1;

/* Some site has been SITE_BEHIND. */
static bool was_behind;

DEFINE_PER_CPU(u8, ftrace_busy_contexts);
EXPORT_PER_CPU_SYMBOL_GPL(ftrace_busy_contexts);

static __always_inline void call(struct ftrace_ops *ops, unsigned long ip, unsigned long parent_ip,
				 struct ftrace_regs *fregs)
{
	unsigned long flags = READ_ONCE(ops->flags);
	int token;

	if ((flags & FTRACE_OPS_FL_SAVE_REGS && !ftrace_get_regs(fregs)) ||
	    (flags & FTRACE_OPS_FL_RCU && !rcu_is_watching()))
		return;

	if (!(flags & FTRACE_OPS_FL_RECURSION)) {
		ops->func(ip, parent_ip, ops, fregs);
		return;
	}
	token = ftrace_test_recursion_trylock(ip, parent_ip);
	if (token < 0)
		return;
	/* Records leave one level of disabled preemption out, so there must be just the one. */
	preempt_enable_no_resched_notrace();
	ops->func(ip, parent_ip, ops, fregs);
	preempt_disable_notrace();
	ftrace_test_recursion_unlock(token);
}

static __always_inline void dispatch(unsigned long ip, unsigned long parent_ip,
				     struct ftrace_regs *fregs)
{
	struct site_table *table = site_table_at(ip);
	struct ftrace_ops *ops;
	struct site *site;

	if (unlikely(!table) || (SITES_OUTSIDE_RCU && !rcu_is_watching()))
		return;

	site = site_from(table, ip);
	ops = READ_ONCE(site->sole);
	if (ops) {
		call(ops, ip, parent_ip, fregs);
		return;
	}
	list_for_each_entry_lockless(ops, &hook_users, link)
		if (ops_selects(ops, site_number(table, site)))
			call(ops, ip, parent_ip, fregs);
}

void arch_ftrace_ops_list_func(unsigned long ip, unsigned long parent_ip, struct ftrace_regs *fregs)
{
	preempt_disable_notrace();
	dispatch(ip, parent_ip, fregs);
	/* Before the task can be preempted, so that livepatch finds on its stack where it is going. */
	ftrace_regs_resume_at_ip(fregs);
	preempt_enable_notrace();
}
NOKPROBE_SYMBOL(arch_ftrace_ops_list_func);

/* What @site is to call, or 0. */
unsigned long site_target(const struct site *site)
{
	if (!site->users || !hooks_enabled)
		return 0;
	if (site->sole && (site->sole->direct_call || site->sole->trampoline))
		return site->sole->direct_call ?: site->sole->trampoline;
	if (IS_ENABLED(CONFIG_DYNAMIC_FTRACE_WITH_REGS) && site->flags & SITE_REGS)
		return (unsigned long)ftrace_regs_caller;
	return (unsigned long)ftrace_caller;
}

static void describe(struct site *site, u32 number)
{
	struct ftrace_ops *ops, *last = NULL;
	unsigned long asked = 0;

	site->users = 0;
	list_for_each_entry(ops, &hook_users, link) {
		if (ops_selects(ops, number)) {
			asked |= ops->flags;
			last = ops;
			site->users++;
		}
	}

	site->flags &= ~(SITE_REGS | SITE_IPMODIFY | SITE_DIRECT);
	site->flags |= (asked & FTRACE_OPS_FL_SAVE_REGS ? SITE_REGS : 0) |
		       (asked & FTRACE_OPS_FL_IPMODIFY ? SITE_IPMODIFY | SITE_WAS_CHANGED : 0) |
		       (asked & FTRACE_OPS_FL_DIRECT ? SITE_DIRECT | SITE_WAS_CHANGED : 0);
	/* Pairs with the dependency in dispatch: who sees the ops sees what was put in it. */
	smp_store_release(&site->sole, site->users == 1 ? last : NULL);
}

/* What has become of one callback: @users is 1 if it came, -1 if it went, or else 0. */
struct change {
	struct ftrace_ops *ops;
	int users;
};

/*
 * What describe() would find after @change, without asking every other callback.
 * Returns false, having changed nothing, where they must be asked.
 */
static bool recount(struct site *site, const struct change *change)
{
	struct ftrace_ops *ops = change->ops;

	if (!change->users)
		return true;
	if (ops->flags & (FTRACE_OPS_FL_SAVE_REGS | FTRACE_OPS_FL_IPMODIFY | FTRACE_OPS_FL_DIRECT) ||
	    (change->users < 0 && site->sole != ops && site->users <= 2))
		return false;
	site->users += change->users;
	/* As in describe(). */
	smp_store_release(&site->sole, site->users == 1 ? ops : NULL);
	return true;
}

static bool has_breakpoint(unsigned long address)
{
#ifdef CONFIG_KGDB
	return kgdb_has_hit_break(address);
#else
	return false;
#endif
}

/* @change, unless it is NULL, is all that has happened since the last update. */
static void update(struct site_table *table, u32 number, const struct change *change)
{
	struct site *site = &table->sites[number - table->first];
	unsigned long address = site_address(table, site), target;

	if (!change || !recount(site, change))
		describe(site, number);
	target = site_target(site);
	if (site->flags & SITE_BROKEN)
		return;

	site->flags &= ~SITE_BEHIND;
	if (likely(arch_site_aim(table->module, address, site->flags & SITE_AIMED, target))) {
		if (target)
			site->flags |= SITE_AIMED | SITE_WAS_AIMED;
		else
			site->flags &= ~SITE_AIMED;
	} else if (has_breakpoint(address)) {
		site->flags |= SITE_BEHIND;
		WRITE_ONCE(was_behind, true);
	} else {
		WARN(1, pr_fmt("%pS was overwritten, and can no longer be traced\n"),
		     (void *)address);
		site->flags |= SITE_BROKEN;
	}
}

static void update_table(struct site_table *table, const struct ftrace_ops_hash *now,
			 const struct ftrace_ops_hash *before, const struct change *change)
{
	u32 end = table->first + table->count;

	for (u32 word = BIT_WORD(table->first); word < BITS_TO_LONGS(end); word++) {
		unsigned long changed = selection_word(now, word), bit;

		if (before)
			changed ^= selection_word(before, word);
		for_each_set_bit(bit, &changed, BITS_PER_LONG) {
			u32 number = word * BITS_PER_LONG + bit;

			if (number >= table->first && number < end)
				update(table, number, change);
		}
	}
}

static void update_tables(const struct ftrace_ops_hash *now, const struct ftrace_ops_hash *before,
			  const struct change *change)
{
	struct site_table *table;

	lockdep_assert_held(&hook_lock);
	arch_sites_begin();
	for_each_site_table(table)
		update_table(table, now, before, change);
	arch_sites_end();
}

/**
 * hook_update - bring sites in line with the callbacks that are registered
 * @now: selects the sites
 * @before: if not NULL, only those on which it differs from @now are meant
 */
void hook_update(const struct ftrace_ops_hash *now, const struct ftrace_ops_hash *before)
{
	update_tables(now, before, NULL);
}

/* The same for the sites of @ops, which has come (1), gone (-1), or got other entry code (0). */
void hook_update_for(struct ftrace_ops *ops, int users)
{
	update_tables(ops->func_hash, NULL, &(struct change){ ops, users });
}

void hook_update_table(struct site_table *table)
{
	static const struct ftrace_ops_hash everything;

	lockdep_assert_held(&hook_lock);
	arch_sites_begin();
	update_table(table, &everything, NULL, NULL);
	arch_sites_end();
}

/* Makes the sites of a table that is about to go idle, since its module may still run. */
void hook_leave_table(struct site_table *table)
{
	bool was_aimed = false;
	struct site *site;

	lockdep_assert_held(&hook_lock);
	arch_sites_begin();
	for_each_site_in(site, table)
		if (site->flags & SITE_AIMED)
			was_aimed |= arch_site_aim(table->module, site_address(table, site), true, 0);
	arch_sites_end();

	/* A task may have been preempted on its way to site_frame_at(). */
	if (SITES_HAVE_FRAMES && was_aimed)
		synchronize_rcu_tasks();
}

static bool can_catch_up(const struct site_table *table, const struct site *site)
{
	return site->flags & SITE_BEHIND && !has_breakpoint(site_address(table, site));
}

/* Whether hook_catch_up() has something to do. Safe in any context, in an RCU read section. */
bool hook_is_behind(void)
{
	struct site_table *table;
	struct site *site;

	if (!READ_ONCE(was_behind))
		return false;
	list_for_each_entry_rcu(table, &site_tables, link)
		for_each_site_in(site, table)
			if (can_catch_up(table, site))
				return true;
	return false;
}

/* Aims the sites whose breakpoints have gone. */
void hook_catch_up(void)
{
	struct site_table *table;
	struct site *site;

	guard(mutex)(&hook_lock);
	for_each_site(site, table) {
		if (can_catch_up(table, site)) {
			arch_sites_begin();
			update(table, site_number(table, site), NULL);
			arch_sites_end();
		}
	}
}
