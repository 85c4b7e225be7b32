// SPDX-License-Identifier: GPL-2.0
/*
 * See check.h.
 */
#include <time.h>
#include <unistd.h>

#include "check.h"

/* A case that takes this long is in a loop. */
#define CASE_SECONDS	60

static const char *case_name;
static u64 state;
static bool is_stepping;
static void (*step_function)(void);
static void (*timer_function)(void);

void check_failed(u64 got, u64 wanted, const char *what, const char *file, int line)
{
	stepping(false);
	fprintf(stderr, "FAIL: %s: %s:%d: %s: got %lld, wanted %lld (SEED=%s)\n",
		case_name, file, line, what, got, wanted, getenv("SEED"));
	abort();
}

void seed_case(const char *name, u64 seed)
{
	case_name = name;
	state = seed;
	while (*name)
		state = chance() + *name++;
}

bool case_begin(const char *name)
{
	if (getenv("ONLY") && !strstr(name, getenv("ONLY")))
		return false;

	seed_case(name, strtoull(getenv("SEED") ?: "0", NULL, 0));
	alarm(CASE_SECONDS);
	return true;
}

void case_end(void)
{
	CHECK_EQUAL(shim_blocks, 0);
	printf("ok %s\n", case_name);
	fflush(stdout);
}

/* SplitMix64, whose state is a counter and so takes interrupts and threads well. */
u64 chance(void)
{
	u64 z = __sync_add_and_fetch(&state, 0x9e3779b97f4a7c15ULL);

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9ULL;
	z = (z ^ z >> 27) * 0x94d049bb133111ebULL;
	return z ^ z >> 31;
}

static void interrupt(void (*function)(void))
{
	struct shim_context saved = shim;

	function();
	shim = saved;
}

void on_step(void (*function)(void))
{
	step_function = function;
}

void stepping(bool on)
{
	is_stepping = on;
}

void step(void)
{
	if (is_stepping) {
		is_stepping = false;
		interrupt(step_function);
		is_stepping = true;
	}
}

static void tick(int unused)
{
	interrupt(timer_function);
}

void on_timer(void (*function)(void), long ns)
{
	struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = TIMER_SIGNAL };
	struct itimerspec period = { { 0, ns }, { 0, ns } };
	static timer_t timer;

	if (!ns) {
		timer_delete(timer);
		return;
	}
	timer_function = function;
	sigaction(TIMER_SIGNAL, &(struct sigaction){ .sa_handler = tick, .sa_flags = SA_NODEFER },
		  NULL);
	event._sigev_un._tid = gettid();
	CHECK(!timer_create(CLOCK_MONOTONIC, &event, &timer));
	CHECK(!timer_settime(timer, 0, &period, NULL));
}
