/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Small tools that every layer may use. They know nothing of buffers or files.
 */
#ifndef _TRACE_BASE_H
#define _TRACE_BASE_H

#include <linux/atomic.h>
#include <linux/bitops.h>
#include <linux/irqflags.h>
#include <linux/kallsyms.h>
#include <linux/math64.h>
#include <linux/percpu.h>
#include <linux/preempt.h>
#include <linux/sched.h>
#include <linux/seq_buf.h>
#include <linux/seq_file.h>
#include <linux/string.h>
#include <linux/threads.h>

/* epoch.c: what lets a writer check many rare changes with one comparison. */

extern atomic_t trace_epoch;

/* If set, runs after each advance, in its context. For those who do not look at the epoch. */
extern void (*trace_epoch_advanced)(void);

void trace_epoch_advance(void);

/* The current task's serial number, which is even, in the high half. */
static __always_inline u64 trace_serial(void)
{
	return (u64)READ_ONCE(current->trace_recursion) << (64 - BITS_PER_LONG);
}

/**
 * trace_who - a key for the current task under the current settings
 *
 * Whatever was decided for one key holds for as long as the key is the same.
 * Read it before the settings, with a barrier that pairs with the one in
 * trace_epoch_advance(). It is never 0.
 *
 * Return: the task's serial number in the high half, the epoch in the low.
 */
static __always_inline u64 trace_who(void)
{
	return trace_serial() | (u32)raw_atomic_read(&trace_epoch);
}

/*
 * A quiet section is the tracer's own work, which calls functions that may be
 * traced. Tracers ignore calls from the context that is quiet. Interrupts are off
 * in it, since preempt_count() is late in showing that one has come. So the only
 * other context is an NMI.
 */
DECLARE_PER_CPU(u8, trace_quiet_context);

struct trace_quiet {
	unsigned long irqs;
	u8 outer;
};

static __always_inline u8 trace_quiet_level(void)
{
	return in_nmi() ? 2 : 1;
}

static __always_inline void trace_quiet_begin(struct trace_quiet *quiet)
{
	raw_local_irq_save(quiet->irqs);
	quiet->outer = raw_cpu_read(trace_quiet_context);
	raw_cpu_write(trace_quiet_context, trace_quiet_level());
	barrier();
}

static __always_inline void trace_quiet_end(struct trace_quiet *quiet)
{
	barrier();
	raw_cpu_write(trace_quiet_context, quiet->outer);
	raw_local_irq_restore(quiet->irqs);
}

static __always_inline bool trace_is_quiet(void)
{
	u8 context = raw_cpu_read(trace_quiet_context);

	return unlikely(context) && context == trace_quiet_level();
}

/*
 * Of several writers that find a counted switch to be due, one is to turn it and pay for
 * that. It passes the turnstile and looks again. The others go on, since an NMI cannot wait.
 */
struct turnstile {
	atomic_t taken;
};

static __always_inline bool turnstile_enter(struct turnstile *turnstile)
{
	return !raw_atomic_xchg(&turnstile->taken, 1);
}

static __always_inline void turnstile_leave(struct turnstile *turnstile)
{
	/* Pairs with turnstile_enter(): who comes next sees the switch turned. */
	raw_atomic_set_release(&turnstile->taken, 0);
}

/* timebase.c: the clocks that a buffer can run on. */

/* Turns what a clock counts into what users see. */
struct clock_scale {
	u64 offset;
	u32 mult;
	u32 shift;
};

#ifdef CONFIG_TRACE_COUNTER
#include <asm/trace_counter.h>
#else
#define arch_trace_counter()		0
#define arch_trace_counter_as_local	NULL
#define arch_trace_counter_works()	false
#endif

/**
 * struct timebase - a choice of trace_clock
 * @name: as users write it
 * @read: the count; see timebase_read()
 * @shift: low bits of the count that only keep records in order
 * @in_ns: users see nanoseconds, and not a bare number
 * @is_traced: @read reaches the clocksource's driver, or other code that may be traced
 * @counter_scale: if set and true, the count is the CPU's counter, so scaled
 */
struct timebase {
	const char *name;
	u64 (*read)(void);
	unsigned int shift;
	bool in_ns;
	bool is_traced;
	bool (*counter_scale)(struct clock_scale *scale);
};

/* The first is the default; a NULL name ends them. */
extern const struct timebase timebases[];

const struct timebase *timebase_find(const char *name);
bool timebase_scale(const struct timebase *base, struct clock_scale *scale);

/* Safe in any context, with preemption disabled. */
static __always_inline u64 timebase_read(const struct timebase *base)
{
	struct trace_quiet quiet;
	u64 count;

	if (!base->is_traced)
		return base->read();
	trace_quiet_begin(&quiet);
	count = base->read();
	trace_quiet_end(&quiet);
	return count;
}

static __always_inline u64 clock_scale_span(const struct clock_scale *scale, u64 counts)
{
	/* The mask spares the code for a longer shift. */
	return mul_u64_u32_shr(counts, scale->mult, scale->shift & 63);
}

static __always_inline u64 clock_scale_time(const struct clock_scale *scale, u64 count)
{
	return scale->offset + clock_scale_span(scale, count);
}

#include "text.h"

/* words.c: what users write, split at white space, without comments. */

/* The longest word: a symbol, a module and a command. */
#define WORD_MAX	(KSYM_NAME_LEN + 255)

/**
 * struct words - a place in a text
 * @at: what is left
 * @end: the end of the text, which need not be a NUL
 * @start: where the latest word stands in the text
 * @word: a copy of it
 */
struct words {
	const char *at;
	const char *end;
	const char *start;
	char word[WORD_MAX + 1];
};

void words_init(struct words *words, const char *text, size_t length);
int words_next(struct words *words);
size_t words_finished(const char *text, size_t length, size_t *carry);

/* pids.c, comms.c: sets of tasks. */

struct pid_set {
	DECLARE_BITMAP(bits, PID_MAX_LIMIT);
};

/**
 * struct comm_set - names of tasks; constant while a filter has it
 * @verdict: the trace_who() last asked about, less 1 if its task did not match
 * @size: how much of @globs is in use
 * @globs: one after another, each with its NUL
 */
struct comm_set {
	u64 __percpu *verdict;
	unsigned int size;
	char globs[4000];
};

#define for_each_comm(glob, set) \
	for (const char *glob = (set)->globs; glob < (set)->globs + (set)->size; \
	     glob += strlen(glob) + 1)

/**
 * struct pid_filter - which tasks to trace
 * @only: these, or all if NULL
 * @never: but not these
 * @comms: and, unless it is NULL, only those so named; not the filter's own
 * @heirs: or that descend from one so named
 * @follows: children are followed
 *
 * A set that exits have emptied is not NULL, so it does not come to mean all.
 */
struct pid_filter {
	struct pid_set __rcu *only;
	struct pid_set __rcu *never;
	struct comm_set __rcu *comms;
	struct pid_set __rcu *heirs;
	bool follows;
};

struct comm_set *comm_set_new(void);
void comm_set_free(struct comm_set *set);
bool comm_filter_admits_task(struct pid_filter *filter, const struct task_struct *task);
bool comm_filter_admits(struct pid_filter *filter, pid_t pid);

/* Whether it admits every task. */
static __always_inline bool pid_filter_is_empty(struct pid_filter *filter)
{
	return !((unsigned long)rcu_access_pointer(filter->only) |
		 (unsigned long)rcu_access_pointer(filter->never) |
		 (unsigned long)rcu_access_pointer(filter->comms));
}

/* Preemption is disabled. */
static __always_inline bool pid_filter_admits(struct pid_filter *filter, pid_t pid)
{
	struct pid_set *only, *never;

	if (likely(pid_filter_is_empty(filter)))
		return true;
	only = rcu_dereference_raw_check(filter->only);
	never = rcu_dereference_raw_check(filter->never);
	return (!only || test_bit(pid, only->bits)) && (!never || !test_bit(pid, never->bits)) &&
	       (!rcu_access_pointer(filter->comms) || comm_filter_admits(filter, pid));
}

struct pid_set *pid_set_new(void);
void pid_set_install(struct pid_set __rcu **place, struct pid_set *set, bool replace);
int pid_filter_follow_forks(struct pid_filter *filter, bool follow);
int pid_filter_expect_comms(struct pid_filter *filter);
void pid_filter_set_comms(struct pid_filter *filter, struct comm_set *set, bool replace);
void pid_filter_destroy(struct pid_filter *filter);

#include "symbols.h"
#include "btf.h"

/* errors.c: why writes were refused. */

#define ERROR_LOG_ENTRIES	8

/* Zeroed, it is empty. */
struct error_log {
	char *entries[ERROR_LOG_ENTRIES];
	unsigned int next;
};

void error_log_add(struct error_log *log, const char *where, const char *cause,
		   const char *text, size_t length, size_t caret);
void error_log_show(struct error_log *log, struct seq_file *m);
unsigned int error_log_count(struct error_log *log);
void error_log_clear(struct error_log *log);

#endif /* _TRACE_BASE_H */
