// SPDX-License-Identifier: GPL-2.0
/*
 * kdb's commands that choose what the top instance traces: tre, trd, trc and trp.
 *
 * They keep no settings of their own. The default is "everything" if a tracer of
 * functions runs with no set_ftrace_filter, and the exceptions are that file and
 * set_ftrace_notrace.
 *
 * Patching call sites needs locks and the other CPUs, so a command only adds to a
 * queue of changes, which a work item applies after "go". The debugger can stop that
 * work anywhere and add more. A change therefore stays queued until it is in force,
 * and applying it to settings that already have it does nothing.
 */
#define pr_fmt(fmt) "ftrace: " fmt

#include <linux/glob.h>
#include <linux/kdb.h>
#include <linux/nmi.h>

#include "../hook/hook.h"
#include "crash.h"

#define CHANGES_MAX	4096

enum change_kind { TRACE_ONE, SKIP_ONE, TRACE_ALL, SKIP_ALL, CLEAR };

/* @site is an address, since a site's number may go to another when its module does. */
struct change {
	unsigned long site;
	enum change_kind kind;
};

/* The debugger moves the head, and the work the tail. Both only ever count up. */
static struct change changes[CHANGES_MAX];
static unsigned int head, tail;

/**
 * struct plan - the settings as the queue would leave them
 * @first: the first change that no CLEAR has undone
 * @end: after the last
 * @cleared: the exceptions that are in force go
 * @everything: the default
 * @starts: something was asked to be traced, so a tracer must run and record
 */
struct plan {
	unsigned int first;
	unsigned int end;
	bool cleared;
	bool everything;
	bool starts;
};

static struct change *change_at(unsigned int number)
{
	return &changes[number % CHANGES_MAX];
}

static bool traces_functions(void)
{
	const char *name = READ_ONCE(top_instance->tracer)->name;

	return !strcmp(name, "function") || !strcmp(name, "function_graph");
}

/* A list of exceptions goes by the kind of change that adds to it. */
static struct ftrace_hash __rcu **place_of(enum change_kind list)
{
	return list == TRACE_ONE ? &global_selection.filter_hash : &global_selection.notrace_hash;
}

static struct plan make_plan(void)
{
	struct plan plan = {
		.first = READ_ONCE(tail),
		/* Pairs with the release in queue_changes(). */
		.end = smp_load_acquire(&head),
		.everything = traces_functions() && !site_set_at(place_of(TRACE_ONE)),
	};

	for (unsigned int at = plan.first; at != plan.end; at++) {
		enum change_kind kind = change_at(at)->kind;

		if (kind == TRACE_ALL || kind == SKIP_ALL)
			plan.everything = kind == TRACE_ALL;
		if (kind == TRACE_ALL || kind == TRACE_ONE)
			plan.starts = true;
		if (kind == CLEAR) {
			plan.cleared = true;
			plan.first = at + 1;
		}
	}
	return plan;
}

/* What the plan's changes to @list start from, or NULL. */
static const struct site_set *base_of(const struct plan *plan, enum change_kind list)
{
	return plan->cleared ? NULL : site_set_at(place_of(list));
}

static bool is_listed(const struct plan *plan, enum change_kind list,
		      const struct site_table *table, const struct site *site)
{
	const struct site_set *base = base_of(plan, list);

	for (unsigned int at = plan->end; at != plan->first; at--)
		if (change_at(at - 1)->site == site_address(table, site))
			return change_at(at - 1)->kind == list;
	return base && site_set_has(base, site_number(table, site));
}

/* After "go". */

static struct site_set *draft_list(const struct plan *plan, enum change_kind list)
{
	struct site_set *draft = site_set_draft(base_of(plan, list));
	struct site_table *table;
	struct site *site;

	if (!draft)
		return NULL;
	for_each_site(site, table)
		site_set_assign(draft, site_number(table, site), is_listed(plan, list, table, site));
	/* Under a tracer, "nothing" is a filter that stays in force while it is empty. */
	draft->orphaned = list == TRACE_ONE && (plan->starts || traces_functions());
	return draft;
}

static int apply_lists(const struct plan *plan)
{
	struct site_set *traced, *skipped;

	guard(mutex)(&hook_lock);
	traced = plan->everything ? NULL : draft_list(plan, TRACE_ONE);
	skipped = draft_list(plan, SKIP_ONE);
	if (!skipped || (!traced && !plan->everything)) {
		site_set_free(traced);
		site_set_free(skipped);
		return -ENOMEM;
	}
	/* Neither can fail: no callback that redirects follows this selection. */
	hook_install(place_of(SKIP_ONE), skipped);
	hook_install(place_of(TRACE_ONE), traced);
	return 0;
}

bool kdb_changes_wait(void)
{
	return READ_ONCE(head) != READ_ONCE(tail);
}

void kdb_changes_apply(void)
{
	struct plan plan;
	int err;

	if (!kdb_changes_wait())
		return;

	guard(mutex)(&instance_lock);
	plan = make_plan();
	err = apply_lists(&plan);
	if (!err && plan.starts && !traces_functions())
		err = instance_set_tracer(top_instance, tracer_find("function"));
	if (err)
		pr_err("what was asked for in kdb could not be done (%pe)\n", ERR_PTR(err));
	else if (plan.starts)
		recorder_switch(&top_instance->recorder, true);
	/* Pairs with the acquire in add_change(): these places are no longer read. */
	smp_store_release(&tail, plan.end);
}

/* In the debugger. The list of tables, and the sets, are whole at every instruction. */

static bool add_change(unsigned int *end, enum change_kind kind, unsigned long site)
{
	/* Pairs with the release in kdb_changes_apply(). */
	if (*end - smp_load_acquire(&tail) == CHANGES_MAX) {
		kdb_printf("Nothing was changed: only %d changes can wait for go\n", CHANGES_MAX);
		return false;
	}
	*change_at((*end)++) = (struct change){ site, kind };
	return true;
}

/* Not from the index of names, which takes a lock and memory to make. */
static bool is_called(unsigned long site, const char *pattern)
{
	static char buffer[KSYM_NAME_LEN];
	const char *name = kallsyms_lookup(site, NULL, NULL, NULL, buffer);

	touch_nmi_watchdog();
	return name && glob_match(pattern, name);
}

static void say_site(const char *label, unsigned long site)
{
	kdb_printf("  %s0x%lx %ps\n", label, site, (void *)site);
}

/* @word is a name, a glob or an address. */
static bool add_functions(unsigned int *end, enum change_kind kind, const char *word)
{
	unsigned long address, wanted = 0;
	unsigned int first = *end;
	struct site_table *table;
	struct site *site;

	if (str_has_prefix(word, "0x") && !kstrtoul(word, 16, &address))
		wanted = ftrace_location(address);
	for_each_site(site, table) {
		address = site_address(table, site);
		if ((wanted ? address == wanted : is_called(address, word)) &&
		    !add_change(end, kind, address))
			return false;
	}

	if (*end == first) {
		kdb_printf("Nothing was changed: no traceable function matches %s\n", word);
	} else if (strpbrk(word, "*?[")) {
		kdb_printf("%s matches %u\n", word, *end - first);
	} else if (*end - first > 1) {
		kdb_printf("%s has %u definitions, and all are meant; an address names one:\n",
			   word, *end - first);
		for (unsigned int at = first; at != *end; at++)
			say_site("", change_at(at)->site);
	}
	return *end != first;
}

/* Queues all of a command or none: @one for each function that it names, or else @all. */
static int queue_changes(int argc, const char **argv, enum change_kind one, enum change_kind all)
{
	unsigned int end = head;

	if (!argc && !add_change(&end, all, 0))
		return 0;
	for (int n = 1; n <= argc; n++)
		if (!add_functions(&end, one, argv[n]))
			return 0;
	/* Pairs with the acquire in make_plan(). */
	smp_store_release(&head, end);
	return 0;
}

static int run_tre(int argc, const char **argv)
{
	return queue_changes(argc, argv, TRACE_ONE, TRACE_ALL);
}

static int run_trd(int argc, const char **argv)
{
	return queue_changes(argc, argv, SKIP_ONE, SKIP_ALL);
}

static int run_trc(int argc, const char **argv)
{
	return argc ? KDB_ARGCOUNT : queue_changes(0, argv, CLEAR, CLEAR);
}

static void say_list(const struct plan *plan, enum change_kind list, const char *label)
{
	const struct site_set *base = base_of(plan, list);
	struct site_table *table;
	struct site_wish *wish;
	struct site *site;

	for_each_site(site, table) {
		if (KDB_FLAG(CMD_INTERRUPT))
			return;
		if (is_listed(plan, list, table, site))
			say_site(label, site_address(table, site));
		touch_nmi_watchdog();
	}

	if (!base || list_empty(&base->wishes))
		return;
	/* Whoever holds the lock may have been stopped in the middle of this list. */
	if (mutex_is_locked(&hook_lock))
		kdb_printf("  %ssome functions of modules yet to be loaded\n", label);
	else
		list_for_each_entry(wish, &base->wishes, link)
			kdb_printf("  %s%.200s\n", label, wish->pattern);
}

static int run_trp(int argc, const char **argv)
{
	struct plan plan = make_plan();
	bool replaced = plan.starts && !traces_functions();

	if (argc)
		return KDB_ARGCOUNT;

	kdb_printf("Default: trace %s\n", plan.everything ? "everything" : "nothing");
	say_list(&plan, TRACE_ONE, "trace ");
	say_list(&plan, SKIP_ONE, "skip  ");
	kdb_printf("Tracer: %s, with tracing_on %d\n",
		   replaced ? "function" : top_instance->tracer->name, plan.starts || tracing_is_on());
	if (kdb_changes_wait())
		kdb_printf("This takes effect on go\n");
	return 0;
}

static kdbtab_t commands[] = {
	{
		.name	= "tre",
		.func	= run_tre,
		.usage	= "[function...]",
		.help	= "Trace everything, or these",
		.flags	= KDB_ENABLE_MEM_WRITE,
	}, {
		.name	= "trd",
		.func	= run_trd,
		.usage	= "[function...]",
		.help	= "Trace nothing, or not these",
		.flags	= KDB_ENABLE_MEM_WRITE,
	}, {
		.name	= "trc",
		.func	= run_trc,
		.usage	= "",
		.help	= "Clear the exceptions of tre and trd",
		.flags	= KDB_ENABLE_MEM_WRITE,
	}, {
		.name	= "trp",
		.func	= run_trp,
		.usage	= "",
		.help	= "Show what is traced",
		.flags	= KDB_ENABLE_MEM_READ,
	},
};

int __init kdb_select_init(void)
{
	for (int n = 0; n < ARRAY_SIZE(commands); n++)
		kdb_register(&commands[n]);
	return 0;
}
