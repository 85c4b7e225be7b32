/* SPDX-License-Identifier: GPL-2.0 */
/* The files of events, for the tables in tree.c. */
#ifndef _TRACE_EVENT_FILES_H
#define _TRACE_EVENT_FILES_H

#include "event.h"

/* enable_files.c */

extern const struct control event_enable_control, system_enable_control, all_enable_control;
extern const struct control available_events_control;
extern const struct control event_pid_control, event_notrace_pid_control;

/* filter_files.c */

extern const struct control event_filter_control, system_filter_control;

#endif /* _TRACE_EVENT_FILES_H */
