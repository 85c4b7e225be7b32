// SPDX-License-Identifier: GPL-2.0
/*
 * The file set_trace_comm, which serves every pid filter of an instance, and what
 * status says about those filters.
 */
#include <linux/ctype.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>

#include "files.h"

static LIST_HEAD(users);

#define for_each_user(user)	list_for_each_entry(user, &users, link)

void __init control_add_task_filter(struct control_tasks *user)
{
	list_add_tail(&user->link, &users);
}

static struct instance_part part;

/* The instance's set, or NULL. Its filters all point to it. */
static struct comm_set **comms_of(struct trace_array *tr)
{
	return instance_part(tr, &part);
}

static void destroy(struct trace_array *tr)
{
	/* This part is older than those with filters, whose users have stopped by now. */
	if (*comms_of(tr))
		synchronize_rcu_expedited();
	comm_set_free(*comms_of(tr));
}

static struct instance_part part = { .size = sizeof(struct comm_set *), .destroy = destroy };

int __init control_tasks_init(void)
{
	return instance_part_register(&part);
}

static int show_comms(struct seq_file *m, const struct tracefs_place *place)
{
	const struct comm_set *set = *comms_of(place->data);

	if (set)
		for_each_comm(glob, set)
			seq_printf(m, "%s\n", glob);
	return 0;
}

static char *find(struct comm_set *set, const char *word)
{
	for_each_comm(glob, set)
		if (!strcmp(glob, word))
			return set->globs + (glob - set->globs);
	return NULL;
}

static int edit(struct control_input *in, struct comm_set *set)
{
	bool removal = *control_text(in) == '!';
	char *word = control_text(in) + removal, *found;
	size_t size;

	if (*word == '/' || str_has_prefix(word, "./"))
		return control_refuse(in, -EINVAL, "A task's name has no folder in it");
	for (const char *c = word; *c; c++)
		if (isascii(*c) && iscntrl(*c))
			return control_refuse(in, -EINVAL, "Write ? for a control character");
	/* As the kernel cuts the name of a program. */
	if (strcspn(word, "*?[\\") >= TASK_COMM_LEN - 1)
		word[TASK_COMM_LEN - 1] = '\0';

	size = strlen(word) + 1;
	found = find(set, word);
	if (removal && !found)
		return control_refuse(in, -EINVAL, "'!' takes out a name, and this is not listed");
	if (removal) {
		set->size -= size;
		memmove(found, found + size, set->globs + set->size - found);
	} else if (!found) {
		if (size > sizeof(set->globs) - set->size)
			return control_refuse(in, -ENOSPC, "The list is full");
		memcpy(set->globs + set->size, word, size);
		set->size += size;
	}
	return 0;
}

/* Takes over @set, which may be NULL, unless it fails. */
static int install(struct trace_array *tr, struct comm_set *set, bool replace)
{
	struct comm_set *old = *comms_of(tr);
	struct control_tasks *user;

	for_each_user(user)
		if (set && pid_filter_expect_comms(user->filter(tr)))
			return -ENOMEM;

	*comms_of(tr) = set;
	for_each_user(user) {
		pid_filter_set_comms(user->filter(tr), set, replace);
		if (user->changed)
			user->changed(tr);
	}
	if (old)
		synchronize_rcu_expedited();
	comm_set_free(old);
	return 0;
}

static int store_comms(struct control_input *in)
{
	struct comm_set *old = *comms_of(in->tr), *set;
	int err;

	if (control_only_empties(in))
		return install(in->tr, NULL, true);

	set = comm_set_new();
	err = set ? 0 : -ENOMEM;
	if (set && old && !in->replace) {
		memcpy(set->globs, old->globs, old->size);
		set->size = old->size;
	}
	while (!err && (err = control_word(in)) > 0)
		err = edit(in, set);

	err = err ?: install(in->tr, set->size ? set : NULL, in->replace);
	if (err || !set->size)
		comm_set_free(set);
	return err;
}

const struct control comm_control = { .show = show_comms, .store = store_comms, .is_list = true };

enum { BY_PID = BIT(0), BY_NAME = BIT(1), BY_BOTH = BIT(2), BY_ALL = BIT(3) };

/* Which parts of @filter let @task through. */
static unsigned int judge(struct pid_filter *filter, struct task_struct *task)
{
	bool by_pid, by_name;
	struct pid_set *only, *never;

	if (!task || READ_ONCE(task->exit_state) == EXIT_DEAD)
		return 0;
	guard(preempt)();
	only = rcu_dereference_sched(filter->only);
	never = rcu_dereference_sched(filter->never);
	by_pid = !only || test_bit(task->pid, only->bits);
	by_name = comm_filter_admits_task(filter, task);
	if (!by_pid || !by_name)
		return (by_pid ? BY_PID : 0) | (by_name ? BY_NAME : 0);
	return BY_PID | BY_NAME | BY_BOTH | (never && test_bit(task->pid, never->bits) ? 0 : BY_ALL);
}

/* Returns whether @user admits some task that exists now. If not, tells @status why. */
bool control_explain_tasks(struct status *status, struct trace_array *tr,
			   const struct control_tasks *user)
{
	struct pid_filter *filter = user->filter(tr);
	struct task_struct *process, *task;
	unsigned int passed = 0;
	int cpu;

	if (pid_filter_is_empty(filter))
		return true;
	scoped_guard(rcu) {
		for_each_process_thread(process, task)
			passed |= judge(filter, task);
	}
	for_each_online_cpu(cpu)
		passed |= judge(filter, idle_task(cpu));

	if (!(passed & BY_PID))
		status_reason(status, "%s matches no task", user->only);
	if (!(passed & BY_NAME))
		status_reason(status, "set_trace_comm matches no task at present, for %s", user->what);
	if (passed == (BY_PID | BY_NAME))
		status_reason(status, "no task is in both %s and set_trace_comm", user->only);
	if (passed == (BY_PID | BY_NAME | BY_BOTH))
		status_reason(status, "%s leaves no task", user->never);
	return passed & BY_ALL;
}
