/* SPDX-License-Identifier: GPL-2.0 */
/* The profiler's totals, which profile.c keeps and profile_stat.c shows. */
#ifndef _TRACE_TRACER_PROFILE_H
#define _TRACE_TRACER_PROFILE_H

#include <asm/local64.h>

#include "../return/return.h"
#include "tracer.h"

#define PROFILE_BITS	15

/* A square is kept without these low bits, which are below what is shown. */
#define SQUARE_SHIFT	10

/**
 * struct tally - the totals of one function on one CPU
 * @key: what finds it: the function, or 0 if the tally is free
 * @ip: the function
 * @era: the module era of @ip
 * @calls: how many began here
 * @returns: how many ended here, which the other two are about
 * @ns: their time
 * @squares: the sum of the squares of their times; it stops at its highest value
 */
struct tally {
	unsigned long key;
	unsigned long ip;
	u32 era;
	local64_t calls;
	local64_t returns;
	local64_t ns;
	local64_t squares;
} __aligned(64);

/* A hash table. @others is for the functions that found no room in it. */
struct profile {
	struct tally tallies[1 << PROFILE_BITS];
	struct tally others;
};

/* NULL until the profiler is first started. Changed under instance_lock. */
DECLARE_PER_CPU(struct profile *, cpu_profile);

/* A trace_who() whose calls are counted, and timed by the counter. */
DECLARE_PER_CPU(u64, profile_plain_who);

/**
 * struct profiler - the settings in force
 * @on: it counts
 * @by_counter: times are read from the CPU's counter
 * @own_time: the option graph-time is off
 * @ns_per_count: times 2^32
 * @plain_counts: a return that takes fewer needs no care; 0 with @own_time
 * @user: for the returns
 */
struct profiler {
	bool on;
	bool by_counter;
	bool own_time;
	u64 ns_per_count;
	u64 plain_counts;
	struct return_user user;
};

extern struct profiler profiler;

extern struct tracefs_table profile_stat_table;

#endif /* _TRACE_TRACER_PROFILE_H */
