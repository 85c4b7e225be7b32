// SPDX-License-Identifier: GPL-2.0
/*
 * The lines that define probes:
 *
 *	letter [ limit ] [ ":" [ group "/" ] [ event ] ] place { argument }
 */
#include <linux/ctype.h>
#include <linux/security.h>
#include <linux/slab.h>

#include "kinds.h"

#define LIMIT_MAX	4096

static LIST_HEAD(probes);

int probe_refuse(struct probe_spec *spec, int err, const char *cause, const char *at)
{
	return dynamic_refuse(spec->command, err, cause, at);
}

int probe_check_lockdown(struct probe_spec *spec)
{
	int err = security_locked_down(LOCKDOWN_KPROBES);

	return err ? probe_refuse(spec, err, "The kernel is locked down", spec->place) : 0;
}

/* Cuts the next word off *@text. It is empty at the end. */
static char *take_word(char **text)
{
	char *word = skip_spaces(*text), *end = word;

	while (*end && !isspace(*end))
		end++;
	*text = end + !!*end;
	*end = '\0';
	return word;
}

static unsigned int count_words(const char *text)
{
	unsigned int count = 0;

	for (; *text; text++)
		count += !isspace(*text) && (!text[1] || isspace(text[1]));
	return count;
}

/* Cuts "%return" off @text, which is in the place. */
int probe_take_suffix(struct probe_spec *spec, char *text)
{
	char *suffix = strchr(text, '%');

	if (!suffix)
		return 0;
	if (strcmp(suffix, "%return"))
		return probe_refuse(spec, -EINVAL, "The only suffix is %return", suffix);
	*suffix = '\0';
	spec->is_return = true;
	return 0;
}

void probe_name_default(struct probe_spec *spec, const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	vsnprintf(spec->default_name, sizeof(spec->default_name), fmt, args);
	va_end(args);
	for (char *c = spec->default_name; *c; c++)
		if (!isascii(*c) || !isalnum(*c))
			*c = '_';
}

static int check_name(struct probe_spec *spec, const char *name, bool is_group)
{
	char copy[DYNAMIC_NAME_SIZE];

	if (strscpy(copy, name) < 0)
		return probe_refuse(spec, -EINVAL, "A name has at most 63 characters", name);
	if (is_group && *copy != '-')
		strreplace(copy, '-', '_');
	if (!dynamic_name_is_valid(copy))
		return probe_refuse(spec, -EINVAL,
				    "Expected a name of letters, digits and underscores", name);
	return 0;
}

static int parse_head(struct probe_spec *spec, char *head)
{
	char *names = head + 1, *limit = strsep(&names, ":"), *separator;
	int err;

	spec->is_return = *head == 'r';
	if (*limit && (kstrtouint(limit, 0, &spec->limit) || spec->limit > LIMIT_MAX))
		return probe_refuse(spec, -EINVAL, "Expected a colon, or a number up to 4096", limit);
	if (!names)
		return 0;

	separator = strchr(names, '/') ?: strchr(names, '.');
	if (separator) {
		*separator = '\0';
		spec->group = names;
		names = separator + 1;
		err = check_name(spec, spec->group, true);
		if (err || !*names)
			return err;
	}
	spec->name = names;
	return check_name(spec, names, false);
}

static int parse_arguments(struct probe_spec *spec, struct probe_args *args)
{
	unsigned int count = count_words(spec->rest), room = count;
	char *rest = spec->rest;
	int err = 0;

	if (count > PROBE_ARGS_MAX)
		return probe_refuse(spec, -E2BIG, "A probe has at most 128 arguments", rest);
	args->place = spec->offers | (spec->is_return ? PLACE_RETURN : 0);
	args->fields = spec->fields;
	args->size = sizeof(struct trace_entry) + (!spec->fields + spec->is_return) * sizeof(long);
	if (strstr(rest, "$arg*"))
		room += probe_function_parameters(&spec->function, args->place);
	args->list = kvcalloc(room, sizeof(*args->list), GFP_KERNEL);
	if (!args->list)
		err = -ENOMEM;
	while (!err && count--)
		err = probe_arg_parse(spec->command, args, &spec->function, take_word(&rest));
	probe_function_release(&spec->function);
	return err;
}

/* Where @at, in the line's copy, stood before that was cut up. */
static const char *as_written(struct probe_spec *spec, const char *at)
{
	return spec->command->origin + (at - spec->command->text);
}

/* Makes @spec->probe, which is shown at @place. It is not the caller's to free. */
int probe_new(struct probe_spec *spec, const char *place, ...)
{
	struct probe_kind *kind = container_of(spec->command->kind, struct probe_kind, dynamic);
	const char *typed = as_written(spec, spec->place);
	struct probe *probe;
	va_list args;

	if (spec->limit && !(spec->is_return && spec->offers & PLACE_ARGUMENTS))
		return probe_refuse(spec, -EINVAL, "Only a return probe in the kernel takes a number",
				    spec->command->text + 1);
	probe = kzalloc(kind->size, GFP_KERNEL);
	if (!probe)
		return -ENOMEM;
	spec->probe = probe;
	probe->kind = kind;
	probe->limit = spec->limit;
	INIT_LIST_HEAD(&probe->sites);

	va_start(args, place);
	probe->place = kvasprintf(GFP_KERNEL, place, args);
	va_end(args);
	probe->typed = kmemdup_nul(typed, strcspn(typed, " \t\r\n"), GFP_KERNEL);
	probe->hits = alloc_percpu(unsigned long);
	if (!probe->place || !probe->typed || !probe->hits)
		return -ENOMEM;
	return parse_arguments(spec, &probe->args);
}

static void free_probe(struct probe *probe)
{
	if (probe->kind->destroy)
		probe->kind->destroy(probe);
	free_percpu(probe->hits);
	kvfree(probe->args.list);
	kfree(probe->place);
	kfree(probe->typed);
	kfree(probe);
}

/* The @n-th argument in the line, for a caret. */
static const char *argument_at(struct probe_spec *spec, unsigned int n)
{
	const char *start = as_written(spec, spec->rest), *at = start;

	for (at += strspn(at, " \t"); n--; at += strspn(at, " \t"))
		at += strcspn(at, " \t\r\n");
	return spec->rest + (at - start);
}

static bool is_same_probe(const struct probe *a, const struct probe *b)
{
	for (unsigned int i = 0; i < a->args.count; i++)
		if (strcmp(a->args.list[i].text, b->args.list[i].text))
			return false;
	return !strcmp(a->place, b->place);
}

/* Whether the new probe can feed the event that @first feeds. */
static int check_sibling(struct probe_spec *spec, struct probe *first)
{
	struct probe *probe = spec->probe, *other;
	struct probe_event *event = first->event;
	const char *line = spec->command->text;

	if (event->origin || probe_is_return(first) != probe_is_return(probe))
		return probe_refuse(spec, -EEXIST, "Another sort of event has this name", line);
	for (unsigned int i = 0; i < max(event->count, probe->args.count); i++)
		if (i >= event->count || i >= probe->args.count ||
		    memcmp(&event->columns[i], &probe->args.list[i].column, sizeof(*event->columns)))
			return probe_refuse(spec, -EEXIST,
					    "An event of this name exists, with other arguments",
					    argument_at(spec, i));
	list_for_each_entry(other, &event->probes, sibling)
		if (!other->line.is_doomed && is_same_probe(probe, other))
			return probe_refuse(spec, -EEXIST, "This probe exists already", line);
	return probe_is_armed(first) ? dynamic_check_idle(spec->command, &event->dynamic) : 0;
}

static int join_event(struct probe_spec *spec, struct probe *probe)
{
	const char *group = spec->group ?: probe->kind->group;
	const char *name = spec->name ?: spec->default_name;
	struct dynamic_line *first = spec->for_perf ? NULL : dynamic_find(group, name);
	struct dynamic_event *dynamic;
	int err;

	if (first && first->kind == &probe->kind->dynamic) {
		probe->event = probe_of_line(first)->event;
		return check_sibling(spec, probe_of_line(first)) ?:
		       dynamic_add(spec->command, &probe->line, first->event);
	}

	probe->event = probe_event_new(probe, group, name);
	if (!probe->event)
		return -ENOMEM;
	dynamic = &probe->event->dynamic;
	err = spec->for_perf ? event_register_unlisted(&dynamic->call) :
			       dynamic_add(spec->command, &probe->line, dynamic);
	if (err)
		probe_event_free(probe->event);
	return err;
}

/* Makes @spec->probe, and its event if need be. */
int probe_define(struct probe_spec *spec)
{
	struct probe_kind *kind = container_of(spec->command->kind, struct probe_kind, dynamic);
	int err = kind->define(spec) ?: join_event(spec, spec->probe);

	if (!err) {
		list_add_tail(&spec->probe->sibling, &spec->probe->event->probes);
		list_add_tail(&spec->probe->link, &probes);
	} else if (spec->probe) {
		free_probe(spec->probe);
		if (kind->dynamic.flush)
			kind->dynamic.flush();
	}
	return err;
}

int probe_create(struct dynamic_command *command)
{
	struct probe_spec spec = { .command = command, .rest = command->text };
	int err = parse_head(&spec, take_word(&spec.rest));

	if (err)
		return err;
	spec.place = take_word(&spec.rest);
	if (!*spec.place)
		return probe_refuse(&spec, -EINVAL, "Expected the place of the probe", spec.place);
	return probe_define(&spec);
}

unsigned long probe_missed(struct dynamic_line *line)
{
	struct probe_kind *kind = container_of(line->kind, struct probe_kind, dynamic);
	struct probe *probe = probe_of_line(line);
	struct probe_location where;

	if (!kind->locate)
		return atomic_long_read(&probe->missed);
	kind->locate(probe, &where);
	return where.missed;
}

void probe_release(struct dynamic_line *line)
{
	struct probe *probe = probe_of_line(line);
	struct probe_event *event = probe->event;

	list_del(&probe->link);
	list_del(&probe->sibling);
	free_probe(probe);
	if (list_empty(&event->probes))
		probe_event_free(event);
}

void probe_show(struct seq_file *m, struct dynamic_line *line, bool in_own_file)
{
	const struct probe *probe = probe_of_line(line);
	const char *letters = line->kind->letters;
	const struct probe_arg *arg;

	seq_putc(m, probe_is_return(probe) && letters[1] ? letters[1] : letters[0]);
	if (probe->limit)
		seq_printf(m, "%u", probe->limit);
	seq_printf(m, ":%s/%s %s", line->event->group, line->event->name, probe->place);
	for_each_probe_arg(arg, &probe->args)
		seq_printf(m, " %s=%s", arg->column.name, arg->text);
	if (probe->condition)
		seq_printf(m, " if %s", probe->condition);
}

/* Moves past @word, if *@text begins with that and then ends or has a space. */
static bool skip_word(const char **text, const char *word)
{
	const char *end = *text + str_has_prefix(*text, word);

	if (end == *text || (*end && !isspace(*end)))
		return false;
	*text = skip_spaces(end);
	return true;
}

/* A removal may go on with the place, and then with as many arguments as it likes. */
bool probe_matches(struct dynamic_line *line, const char *words)
{
	const struct probe *probe = probe_of_line(line);
	const struct probe_arg *arg;

	if (!skip_word(&words, probe->place) && !skip_word(&words, probe->typed))
		return false;
	for_each_probe_arg(arg, &probe->args) {
		size_t length = str_has_prefix(words, arg->column.name);

		if (length && words[length] == '=')
			words += length + 1;
		if (!skip_word(&words, arg->text))
			break;
	}
	return !*words ||
	       (probe->condition && skip_word(&words, "if") && !strcmp(words, probe->condition));
}

static void tell_probes(struct module *module, unsigned long state)
{
	struct probe *probe;

	guard(mutex)(&event_mutex);
	event_batch_begin();
	list_for_each_entry(probe, &probes, link) {
		if (state == MODULE_STATE_COMING)
			probe_args_find_symbols(&probe->args);
		if (probe->kind->module_changed)
			probe->kind->module_changed(probe, module, state);
	}
	if (event_batch_end())
		pr_warn("ftrace: there is not enough memory for the probes in %s\n",
			module_name(module));
}

static int on_coming(struct notifier_block *block, unsigned long state, void *module)
{
	if (state == MODULE_STATE_COMING)
		tell_probes(module, state);
	return NOTIFY_OK;
}

static int on_leaving(struct notifier_block *block, unsigned long state, void *module)
{
	if (state != MODULE_STATE_COMING)
		tell_probes(module, state);
	return NOTIFY_OK;
}

/* Probes come after kprobes, tracepoints and events know a module, and leave before those. */
static struct notifier_block coming = { .notifier_call = on_coming, .priority = -2 };
static struct notifier_block leaving = { .notifier_call = on_leaving, .priority = 2 };

int __init probe_modules_init(void)
{
	return register_module_notifier(&leaving) ?: register_module_notifier(&coming);
}
