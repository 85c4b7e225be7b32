// SPDX-License-Identifier: GPL-2.0
/*
 * Checks the records of modules/chorus.c on standard input, as a trace file or rawread
 * prints them. On each CPU, time must not go back, each voice must go forward, and no
 * more may be missing from the voices than has been reported as lost by then.
 *
 *   tally TRACER         all that was written; a graph needs funcgraph-abstime and -tail
 *   tally TRACER CPU     the same, from lines that do not name their CPU
 *   tally TRACER part    what "trace" shows: it begins anywhere, and time never goes back at all
 *
 * Prints "CPU SEEN LOST" for each CPU that it has heard of. Voice 4 is for markers, and
 * makes no calls.
 */
#include <ctype.h>
#include <err.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define CPUS	8
#define VOICES	5
#define MARKERS	4
#define CALLS	3

struct cpu {
	long long next[VOICES];		/* the least number that the voice's next record has */
	bool begun[VOICES];
	long long seen, lost, missing, time;
};

static struct cpu cpus[CPUS];
static int records_in_call = 1, default_cpu;
static long long latest;
static bool is_part;

/* The last few lines, for a complaint. */
static char lines[16][512];
static unsigned int line_count;

static void complain(const char *what)
{
	unsigned int kept = sizeof(lines) / sizeof(*lines);

	for (unsigned int n = line_count < kept ? 0 : line_count - kept; n < line_count; n++)
		fputs(lines[n % kept], stderr);
	errx(1, "line %u: %s", line_count, what);
}

static struct cpu *cpu_of(const char *line)
{
	const char *column = strstr(line, " [0") ?: strchr(line, '|');
	int id = column ? atoi(column + 2) : default_cpu;

	if (!strncmp(line, "CPU:", 4))
		id = atoi(line + 4);
	if (id < 0 || id >= CPUS)
		complain("no such CPU");
	return &cpus[id];
}

static void check_time(struct cpu *cpu, const char *line)
{
	const char *dot = line;
	long long time;

	do {
		dot = strchr(dot + 1, '.');
		if (!dot)
			complain("no time");
	} while (strspn(dot + 1, "0123456789") != 6);
	time = atol(dot + 1);
	while (dot > line && isdigit(dot[-1]))
		dot--;
	time += 1000000 * atoll(dot);

	if (time < (is_part ? latest : cpu->time))
		complain("time goes back");
	cpu->time = time;
	latest = time;
}

static int records_in_verse(int voice)
{
	return voice == MARKERS ? 1 : 1 + CALLS * records_in_call;
}

static void hear(struct cpu *cpu, int voice, long long number)
{
	if (number < cpu->next[voice])
		complain("the voice repeats itself, or is out of order");
	if (cpu->begun[voice] || !is_part)
		cpu->missing += number - cpu->next[voice];
	if (cpu->missing > cpu->lost)
		complain("records are missing, and no loss has told of them");
	cpu->next[voice] = number + 1;
	cpu->seen++;
}

/* A call has no number, so it is taken to be the first that it can be. */
static void hear_call(struct cpu *cpu, int voice, int place)
{
	int length = records_in_verse(voice);

	hear(cpu, voice, cpu->next[voice] + (place - cpu->next[voice] % length + length) % length);
}

static void take(const char *line)
{
	const char *loss = strstr(line, "LOST "), *verse = strstr(line, "voice ");
	const char *call = strstr(line, "chorus_v");
	unsigned int voice, n;
	long long number;
	struct cpu *cpu;

	if (!loss && !verse && !call)
		return;
	cpu = cpu_of(line);
	if (loss) {
		cpu->lost += atoll(loss + strlen("LOST "));
		return;
	}
	check_time(cpu, line);

	if (verse && sscanf(verse, "voice %u verse %lld", &voice, &number) == 2 && voice < VOICES) {
		hear(cpu, voice, number * records_in_verse(voice));
		cpu->begun[voice] = true;
	} else if (call && sscanf(call, "chorus_v%u_%u", &voice, &n) == 2 && voice < MARKERS) {
		bool ends = strstr(line, "} /*") || strstr(line, ": return ");

		hear_call(cpu, voice, 1 + (n - 1) * records_in_call + ends);
		if (strstr(call, "();"))
			hear_call(cpu, voice, n * records_in_call);
	} else {
		complain("the record is garbled");
	}
}

int main(int argc, char **argv)
{
	char *line;

	if (argc < 2)
		errx(2, "usage: tally TRACER [CPU|part]");
	if (!strcmp(argv[1], "function_graph"))
		records_in_call = 2;
	if (argc > 2) {
		is_part = !strcmp(argv[2], "part");
		default_cpu = atoi(argv[2]);
	}

	while (line = lines[line_count % (sizeof(lines) / sizeof(*lines))],
	       fgets(line, sizeof(*lines), stdin)) {
		line_count++;
		take(line);
	}
	for (int id = 0; id < CPUS; id++)
		if (cpus[id].seen || cpus[id].lost)
			printf("%d %lld %lld\n", id, cpus[id].seen, cpus[id].lost);
	return 0;
}
