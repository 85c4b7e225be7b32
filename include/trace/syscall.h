/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_SYSCALL_H
#define _TRACE_SYSCALL_H

#include <linux/thread_info.h>
#include <linux/trace_events.h>
#include <linux/tracepoint.h>
#include <linux/unistd.h>

#include <asm/ptrace.h>

/**
 * struct syscall_metadata - what SYSCALL_DEFINE() tells of a system call
 * @name: "sys_" and its name
 * @syscall_nr: its number, or -1 if the table of system calls does not have it
 * @nb_args: how many arguments it takes
 * @types: their types
 * @args: their names
 * @enter_event: the event at its entry
 * @exit_event: and at its exit
 * @enter_fields: unused, but <linux/syscalls.h> initialises it
 */
struct syscall_metadata {
	const char *name;
	int syscall_nr;
	int nb_args;
	const char **types;
	const char **args;
	struct trace_event_call *enter_event;
	struct trace_event_call *exit_event;
	struct list_head enter_fields;
};

/*
 * The syscall tracepoints are switched by a flag in every task on the task
 * list. A child copies its flags before it joins that list, and would miss a
 * switch in between. fork() calls this under tasklist_lock to catch up.
 */
static inline void syscall_tracepoint_update(struct task_struct *child)
{
#if defined(CONFIG_HAVE_SYSCALL_TRACEPOINTS) && defined(CONFIG_TRACEPOINTS)
	clear_task_syscall_work(child, SYSCALL_TRACEPOINT);
	if (test_syscall_work(SYSCALL_TRACEPOINT))
		set_task_syscall_work(child, SYSCALL_TRACEPOINT);
#endif
}

#endif /* _TRACE_SYSCALL_H */
