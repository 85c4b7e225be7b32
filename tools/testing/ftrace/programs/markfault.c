// SPDX-License-Identifier: GPL-2.0
/*
 * Writes a text that begins on a page which is yet to be mapped in, then on one that
 * cannot be read, and then on an ordinary one. Prints what each write returns.
 *
 *   markfault FILE
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static const char text[] = "first half, second half\n";

static void report(int fd, const char *from, char end)
{
	ssize_t size = write(fd, from, strlen(text));

	if (size < 0)
		printf("%s%c", strerrorname_np(errno), end);
	else
		printf("%zd%c", size, end);
}

int main(int argc, char **argv)
{
	size_t page = getpagesize();
	char *pages, *from;
	int fd, memory;

	if (argc != 2)
		errx(2, "usage: markfault FILE");
	fd = open(argv[1], O_WRONLY);
	memory = open("/tmp", O_RDWR | O_TMPFILE, 0600);
	if (fd < 0 || memory < 0 || ftruncate(memory, 2 * page))
		err(1, "open");
	pages = mmap(NULL, 2 * page, PROT_READ | PROT_WRITE, MAP_SHARED, memory, 0);
	if (pages == MAP_FAILED)
		err(1, "mmap");
	from = pages + page - strlen(text) / 2;
	memcpy(from, text, strlen(text));

	/* A file's contents stay, and only the mapping goes. */
	if (mmap(pages, page, PROT_READ, MAP_SHARED | MAP_FIXED, memory, 0) == MAP_FAILED)
		err(1, "mmap");
	report(fd, from, ' ');
	if (mprotect(pages, page, PROT_NONE))
		err(1, "mprotect");
	report(fd, from, ' ');
	report(fd, text, '\n');
	return 0;
}
