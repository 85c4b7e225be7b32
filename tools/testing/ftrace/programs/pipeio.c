// SPDX-License-Identifier: GPL-2.0
/*
 * The ways of reading a pipe that a shell lacks.
 *
 *   pipeio read FILE      one read that must not block; prints the data or "EAGAIN"
 *   pipeio poll FILE MS   prints "readable" or "timeout"
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static int open_pipe(const char *path)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK);

	if (fd < 0)
		err(1, "%s", path);
	return fd;
}

static void read_once(int fd)
{
	static char data[65536];
	ssize_t size = read(fd, data, sizeof(data));

	if (size >= 0)
		fwrite(data, 1, size, stdout);
	else if (errno == EAGAIN)
		puts("EAGAIN");
	else
		err(1, "read");
}

static void poll_once(int fd, int ms)
{
	struct pollfd wanted = { .fd = fd, .events = POLLIN };
	int ready = poll(&wanted, 1, ms);

	if (ready < 0)
		err(1, "poll");
	if (ready && wanted.revents != POLLIN)
		errx(1, "poll gave events %#x", wanted.revents);
	puts(ready ? "readable" : "timeout");
}

int main(int argc, char **argv)
{
	if (argc == 3 && !strcmp(argv[1], "read"))
		read_once(open_pipe(argv[2]));
	else if (argc == 4 && !strcmp(argv[1], "poll"))
		poll_once(open_pipe(argv[2]), atoi(argv[3]));
	else
		errx(2, "usage: pipeio read FILE | pipeio poll FILE MS");
	return 0;
}
