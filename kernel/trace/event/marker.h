/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_EVENT_MARKER_H
#define _TRACE_EVENT_MARKER_H

int marker_init(void);

#endif /* _TRACE_EVENT_MARKER_H */
