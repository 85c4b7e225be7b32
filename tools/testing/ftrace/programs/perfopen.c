// SPDX-License-Identifier: GPL-2.0
/*
 * perfopen ID [nobody] [sample] [raw] [filter=TEXT]... [run=COMMAND]
 *
 * Opens a trace event for this task and its children, and prints how often it
 * occurred while COMMAND ran, or which step failed with which error.
 *
 * With pmu=TYPE at=NAME [offset=N] it opens a probe; an ID of 1 makes that a return probe.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define NOBODY	65534

static void check(int ok, const char *step)
{
	if (ok)
		return;
	printf("%s: %s\n", step, strerrorname_np(errno));
	exit(1);
}

static const char *value_of(const char *word, const char *key)
{
	return strncmp(word, key, strlen(key)) ? NULL : word + strlen(key);
}

int main(int argc, char **argv)
{
	struct perf_event_attr attr = {
		.type = PERF_TYPE_TRACEPOINT, .size = sizeof(attr), .inherit = 1, .disabled = 1,
	};
	const char *command = NULL;
	uint64_t count;
	int fd;

	if (argc < 2)
		return 2;
	attr.config = atoi(argv[1]);
	for (int i = 2; i < argc; i++) {
		if (!strcmp(argv[i], "nobody"))
			check(!setuid(NOBODY), "setuid");
		else if (!strcmp(argv[i], "sample"))
			attr.sample_period = 1;
		else if (!strcmp(argv[i], "raw"))
			attr.sample_type |= PERF_SAMPLE_RAW;
		else if (value_of(argv[i], "pmu="))
			attr.type = atoi(value_of(argv[i], "pmu="));
		else if (value_of(argv[i], "at="))
			attr.kprobe_func = (uintptr_t)value_of(argv[i], "at=");
		else if (value_of(argv[i], "offset="))
			attr.probe_offset = strtoull(value_of(argv[i], "offset="), NULL, 0);
		else
			command = value_of(argv[i], "run=") ?: command;
	}

	fd = syscall(SYS_perf_event_open, &attr, 0, -1, -1, PERF_FLAG_FD_CLOEXEC);
	check(fd >= 0, "open");
	for (int i = 2; i < argc; i++)
		if (value_of(argv[i], "filter="))
			check(!ioctl(fd, PERF_EVENT_IOC_SET_FILTER, value_of(argv[i], "filter=")),
			      "filter");

	check(!ioctl(fd, PERF_EVENT_IOC_ENABLE, 0), "enable");
	check(!command || !system(command), "run");
	check(read(fd, &count, sizeof(count)) == sizeof(count), "read");
	printf("%llu\n", (unsigned long long)count);
	return 0;
}
