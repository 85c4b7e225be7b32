// SPDX-License-Identifier: GPL-2.0
/*
 * Which files events have, and how the layer starts.
 *
 * tracefs asks for the names in a directory under its own mutex. They are read
 * from the registry in event_srcu, so that this waits for no change of a setting.
 */
#include <trace/events/syscalls.h>

#include "files.h"

static int show_format(struct seq_file *m, const struct tracefs_place *place)
{
	guard(mutex)(&event_mutex);
	if (!event_at(place))
		return -ENODEV;
	event_show_format(event_at(place), m);
	return 0;
}

static u64 get_id(const struct tracefs_place *place)
{
	return place->index;
}

static const struct control format_control = { .show = show_format };
static const struct control id_control = { .get = get_id };

static const struct tracefs_entry description_files[] = {
	CONTROL_VIEW("format", &format_control),
	CONTROL_VIEW("id", &id_control),
};

static const struct tracefs_entry event_files[] = {
	CONTROL_FILE("enable", &event_enable_control),
	CONTROL_FILE("filter", &event_filter_control),
};

static struct tracefs_table description_table = { TRACEFS_ENTRIES(description_files) };
struct tracefs_table event_table = { TRACEFS_ENTRIES(event_files), .next = &description_table };
struct tracefs_table marker_event_table = { .next = &description_table };

static bool nth_event(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	struct event_system *system = system_at(dir);
	struct event_type *type;

	if (n >= READ_ONCE(system->places))
		return false;

	guard(event_reader)();
	type = xa_load(&system->types, n);
	if (!type)
		return true;
	strscpy(child->name, READ_ONCE(type->name));
	child->place.index = type->id;
	if (!system->own)
		child->table = &event_table;
	else
		child->table = type->id == ENTRY_PRINT ? &marker_event_table : &description_table;
	return true;
}

static const struct tracefs_entry system_files[] = {
	CONTROL_FILE("enable", &system_enable_control),
	CONTROL_FILE("filter", &system_filter_control),
};

static struct tracefs_table system_table = { TRACEFS_ENTRIES(system_files), .child = nth_event };
static struct tracefs_table own_system_table = { .child = nth_event };

static bool nth_system(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	struct event_system *system = xa_load(&event_systems, n);

	if (!system)
		return false;
	if (!xa_empty(&system->types) && event_system_is_offered(dir->data, system))
		strscpy(child->name, system->name);
	child->table = system->own ? &own_system_table : &system_table;
	child->place.index = n;
	return true;
}

static int show_header_page(struct seq_file *m, const struct tracefs_place *place)
{
	struct trace_array *tr = place->data;

	event_show_header_page(tr->recorder.subbuf_size, m);
	return 0;
}

static int show_header_event(struct seq_file *m, const struct tracefs_place *place)
{
	event_show_header_event(m);
	return 0;
}

static const struct control header_page_control = { .show = show_header_page };
static const struct control header_event_control = { .show = show_header_event };

static const struct tracefs_entry events_files[] = {
	CONTROL_FILE("enable", &all_enable_control),
	CONTROL_VIEW("header_page", &header_page_control),
	CONTROL_VIEW("header_event", &header_event_control),
};

static struct tracefs_table events_table = { TRACEFS_ENTRIES(events_files), .child = nth_system };

/* Returns 0, or -EEXIST if a file would hide the directory of such an event. */
int event_claim_names(const char *system, const char *name)
{
	return eventfs_create_dir(system, &events_table) ?: eventfs_create_dir(name, &system_table);
}

static const struct tracefs_entry instance_files[] = {
	TRACEFS_DIR("events", &events_table, NULL),
	CONTROL_VIEW("available_events", &available_events_control),
	CONTROL_FILE("set_event", &set_event_control),
	CONTROL_FILE("set_event_pid", &event_pid_control),
	CONTROL_FILE("set_event_notrace_pid", &event_notrace_pid_control),
};

static struct tracefs_table instance_table = { TRACEFS_ENTRIES(instance_files) };

static struct control_help help = {
	.text = "Events\n"
		"  available_events       every <system>:<event>\n"
		"  set_event              those to record; '*' is any, and '!' in front removes.\n"
		"                         <event>:mod:<module> waits for the module to be loaded\n"
		"  set_event_pid          record only the events of these tasks\n"
		"  set_event_notrace_pid  and none of these\n"
		"  events/<system>/<event>/\n"
		"    enable               1 or 0; the directories above have one too\n"
		"    format               the fields\n"
		"    filter               a condition on them: pid > 1 && comm ~ \"sh*\"\n",
};

static int __init register_builtin(void)
{
	int err;

	guard(mutex)(&event_mutex);
	syscall_events_init();
	err = own_events_init();
	for (struct trace_event_call **call = __start_ftrace_events;
	     !err && call < __stop_ftrace_events; call++)
		err = event_register(*call, NULL);
	return err;
}

int __init events_init(void)
{
	int err = event_formats_init() ?: register_builtin() ?: event_modules_init();

	if (err)
		return err;
	message_render_other = event_render_record;
	control_add_task_filter(&event_tasks);
	control_add_instance_files(&instance_table);
	control_add_help(&help);
	return 0;
}

/* Enabling a system call's event marks every task but this one, from which all will descend. */
void __init events_include_first_task(void)
{
#ifdef CONFIG_HAVE_SYSCALL_TRACEPOINTS
	if (trace_sys_enter_enabled() || trace_sys_exit_enabled())
		set_task_syscall_work(current, SYSCALL_TRACEPOINT);
#endif
}
