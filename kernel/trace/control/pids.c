// SPDX-License-Identifier: GPL-2.0
/*
 * Files that hold a list of pids.
 */
#include <linux/slab.h>

#include "control.h"

/* Shows the set at @place, or @none if it has not been given any pids. */
int control_show_pids(struct seq_file *m, struct pid_set __rcu **place, const char *none)
{
	struct pid_set *set = rcu_dereference_protected(*place, lockdep_is_held(&instance_lock));
	unsigned int pid;

	if (!set) {
		seq_puts(m, none);
		return 0;
	}
	for_each_set_bit(pid, set->bits, PID_MAX_LIMIT)
		seq_printf(m, "%u\n", pid);
	return 0;
}

/* "no pid" is how some of these files show an empty list. */
static bool is_none(const char *word)
{
	return !strcmp(word, "no") || !strcmp(word, "pid");
}

/* Applies a write to the set at @place. */
int control_store_pids(struct control_input *in, struct pid_set __rcu **place)
{
	struct pid_set *set __free(kvfree) = NULL;
	int err;
	u64 pid;

	while ((err = control_word(in)) > 0) {
		if (is_none(control_text(in)))
			continue;
		err = control_parse_number(in, 0, PID_MAX_LIMIT - 1, &pid);
		if (err)
			return -EINVAL;
		set = set ?: pid_set_new();
		if (!set)
			return -ENOMEM;
		__set_bit(pid, set->bits);
	}
	if (!err)
		pid_set_install(place, no_free_ptr(set), in->replace);
	return err;
}
