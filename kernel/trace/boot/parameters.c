// SPDX-License-Identifier: GPL-2.0
/*
 * The boot parameters. They are parsed before there is memory to act on them, so
 * each is kept as a pointer into the command line. Most then do just what writing
 * to a file would.
 */
#define pr_fmt(fmt) "ftrace: " fmt

#include <linux/ftrace.h>
#include <linux/slab.h>

#include "../crash/crash.h"
#include "../probe/probe.h"
#include "../tracer/tracer.h"
#include "../trigger/trigger.h"
#include "boot.h"

#define DEFAULT_KB	1408

/* How many values the parameters may have in all. */
#define VALUES_MAX	64

static struct {
	const char *name;
	char *value;
} given[VALUES_MAX] __initdata;

static unsigned int given_count __initdata;

/* The next value of the parameter @name, from the one at *@at on; or NULL. */
static char * __init next_value(const char *name, unsigned int *at)
{
	while (*at < given_count)
		if (!strcmp(given[(*at)++].name, name))
			return given[*at - 1].value;
	return NULL;
}

#define for_each_value(value, name) \
	for (unsigned int at = 0; ((value) = next_value(name, &at));)

/* Linux matches a parameter by its beginning. @rest is what follows @name. */
static int __init keep(const char *name, char *rest)
{
	if (*rest && *rest != '=')
		return 0;
	if (given_count == VALUES_MAX) {
		pr_err("%s is ignored: there are more than %d tracing parameters\n", name, VALUES_MAX);
		return 1;
	}
	given[given_count].name = name;
	given[given_count++].value = rest + !!*rest;
	return 1;
}

#define BOOT_PARAMETER(name)				\
	static int __init keep_##name(char *rest)	\
	{						\
		return keep(#name, rest);		\
	}						\
	__setup(#name, keep_##name)

BOOT_PARAMETER(alloc_snapshot);
BOOT_PARAMETER(ftrace);
BOOT_PARAMETER(ftrace_boot_snapshot);
BOOT_PARAMETER(ftrace_filter);
BOOT_PARAMETER(ftrace_graph_filter);
BOOT_PARAMETER(ftrace_graph_max_depth);
BOOT_PARAMETER(ftrace_graph_notrace);
BOOT_PARAMETER(ftrace_notrace);
BOOT_PARAMETER(kprobe_event);
BOOT_PARAMETER(stacktrace);
BOOT_PARAMETER(stacktrace_filter);
BOOT_PARAMETER(trace_buf_size);
BOOT_PARAMETER(trace_clock);
BOOT_PARAMETER(trace_event);
BOOT_PARAMETER(trace_instance);
BOOT_PARAMETER(trace_options);
BOOT_PARAMETER(trace_trigger);
BOOT_PARAMETER(tracing_thresh);

/* With no value it is 1, and a list that begins with a comma has that first. */
static int __init set_dump_on_oops(char *rest)
{
	snprintf(ftrace_dump_on_oops, MAX_TRACER_SIZE, "%s%s", *rest == '=' ? "" : "1",
		 rest + (*rest == '='));
	return 1;
}
__setup("ftrace_dump_on_oops", set_dump_on_oops);

static int __init set_traceoff_on_warning(char *rest)
{
	bool on = true;

	if (*rest && (*rest != '=' || kstrtobool(rest + 1, &on)))
		return 0;
	__disable_trace_on_warning = on;
	return 1;
}
__setup("traceoff_on_warning", set_traceoff_on_warning);

unsigned long __init boot_buffer_kb(void)
{
	unsigned long kb = DEFAULT_KB;
	char *value, *end;

	for_each_value(value, "trace_buf_size") {
		u64 bytes = memparse(value, &end);

		if (*end || !bytes || bytes >> PAGE_SHIFT > totalram_pages())
			pr_err("trace_buf_size=%s is ignored: expected a size that fits in memory\n",
			       value);
		else
			kb = DIV_ROUND_UP_ULL(bytes, SZ_1K);
	}
	return kb;
}

struct setting {
	const char *name;
	const struct control *control;
};

static const struct setting settings[] __initconst = {
	{ "trace_clock", &trace_clock_control },
#ifdef CONFIG_FUNCTION_TRACER
	{ "ftrace_filter", &filter_control },
	{ "ftrace_notrace", &notrace_control },
#endif
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	{ "ftrace_graph_filter", &graph_functions_control },
	{ "ftrace_graph_notrace", &graph_notrace_control },
	{ "ftrace_graph_max_depth", &graph_depth_control },
#endif
#ifdef CONFIG_TRACE_THRESH
	{ "tracing_thresh", &thresh_control },
#endif
#ifdef CONFIG_STACK_TRACER
	{ "stacktrace_filter", &stack_filter_control },
#endif
	{ "trace_options", &trace_options_control },
	/* Last, so that it starts with all of the above in force. */
	{ "ftrace", &current_tracer_control },
};

/* Item by item: a reboot is too dear for one slip to void the rest. */
static void __init apply(struct trace_array *tr, const char *name, const struct control *control,
			 char *list)
{
	for (char *item; (item = strsep(&list, ","));)
		if (*item && control_apply(tr, control, name, item))
			pr_err("%s=%s is ignored; error_log says why\n", name, item);
}

static bool __init is_given(const char *name)
{
	unsigned int at = 0;

	return next_value(name, &at);
}

/* Whether ftrace_boot_snapshot names @tr, as it does the top instance by naming none. */
static bool __init wants_boot_snapshot(struct trace_array *tr)
{
	char *value;

	for_each_value(value, "ftrace_boot_snapshot")
		if (!strcmp(value, tr->name ?: ""))
			return true;
	return false;
}

static void __init make_snapshot_room(struct trace_array *tr)
{
	if (!IS_ENABLED(CONFIG_TRACER_SNAPSHOT) || recorder_keep_snapshot(&tr->recorder, true))
		pr_err("there can be no snapshot\n");
}

int __init boot_apply_settings(void)
{
	char *value;

	scoped_guard(mutex, &instance_lock) {
		if (is_given("alloc_snapshot") || wants_boot_snapshot(top_instance))
			make_snapshot_room(top_instance);
	}
	for (int n = 0; n < ARRAY_SIZE(settings); n++)
		for_each_value(value, settings[n].name)
			apply(top_instance, settings[n].name, settings[n].control, value);
#ifdef CONFIG_STACK_TRACER
	if (is_given("stacktrace") || is_given("stacktrace_filter"))
		stack_tracer_enable(true);
#endif
	return 0;
}

static void __init set_instance_flag(struct trace_array *tr, const char *flag)
{
	if (!strcmp(flag, "traceoff"))
		recorder_switch(&tr->recorder, false);
	else if (!strcmp(flag, "traceprintk") || !strcmp(flag, "trace_printk") ||
		 !strcmp(flag, "printk"))
		control_apply(tr, &trace_options_control, "trace_instance", "trace_printk_dest");
	else
		pr_err("trace_instance: there is no flag %s\n", flag);
}

/* <name>[^<flag>...][@<memory>][,<event>...] */
static void __init make_instance(char *events)
{
	char *memory = strsep(&events, ","), *flags = strsep(&memory, "@");
	char *name = strsep(&flags, "^");
	struct trace_array *tr = memory ? survivor_create(name, memory) :
					  trace_array_get_by_name(name, NULL);

	if (!tr) {
		pr_err("trace_instance: %s cannot be made\n", name);
		return;
	}
	while (flags)
		set_instance_flag(tr, strsep(&flags, "^"));
	scoped_guard(mutex, &instance_lock) {
		if (wants_boot_snapshot(tr))
			make_snapshot_room(tr);
	}
	apply(tr, "trace_instance", &set_event_control, events);
	trace_array_put(tr);
}

int __init boot_make_instances(void)
{
	char *value;

	for_each_value(value, "trace_instance")
		make_instance(value);
	return 0;
}

/* <event>.<line of its trigger file> */
static void __init add_trigger(char *line)
{
	const char *name = strsep(&line, ".");

	if (!line)
		pr_err("trace_trigger=%s is ignored: expected <event>.<trigger>\n", name);
	else if (trigger_apply(top_instance, name, line))
		pr_err("trace_trigger=%s.%s is ignored; error_log says why\n", name, line);
}

int __init boot_start_events(void)
{
	char *value, *item;

	for_each_value(value, "trace_trigger")
		while ((item = strsep(&value, ",")))
			add_trigger(item);
	for_each_value(value, "trace_event")
		apply(top_instance, "trace_event", &set_event_control, value);
	events_include_first_task();
	return 0;
}

/* Lines of kprobe_events, with commas for spaces and semicolons between them. */
int __init boot_start_probes(void)
{
	char *value, *line;

	for_each_value(value, "kprobe_event")
		while ((line = strsep(&value, ";")))
			if (kprobe_event_add(strreplace(line, ',', ' ')))
				pr_err("kprobe_event=%s is ignored; error_log says why\n", line);
	if (kprobe_events_enable())
		pr_err("kprobe_event: not all could be enabled\n");
	return 0;
}

/* As the last of the kernel's own start-up ends. */
int __init boot_take_snapshots(void)
{
	struct trace_array *tr;

	guard(mutex)(&instance_lock);
	for_each_instance(tr)
		if (wants_boot_snapshot(tr))
			recorder_snapshot(&tr->recorder, RECORD_ALL_CPUS);
	return 0;
}
