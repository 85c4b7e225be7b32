// SPDX-License-Identifier: GPL-2.0
/*
 * Direct calls: a site that calls a client's own trampoline, as BPF's do. Where
 * the site has other callbacks too, the general entry code leaves through it.
 *
 * A trampoline that calls the function itself must be told when an IPMODIFY
 * callback, such as a live patch, may send the call elsewhere.
 */
#include <linux/export.h>
#include <linux/rcupdate.h>

#include "hook.h"

/* Held while any direct call or IPMODIFY callback is registered or unregistered. */
static DEFINE_MUTEX(direct_lock);

static void leave_directly(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			   struct ftrace_regs *fregs)
{
	ftrace_regs_set_direct_call(fregs, READ_ONCE(ops->direct_call));
}

/*
 * The next ops after @after, or from the start, that has @flag and shares a
 * function with @ops. direct_lock keeps it in the list.
 */
static struct ftrace_ops *next_peer(struct ftrace_ops *ops, struct ftrace_ops *after,
				    unsigned long flag)
{
	struct ftrace_ops *peer = list_prepare_entry(after, &hook_users, link);

	lockdep_assert_held(&direct_lock);
	guard(mutex)(&hook_lock);
	list_for_each_entry_continue(peer, &hook_users, link)
		if (peer->flags & flag && hook_overlap(&ops->local_hash, peer->func_hash))
			return peer;
	return NULL;
}

/* Without hook_lock, since the owner may answer by modifying its call. */
static int tell(struct ftrace_ops *direct, enum ftrace_ops_cmd command)
{
	return direct->ops_func ? direct->ops_func(direct, command) : -EBUSY;
}

/* Tells the direct calls before @end, or all, that @ops is not there. */
static void tell_of_leaving(struct ftrace_ops *ops, struct ftrace_ops *end)
{
	struct ftrace_ops *direct = NULL;

	while ((direct = next_peer(ops, direct, FTRACE_OPS_FL_DIRECT)) != end)
		if (!next_peer(direct, NULL, FTRACE_OPS_FL_IPMODIFY))
			tell(direct, FTRACE_OPS_CMD_DISABLE_SHARE_IPMODIFY_PEER);
}

int hook_attach_ipmodify(struct ftrace_ops *ops)
{
	struct ftrace_ops *direct = NULL;
	int err = 0;

	guard(mutex)(&direct_lock);
	while (!err && (direct = next_peer(ops, direct, FTRACE_OPS_FL_DIRECT)))
		err = tell(direct, FTRACE_OPS_CMD_ENABLE_SHARE_IPMODIFY_PEER);
	err = err ?: hook_attach(ops);
	if (err)
		tell_of_leaving(ops, direct);
	return err;
}

int hook_detach_ipmodify(struct ftrace_ops *ops)
{
	int err;

	guard(mutex)(&direct_lock);
	err = hook_detach(ops);
	if (!err)
		tell_of_leaving(ops, NULL);
	return err;
}

static void make_plain(struct ftrace_ops *ops)
{
	ops->flags &= ~FTRACE_OPS_FL_DIRECT;
	ops->func = NULL;
	ops->direct_call = 0;
}

static bool is_direct(struct ftrace_ops *ops)
{
	return ops->flags & FTRACE_OPS_FL_DIRECT;
}

/**
 * register_ftrace_direct - have functions call a trampoline
 * @ops: selects them, and has no callback
 * @target: the trampoline, which must keep the arguments as they are
 *
 * Return: 0, -EINVAL if @ops is in use or selects nothing, -EBUSY if a function
 * has a direct call already, or what @ops->ops_func answered.
 */
int register_ftrace_direct(struct ftrace_ops *ops, unsigned long target)
{
	int err = 0;

	guard(mutex)(&direct_lock);
	if (ops->func || ops->flags & FTRACE_OPS_FL_ENABLED || !target ||
	    !rcu_access_pointer(ops->local_hash.filter_hash))
		return -EINVAL;
	if (next_peer(ops, NULL, FTRACE_OPS_FL_IPMODIFY))
		err = tell(ops, FTRACE_OPS_CMD_ENABLE_SHARE_IPMODIFY_SELF);
	if (err)
		return err;

	ops->flags |= FTRACE_OPS_FL_DIRECT;
	ops->func = leave_directly;
	ops->direct_call = target;
	err = hook_attach(ops);
	if (err)
		make_plain(ops);
	return err;
}
EXPORT_SYMBOL_GPL(register_ftrace_direct);

/**
 * unregister_ftrace_direct - undo register_ftrace_direct()
 * @ops: the same ops
 * @target: its trampoline, in which no task is preempted once this returns
 * @free_filters: also call ftrace_free_filter()
 *
 * Return: 0, or -EINVAL if @ops is not a direct call.
 */
int unregister_ftrace_direct(struct ftrace_ops *ops, unsigned long target, bool free_filters)
{
	scoped_guard(mutex, &direct_lock) {
		if (!is_direct(ops))
			return -EINVAL;
		hook_detach(ops);
		make_plain(ops);
	}

	/* The first of these overlooks idle tasks, which the second waits for. */
	synchronize_rcu_tasks();
	synchronize_rcu_tasks_rude();
	if (free_filters)
		ftrace_free_filter(ops);
	return 0;
}
EXPORT_SYMBOL_GPL(unregister_ftrace_direct);

/**
 * modify_ftrace_direct_nolock - modify_ftrace_direct(), from within @ops->ops_func
 * @ops: the direct call
 * @target: its new trampoline
 *
 * Return: 0, or -EINVAL if @ops is not a direct call.
 */
int modify_ftrace_direct_nolock(struct ftrace_ops *ops, unsigned long target)
{
	if (!is_direct(ops) || !target)
		return -EINVAL;

	guard(mutex)(&hook_lock);
	WRITE_ONCE(ops->direct_call, target);
	hook_update(ops->func_hash, NULL);
	return 0;
}
EXPORT_SYMBOL_GPL(modify_ftrace_direct_nolock);

/**
 * modify_ftrace_direct - change a trampoline, so that no call misses both
 * @ops: the direct call
 * @target: its new trampoline; tasks may still be on their way through the old
 *
 * Return: 0, or -EINVAL if @ops is not a direct call.
 */
int modify_ftrace_direct(struct ftrace_ops *ops, unsigned long target)
{
	guard(mutex)(&direct_lock);
	return modify_ftrace_direct_nolock(ops, target);
}
EXPORT_SYMBOL_GPL(modify_ftrace_direct);
