// SPDX-License-Identifier: GPL-2.0
/*
 * ftrace:function as a perf event. Each perf event has its own hook, which the
 * children that inherit it share, so that a fork patches nothing.
 */
#include <linux/ftrace.h>
#include <linux/rculist.h>
#include <linux/slab.h>

#include "event.h"

static void on_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
		    struct ftrace_regs *unused)
{
	struct trace_event_write write __uninitialized;
	struct function_entry *entry;
	struct hlist_head *running;
	int bit;

	bit = ftrace_test_recursion_trylock(ip, parent_ip);
	if (bit < 0)
		return;

	running = raw_cpu_ptr((__force struct hlist_head __percpu *)ops->private);
	entry = hlist_empty(running) || !rcu_is_watching() ? NULL :
		event_perf_stage(&write, sizeof(*entry));
	if (entry) {
		/* Some architectures' macro needs a variable of this very name. */
		struct pt_regs *regs = write.regs;

		trace_event_prepare(&write, ip);
		perf_arch_fetch_caller_regs(regs, ip);
		entry->ip = ip;
		entry->parent_ip = parent_ip;
		event_perf_submit(&write, ENTRY_FUNCTION, running);
	}
	ftrace_test_recursion_unlock(bit);
}

/* A child keeps its parent alive. */
struct hlist_head __percpu *perf_function_running(struct perf_event *event)
{
	return (__force void __percpu *)(event->parent ?: event)->ftrace_ops.private;
}

int perf_function_start(struct perf_event *event)
{
	struct ftrace_ops *ops = &event->ftrace_ops;
	int err;

	if (event->parent)
		return 0;
	ops->func = on_call;
	ops->private = (__force void *)alloc_percpu(struct hlist_head);
	if (!ops->private)
		return -ENOMEM;
	err = register_ftrace_function(ops);
	if (err)
		free_percpu(perf_function_running(event));
	return err;
}

void perf_function_stop(struct perf_event *event)
{
	if (event->parent)
		return;
	unregister_ftrace_function(&event->ftrace_ops);
	ftrace_free_filter(&event->ftrace_ops);
	free_percpu(perf_function_running(event));
}

/* Reads "ip == patterns" or "ip != patterns". */
static int apply_comparison(struct ftrace_ops *ops, char *text)
{
	char *pattern;
	bool wanted;
	int count = 0;

	text = skip_spaces(strreplace(strreplace(text, '(', ' '), ')', ' '));
	if (!str_has_prefix(text, "ip"))
		return -EINVAL;
	text = skip_spaces(text + strlen("ip"));
	wanted = str_has_prefix(text, "==");
	if (!wanted && !str_has_prefix(text, "!="))
		return -EINVAL;

	for (text += strlen("=="); (pattern = strsep(&text, " \t\n,\"'"));) {
		int err;

		if (!*pattern)
			continue;
		if (strchr(pattern, '&'))
			return -EINVAL;
		err = wanted ? ftrace_set_filter(ops, pattern, strlen(pattern), false) :
			       ftrace_set_notrace(ops, pattern, strlen(pattern), false);
		if (err)
			return err;
		count++;
	}
	return count ? 0 : -EINVAL;
}

static int apply_filter(struct ftrace_ops *ops, const char *text)
{
	char *copy __free(kfree) = kstrdup(text, GFP_KERNEL);
	int err = copy ? 0 : -ENOMEM;

	for (char *part = copy, *next; !err && part; part = next) {
		next = strstr(part, "||");
		if (next) {
			*next = '\0';
			next += strlen("||");
		}
		err = apply_comparison(ops, part);
	}
	return err;
}

/* Such a filter chooses call sites, so it knows only the field "ip", and only "||". */
int perf_function_set_filter(struct perf_event *event, char *text)
{
	struct ftrace_ops *trial __free(kfree) = kzalloc(sizeof(*trial), GFP_KERNEL);
	int err;

	if (!trial)
		return -ENOMEM;
	/* On a hook that is not in use, so that a refused filter changes nothing. */
	err = apply_filter(trial, text);
	ftrace_free_filter(trial);
	return err ?: apply_filter(&event->ftrace_ops, text);
}
