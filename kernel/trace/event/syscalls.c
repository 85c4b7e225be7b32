// SPDX-License-Identifier: GPL-2.0
/*
 * events/syscalls/: an event for the entry and the exit of each system call.
 * SYSCALL_DEFINE() describes them, and all share the two raw tracepoints.
 */
#include <linux/compat.h>
#include <linux/kallsyms.h>
#include <linux/nospec.h>
#include <linux/rculist.h>
#include <linux/slab.h>
#include <linux/syscalls.h>
#include <trace/events/syscalls.h>
#include <asm/syscall.h>

#include "event.h"

struct enter_entry {
	struct trace_entry common;
	int nr;
	unsigned long args[];
};

struct exit_entry {
	struct trace_entry common;
	int nr;
	long ret;
};

/* Made anew for each attachment, since a writer may still stand on the last one. */
struct listener {
	struct event_sink *sink;
	struct hlist_node link;
	struct rcu_head rcu;
};

/**
 * struct direction - entries, or exits
 * @point: the tracepoint
 * @probe: ours on it
 * @count: of all listeners
 * @listeners: by the number of the system call
 */
struct direction {
	struct tracepoint *point;
	void *probe;
	unsigned int count;
	struct hlist_head listeners[NR_syscalls];
};

static const struct trace_event_field exit_fields[] = {
	{ "int", "__syscall_nr", offsetof(struct exit_entry, nr), sizeof(int), .is_signed = true },
	{ "long", "ret", offsetof(struct exit_entry, ret), sizeof(long), .is_signed = true },
	{ }
};

static struct syscall_metadata *syscall_of(const struct event_type *type)
{
	return type->call->data;
}

/* The calls of a 32-bit task have other numbers, and no events. */
static __always_inline struct hlist_head *listeners_of(struct direction *direction, long nr)
{
	if (nr < 0 || nr >= NR_syscalls || in_compat_syscall())
		return NULL;
	return &direction->listeners[array_index_nospec(nr, NR_syscalls)];
}

/*
 * perf is to see the task's own registers, as if the event had occurred in user space.
 * BPF programs keep the staged ones, from which they can walk the kernel's stack.
 */
static __always_inline void finish(struct trace_event_write *write, struct pt_regs *own)
{
	struct pt_regs *regs = write->regs;

	if (regs) {
#ifdef CONFIG_BPF_EVENTS
		perf_arch_fetch_caller_regs(regs, write->site);
#endif
		write->regs = own;
	}
	trace_event_end(write);
}

static void on_enter(void *direction, struct pt_regs *regs, long unused)
{
	int nr = syscall_get_nr(current, regs);
	struct hlist_head *listeners = listeners_of(direction, nr);
	unsigned long args[SYSCALL_DEFINE_MAXARGS] __uninitialized;
	struct trace_event_write write __uninitialized;
	struct listener *listener;

	if (!listeners || hlist_empty(listeners))
		return;
	syscall_get_arguments(current, regs, args);
	trace_event_prepare(&write, _RET_IP_);

	hlist_for_each_entry_rcu_notrace(listener, listeners, link) {
		int count = syscall_of(listener->sink->type)->nb_args;
		struct enter_entry *entry;

		entry = trace_event_begin(&write, listener->sink, struct_size(entry, args, count));
		if (!entry)
			continue;
		entry->nr = nr;
		for (int i = 0; i < count; i++)
			entry->args[i] = args[i];
		finish(&write, regs);
	}
}

static void on_exit(void *direction, struct pt_regs *regs, long unused)
{
	int nr = syscall_get_nr(current, regs);
	struct hlist_head *listeners = listeners_of(direction, nr);
	struct trace_event_write write __uninitialized;
	struct listener *listener;

	if (!listeners)
		return;
	trace_event_prepare(&write, _RET_IP_);

	hlist_for_each_entry_rcu_notrace(listener, listeners, link) {
		struct exit_entry *entry;

		entry = trace_event_begin(&write, listener->sink, sizeof(*entry));
		if (!entry)
			continue;
		entry->nr = nr;
		entry->ret = syscall_get_return_value(current, regs);
		finish(&write, regs);
	}
}

static struct direction entries, exits;

static struct direction *direction_of(const struct event_type *type)
{
	return type->call->class == &event_class_syscall_enter ? &entries : &exits;
}

static struct hlist_head *list_for(const struct event_type *type)
{
	return &direction_of(type)->listeners[syscall_of(type)->syscall_nr];
}

static int attach(struct event_sink *sink)
{
	struct listener *listener = kzalloc(sizeof(*listener), GFP_KERNEL);
	struct direction *direction = direction_of(sink->type);
	int err = listener ? 0 : -ENOMEM;

	if (!err && !direction->count)
		err = tracepoint_probe_register(direction->point, direction->probe, direction);
	if (err) {
		kfree(listener);
		return err;
	}
	direction->count++;
	listener->sink = sink;
	hlist_add_head_rcu(&listener->link, list_for(sink->type));
	return 0;
}

static void detach(struct event_sink *sink)
{
	struct direction *direction = direction_of(sink->type);
	struct listener *listener;

	hlist_for_each_entry(listener, list_for(sink->type), link)
		if (listener->sink == sink)
			break;
	hlist_del_rcu(&listener->link);
	kfree_rcu(listener, rcu);
	if (!--direction->count)
		tracepoint_probe_unregister(direction->point, direction->probe, direction);
}

static const struct trace_event_field *describe_exit(struct trace_event_call *call)
{
	const struct syscall_metadata *syscall = call->data;

	return syscall->syscall_nr < 0 ? NULL : exit_fields;
}

static const struct trace_event_field *describe_entry(struct trace_event_call *call)
{
	const struct syscall_metadata *syscall = call->data;
	struct trace_event_field *fields;

	if (syscall->syscall_nr < 0)
		return NULL;
	fields = kcalloc(syscall->nb_args + 2, sizeof(*fields), GFP_KERNEL);
	if (!fields)
		return NULL;

	fields[0] = exit_fields[0];
	for (int i = 0; i < syscall->nb_args; i++)
		fields[i + 1] = (struct trace_event_field){
			syscall->types[i], syscall->args[i],
			offsetof(struct enter_entry, args) + i * sizeof(long), sizeof(long)
		};
	return fields;
}

static void show_entry_format(const struct event_type *type, struct seq_file *m)
{
	const struct syscall_metadata *syscall = syscall_of(type);

	seq_putc(m, '"');
	for (int i = 0; i < syscall->nb_args; i++)
		seq_printf(m, "%s%s: 0x%%0%zulx", i ? ", " : "", syscall->args[i], sizeof(long));
	seq_putc(m, '"');
	for (int i = 0; i < syscall->nb_args; i++)
		seq_printf(m, ", ((unsigned long)(REC->%s))", syscall->args[i]);
}

static void print_entry(struct event_text *text, struct trace_seq *scratch, const void *payload)
{
	const struct syscall_metadata *syscall = syscall_of(text->type);
	const struct enter_entry *entry = payload;

	seq_buf_printf(text->out, "%s(", syscall->name);
	for (int i = 0; i < syscall->nb_args; i++) {
		if (i)
			text_literal(text->out, ", ");
		if (text->verbose)
			seq_buf_printf(text->out, "%s ", syscall->types[i]);
		seq_buf_printf(text->out, "%s: %lx", syscall->args[i], entry->args[i]);
	}
	text_char(text->out, ')');
}

static void print_exit(struct event_text *text, struct trace_seq *scratch, const void *payload)
{
	const struct exit_entry *entry = payload;

	seq_buf_printf(text->out, "%s -> 0x%lx", syscall_of(text->type)->name, entry->ret);
}

static const struct event_source entry_source = {
	.fields = describe_entry,
	.attach = attach,
	.detach = detach,
	.show_format = show_entry_format,
	.names_itself = true,
};

static const struct event_source exit_source = {
	.fields = describe_exit,
	.attach = attach,
	.detach = detach,
	.names_itself = true,
};

struct trace_event_class event_class_syscall_enter = { "syscalls", .source = &entry_source };
struct trace_event_class event_class_syscall_exit = { "syscalls", .source = &exit_source };
struct trace_event_functions enter_syscall_print_funcs = { print_entry };
struct trace_event_functions exit_syscall_print_funcs = { print_exit, "\"0x%lx\", REC->ret" };

/* The call that the table's entry @name stands for. arm has wrappers in assembly for a few. */
static const char * __init unwrapped(const char *name)
{
	static const char * const wrappers[][2] = {
		{ "sys_mmap2", "sys_mmap_pgoff" },
		{ "sys_statfs64_wrapper", "sys_statfs64" },
		{ "sys_fstatfs64_wrapper", "sys_fstatfs64" },
		{ "sys_arm_fadvise64_64", "sys_fadvise64_64" },
	};

	for (int i = 0; IS_ENABLED(CONFIG_ARM) && i < ARRAY_SIZE(wrappers); i++)
		if (!strcmp(name, wrappers[i][0]))
			return wrappers[i][1];
	return name;
}

/* Only the table knows a call's number. Its entries are named "sys_NAME", behind some prefix. */
static void __init number_syscall(int nr)
{
	char symbol[KSYM_SYMBOL_LEN];
	const char *name;

	sprint_symbol_no_offset(symbol, (unsigned long)sys_call_table[nr]);
	name = strstr(symbol, "sys_");
	if (!name || !strcmp(name, "sys_ni_syscall"))
		return;
	name = unwrapped(name);

	for (struct syscall_metadata **each = __start_syscalls_metadata;
	     each < __stop_syscalls_metadata; each++) {
		if ((*each)->syscall_nr < 0 && !strcmp((*each)->name, name)) {
			(*each)->syscall_nr = nr;
			return;
		}
	}
}

/* Before the events are registered. */
void __init syscall_events_init(void)
{
	entries.point = &__tracepoint_sys_enter;
	entries.probe = on_enter;
	exits.point = &__tracepoint_sys_exit;
	exits.probe = on_exit;
	for (int nr = 0; nr < NR_syscalls; nr++)
		number_syscall(nr);
}
