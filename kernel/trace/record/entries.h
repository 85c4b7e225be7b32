/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The tracer's own records as user space sees them. Tools know these ids and
 * layouts. The first three are made only as they are read; the others are the
 * payloads of events.
 */
#ifndef _TRACE_RECORD_ENTRIES_H
#define _TRACE_RECORD_ENTRIES_H

enum entry_type {
	ENTRY_FUNCTION	= 1,
	ENTRY_SWITCH	= 2,
	ENTRY_WAKEUP	= 3,
	ENTRY_STACK	= 4,
	ENTRY_PRINT	= 5,
	ENTRY_BPRINT	= 6,
	ENTRY_RETURN	= 10,
	ENTRY_CALL	= 11,
	ENTRY_USER_STACK = 12,
	ENTRY_BPUTS	= 14,
	ENTRY_HWLAT	= 15,
	ENTRY_RAW_DATA	= 18,
};

struct function_entry {
	struct trace_entry common;
	unsigned long ip;
	unsigned long parent_ip;
};

struct call_entry {
	struct trace_entry common;
	unsigned long func;
	int depth;
} __packed;

struct return_entry {
	struct trace_entry common;
	unsigned long func;
#ifdef CONFIG_FUNCTION_GRAPH_RETVAL
	unsigned long retval;
#endif
	int depth;
	unsigned int overrun;
	u64 calltime;
	u64 rettime;
} __packed;

/* A switch from one task to the next, or one's waking of the next. Tools ignore @next_comm. */
struct switch_entry {
	struct trace_entry common;
	unsigned int prev_pid;
	unsigned int next_pid;
	unsigned int next_cpu;
	unsigned char prev_prio;
	unsigned char prev_state;
	unsigned char next_prio;
	unsigned char next_state;
	char next_comm[TASK_COMM_LEN];
};

/* @size is the number of @caller. */
struct stack_entry {
	struct trace_entry common;
	int size;
	unsigned long caller[];
};

/* Zeros fill @caller behind the last. */
struct user_stack_entry {
	struct trace_entry common;
	unsigned int tgid;
	unsigned long caller[8];
};

/* The longest text in one record, however large the pages are. */
#define MESSAGE_MAX	4096

/* Ends a text that was too long. */
#define MESSAGE_CUT	"[...]\n"

/* Text, with a NUL after it. */
struct print_entry {
	struct trace_entry common;
	unsigned long ip;
	char buf[];
};

/* A format that is never freed, and its arguments as vbin_printf() packs them. */
struct bprint_entry {
	struct trace_entry common;
	unsigned long ip;
	const char *fmt;
	u32 buf[];
};

/* A string that is never freed. */
struct bputs_entry {
	struct trace_entry common;
	unsigned long ip;
	const char *str;
};

/* The durations are microseconds. The date is that of the first of @count gaps. */
struct hwlat_entry {
	struct trace_entry common;
	u64 duration;
	u64 outer_duration;
	u64 nmi_total_ts;
	s64 tv_sec;
	long tv_nsec;
	unsigned int nmi_count;
	unsigned int seqnum;
	unsigned int count;
};

struct raw_data_entry {
	struct trace_entry common;
	unsigned int id;
	char buf[];
};

#endif /* _TRACE_RECORD_ENTRIES_H */
