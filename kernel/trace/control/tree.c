// SPDX-License-Identifier: GPL-2.0
/*
 * Which files there are, and where.
 */
#include "files.h"
#include "raw.h"

static const struct tracefs_entry cpu_files[] = {
	TRACEFS_FILE("trace", TRACEFS_WRITE, &trace_fops, NULL),
	TRACEFS_FILE("trace_pipe", TRACEFS_READ, &trace_pipe_fops, NULL),
	TRACEFS_FILE("trace_pipe_raw", TRACEFS_READ, &trace_pipe_raw_fops, NULL),
	CONTROL_FILE("buffer_size_kb", &buffer_size_control),
	CONTROL_VIEW("stats", &stats_control),
#ifdef CONFIG_TRACER_SNAPSHOT
	TRACEFS_FILE("snapshot", TRACEFS_WRITE, &snapshot_fops, NULL),
	TRACEFS_FILE("snapshot_raw", TRACEFS_READ, &snapshot_raw_fops, NULL),
#endif
};

static struct tracefs_table cpu_table = { TRACEFS_ENTRIES(cpu_files) };

static bool nth_cpu(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	if (n >= nr_cpu_ids)
		return false;
	if (cpu_possible(n))
		sprintf(child->name, "cpu%u", n);
	child->table = &cpu_table;
	child->place.index = n;
	return true;
}

static struct tracefs_table per_cpu_table = { .child = nth_cpu };

static const struct tracefs_entry instance_files[] = {
	CONTROL_VIEW("status", &status_control),
	CONTROL_FILE("reset", &reset_control),
	CONTROL_VIEW("available_tracers", &available_tracers_control),
	CONTROL_FILE("current_tracer", &current_tracer_control),
	CONTROL_FILE("tracing_on", &tracing_on_control),
	CONTROL_FILE("tracing_cpumask", &cpumask_control),
	CONTROL_FILE("set_trace_comm", &comm_control),
	CONTROL_FILE("trace_clock", &trace_clock_control),
	CONTROL_VIEW("timestamp_mode", &timestamp_mode_control),
	CONTROL_FILE("trace_options", &trace_options_control),
	TRACEFS_DIR("options", &options_table, NULL),
	TRACEFS_FILE("error_log", TRACEFS_WRITE, &error_log_fops, NULL),
	TRACEFS_FILE("trace", TRACEFS_WRITE, &trace_fops, NULL),
	TRACEFS_FILE("trace_pipe", TRACEFS_READ, &trace_pipe_fops, NULL),
	TRACEFS_DIR("per_cpu", &per_cpu_table, NULL),
	CONTROL_FILE("buffer_size_kb", &buffer_size_control),
	CONTROL_VIEW("buffer_total_size_kb", &buffer_total_control),
	CONTROL_FILE("buffer_percent", &buffer_percent_control),
	CONTROL_FILE("buffer_subbuf_size_kb", &subbuf_size_control),
	TRACEFS_FILE("free_buffer", 0200, &free_buffer_fops, NULL),
#ifdef CONFIG_TRACER_SNAPSHOT
	TRACEFS_FILE("snapshot", TRACEFS_WRITE, &snapshot_fops, NULL),
#endif
};

struct tracefs_table instance_files_table = { TRACEFS_ENTRIES(instance_files) };

static const struct tracefs_entry unlisted[] = {
#ifdef CONFIG_TRACER_SNAPSHOT
	CONTROL_FILE("snapshot", &snapshot_control),
#endif
};

struct tracefs_table instance_unlisted_table = { TRACEFS_ENTRIES(unlisted) };
struct tracefs_table top_unlisted_table;

static LIST_HEAD(readme_sections);

static const char core_help[] =
	"The kernel's tracer. Documentation/trace/ftrace.rst is its manual.\n"
	"A write that is refused changes nothing, and error_log says why.\n\n"
	"Recording\n"
	"  status                 what is set, what was lost, and why nothing is recorded\n"
	"  reset                  write 1 to go back to the defaults, with an empty buffer\n"
	"  available_tracers      what current_tracer takes\n"
	"  current_tracer         starts a tracer on an empty buffer; nop is none\n"
	"  tracing_on             1 records, 0 does not\n"
	"  tracing_cpumask        the CPUs that record, in hex\n"
	"  set_trace_comm         names or globs: only these tasks' functions and events\n"
	"  trace_clock            where times come from\n"
	"  trace_options          takes <option> or no<option>; options/ has a file for each\n"
	"  instances/             mkdir here for another buffer with its own settings\n\n"
	"Reading\n"
	"  trace                  the records so far; echo > trace clears them\n"
	"  trace_pipe             waits for records, and takes them away\n"
	"  snapshot               write 1 to set the records aside, and read them here\n"
	"  per_cpu/               the same for one CPU, with raw pages and counts of losses\n"
	"  buffer_size_kb         the room for each CPU\n\n"
	"Access\n"
	"  mount -t tracefs -o [uid=<uid>],[gid=<gid>],[mode=<mode>] nodev /sys/kernel/tracing\n";

static int show_readme(struct seq_file *m, const struct tracefs_place *place)
{
	struct control_help *help;

	seq_puts(m, core_help);
	list_for_each_entry(help, &readme_sections, link)
		seq_printf(m, "\n%s", help->text);
	return 0;
}

static const struct control readme_control = { .show = show_readme };

static const struct tracefs_entry top_files[] = {
	CONTROL_VIEW("README", &readme_control),
	CONTROL_VIEW("printk_formats", &printk_formats_control),
	CONTROL_VIEW("saved_cmdlines", &cmdlines_control),
	CONTROL_FILE("saved_cmdlines_size", &cmdlines_size_control),
	CONTROL_VIEW("saved_tgids", &tgids_control),
};

struct tracefs_table top_files_table = {
	TRACEFS_ENTRIES(top_files),
	.next = &instance_files_table,
};

void __init control_add_instance_files(struct tracefs_table *files)
{
	tracefs_extend(&instance_files_table, files);
}

void __init control_add_top_files(struct tracefs_table *files)
{
	tracefs_extend(&top_files_table, files);
}

/* For settings that status and reset are to know, though their files are no CONTROL_FILE(). */
void __init control_add_unlisted(struct tracefs_table *settings, bool top_only)
{
	tracefs_extend(top_only ? &top_unlisted_table : &instance_unlisted_table, settings);
}

void __init control_add_help(struct control_help *help)
{
	list_add_tail(&help->link, &readme_sections);
}

static int make_instance(const struct tracefs_place *dir, const char *name)
{
	guard(mutex)(&instance_lock);
	return PTR_ERR_OR_ZERO(instance_create(name));
}

static int remove_instance(const struct tracefs_place *dir, const char *name)
{
	struct trace_array *tr;

	guard(mutex)(&instance_lock);
	tr = instance_find(name);
	return tr ? instance_remove(tr) : -ENODEV;
}

static struct tracefs_table instances_table = { .mkdir = make_instance, .rmdir = remove_instance };
static struct tracefs_node *instances_dir;

static bool get_instance(void *tr)
{
	return instance_get(tr);
}

static void put_instance(void *tr)
{
	trace_array_put(tr);
}

static const struct tracefs_owner instance_owner = { get_instance, put_instance };
static struct instance_part directory;

static int add_directory(struct trace_array *tr)
{
	struct tracefs_node **node = instance_part(tr, &directory);

	if (!tr->name)
		return tracefs_describe_root(&top_files_table, tr);
	*node = tracefs_add_dir(instances_dir, tr->name, &instance_files_table, tr, &instance_owner);
	return PTR_ERR_OR_ZERO(*node);
}

static void remove_directory(struct trace_array *tr)
{
	tracefs_remove_dir(*(struct tracefs_node **)instance_part(tr, &directory));
}

static struct instance_part directory = {
	.size = sizeof(struct tracefs_node *),
	.create = add_directory,
	.destroy = remove_directory,
};

int __init control_init(void)
{
	trace_options_register(&block_option, 1);
	trace_options_register(&disable_on_free_option, 1);
	trace_options_register(&pause_on_trace_option, 1);
	return control_tasks_init();
}

/* After every feature has started, so that an instance is whole before its files can be opened. */
int __init control_publish(void)
{
	instances_dir = tracefs_add_dir(NULL, "instances", &instances_table, NULL, NULL);
	return PTR_ERR_OR_ZERO(instances_dir) ?: instance_part_register(&directory);
}
