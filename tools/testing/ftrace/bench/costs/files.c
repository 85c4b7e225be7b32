// SPDX-License-Identifier: GPL-2.0
/*
 * Writing and reading the files of tracefs, and timing that.
 */
#include "costs.h"

double now(void)
{
	struct timespec t;

	clock_gettime(CLOCK_MONOTONIC, &t);
	return t.tv_sec * 1e9 + t.tv_nsec;
}

bool put_with(const char *path, const char *text, int flags)
{
	size_t left = strlen(text);
	int fd = open(path, O_WRONLY | flags);

	if (fd < 0)
		return false;
	while (left) {
		ssize_t n = write(fd, text, left);

		if (n <= 0)
			break;
		text += n;
		left -= n;
	}
	return close(fd) == 0 && !left;
}

bool put(const char *path, const char *text)
{
	return put_with(path, text, O_TRUNC);
}

/* The time a write takes to be in force, or 0 where it is refused. */
double timed_put(const char *path, const char *text)
{
	double start = now();

	return put(path, text) ? now() - start : 0;
}

/* The time to read a file to its end, or 0 where it is too short for @records. */
double timed_read(const char *path, long records)
{
	static char chunk[1 << 16];
	double start = now();
	int fd = open(path, O_RDONLY | O_NONBLOCK);
	long bytes = 0, n;

	if (fd < 0)
		return 0;
	while ((n = read(fd, chunk, sizeof(chunk))) > 0)
		bytes += n;
	close(fd);
	return bytes >= 15 * records ? now() - start : 0;
}

long count_lines(const char *path, const char *holding)
{
	FILE *f = fopen(path, "r");
	char line[4096];
	long n = 0;

	if (!f)
		return 0;
	while (fgets(line, sizeof(line), f))
		n += line[0] != '#' && strstr(line, holding);
	fclose(f);
	return n;
}

/* The number after @field in the stats of the one CPU. */
long buffer_stat(const char *field)
{
	FILE *f = fopen("per_cpu/cpu0/stats", "r");
	char line[128];
	long n = 0;

	if (!f)
		return 0;
	while (fgets(line, sizeof(line), f))
		if (!strncmp(line, field, strlen(field)))
			n = atol(line + strlen(field));
	fclose(f);
	return n;
}

long records_written(void)
{
	return buffer_stat("entries:") + buffer_stat("overrun:");
}

/* Up to @count names, evenly spread over available_filter_functions, one a line. */
char *spread_names(int count, const char *prefix)
{
	long step = count_lines("available_filter_functions", "") / count, at = 0;
	FILE *f = fopen("available_filter_functions", "r");
	char *names = calloc(count, 600), *end = names, line[512];

	while (f && count && fgets(line, sizeof(line), f)) {
		if (at++ % step || strpbrk(line, ".[") || !strncmp(line, "__ftrace_invalid", 16))
			continue;
		end += sprintf(end, "%s%s", prefix, line);
		count--;
	}
	if (f)
		fclose(f);
	return names;
}
