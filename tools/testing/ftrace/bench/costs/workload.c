// SPDX-License-Identifier: GPL-2.0
/*
 * The work that is traced, and what tracing adds to it.
 */
#include "costs.h"

static int pipe_fd[2];

double untraced;
double lines_per_round;

/* Runs rounds of ordinary kernel work; returns the ns that one round took. */
double work(int rounds)
{
	double start = now();
	char bytes[64] = "";
	struct stat st;

	for (int i = 0; i < rounds; i++) {
		int fd = open("/files/script", O_RDONLY);
		char *page = mmap(NULL, 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

		if (fd < 0 || page == MAP_FAILED || fstat(fd, &st) || close(fd) ||
		    write(pipe_fd[1], bytes, 64) != 64 || read(pipe_fd[0], bytes, 64) != 64)
			abort();
		page[0] = 1;
		munmap(page, 4096);
		syscall(SYS_getppid);
	}
	return (now() - start) / rounds;
}

bool workload_start(void)
{
	if (pipe(pipe_fd))
		return false;
	work(ROUNDS);
	untraced = work(ROUNDS);
	return true;
}

double recorded_work(int rounds)
{
	double ns;

	put("trace", "");
	put("tracing_on", "1");
	ns = work(rounds);
	if (rounds == ROUNDS)
		put("trace_marker", "end of work");
	put("tracing_on", "0");
	return ns;
}

/* The lines that hold @mark in a round, roughly: one timer tick can add a tenth. */
static double sample_lines(const char *mark)
{
	long few, more;

	put("buffer_size_kb", "16384");	/* the samples must not wrap */
	recorded_work(SAMPLE_ROUNDS);
	few = count_lines("trace", mark);
	recorded_work(2 * SAMPLE_ROUNDS);
	more = count_lines("trace", mark);
	put("buffer_size_kb", "1408");
	return (double)(more - few) / SAMPLE_ROUNDS;
}

/* Added ns for each line of "trace" that holds @mark. Leaves a full buffer. */
double cost_per_line(const char *mark)
{
	double expected = sample_lines(mark), ns = recorded_work(ROUNDS) - untraced;

	/* The records that were overwritten are taken to be like those that are left. */
	lines_per_round = (double)count_lines("trace", mark) / buffer_stat("entries:") *
			  records_written() / ROUNDS;
	if (lines_per_round < 0.8 * expected || count_lines("trace", "end of work") != 1)
		return 0;
	return ns / lines_per_round;
}
