// SPDX-License-Identifier: GPL-2.0
/*
 * The ways of reading a pipe, and one of writing a file, that a shell lacks.
 *
 *   pipeio read FILE      one read that must not block; prints the data or "EAGAIN"
 *   pipeio poll FILE MS   prints "readable" or "timeout"
 *   pipeio fault FILE     as ">", with a write from an address that is not mapped
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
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

static void write_with_fault(const char *path)
{
	int fd = open(path, O_WRONLY | O_TRUNC);

	if (fd < 0 || syscall(SYS_write, fd, NULL, 8) >= 0 || errno != EFAULT)
		err(1, "%s", path);
	close(fd);
}

int main(int argc, char **argv)
{
	if (argc == 3 && !strcmp(argv[1], "read"))
		read_once(open_pipe(argv[2]));
	else if (argc == 4 && !strcmp(argv[1], "poll"))
		poll_once(open_pipe(argv[2]), atoi(argv[3]));
	else if (argc == 3 && !strcmp(argv[1], "fault"))
		write_with_fault(argv[2]);
	else
		errx(2, "usage: pipeio read|fault FILE | pipeio poll FILE MS");
	return 0;
}
