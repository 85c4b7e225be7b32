// SPDX-License-Identifier: GPL-2.0
/*
 * Registering callbacks, and changing the selections that they follow.
 */
#include <linux/export.h>
#include <linux/rculist.h>
#include <linux/sysctl.h>

#include "hook.h"

#define REDIRECTS	(FTRACE_OPS_FL_IPMODIFY | FTRACE_OPS_FL_DIRECT)

struct ftrace_ops_hash global_selection;

/* Whether some function is in both. */
bool hook_overlap(const struct ftrace_ops_hash *a, const struct ftrace_ops_hash *b)
{
	for (u32 word = 0, end = BITS_TO_LONGS(site_numbers_end()); word < end; word++)
		if (selection_word(a, word) & selection_word(b, word))
			return true;
	return false;
}

/*
 * A function can be redirected by one IPMODIFY callback and one direct call, if
 * the two have agreed on it, which they do only as one of them is registered.
 * @before is what @ops had selected until now, or NULL at that time.
 */
static int check_redirection(struct ftrace_ops *ops, const struct ftrace_ops_hash *now,
			     const struct ftrace_ops_hash *before)
{
	unsigned long rivals = before ? REDIRECTS : ops->flags & REDIRECTS;
	struct ftrace_ops_hash gained = {
		.filter_hash = now->filter_hash,
		.notrace_hash = before ? before->filter_hash : now->notrace_hash,
	};
	struct ftrace_ops *other;

	if (!(ops->flags & REDIRECTS))
		return 0;
	if (!rcu_access_pointer(now->filter_hash) || rcu_access_pointer(now->notrace_hash))
		return -EINVAL;

	list_for_each_entry(other, &hook_users, link)
		if (other != ops && other->flags & rivals && hook_overlap(&gained, other->func_hash))
			return -EBUSY;
	return 0;
}

/* What register_ftrace_function() does for a callback that redirects nothing. */
int hook_attach(struct ftrace_ops *ops)
{
	int err;

	guard(mutex)(&hook_lock);
	if (ops->flags & FTRACE_OPS_FL_ENABLED ||
	    (ops->flags & FTRACE_OPS_FL_PERMANENT && !hooks_enabled))
		return -EBUSY;
	if (!ops->func ||
	    (ops->flags & FTRACE_OPS_FL_SAVE_REGS && !IS_ENABLED(CONFIG_DYNAMIC_FTRACE_WITH_REGS)))
		return -EINVAL;

	ops->func_hash = ops->func_hash ?: &ops->local_hash;
	err = check_redirection(ops, ops->func_hash, NULL);
	if (err)
		return err;

	ops->saved_func = ops->func;
	WRITE_ONCE(ops->flags, ops->flags | FTRACE_OPS_FL_ENABLED);
	/*
	 * Those that can reach the return address through the registers run first.
	 * Unwinders undo our return hook before they undo a kretprobe's.
	 */
	if (ops->flags & FTRACE_OPS_FL_SAVE_REGS)
		list_add_rcu(&ops->link, &hook_users);
	else
		list_add_tail_rcu(&ops->link, &hook_users);
	hook_update_for(ops, 1);
	return 0;
}

/* Once this returns, the callback is not running, nor about to be. */
int hook_detach(struct ftrace_ops *ops)
{
	scoped_guard(mutex, &hook_lock) {
		if (!(ops->flags & FTRACE_OPS_FL_ENABLED))
			return -ENODEV;
		list_del_rcu(&ops->link);
		WRITE_ONCE(ops->flags, ops->flags & ~FTRACE_OPS_FL_ENABLED);
		hook_update_for(ops, -1);
	}
	/* Entry code is static, and finds an ops only with preemption disabled. */
	synchronize_rcu_expedited();
	return 0;
}

/**
 * register_ftrace_function - begin to call a callback
 * @ops: has the callback, and the functions that it is for
 *
 * Return: 0; -EBUSY if it is registered, or one of its functions is redirected
 * already; or -EINVAL if it would redirect every function, or wants registers
 * that the architecture does not save.
 */
int register_ftrace_function(struct ftrace_ops *ops)
{
	return ops->flags & FTRACE_OPS_FL_IPMODIFY ? hook_attach_ipmodify(ops) : hook_attach(ops);
}
EXPORT_SYMBOL_GPL(register_ftrace_function);

/**
 * unregister_ftrace_function - stop calling a callback
 * @ops: may be freed once this returns, after ftrace_free_filter()
 *
 * Return: 0, or -ENODEV if it was not registered.
 */
int unregister_ftrace_function(struct ftrace_ops *ops)
{
	int err;

	if (!(ops->flags & FTRACE_OPS_FL_IPMODIFY))
		return hook_detach(ops);

	err = hook_detach_ipmodify(ops);
	/* For a task that it has redirected, and that was preempted on its way. */
	if (!err)
		synchronize_rcu_tasks();
	return err;
}
EXPORT_SYMBOL_GPL(unregister_ftrace_function);

/* Gives @ops entry code of its own, or with NULL takes it away. */
void hook_set_entry(struct ftrace_ops *ops, void (*entry)(void))
{
	guard(mutex)(&hook_lock);
	ops->trampoline = (unsigned long)entry;
	if (ops->flags & FTRACE_OPS_FL_ENABLED)
		hook_update_for(ops, 0);
}

/* A registered ops that follows the set at @place, or NULL. One that redirects is alone in it. */
static struct ftrace_ops *follower_of(struct ftrace_hash __rcu **place)
{
	struct ftrace_ops *ops;

	list_for_each_entry(ops, &hook_users, link)
		if (place == &ops->func_hash->filter_hash || place == &ops->func_hash->notrace_hash)
			return ops;
	return NULL;
}

/**
 * hook_install - put a set in force, and patch the difference
 * @place: where it is kept, which may be one half of a selection
 * @draft: the set, or NULL for none; no longer the caller's
 *
 * Return: 0, or an error if a callback that redirects cannot follow it.
 */
int hook_install(struct ftrace_hash __rcu **place, struct site_set *draft)
{
	struct site_set *old = site_set_at(place), *set = site_set_finish(draft);
	struct ftrace_ops *follower = follower_of(place);
	struct ftrace_hash *hash = set ? &set->hash : NULL;
	struct ftrace_ops_hash before, after;
	int err;

	lockdep_assert_held(&hook_lock);
	if (follower) {
		before = *follower->func_hash;
		after = before;
		if (place == &follower->func_hash->filter_hash)
			RCU_INIT_POINTER(after.filter_hash, hash);
		else
			RCU_INIT_POINTER(after.notrace_hash, hash);

		err = check_redirection(follower, &after, &before);
		if (err) {
			site_set_free(set);
			return err;
		}
	}

	rcu_assign_pointer(*place, hash);
	if (follower)
		hook_update(&after, &before);
	site_set_free(old);
	return 0;
}

static int set_enabled(bool on)
{
	struct site_table *table;
	struct ftrace_ops *ops;

	guard(mutex)(&hook_lock);
	list_for_each_entry(ops, &hook_users, link) {
		if (!on && ops->flags & FTRACE_OPS_FL_PERMANENT) {
			pr_warn("ftrace: cannot be turned off, since %ps must go on running\n",
				ops->func);
			return -EBUSY;
		}
	}

	hooks_enabled = on;
	for_each_site_table(table)
		hook_update_table(table);
	return 0;
}

/* For a sysctl that shows the int in its table, and has @set change that or refuse to. */
int hook_switch_sysctl(const struct ctl_table *table, int write, void *buffer, size_t *length,
		       loff_t *position, int (*set)(bool on))
{
	int on = READ_ONCE(*(int *)table->data), err;
	struct ctl_table copy = *table;

	copy.data = &on;
	err = proc_dointvec(&copy, write, buffer, length, position);
	return err || !write ? err : set(on);
}

static int enabled_sysctl(const struct ctl_table *table, int write, void *buffer, size_t *length,
			  loff_t *position)
{
	return hook_switch_sysctl(table, write, buffer, length, position, set_enabled);
}

static struct ctl_table sysctls[] = {
	{
		.procname	= "ftrace_enabled",
		.data		= &hooks_enabled,
		.maxlen		= sizeof(int),
		.mode		= 0644,
		.proc_handler	= enabled_sysctl,
	},
};

/* Apart from the tracer's start, since live patches work where tracing is locked down. */
static int __init hook_sysctl_init(void)
{
	register_sysctl_init("kernel", sysctls);
	return 0;
}
late_initcall(hook_sysctl_init);
