/* SPDX-License-Identifier: GPL-2.0 */
/* Which calls a graph has. The tracers that hook returns all choose them so. */
#ifndef _TRACE_TRACER_GRAPH_H
#define _TRACE_TRACER_GRAPH_H

#include "../return/return.h"
#include "tracer.h"

/*
 * A frame's state is the depth of the calls inside it, and these flags. Entry code
 * compares it whole with the depth that the page expects, so it leaves a frame with
 * a flag to the code in C. The bits from GRAPH_STATE_BITS up are each tracer's own.
 */
#define DEPTH_MASK	0xffU
#define ROOTED		BIT(8)		/* it is, or is inside, one of set_graph_function */
#define HIDDEN		BIT(9)		/* it is one of set_graph_notrace */
#define GRAPH_STATE_BITS 10

static_assert(RETURN_STACK_SIZE / sizeof(struct return_frame) <= DEPTH_MASK);

/* The top instance has the files for these, and they hold for all. A change advances the epoch. */
struct graph_limits {
	struct ftrace_hash __rcu *roots;
	struct ftrace_hash __rcu *hidden;
	unsigned int max_depth;
};

extern struct graph_limits graph_limits;
extern struct trace_option graph_irqs_option;

static __always_inline bool graph_admits_task(struct trace_array *tr)
{
	return !return_is_paused() && pid_filter_admits(&selection_of(tr)->pids, current->pid);
}

/* The state for a call of @ip inside one with @outer, or 0 if it is not to be hooked. */
static __always_inline u32 graph_state_for(struct trace_array *tr, unsigned long ip, u32 outer)
{
	const struct site_set *roots = site_set_at(&graph_limits.roots);
	const struct site_set *hidden = site_set_at(&graph_limits.hidden);
	unsigned int max_depth = READ_ONCE(graph_limits.max_depth);
	u32 state = (outer & DEPTH_MASK) + 1;

	if ((hidden && outer & HIDDEN) || (in_hardirq() && !instance_has(tr, &graph_irqs_option)))
		return 0;
	if (hidden && site_set_has(hidden, site_number_at(ip)))
		return (outer & (DEPTH_MASK | ROOTED)) | HIDDEN;

	if (roots && !(outer & ROOTED)) {
		if (!site_set_has(roots, site_number_at(ip)))
			return 0;
		state = 1;
	}
	if (max_depth && state > max_depth)
		return 0;
	return state | (roots ? ROOTED : 0);
}

/* The rest runs under instance_lock. */

/* graph.c */

int graph_set_keeping(struct trace_array *tr, bool keeps);

/* keep_control.c: function_graph, as it is under set_graph_keep. */

bool keep_is_wanted(struct trace_array *tr);
int keep_start(struct trace_array *tr);
void keep_stop(struct trace_array *tr);
void keep_change_clock(struct trace_array *tr);
int keep_skip_sleep(struct trace_array *tr, bool skip);

/* callpath_control.c */

int callpath_skip_sleep(struct trace_array *tr, bool skip);

#endif /* _TRACE_TRACER_GRAPH_H */
