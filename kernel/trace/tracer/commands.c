// SPDX-License-Identifier: GPL-2.0
/*
 * Commands in set_ftrace_filter: actions that the calls of some functions set off.
 * Each word becomes an order, with a callback of its own. A function has its own
 * count, and is in at most one order for the same action.
 */
#include <linux/slab.h>

#include "tracer.h"

#define UNLIMITED	(-1)

/**
 * struct order - a command, as one word gave it
 * @ops: its callback, and its functions
 * @tr: the instance
 * @command: what it does
 * @data: from &function_command.prepare
 * @prepared: that has run
 * @cancels: the word began with '!'
 * @word: where it stands in the write, until that is over
 * @first: the number of the site whose count is first in @left
 * @left: how often each site may yet fire, or NULL for no limit
 * @turnstile: for spending a count on a switch
 * @link: in the instance's commands
 * @argument: as it was written, or empty
 */
struct order {
	struct ftrace_ops ops;
	struct trace_array *tr;
	const struct function_command *command;
	void *data;
	bool prepared;
	bool cancels;
	const char *word;
	u32 first;
	atomic_t *left;
	struct turnstile turnstile;
	struct list_head link;
	char argument[];
};

static LIST_HEAD(known_commands);

void __init function_commands_register(struct function_command *commands, unsigned int count)
{
	for (unsigned int i = 0; i < count; i++)
		list_add_tail(&commands[i].link, &known_commands);
}

static const struct function_command *find_command(const char *name)
{
	struct function_command *command;

	list_for_each_entry(command, &known_commands, link)
		if (!strcmp(command->name, name))
			return command;
	return NULL;
}

static bool is_due(struct order *order)
{
	return !order->command->is_due || order->command->is_due(order->tr, order->data);
}

static void command_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			 struct ftrace_regs *fregs)
{
	struct order *order = container_of(ops, struct order, ops);
	const struct function_command *command = order->command;
	bool is_switch = command->is_due && !command->writes;
	atomic_t *left;

	if (trace_is_quiet() || !is_due(order))
		return;
	if (!order->left) {
		command->fire(order->tr, order->data, ip);
		return;
	}

	left = &order->left[site_number_at(ip) - order->first];
	if (!raw_atomic_read(left) || (is_switch && !turnstile_enter(&order->turnstile)))
		return;
	if (is_due(order) && raw_atomic_dec_if_positive(left) >= 0)
		command->fire(order->tr, order->data, ip);
	if (is_switch)
		turnstile_leave(&order->turnstile);
}

static struct ftrace_hash __rcu **functions_of(struct order *order)
{
	return &order->ops.local_hash.filter_hash;
}

static int limit(struct order *order, int count)
{
	const struct site_set *set = site_set_at(functions_of(order));
	const struct site_bits *bits = rcu_dereference_protected(set->bits, true);
	u32 sites = bits->words * BITS_PER_LONG;

	order->first = bits->first_word * BITS_PER_LONG;
	order->left = kvcalloc(sites, sizeof(*order->left), GFP_KERNEL);
	for (u32 i = 0; order->left && i < sites; i++)
		atomic_set(&order->left[i], count);
	return order->left ? 0 : -ENOMEM;
}

static int select_functions(struct control_input *in, struct order *order, const char *pattern)
{
	struct site_set *draft = site_set_draft(NULL);
	const char *cause = NULL;
	int err = draft ? site_set_edit(draft, pattern, &cause) : -ENOMEM;

	if (!err && !draft->hash.count) {
		cause = "The module is not loaded";
		err = -EINVAL;
	}
	if (!err)
		return hook_install(functions_of(order), draft);
	site_set_free(draft);
	return cause ? control_refuse(in, err, cause) : err;
}

/* Refuses the write, with the caret under @field of the latest word. */
static int refuse_field(struct control_input *in, const char *cause, const char *field)
{
	return control_refuse_at(in, -EINVAL, cause, in->words.start + (field - control_text(in)));
}

/* Takes a count as it is written, or as it is shown. */
static bool parse_count(const char *field, int *count)
{
	*count = UNLIMITED;
	return !strcmp(field, "unlimited") ||
	       (!kstrtoint(field + str_has_prefix(field, "count="), 10, count) && *count >= 0);
}

/* Adds to @parsed the command at @rest of the latest word, for @pattern. Under hook_lock. */
int command_parse(struct control_input *in, const char *pattern, char *rest,
		  struct list_head *parsed)
{
	const char *name = strsep(&rest, ":");
	const struct function_command *command = find_command(name);
	const char *argument = "";
	struct order *order;
	int count, err;

	if (!command)
		return refuse_field(in, "No such command", name);
	for (unsigned int field = 0; field < command->fields; field++) {
		if (!rest)
			return refuse_field(in, "This command needs more after it", name);
		if (field)
			rest[-1] = ':';
		else
			argument = rest;
		strsep(&rest, ":");
	}
	count = command->once ? 1 : UNLIMITED;
	if (rest && !parse_count(rest, &count))
		return refuse_field(in, "Expected a count", rest);

	order = kzalloc(struct_size(order, argument, strlen(argument) + 1), GFP_KERNEL);
	if (!order)
		return -ENOMEM;
	memcpy(order->argument, argument, strlen(argument));
	order->ops.func = command_call;
	order->ops.flags = FTRACE_OPS_FL_RECURSION;
	order->tr = in->tr;
	order->command = command;
	order->cancels = *pattern == '!';
	order->word = in->words.start;
	list_add_tail(&order->link, parsed);

	pattern += order->cancels;
	if (*pattern == '!')
		return control_refuse(in, -EINVAL, "One '!' is enough");
	err = select_functions(in, order, pattern);
	return err || order->cancels || count == UNLIMITED ? err : limit(order, count);
}

/* The last step that can be refused. */
int commands_prepare(struct control_input *in, struct list_head *parsed)
{
	struct order *order;

	list_for_each_entry(order, parsed, link) {
		int err;

		if (order->cancels || !order->command->prepare)
			continue;
		in->words.start = order->word;
		err = order->command->prepare(in, order->argument, &order->data);
		if (err)
			return err;
		order->prepared = true;
	}
	return 0;
}

static void free_order(struct order *order)
{
	list_del(&order->link);
	hook_detach(&order->ops);
	ftrace_free_filter(&order->ops);
	if (order->prepared && order->command->release)
		order->command->release(order->tr, order->data);
	kvfree(order->left);
	kfree(order);
}

void commands_free(struct list_head *commands)
{
	struct order *order, *next;

	list_for_each_entry_safe(order, next, commands, link)
		free_order(order);
}

/* Takes the functions of @new out of @old. Returns how many it has left, or an error. */
static long take_over(struct order *old, struct order *new)
{
	struct site_set *draft;
	long left;

	guard(mutex)(&hook_lock);
	draft = site_set_draft(site_set_at(functions_of(old)));
	if (!draft)
		return -ENOMEM;
	site_set_subtract(draft, site_set_at(functions_of(new)));
	left = draft->hash.count;
	/* An empty set must not come to mean every function. */
	draft->orphaned = true;
	return hook_install(functions_of(old), draft) ?: left;
}

static int apply(struct list_head *standing, struct order *order)
{
	struct order *old, *next;

	list_for_each_entry_safe(old, next, standing, link) {
		long left;

		if (old->command != order->command || strcmp(old->argument, order->argument))
			continue;
		left = take_over(old, order);
		if (left < 0)
			return left;
		if (!left)
			free_order(old);
	}
	if (order->cancels)
		return 0;
	list_move_tail(&order->link, standing);
	return hook_attach(&order->ops);
}

/* Puts @parsed in force. What is left in it is for commands_free(). */
int commands_apply(struct trace_array *tr, struct list_head *parsed)
{
	struct order *order, *next;
	int err = 0;

	list_for_each_entry_safe(order, next, parsed, link)
		err = err ?: apply(&selection_of(tr)->commands, order);
	return err;
}

/* Whether any command of @tr makes records. */
bool commands_write(struct trace_array *tr)
{
	struct order *order;

	list_for_each_entry(order, &selection_of(tr)->commands, link)
		if (order->command->writes)
			return true;
	return false;
}

static void show_order(struct seq_file *m, struct order *order)
{
	struct site_table *table;
	struct site *site;

	for_each_site(site, table) {
		u32 number = site_number(table, site);

		if (!ops_selects(&order->ops, number))
			continue;
		site_show(m, table, site);
		seq_printf(m, ":%s%s%s", order->command->name, *order->argument ? ":" : "",
			   order->argument);
		if (order->left)
			seq_printf(m, ":count=%d\n", atomic_read(&order->left[number - order->first]));
		else
			seq_puts(m, ":unlimited\n");
	}
}

int commands_show(struct seq_file *m, struct trace_array *tr)
{
	struct order *order;

	guard(mutex)(&hook_lock);
	list_for_each_entry(order, &selection_of(tr)->commands, link) {
		if (site_names_load())
			return -ENOMEM;
		show_order(m, order);
	}
	return 0;
}
