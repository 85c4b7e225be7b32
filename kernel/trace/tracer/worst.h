/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Tracers that time one kind of delay over and over, and keep the records of the
 * worst. Each knows only when its delays begin and end, and on which CPUs:
 *
 *	begins		worst_mark() for each CPU, worst_watch(), worst_now()
 *	ends		worst_now(), worst_unwatch()
 *	is the worst	worst_record_stack(), worst_keep()
 *
 * The clock is read last at the beginning and first at the end, so that this work
 * is no part of the delay. The kept records are the instance's snapshot, which the
 * file trace then shows.
 *
 * All but worst_start() and worst_stop() run with preemption disabled, and never
 * in an NMI. A tracer orders the calls that concern one CPU.
 */
#ifndef _TRACE_TRACER_WORST_H
#define _TRACE_TRACER_WORST_H

#include "tracer.h"

/**
 * struct worst_cpu - one CPU's part in a delay
 * @watched: the delay goes on here, and function calls are recorded
 * @mark: where its records begin
 * @since: the tracer's, for when it began
 * @where: the tracer's, for the code that began it
 */
struct worst_cpu {
	bool watched;
	struct record_mark mark;
	u64 since;
	unsigned long where;
};

enum worst_calls {
	WORST_NO_CALLS,
	WORST_FUNCTIONS,
	WORST_GRAPH,
};

/**
 * struct worst - an instance's state, under any of these tracers
 * @tr: the instance
 * @users: how many of them run; two while one takes over from another
 * @cpus: set while one of them runs
 * @calls: how function calls are recorded; changes while recording is paused
 * @client: the callback for WORST_FUNCTIONS
 * @forced: a bit for each option that was off before the tracer began
 * @lock: orders the keeping, and protects @kept; taken quietly, before a recorder's
 * @kept: describes the snapshot
 */
struct worst {
	struct trace_array *tr;
	unsigned int users;
	struct worst_cpu __percpu *cpus;
	enum worst_calls calls;
#ifdef CONFIG_FUNCTION_TRACER
	struct fast_client client;
#endif
	unsigned long forced;
	arch_spinlock_t lock;
	struct latency kept;
};

/* worst.c */

extern struct instance_part worst_part;

static __always_inline struct worst *worst_of(struct trace_array *tr)
{
	return instance_part(tr, &worst_part);
}

void worst_register(struct tracer *tracer);
int worst_start(struct trace_array *tr);
void worst_stop(struct trace_array *tr);
void worst_forget(struct worst *worst);
void worst_record_stack(struct worst *worst, unsigned long first);
void worst_keep(struct worst *worst, const struct cpumask *cpus, struct task_struct *task,
		struct latency *latency);

static __always_inline void worst_mark(struct worst *worst, int cpu)
{
	recorder_mark(&worst->tr->recorder, cpu, &per_cpu_ptr(worst->cpus, cpu)->mark);
}

static __always_inline u64 worst_now(struct worst *worst)
{
	struct clock_scale scale;
	u64 count = record_clock(&worst->tr->recorder, &scale);

	return clock_scale_time(&scale, count);
}

/* Whether a delay of @ns, which ends here and now, is to be kept. Two CPUs' clocks may differ. */
static __always_inline bool worst_wants(struct worst *worst, s64 ns)
{
	u64 thresh = trace_thresh();

	return ns > 0 && (thresh ? ns >= thresh : ns > max_latency(worst->tr)) &&
	       recorder_is_recording(&worst->tr->recorder);
}

/* worst_calls.c */

#ifdef CONFIG_FUNCTION_TRACER
void worst_calls_init(void);
int worst_calls_start(struct worst *worst);
void worst_calls_stop(struct worst *worst);
void worst_calls_clock_changed(struct worst *worst);
void worst_calls_open(struct worst *worst, int cpu);
void worst_calls_close(struct worst *worst, int cpu);
void worst_calls_hush(struct worst *worst, bool hush);
#else
static inline void worst_calls_init(void) { }
static inline int worst_calls_start(struct worst *worst) { return 0; }
static inline void worst_calls_stop(struct worst *worst) { }
static inline void worst_calls_clock_changed(struct worst *worst) { }
static inline void worst_calls_open(struct worst *worst, int cpu) { }
static inline void worst_calls_close(struct worst *worst, int cpu) { }
static inline void worst_calls_hush(struct worst *worst, bool hush) { }
#endif

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
const struct layout *worst_layout_of(struct trace_array *tr);
void worst_unhook(unsigned long *ip, unsigned long *parent_ip);
#else
static inline const struct layout *worst_layout_of(struct trace_array *tr) { return &line_layout; }
static inline void worst_unhook(unsigned long *ip, unsigned long *parent_ip) { }
#endif

static __always_inline void worst_watch(struct worst *worst, int cpu)
{
	WRITE_ONCE(per_cpu_ptr(worst->cpus, cpu)->watched, true);
	worst_calls_open(worst, cpu);
}

static __always_inline void worst_unwatch(struct worst *worst, int cpu)
{
	WRITE_ONCE(per_cpu_ptr(worst->cpus, cpu)->watched, false);
	worst_calls_close(worst, cpu);
}

#endif /* _TRACE_TRACER_WORST_H */
