// SPDX-License-Identifier: GPL-2.0
/*
 * Costs by the clock on the wall, for a guest whose time is not counted in instructions.
 *
 * The host's other work only ever adds to a time. So each is the least of many
 * samples, and a sample is short enough that some fall between the host's interruptions.
 * The tracers take turns, lest a busy spell fall on just one of them.
 */
#include "costs.h"

enum { PASSES = 7, SAMPLES = 300, ROUNDS_IN_SAMPLE = 3, READINGS = 5, PIECES = 1024 };

/* Each figure is the least so far. */
struct subject {
	const char *tracer;
	const char *mark;	/* of a call's line */
	double calls[2];	/* for one round and for two, with those that switch the tracer */
	double round[PASSES];
	double read;		/* for a call */
	bool unrecorded;
};

static double least_round(void)
{
	double least = INFINITY;

	for (int i = 0; i < SAMPLES; i++)
		least = fmin(least, work(ROUNDS_IN_SAMPLE));
	return least;
}

/* Timer ticks add calls too. Returns those of a round that meets none. */
static double count_calls(struct subject *subject)
{
	for (int i = 0; i < 10; i++) {
		recorded_work(1 + i % 2);
		subject->calls[i % 2] = fmin(subject->calls[i % 2],
					     count_lines("trace", subject->mark));
	}
	return subject->calls[1] - subject->calls[0];
}

/* To read "trace" takes too long for one sample, so add up the least for each piece of it. */
static double least_reading(void)
{
	double least[PIECES], sum = 0;
	char text[4096];
	int pieces = 0;

	for (int reading = 0; reading < READINGS; reading++) {
		int fd = open("trace", O_RDONLY), n = 0;

		for (double start = now(); n < PIECES && read(fd, text, sizeof(text)) > 0; n++) {
			double end = now();

			least[n] = n < pieces ? fmin(least[n], end - start) : end - start;
			start = end;
		}
		close(fd);
		pieces = n;
	}
	for (int n = 0; n < pieces; n++)
		sum += least[n];
	return pieces < PIECES ? sum : INFINITY;
}

static void run_pass(struct subject *subject, int pass)
{
	double calls;

	subject->unrecorded |= !put("current_tracer", subject->tracer);
	calls = count_calls(subject);

	put("trace", "");
	put("tracing_on", "1");
	subject->round[pass] = least_round();
	put("tracing_on", "0");
	subject->unrecorded |= records_written() < 0.85 * calls * SAMPLES * ROUNDS_IN_SAMPLE;

	recorded_work(SAMPLE_ROUNDS);
	subject->read = fmin(subject->read, least_reading() / count_lines("trace", subject->mark));
	put("current_tracer", "nop");
}

static int by_value(const void *a, const void *b)
{
	return (*(double *)a > *(double *)b) - (*(double *)a < *(double *)b);
}

/* Sorts @round, and returns by how many percent its median is above its least. */
static double spread(double *round)
{
	qsort(round, PASSES, sizeof(*round), by_value);
	return 100 * (round[PASSES / 2] / round[0] - 1);
}

/* On a busy host x86 may fail to calibrate it, and then neither tracer is on its usual clock. */
static bool has_counter(void)
{
	const char *source = "/sys/devices/system/clocksource/clocksource0/current_clocksource";

	return count_lines(source, "tsc") || count_lines(source, "arch_sys_counter");
}

void measure_wall(void)
{
	struct subject subjects[] = {
		{ "function", " <-", .calls = { INFINITY, INFINITY }, .read = INFINITY },
		{ "function_graph", "()", .calls = { INFINITY, INFINITY }, .read = INFINITY },
	};
	double off[PASSES], noise;

	if (!has_counter()) {
		fputs("costs: the guest did not find the rate of its counter\n", stderr);
		return;
	}

	for (int pass = 0; pass < PASSES; pass++) {
		off[pass] = least_round();
		for (int i = 0; i < COUNT(subjects); i++)
			run_pass(&subjects[i], pass);
	}

	noise = spread(off);
	report("wall.off.round_ns", off[0]);
	for (struct subject *subject = subjects; subject < subjects + COUNT(subjects); subject++) {
		char group[32];

		if (subject->unrecorded)
			continue;
		noise = fmax(noise, spread(subject->round));
		snprintf(group, sizeof(group), "wall.%s", subject->tracer);
		report_for(group, "round_ns", subject->round[0]);
		report_for(group, "call_ns",
			   (subject->round[0] - off[0]) / (subject->calls[1] - subject->calls[0]));
		report_for(group, "read_trace_ns", subject->read);
	}
	report("wall.noise_percent", noise);
}
