// SPDX-License-Identifier: GPL-2.0
/*
 * The file set_graph_keep, and starting and stopping what it asks for.
 */
#include <linux/mm_types.h>
#include <trace/events/sched.h>

#include "arch.h"
#include "keep.h"

static struct instance_part part;

/* The names that SYSCALL_DEFINE() gives. A kernel has only some, so -EINVAL is no failure. */
static int select_syscalls(struct ftrace_ops *ops)
{
	static const char * const patterns[] = {
		"__x64_sys_*", "__ia32_sys_*", "__arm64_sys_*", "__do_sys_*", "__se_sys_*",
		"__*_compat_sys_*",
#ifdef CONFIG_ARM
		"sys_*",
#endif
	};
	struct site_set *draft;
	const char *cause;

	guard(mutex)(&hook_lock);
	draft = site_set_draft(NULL);
	if (!draft)
		return -ENOMEM;
	for (int i = 0; i < ARRAY_SIZE(patterns); i++) {
		if (site_set_edit(draft, patterns[i], &cause) == -ENOMEM) {
			site_set_free(draft);
			return -ENOMEM;
		}
	}
	/* Or an empty set would select every function. */
	draft->orphaned = true;
	return hook_install(&ops->local_hash.filter_hash, draft);
}

static struct keep *keep_of(struct trace_array *tr)
{
	return instance_part(tr, &part);
}

/* Whether function_graph is to run as keep_start() has it. */
bool keep_is_wanted(struct trace_array *tr)
{
	return rcu_access_pointer(keep_of(tr)->condition);
}

static struct keep_pool *pool_of(struct keep *keep)
{
	return rcu_dereference_protected(keep->follower.memory, lockdep_is_held(&instance_lock));
}

static int attach(struct keep *keep, struct trace_array *tr)
{
	int err = register_trace_sched_process_free(keep_task_freed, &keep->follower);

	if (err)
		return err;
	keep->follower.timebase = tr->recorder.timebase;
	err = follower_start(&keep->follower, &keep_fast_entry, tr);
	if (!err) {
		err = hook_attach(&keep->syscalls);
		if (err)
			follower_stop(&keep->follower, &keep_fast_entry);
	}
	if (err)
		unregister_trace_sched_process_free(keep_task_freed, &keep->follower);
	return err;
}

int keep_start(struct trace_array *tr)
{
	struct keep *keep = keep_of(tr);
	struct keep_pool *pool = keep_pool_new();
	int err = pool ? select_syscalls(&keep->syscalls) ?: attach(keep, tr) : -ENOMEM;

	if (!err)
		follower_resume(&keep->follower, pool);
	else if (pool)
		keep_pool_free(pool);
	return err;
}

void keep_stop(struct trace_array *tr)
{
	struct keep *keep = keep_of(tr);
	struct keep_pool *pool = pool_of(keep);

	hook_detach(&keep->syscalls);
	unregister_trace_sched_process_free(keep_task_freed, &keep->follower);
	follower_stop(&keep->follower, &keep_fast_entry);
	keep_pool_free(pool);
}

/* The times in the trees so far mean nothing by the new clock. */
void keep_change_clock(struct trace_array *tr)
{
	struct keep *keep = keep_of(tr);
	struct keep_pool *pool = pool_of(keep);

	follower_suspend(&keep->follower);
	WRITE_ONCE(keep->follower.timebase, tr->recorder.timebase);
	keep_pool_refill(pool);
	follower_resume(&keep->follower, pool);
}

int keep_skip_sleep(struct trace_array *tr, bool skip)
{
	return follower_skip_sleep(&keep_of(tr)->follower, skip);
}

static struct event_filter *condition_of(struct trace_array *tr)
{
	return rcu_dereference_protected(keep_of(tr)->condition, lockdep_is_held(&instance_lock));
}

static int show_condition(struct seq_file *m, const struct tracefs_place *place)
{
	struct event_filter *condition = condition_of(place->data);

	if (condition)
		seq_printf(m, "%s\n", filter_text(condition));
	return 0;
}

static int store_condition(struct control_input *in)
{
	struct event_filter *condition = keep_condition_parse(in), *old = condition_of(in->tr);
	struct keep *keep = keep_of(in->tr);
	int err = PTR_ERR_OR_ZERO(condition);

	if (err)
		return err;
	/* While it runs, it has a condition. */
	if (condition)
		rcu_assign_pointer(keep->condition, condition);
	err = graph_set_keeping(in->tr, condition);
	rcu_assign_pointer(keep->condition, err ? old : condition);
	filter_free(err ? condition : old);
	return err;
}

static const struct control condition_control = {
	.show = show_condition, .store = store_condition, .truncates = true,
};

static int create(struct trace_array *tr)
{
	keep_set_callbacks(keep_of(tr));
	return 0;
}

static void destroy(struct trace_array *tr)
{
	filter_free(condition_of(tr));
	guard(mutex)(&hook_lock);
	hook_install(&keep_of(tr)->syscalls.local_hash.filter_hash, NULL);
}

static struct instance_part part = { sizeof(struct keep), create, destroy };

static const struct tracefs_entry files[] = { CONTROL_FILE("set_graph_keep", &condition_control) };
static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Why it failed, or was slow\n"
		"  set_graph_keep         function_graph keeps only the call trees whose root ends so:\n"
		"      error, error == ENOENT, error != EAGAIN, duration > 5ms; with && || ! ( )\n"
		"      the roots are those of set_graph_function, or else the system calls\n",
};

int __init keep_init(void)
{
	fast_entry_init(&keep_fast_entry, ftrace_keep_entry);
	control_add_instance_files(&table);
	control_add_help(&help);
	return instance_part_register(&part);
}
