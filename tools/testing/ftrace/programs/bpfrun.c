// SPDX-License-Identifier: GPL-2.0
/*
 * bpfrun HOW WHERE WHAT COMMAND
 *
 * Attaches a BPF program, runs COMMAND, and prints how often the program ran and the
 * last value that it saw, in hexadecimal. Through perf it adds what the kernel says the
 * place is, and how many hits perf has counted.
 *
 * HOW and WHERE	raw NAME, btf NAME, [probe-]event ID, kprobe[-return] SYMBOL[+OFFSET],
 *			multi[-return] SYMBOL,SYMBOL, uprobe[-own] PATH+OFFSET
 * WHAT		the offset of a word in its context; "ip", its function;
 *			"fail", to have that return -EDOM; "hide", to keep the hit from perf
 *
 * With "-own", the perf event is for this process and those that it starts.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <linux/bpf.h>
#include <linux/btf.h>
#include <linux/perf_event.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ADDRESS(pointer)	((uintptr_t)(pointer))

static char verdict[1 << 16];

static int check(long result, const char *step)
{
	if (result >= 0)
		return result;
	printf("%s: %s\n", step, strerrorname_np(errno));
	if (!strcmp(step, "load"))
		fputs(verdict, stderr);
	exit(1);
}

static int bpf(int command, union bpf_attr *attr, const char *step)
{
	return check(syscall(SYS_bpf, command, attr, sizeof(*attr)), step);
}

static size_t slurp(const char *path, char *to, size_t room)
{
	int fd = check(open(path, O_RDONLY), path);
	size_t size = 0;
	long got;

	while ((got = check(read(fd, to + size, room - size), path)))
		size += got;
	close(fd);
	return size;
}

/* The id of the typedef by which a program names a tracepoint. */
static int btf_id(const char *tracepoint)
{
	static const int fixed[NR_BTF_KINDS] = {
		[BTF_KIND_INT] = 4, [BTF_KIND_ARRAY] = 12, [BTF_KIND_VAR] = 4,
		[BTF_KIND_DECL_TAG] = 4,
	};
	static const int each[NR_BTF_KINDS] = {
		[BTF_KIND_STRUCT] = 12, [BTF_KIND_UNION] = 12, [BTF_KIND_ENUM] = 8,
		[BTF_KIND_FUNC_PROTO] = 8, [BTF_KIND_DATASEC] = 12, [BTF_KIND_ENUM64] = 12,
	};
	static char btf[16 << 20];
	struct btf_header *header = (void *)btf;
	char *at, *end, *names, wanted[128];

	slurp("/sys/kernel/btf/vmlinux", btf, sizeof(btf));
	snprintf(wanted, sizeof(wanted), "btf_trace_%s", tracepoint);
	at = btf + header->hdr_len + header->type_off;
	end = at + header->type_len;
	names = btf + header->hdr_len + header->str_off;
	for (int id = 1; at < end; id++) {
		struct btf_type *type = (void *)at;
		int kind = BTF_INFO_KIND(type->info);

		if (kind == BTF_KIND_TYPEDEF && !strcmp(names + type->name_off, wanted))
			return id;
		at += sizeof(*type) + fixed[kind] + each[kind] * BTF_INFO_VLEN(type->info);
	}
	errno = ENOENT;
	return check(-1, "typedef");
}

/* The map's one element is the count and the value. */
static int load(union bpf_attr attr, int map, const char *what)
{
	struct bpf_insn program[] = {
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_2, 0, 0, -EDOM },
		{ BPF_LDX | BPF_MEM | BPF_DW, BPF_REG_0, BPF_REG_1, atoi(what) },
		{ BPF_LD | BPF_IMM | BPF_DW, BPF_REG_1, BPF_PSEUDO_MAP_VALUE, 0, map }, { },
		{ BPF_STX | BPF_MEM | BPF_DW, BPF_REG_1, BPF_REG_0, 8 },
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_0, 0, 0, 1 },
		{ BPF_STX | BPF_ATOMIC | BPF_DW, BPF_REG_1, BPF_REG_0, 0, BPF_ADD },
		{ BPF_ALU64 | BPF_MOV | BPF_K, BPF_REG_0, 0, 0,
		  strcmp(what, "hide") && !attr.expected_attach_type },
		{ BPF_JMP | BPF_EXIT },
	};
	int helper = !strcmp(what, "ip") ? BPF_FUNC_get_func_ip :
		     !strcmp(what, "fail") ? BPF_FUNC_override_return : 0;

	if (helper)
		program[1] = (struct bpf_insn){ BPF_JMP | BPF_CALL, .imm = helper };
	attr.insns = ADDRESS(program);
	attr.insn_cnt = sizeof(program) / sizeof(*program);
	attr.license = ADDRESS("GPL");
	attr.log_buf = ADDRESS(verdict);
	attr.log_size = sizeof(verdict);
	attr.log_level = 1;
	return bpf(BPF_PROG_LOAD, &attr, "load");
}

static void attach_raw(const char *how, const char *where, const char *what, int map)
{
	union bpf_attr kind = { .prog_type = BPF_PROG_TYPE_RAW_TRACEPOINT }, attr = { };

	if (!strcmp(how, "btf")) {
		kind.prog_type = BPF_PROG_TYPE_TRACING;
		kind.expected_attach_type = BPF_TRACE_RAW_TP;
		kind.attach_btf_id = btf_id(where);
	} else {
		attr.raw_tracepoint.name = ADDRESS(where);
	}
	attr.raw_tracepoint.prog_fd = load(kind, map, what);
	bpf(BPF_RAW_TRACEPOINT_OPEN, &attr, "attach");
}

static void attach_multi(const char *how, char *where, const char *what, int map)
{
	union bpf_attr kind = {
		.prog_type = BPF_PROG_TYPE_KPROBE, .expected_attach_type = BPF_TRACE_KPROBE_MULTI,
	}, attr = { };
	const char *first = strsep(&where, ","), *symbols[] = { first, where };

	attr.link_create.prog_fd = load(kind, map, what);
	attr.link_create.attach_type = BPF_TRACE_KPROBE_MULTI;
	attr.link_create.kprobe_multi.flags = strstr(how, "-return") ? BPF_F_KPROBE_MULTI_RETURN : 0;
	attr.link_create.kprobe_multi.syms = ADDRESS(symbols);
	attr.link_create.kprobe_multi.cnt = 2;
	bpf(BPF_LINK_CREATE, &attr, "attach");
}

static int pmu_type(const char *how)
{
	char path[64], number[16] = "";

	snprintf(path, sizeof(path), "/sys/bus/event_source/devices/%.6s/type", how);
	slurp(path, number, sizeof(number) - 1);
	return atoi(number);
}

/* Unless it is "-own", the perf event counts on CPU 0. */
static int attach_through_perf(const char *how, char *where, const char *what, int map)
{
	struct perf_event_attr attr = { .size = sizeof(attr), .inherit = !!strstr(how, "-own") };
	union bpf_attr kind = { .prog_type = BPF_PROG_TYPE_KPROBE };
	int fd;

	if (!strcmp(how, "event") || !strcmp(how, "probe-event")) {
		attr.type = PERF_TYPE_TRACEPOINT;
		attr.config = atoi(where);
		if (!strcmp(how, "event"))
			kind.prog_type = BPF_PROG_TYPE_TRACEPOINT;
	} else {
		attr.type = pmu_type(how);
		attr.config = !!strstr(how, "-return");
		attr.kprobe_func = ADDRESS(strsep(&where, "+"));
		attr.probe_offset = where ? strtoul(where, NULL, 0) : 0;
	}
	fd = check(syscall(SYS_perf_event_open, &attr, attr.inherit ? 0 : -1, attr.inherit ? -1 : 0,
			   -1, PERF_FLAG_FD_CLOEXEC), "open");
	check(ioctl(fd, PERF_EVENT_IOC_SET_BPF, load(kind, map, what)), "attach");
	return fd;
}

static void describe(int fd)
{
	char name[256];
	union bpf_attr attr = {
		.task_fd_query = { getpid(), fd, .buf_len = sizeof(name), .buf = ADDRESS(name) },
	};
	uint64_t count;

	bpf(BPF_TASK_FD_QUERY, &attr, "query");
	check(read(fd, &count, sizeof(count)), "read");
	printf(" at %s+%#llx perf %llu", name, attr.task_fd_query.probe_offset,
	       (unsigned long long)count);
}

int main(int argc, char **argv)
{
	union bpf_attr attr = {
		.map_type = BPF_MAP_TYPE_ARRAY, .key_size = 4, .value_size = 16, .max_entries = 1,
	};
	unsigned long long seen[2];
	int map, fd = -1, key = 0;

	if (argc != 5)
		return 2;
	map = bpf(BPF_MAP_CREATE, &attr, "map");
	if (!strcmp(argv[1], "raw") || !strcmp(argv[1], "btf"))
		attach_raw(argv[1], argv[2], argv[3], map);
	else if (strstr(argv[1], "multi"))
		attach_multi(argv[1], argv[2], argv[3], map);
	else
		fd = attach_through_perf(argv[1], argv[2], argv[3], map);
	if (system(argv[4]))
		printf("failed ");

	memset(&attr, 0, sizeof(attr));
	attr.map_fd = map;
	attr.key = ADDRESS(&key);
	attr.value = ADDRESS(seen);
	bpf(BPF_MAP_LOOKUP_ELEM, &attr, "look up");
	printf("%llu %llx", seen[0], seen[1]);
	if (fd >= 0)
		describe(fd);
	putchar('\n');
	return 0;
}
