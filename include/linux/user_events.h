/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LINUX_USER_EVENTS_H
#define _LINUX_USER_EVENTS_H

#include <uapi/linux/user_events.h>

struct task_struct;

/* Processes cannot define events, so there is nothing to inherit or drop. */
static inline void user_events_fork(struct task_struct *child, unsigned long clone_flags) { }
static inline void user_events_execve(struct task_struct *task) { }
static inline void user_events_exit(struct task_struct *task) { }

#endif /* _LINUX_USER_EVENTS_H */
