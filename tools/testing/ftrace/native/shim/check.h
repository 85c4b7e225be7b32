/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What the native tests share: verdicts, chance, and interrupts.
 */
#ifndef _SHIM_CHECK_H
#define _SHIM_CHECK_H

#include <signal.h>
#include <stdio.h>

#define CHECK(condition) \
	check_equal(!!(condition), true, #condition, __FILE__, __LINE__)
#define CHECK_EQUAL(got, wanted) \
	check_equal(got, wanted, #got " == " #wanted, __FILE__, __LINE__)

void check_failed(u64 got, u64 wanted, const char *what, const char *file, int line);

static inline void check_equal(u64 got, u64 wanted, const char *what, const char *file, int line)
{
	if (unlikely(got != wanted))
		check_failed(got, wanted, what, file, line);
}

/* The build: shim/run sets one of these, or neither. */
#ifndef SANITIZED
#define SANITIZED	0
#endif
#ifndef STEPPED
#define STEPPED		0
#endif

/* Runs a case, unless ONLY names another. Its chance depends on SEED and its name alone. */
#define RUN(call)			\
	do {				\
		if (case_begin(#call)) {\
			call;		\
			case_end();	\
		}			\
	} while (0)

void seed_case(const char *name, u64 seed);
bool case_begin(const char *name);
void case_end(void);

u64 chance(void);

static inline u64 below(u64 limit)
{
	return chance() % limit;
}

static inline bool one_in(u64 times)
{
	return !below(times);
}

/*
 * In the STEPPED build, between stepping(true) and stepping(false), the function
 * given to on_step() runs before every access to memory. It may step in its turn.
 * That puts an NMI, or the other CPU's work, at any point where it could matter,
 * and at the same one for the same seed.
 */
void on_step(void (*function)(void));
void stepping(bool on);
void step(void);

#define TIMER_SIGNAL	SIGUSR2

/* Interrupts the calling thread every @ns, also inside @function; 0 ends that. */
void on_timer(void (*function)(void), long ns);

#endif /* _SHIM_CHECK_H */
