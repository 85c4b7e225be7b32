/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_SYSCALL_H
#define _TRACE_SYSCALL_H

#include <linux/thread_info.h>
#include <linux/trace_events.h>
#include <linux/tracepoint.h>
#include <linux/unistd.h>

#include <asm/ptrace.h>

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
