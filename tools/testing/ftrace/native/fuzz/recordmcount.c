// SPDX-License-Identifier: GPL-2.0
/*
 * scripts/recordmcount. If it refuses an object it must leave it as it was, and what it
 * has written it must accept, and leave alone. It never leaves its copy behind.
 */
#define _GNU_SOURCE
#include <assert.h>
#include <dirent.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#define BLOCKS_MAX	64

/* The program leaves its memory and its files to exit(). */
static void *blocks[BLOCKS_MAX];
static int block_count;
static jmp_buf ended;
static FILE *quiet;

static void *noted(void *block)
{
	assert(block_count < BLOCKS_MAX);
	blocks[block_count++] = block;
	return block;
}

#define calloc(count, size)	noted(calloc(count, size))
#define asprintf(to, ...)	(asprintf(to, __VA_ARGS__), noted(*(to)), 0)
#define exit(status)		longjmp(ended, status)
#define main			record_sites
#undef stderr
#define stderr			quiet

#include "../../../../../scripts/recordmcount.c"

static char folder[16] = "objects.XXXXXX", path[32];

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	quiet = fopen("/dev/null", "w");
	assert(quiet && mkdtemp(folder));
	sprintf(path, "%s/a.o", folder);
	return 0;
}

static int count_files(void)
{
	DIR *dir = opendir(folder);
	int count = 0;

	while (readdir(dir))
		count++;
	closedir(dir);
	return count - 2;
}

static bool accepts(void)
{
	int status = setjmp(ended);

	if (!status)
		status = record_sites(2, (char *[]){ "recordmcount", path });
	elf_end(obj.elf);
	close(obj.copy_fd);
	free(obj.sites);
	while (block_count)
		free(blocks[--block_count]);
	memset(&obj, 0, sizeof(obj));
	assert(count_files() == 1);
	return !status;
}

/* For free(). */
static char *read_object(size_t *size)
{
	int fd = open(path, O_RDONLY);
	char *bytes;

	*size = lseek(fd, 0, SEEK_END);
	bytes = malloc(*size);
	assert(pread(fd, bytes, *size, 0) == *size);
	close(fd);
	return bytes;
}

static void check_object(const void *wanted, size_t wanted_size)
{
	size_t size;
	char *bytes = read_object(&size);

	assert(size == wanted_size && !memcmp(bytes, wanted, size));
	free(bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = open(path, O_WRONLY | O_CREAT, 0644);
	char *written;

	assert(write(fd, data, size) == size && !ftruncate(fd, size));
	close(fd);
	if (!accepts()) {
		check_object(data, size);
		return 0;
	}
	written = read_object(&size);
	assert(accepts());
	check_object(written, size);
	free(written);
	return 0;
}
