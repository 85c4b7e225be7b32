// SPDX-License-Identifier: GPL-2.0
/*
 * Reads raw pages as a tool would, and prints a line for each record and loss.
 * It knows the format from its description, and not from the kernel's headers.
 *
 *   rawread HOW FILE drain        all that comes without waiting
 *   rawread HOW FILE follow       waits for more, until the marker "end"
 *   rawread HOW FILE once         one call that waits; prints its records or "nothing"
 *   rawread HOW FILE once EVENT   while it waits, another thread does EVENT:
 *                                 ioctl, close, dup (closes a duplicate), fork (a child exits)
 *   rawread HOW FILE spoil        one call that fails or is cut short; prints which
 *   rawread mmap FILE run COMMAND runs COMMAND while FILE is mapped
 *
 * HOW is splice, mmap, or the size of each read. SUBBUF is the size of a page.
 */
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
#include <linux/types.h>

/* The kernel's long is as wide as ours. */
#define LONG	sizeof(long)

#define GET_READER	_IO('R', 0x20)
#define BUFFER_SIZE	(2 << 20)
#define SYMBOLS_MAX	(1 << 19)

struct meta {
	uint32_t meta_size, struct_size, subbuf_size, subbufs;
	__u64 lost;
	uint32_t id, read_bytes;
	__u64 flags, entries, overrun, read;
};

static struct symbol {
	__u64 address;
	char *name;
} symbols[SYMBOLS_MAX];

static size_t symbol_count, subbuf_size = 4096;
static const char *how;
static const struct meta *meta;
static int fd, pipe_fds[2];
static bool ended;

static int by_address(const void *left, const void *right)
{
	const struct symbol *a = left, *b = right;

	return (a->address > b->address) - (a->address < b->address);
}

static void load_symbols(void)
{
	FILE *file = fopen("/proc/kallsyms", "r");
	char line[1024], *rest;

	while (file && symbol_count < SYMBOLS_MAX && fgets(line, sizeof(line), file)) {
		symbols[symbol_count].address = strtoull(line, &rest, 16);
		symbols[symbol_count++].name = strndup(rest + 3, strcspn(rest + 3, "\t\n"));
	}
	if (!symbol_count)
		errx(1, "no symbols");
	qsort(symbols, symbol_count, sizeof(*symbols), by_address);
}

static const char *name_of(__u64 address)
{
	size_t low = 0, high;

	if (!symbol_count)
		load_symbols();
	for (high = symbol_count; high - low > 1;)
		*(symbols[(low + high) / 2].address <= address ? &low : &high) = (low + high) / 2;
	return symbols[low].name;
}

static __u64 number(const void *at, size_t size)
{
	__u64 value = 0;

	memcpy(&value, at, size);
	return value;
}

/* The columns of "trace", from the pid to the time, but for the CPU. */
static void print_common(const uint8_t *entry, __u64 time)
{
	unsigned int flags = entry[2], depths = entry[3];

	time = (time + 500) / 1000;
	printf("%d %c%c%c%c%c %llu.%06llu: ", (int)number(entry + 4, 4),
	       ".dbD"[(flags & 1) | (flags >> 6 & 2)], ".npN"[(flags >> 2 & 1) | (flags >> 4 & 2)],
	       ".hsHzZzZ"[(flags >> 3 & 3) | (flags >> 4 & 4)], ".123456789abcdef"[depths % 16],
	       ".123456789abcdef"[depths / 16], time / 1000000, time % 1000000);
}

static void print_entry(const uint8_t *entry, size_t size, __u64 time)
{
	__u64 address = number(entry + 8, LONG);
	const uint8_t *next = entry + 8 + LONG;
	const char *text = (const char *)next;

	print_common(entry, time);
	switch (number(entry, 2)) {
	case 1:
		printf("%s <-%s\n", name_of(address), name_of(number(next, LONG)));
		break;
	case 11:
		printf("call %s %d\n", name_of(address), (int)number(next, 4));
		break;
	case 10:
		/* Some kernels have the return value before the depth. */
		entry = next + (size >= 32 + 2 * LONG ? LONG : 0);
		printf("return %s %d ns %llu\n", name_of(address), (int)number(entry, 4),
		       number(entry + 16, 8) - number(entry + 8, 8));
		break;
	case 5:
		if (!memchr(text, 0, size - 8 - LONG))
			errx(1, "a marker has no end");
		printf("tracing_mark_write: %.*s\n", (int)strcspn(text, "\n"), text);
		ended = ended || !strcmp(text, "end\n");
		break;
	default:
		printf("event %d\n", (int)number(entry, 2));
	}
}

static void print_page(const uint8_t *page)
{
	__u64 time = number(page, 8), commit = number(page + 8, LONG);
	const uint8_t *at = page + 8 + LONG, *end = at + commit % (1 << 27);

	if (end + (commit >> 30 & 1) * LONG > page + subbuf_size)
		errx(1, "the commit word is %#llx", commit);
	if (commit >> 30 & 1)
		printf("LOST %llu\n", number(end, LONG));
	else if (commit >> 31 & 1)
		printf("LOST %llu\n", meta ? meta->lost : 0);

	while (at < end) {
		uint32_t type = number(at, 4) % 32, delta = number(at, 4) / 32;
		__u64 next = number(at + 4, 4);

		time = type == 31 ? (next << 27) + delta : time + delta;
		if (type == 30)
			time += next << 27;
		else if (!type)
			print_entry(at + 8, next - 4, time);
		else if (type <= 28)
			print_entry(at + 4, type * 4, time);
		at += 4 + (type >= 30 ? 4 : type == 29 || !type ? next : type * 4);
	}
	if (at != end)
		errx(1, "the last entry runs past the commit");
}

static ssize_t read_some(int from, size_t size)
{
	static uint8_t buffer[BUFFER_SIZE];
	static size_t have;
	ssize_t got = read(from, buffer + have, size);
	size_t done = 0;

	if (got <= 0)
		return got;
	for (have += got; have - done >= subbuf_size; done += subbuf_size)
		print_page(buffer + done);
	have -= done;
	memmove(buffer, buffer + done, have);
	return got;
}

static ssize_t splice_some(void)
{
	ssize_t got = splice(fd, NULL, pipe_fds[1], NULL, 8 * subbuf_size, 0);

	if (got > 0 && (got % subbuf_size || read_some(pipe_fds[0], got) != got))
		errx(1, "spliced %zd bytes", got);
	return got;
}

static ssize_t map_some(void)
{
	__u64 read = meta->read;
	uint32_t id = meta->id;

	if (ioctl(fd, GET_READER))
		return -1;
	if (id == meta->id && read == meta->read)
		return 0;
	print_page((const uint8_t *)meta + meta->meta_size + meta->id * subbuf_size);
	return 1;
}

static void *map(size_t size, int protection, int flags)
{
	return mmap(NULL, size, protection, flags, fd, 0);
}

static void map_all(void)
{
	struct meta *first = map(4096, PROT_READ, MAP_SHARED);

	if (first == MAP_FAILED)
		err(1, "mmap");
	if (first->subbuf_size != subbuf_size)
		errx(1, "the pages have %u bytes", first->subbuf_size);
	meta = map(first->meta_size + first->subbufs * subbuf_size, PROT_READ, MAP_SHARED);
	if (meta == MAP_FAILED)
		err(1, "mmap of all");
	if (!mprotect(first, 4096, PROT_WRITE) || map(4096, PROT_READ, MAP_PRIVATE) != MAP_FAILED)
		errx(1, "the mapping can be written to");
	munmap(first, 4096);
}

/* Returns whether anything came. */
static bool take(void)
{
	ssize_t got = meta ? map_some() : pipe_fds[0] ? splice_some() : read_some(fd, atol(how));

	if (got < 0 && errno != EAGAIN)
		err(1, "%s", how);
	return got > 0;
}

static void await_sleep(void)
{
	char stat[256] = "";

	while (!strstr(stat, ") S ")) {
		int file = open("/proc/self/stat", O_RDONLY);

		usleep(20000);
		if (read(file, stat, sizeof(stat) - 1) < 0)
			err(1, "stat");
		close(file);
	}
}

static void *disturb(void *event)
{
	await_sleep();
	if (!strcmp(event, "ioctl")) {
		ioctl(fd, 0);
	} else if (!strcmp(event, "close")) {
		close(fd);
	} else if (!strcmp(event, "dup")) {
		close(dup(fd));
	} else {
		if (!fork())
			_exit(0);
		wait(NULL);
	}
	dprintf(STDOUT_FILENO, "did %s\n", (char *)event);
	return NULL;
}

static void once(char *event)
{
	pthread_t thread;

	if (event)
		pthread_create(&thread, NULL, disturb, event);
	if (!take())
		puts("nothing");
	if (event)
		pthread_join(thread, NULL);
}

/* The read has room for its size, and then an address that faults. */
static void spoil(void)
{
	char *room = mmap(NULL, 8192, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	ssize_t got;

	if (pipe_fds[0]) {
		got = splice(fd, NULL, pipe_fds[1], NULL, 100, 0);
	} else {
		mprotect(room + 4096, 4096, PROT_NONE);
		got = read(fd, room + 4096 - atol(how), subbuf_size);
	}
	puts(got < 0 ? strerrorname_np(errno) : "short");
}

int main(int argc, char **argv)
{
	if (argc < 4)
		errx(2, "usage: rawread HOW FILE ACTION [ARGUMENT]");
	if (getenv("SUBBUF"))
		subbuf_size = atol(getenv("SUBBUF"));
	how = argv[1];
	fd = open(argv[2], strcmp(argv[3], "drain") ? O_RDONLY : O_RDONLY | O_NONBLOCK);
	if (fd < 0)
		err(1, "%s", argv[2]);
	if (!strcmp(how, "mmap"))
		map_all();
	if (!strcmp(how, "splice") &&
	    (pipe(pipe_fds) || fcntl(pipe_fds[1], F_SETPIPE_SZ, 8 * subbuf_size) < 0))
		err(1, "pipe");

	if (!strcmp(argv[3], "drain")) {
		while (take())
			;
		if (meta)
			fprintf(stderr, "entries %llu overrun %llu read %llu\n", meta->entries,
				meta->overrun, meta->read);
	} else if (!strcmp(argv[3], "follow")) {
		while (!ended)
			take();
	} else if (!strcmp(argv[3], "once")) {
		once(argv[4]);
	} else if (!strcmp(argv[3], "spoil")) {
		spoil();
	} else if (!strcmp(argv[3], "run") && argv[4]) {
		if (system(argv[4]))
			errx(1, "the command failed");
	} else {
		errx(2, "no action %s", argv[3]);
	}
	return 0;
}
