// SPDX-License-Identifier: GPL-2.0
/*
 * Reads the raw file on standard input by the example in ring-buffer-map.rst, and
 * writes out the first page.
 */
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>
#include <linux/trace_mmap.h>

static struct trace_buffer_meta *meta;

static void decode(const char *page)
{
	exit(write(STDOUT_FILENO, page, meta->subbuf_size) < 0);
}

int main(void)
{
	int fd = STDIN_FILENO;
	char *pages;

#include "examples/ring-buffer-map/ways-to-read"
	return 1;
}
