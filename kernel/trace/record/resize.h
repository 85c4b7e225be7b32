/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _TRACE_RECORD_RESIZE_H
#define _TRACE_RECORD_RESIZE_H

struct resize_plan;
struct ring;

struct resize_plan *resize_plan_new(void);
void resize_plan_add(struct resize_plan *plan, struct ring *ring, int cpu, unsigned long pages);
int resize_plan_run(struct resize_plan *plan);

#endif /* _TRACE_RECORD_RESIZE_H */
