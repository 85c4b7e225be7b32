/* SPDX-License-Identifier: GPL-2.0 */
/* Getting at the trace when the machine is in trouble. */
#ifndef _TRACE_CRASH_H
#define _TRACE_CRASH_H

int dump_init(void);

#endif /* _TRACE_CRASH_H */
