/* SPDX-License-Identifier: GPL-2.0 */
/* The profiler's totals, which profile.c keeps and profile_stat.c shows. */
#ifndef _TRACE_TRACER_PROFILE_H
#define _TRACE_TRACER_PROFILE_H

#include <asm/local64.h>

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

extern struct tracefs_table profile_stat_table;

#endif /* _TRACE_TRACER_PROFILE_H */
