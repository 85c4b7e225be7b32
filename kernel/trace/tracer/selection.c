// SPDX-License-Identifier: GPL-2.0
/*
 * The files that say which functions, and which tasks, an instance traces.
 */
#include <linux/ctype.h>
#include <linux/slab.h>

#include "tracer.h"

static bool has_all_namesakes(const struct site_set *set, struct site_table *table, const char *name)
{
	for (struct site *site = NULL; (site = site_next_named(table, site, name));)
		if (!site_set_has(set, site_number(table, site)))
			return false;
	return true;
}

/* Lists the set at @place, which selects functions or else @excludes them. */
int function_set_show(struct seq_file *m, struct ftrace_hash __rcu **place, bool excludes)
{
	const struct site_set *set;
	struct site_table *table;
	struct site_wish *wish;
	struct site *site;

	guard(mutex)(&hook_lock);
	set = site_set_at(place);
	if (!set) {
		seq_puts(m, excludes ? NO_FUNCTIONS "\n" : ALL_FUNCTIONS "\n");
		return 0;
	}
	if (site_names_load())
		return -ENOMEM;

	for_each_site(site, table) {
		if (!site_set_has(set, site_number(table, site)))
			continue;
		/* Written back, the name alone would select more. */
		if (!has_all_namesakes(set, table, site_name(table, site)))
			seq_printf(m, "0x%lx # ", site_address(table, site));
		site_show(m, table, site);
		seq_putc(m, '\n');
	}
	list_for_each_entry(wish, &set->wishes, link)
		seq_printf(m, "%s\n", wish->pattern);
	return 0;
}

/* The length of the name in "[module]" at @text, as our lists have it after a function; or 0. */
static size_t module_note(const char *text)
{
	size_t length = 0;

	if (*text++ != '[')
		return 0;
	while (isalnum(text[length]) || text[length] == '_')
		length++;
	text += length;
	return *text == ']' && (!text[1] || text[1] == ':' || isspace(text[1])) ? length : 0;
}

/* The functions that the latest word names. Gives in *@command what follows them, if anything. */
static char *take_pattern(struct control_input *in, char **command)
{
	const char *next = in->words.at;
	size_t module = *next == ' ' ? module_note(next + 1) : 0;
	char *word = control_text(in), *colon = strchr(word, ':'), *pattern;

	if (module && !colon) {
		pattern = kasprintf(GFP_KERNEL, "%s:mod:%.*s", word, (int)module, next + 2);
		colon = words_next(&in->words) > 0 ? strchr(word, ':') : NULL;
	} else {
		if (colon && str_has_prefix(colon, ":mod:"))
			colon = NULL;
		pattern = kstrndup(word, colon ? colon - word : WORD_MAX, GFP_KERNEL);
	}
	*command = colon ? colon + 1 : NULL;
	return pattern;
}

static int edit(struct control_input *in, struct site_set *draft, struct list_head *commands)
{
	const char *start = in->words.start, *cause = NULL;
	char *command, *pattern __free(kfree) = take_pattern(in, &command);
	int err;

	if (!pattern)
		return -ENOMEM;
	if (command)
		return commands ? command_parse(in, pattern, command, commands) :
		       control_refuse(in, -EINVAL, "Only set_ftrace_filter takes commands");
	/* The write before this one ended between a function and its module. */
	if (module_note(pattern))
		return 0;
	err = site_set_edit(draft, pattern, &cause);
	return cause ? control_refuse_at(in, err, cause, start) : err;
}

/* Returns what the write would make of the set at @place, or an error. Changes nothing. */
static struct site_set *check(struct control_input *in, struct ftrace_hash __rcu **place,
			      struct list_head *commands)
{
	struct site_set *draft;
	int err;

	if (control_only_empties(in))
		return NULL;

	guard(mutex)(&hook_lock);
	draft = site_set_draft(in->replace ? NULL : site_set_at(place));
	if (!draft)
		return ERR_PTR(-ENOMEM);

	while ((err = control_word(in)) > 0) {
		err = edit(in, draft, commands);
		if (err)
			break;
	}
	if (!err)
		return site_set_finish(draft);
	site_set_free(draft);
	return ERR_PTR(err);
}

static int store(struct control_input *in, struct ftrace_hash __rcu **place,
		 struct list_head *commands)
{
	struct site_set *set = check(in, place, commands);
	int err;

	if (IS_ERR(set))
		return PTR_ERR(set);
	err = commands ? commands_prepare(in, commands) ?: commands_apply(in->tr, commands) : 0;

	guard(mutex)(&hook_lock);
	if (!err)
		return hook_install(place, set);
	site_set_free(set);
	return err;
}

/* Applies a write to the set at @place. */
int function_set_store(struct control_input *in, struct ftrace_hash __rcu **place)
{
	return store(in, place, NULL);
}

static int show_filter(struct seq_file *m, const struct tracefs_place *place)
{
	return function_set_show(m, &selection_of(place->data)->functions->filter_hash, false) ?:
	       commands_show(m, place->data);
}

static int store_filter(struct control_input *in)
{
	LIST_HEAD(commands);
	int err = store(in, &selection_of(in->tr)->functions->filter_hash, &commands);

	commands_free(&commands);
	return err;
}

/* '>' leaves the commands. */
static int reset_filter(struct control_input *in)
{
	commands_free(&selection_of(in->tr)->commands);
	return store_filter(in);
}

static void explain_filter(struct status *status, const struct tracefs_place *place)
{
	if (!READ_ONCE(hooks_enabled))
		status_reason(status, "the sysctl kernel.ftrace_enabled is 0, so no function is traced");
	if (commands_write(place->data))
		status_source(status, READ_ONCE(hooks_enabled));
}

const struct control filter_control = {
	.show = show_filter,
	.store = store_filter,
	.is_list = true,
	.initial_text = ALL_FUNCTIONS,
	.reset = reset_filter,
	.explain = explain_filter,
};

static int show_notrace(struct seq_file *m, const struct tracefs_place *place)
{
	return function_set_show(m, &selection_of(place->data)->functions->notrace_hash, true);
}

static int store_notrace(struct control_input *in)
{
	return function_set_store(in, &selection_of(in->tr)->functions->notrace_hash);
}

const struct control notrace_control = {
	.show = show_notrace, .store = store_notrace, .is_list = true, .initial_text = NO_FUNCTIONS,
};

static int show_pids(struct seq_file *m, const struct tracefs_place *place)
{
	return control_show_pids(m, &selection_of(place->data)->pids.only, "no pid\n");
}

static int store_pids(struct control_input *in)
{
	return control_store_pids(in, &selection_of(in->tr)->pids.only);
}

static int show_notrace_pids(struct seq_file *m, const struct tracefs_place *place)
{
	return control_show_pids(m, &selection_of(place->data)->pids.never, "no pid\n");
}

static int store_notrace_pids(struct control_input *in)
{
	return control_store_pids(in, &selection_of(in->tr)->pids.never);
}

static const struct control pids_control = {
	.show = show_pids, .store = store_pids, .is_list = true, .initial_text = "no pid",
};

static const struct control notrace_pids_control = {
	.show = show_notrace_pids, .store = store_notrace_pids, .is_list = true,
	.initial_text = "no pid",
};

static struct pid_filter *filter_of(struct trace_array *tr)
{
	return &selection_of(tr)->pids;
}

static struct control_tasks tasks = {
	.what = "functions",
	.only = "set_ftrace_pid",
	.never = "set_ftrace_notrace_pid",
	.filter = filter_of,
};

/* Whether @tr selects a function of the set at @among, or of all if there is none. */
bool selection_has_any(struct trace_array *tr, struct ftrace_hash __rcu **among)
{
	const struct site_set *set;
	struct site_table *table;
	struct site *site;

	guard(mutex)(&hook_lock);
	set = among ? site_set_at(among) : NULL;
	for_each_site(site, table) {
		u32 number = site_number(table, site);

		if (selection_word(selection_of(tr)->functions, BIT_WORD(number)) & BIT_MASK(number) &&
		    (!set || site_set_has(set, number)))
			return true;
	}
	return false;
}

/* The &tracer.explain of a tracer that records the selected calls and nothing else. */
bool selection_explain(struct status *status, struct trace_array *tr)
{
	bool any = selection_has_any(tr, NULL);

	if (!any)
		status_reason(status, "set_ftrace_filter and set_ftrace_notrace leave no function");
	return control_explain_tasks(status, tr, &tasks) && any && READ_ONCE(hooks_enabled);
}

static int follow_forks(struct trace_array *tr, bool on)
{
	return pid_filter_follow_forks(&selection_of(tr)->pids, on);
}

static struct trace_option fork_option = { "function-fork", .own = true, .changed = follow_forks };

static int create(struct trace_array *tr)
{
	struct selection *selection = selection_of(tr);

	selection->functions = tr->name ? &selection->own : &global_selection;
	INIT_LIST_HEAD(&selection->commands);
	return 0;
}

static void destroy(struct trace_array *tr)
{
	struct selection *selection = selection_of(tr);

	commands_free(&selection->commands);
	pid_filter_destroy(&selection->pids);

	guard(mutex)(&hook_lock);
	hook_install(&selection->own.filter_hash, NULL);
	hook_install(&selection->own.notrace_hash, NULL);
}

struct instance_part selection_part = { sizeof(struct selection), create, destroy };

static const struct tracefs_entry files[] = {
	CONTROL_FILE("set_ftrace_filter", &filter_control),
	CONTROL_FILE("set_ftrace_notrace", &notrace_control),
	CONTROL_FILE("set_ftrace_pid", &pids_control),
	CONTROL_FILE("set_ftrace_notrace_pid", &notrace_pids_control),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Selecting functions and tasks; > replaces a list, and >> adds to it\n"
		"  available_filter_functions  all that can be traced\n"
		"  set_ftrace_filter      trace only these; empty is all\n"
		"      accepts: a name, a line number, an address, or a glob-matching-pattern\n"
		"      <functions>:mod:<module>   those in a module, now or once it loads\n"
		"      !<functions>               takes them out again\n"
		"      <functions>:<command>[:<count>]   acts on each call:\n"
		"          traceon traceoff stacktrace snapshot dump cpudump\n"
		"  set_ftrace_notrace     never trace these\n"
		"  set_ftrace_pid         trace only these tasks; with function-fork, their children\n"
		"  set_ftrace_notrace_pid  never trace these tasks\n",
};

int __init selection_init(void)
{
	int err = instance_part_register(&selection_part);

	if (err)
		return err;
	trace_options_register(&fork_option, 1);
	control_add_task_filter(&tasks);
	control_add_instance_files(&table);
	control_add_help(&help);
	return 0;
}
