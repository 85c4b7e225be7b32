/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Records, and the recorder that keeps them: a ring for each CPU, a clock, and
 * a switch. format.h has the encoding, write.c and read.c its two directions.
 */
#ifndef _TRACE_RECORD_H
#define _TRACE_RECORD_H

#include <linux/irq_work.h>
#include <linux/mutex.h>
#include <linux/rwsem.h>
#include <linux/spinlock_types.h>
#include <linux/timer.h>
#include <linux/trace_events.h>
#include <linux/unaligned.h>
#include <linux/wait.h>

#include <asm/sections.h>

#include "../base/base.h"
#include "../ring/ring.h"

/* The common_flags field of every record that user space sees. */
enum {
	RECORD_IRQS_OFF		= 0x01,
	RECORD_NEED_RESCHED	= 0x04,
	RECORD_HARDIRQ		= 0x08,
	RECORD_SOFTIRQ		= 0x10,
	RECORD_PREEMPT_RESCHED	= 0x20,
	RECORD_NMI		= 0x40,
	RECORD_BH_OFF		= 0x80,
};

/* The common_preempt_count field: two depths, each of which stops at 15. */
#define RECORD_DEPTH_MAX	15
#define RECORD_MIGRATE_SHIFT	4

/* @overruns: the task's calls that were too deep to hook. */
struct record_task {
	s32 pid;
	s32 tgid;
	u32 overruns;
	char comm[TASK_COMM_LEN];
};

/* A word at a time, since readers ask this of every record. */
static __always_inline bool record_task_equal(const struct record_task *a,
					      const struct record_task *b)
{
	const u64 *x = (const u64 *)a->comm, *y = (const u64 *)b->comm;

	static_assert(TASK_COMM_LEN == 2 * sizeof(u64));
	return a->pid == b->pid && a->tgid == b->tgid && get_unaligned(x) == get_unaligned(y) &&
	       get_unaligned(x + 1) == get_unaligned(y + 1);
}

/* As many as x86-64 passes in registers. arm passes fewer there, and has 0 for the rest. */
#define RECORD_ARGS		6
#define RECORD_ARGS_KNOWN	(IS_ENABLED(CONFIG_ARM) ? 4 : RECORD_ARGS)

/**
 * struct record_args - the registers as a function began
 * @frame: the frame pointer, which is still the caller's; any value if the kernel keeps none
 * @words: the arguments, and behind the last of them whatever was there
 */
struct record_args {
	unsigned long frame;
	unsigned long words[RECORD_ARGS];
};

#include "entries.h"
#include "format.h"

/**
 * struct record_lane - what a lane's open page has been told
 * @permit: what entry code must find to write without asking; see short.h
 * @count: the time of the last item, as the clock counts
 * @open_call: its writer's token, if the last record is a CALL; else no token
 * @depth: of the next call
 * @owner: what entry code must find in a call's frame; read as one with @depth
 * @short_limit: a short record may begin before this
 * @read_clock: the clock, if entry code is to call it
 * @context: the context_key() of the last CONTEXT note
 * @plain: @who, if the recorder was on then, and its clock the counter
 * @common: what the notes say of an event's common fields
 * @who: the trace_who() for which the notes were last checked
 * @counter: the clock is the CPU's counter
 * @described: the page has its first notes
 * @level: its place among the buffer's lanes, once there has been a permit
 * @era: of the last CLOCK note
 * @scale: of the last CLOCK note
 * @missed: of the last MISSED note
 * @recorder: whose it is, once there has been a permit
 */
struct record_lane {
	u64 permit;
	u64 count;
	const void *open_call;
	u32 depth;
	u32 owner;
	u32 *short_limit;
	u64 (*read_clock)(void);
	u64 context;
	u64 plain;
	struct trace_entry common;
	u64 who;
	bool counter;
	bool described;
	u8 level;
	u32 era;
	struct clock_scale scale;
	unsigned long missed;
	struct recorder *recorder;
} __aligned(RING_LANE_SIZE);

static_assert(sizeof(struct record_lane) == sizeof(struct ring_lane));

/* One CPU's records: the writers' state, and the storage. */
struct record_buffer {
	struct record_lane lanes[RING_LANES];
	struct ring ring;
};

/* The value of wake_at while no reader waits. */
#define RECORD_NO_WAITER	U8_MAX

/**
 * struct recorder_cpu - a recorder's part on one CPU
 * @live: where records go; NULL until the CPU first comes up
 * @snapshot: the buffer that was swapped out, if there has been one
 * @masked: this CPU is not to record
 * @wake_at: wake readers at this percentage; 0 at any record
 * @pages: the size of @live once the recorder has expanded
 * @lock: orders consuming, clearing and swapping; see recorder_cpu_lock()
 * @waiters: readers of this CPU alone
 * @wake: gets from a writer's context to one that may wake
 * @recorder: the whole
 * @mappings: how many users have this CPU's records mapped
 * @consuming: see record_reader_lock()
 */
struct recorder_cpu {
	struct record_buffer *live;
	struct record_buffer *snapshot;
	bool masked;
	u8 wake_at;
	unsigned long pages;
	arch_spinlock_t lock;
	wait_queue_head_t waiters;
	struct irq_work wake;
	struct recorder *recorder;
	atomic_t mappings;
	struct mutex consuming;
};

/**
 * struct recorder - the buffers of one instance
 * @cpus: each CPU's part
 * @stopped: RECORDER_OFF and RECORDER_HELD, plus RECORDER_PAUSE for each pause in force
 * @timebase: the clock
 * @subbuf_size: the bytes in a page as raw readers see it
 * @page_size: and in a page of the rings
 * @kept: the pages are a keeper's and outlive this boot; see recorder_keep()
 * @has_past: records of earlier boots were found in them, and not cleared since
 * @overwrite: when full, lose the oldest records and not the newest
 * @expanded: the buffers have their real size; until first used they are tiny
 * @has_snapshot: the snapshot buffers have that size too
 * @keeps_excerpts: they are a tracer's, and not for users' snapshots; see excerpt.c
 * @readers: open cursors, whose copies depend on the size of a page
 * @opening: keeps a reader from coming while that size changes
 * @consuming: held for writing while a reader takes the records of several CPUs
 * @waiters: readers of all CPUs
 * @recheck: wakes readers whom a write in progress may have overlooked
 * @late_snapshot: takes a snapshot that an NMI asked for
 * @hotplug: for CPUs that come up later
 * @claims: the number of mappings, or less than 0 by the number of armed snapshots
 *
 * The owner serialises the functions that may sleep.
 */
struct recorder {
	struct recorder_cpu __percpu *cpus;
	atomic_t stopped;
	const struct timebase *timebase;
	unsigned int subbuf_size;
	unsigned int page_size;
	bool kept;
	bool has_past;
	bool overwrite;
	bool expanded;
	bool has_snapshot;
	bool keeps_excerpts;
	atomic_t readers;
	struct mutex opening;
	struct rw_semaphore consuming;
	wait_queue_head_t waiters;
	struct timer_list recheck;
	struct irq_work late_snapshot;
	struct hlist_node hotplug;
	atomic_t claims;
};

#define RECORDER_OFF		1
#define RECORDER_HELD		2
#define RECORDER_PAUSE		4

/* In place of a CPU's number. */
#define RECORD_ALL_CPUS		(-1)

/* Visits @which, or every possible CPU for RECORD_ALL_CPUS. */
#define for_each_cpu_of(cpu, which) \
	for_each_cpu(cpu, (which) == RECORD_ALL_CPUS ? cpu_possible_mask : cpumask_of(which))

static inline unsigned int recorder_page_size(const struct recorder *recorder)
{
	return recorder->page_size;
}

/* The largest payload that record_reserve() takes. */
static inline size_t recorder_payload_max(const struct recorder *recorder)
{
	return (ring_page_words(recorder_page_size(recorder)) - NOTES_WORDS_MAX -
		EVENT_HEAD_WORDS) * sizeof(u32);
}

/* Whether a record written now, on this CPU, would be kept. */
static __always_inline bool recorder_is_recording(struct recorder *recorder)
{
	return !raw_atomic_read(&recorder->stopped) && !raw_cpu_read(recorder->cpus->masked);
}

static __always_inline bool recorder_is_recording_on(struct recorder *recorder, int cpu)
{
	return !raw_atomic_read(&recorder->stopped) &&
	       !READ_ONCE(per_cpu_ptr(recorder->cpus, cpu)->masked);
}

#include "write.h"
#include "late.h"
#include "short.h"

/* read.c */

enum record_kind {
	RECORD_FUNCTION,
	RECORD_CALL,
	RECORD_RETURN,
	RECORD_EVENT,
	RECORD_LOSS,
};

/* What a record that was written late can say besides. All but the first are on a return. */
enum late_mark {
	RECORD_KEPT		= BIT(0),	/* every such record has this */
	RECORD_ORIGIN		= BIT(1),	/* the error began in this call */
	RECORD_ORIGIN_BELOW	= BIT(2),	/* or else in one inside it that was left out */
	RECORD_SLOWEST		= BIT(3),	/* the innermost call that has most of the time */
};

#define LATE_MARK_BITS	4

/**
 * struct record - a record, decoded
 * @time: in nanoseconds, or in the clock's own unit
 * @kind: says which of the fields from @ip on it has
 * @flags: RECORD_IRQS_OFF and the others
 * @preempt: the preempt and migrate depths
 * @has_value: a return whose @value was recorded
 * @cpu: where it was written
 * @era: the module era of its addresses
 * @task: who wrote it
 * @depth: of a call or return
 * @has_args: a RECORD_FUNCTION or RECORD_CALL whose @args were recorded
 * @marks: 0 unless it was written late, and @time and @cpu are those of the writing
 * @late_cpu: with @marks: where it happened
 * @late_time: and when
 * @ip: the function
 * @parent: its caller; for a RECORD_CALL, 0 unless that was recorded
 * @calltime: when the call of a RECORD_RETURN began
 * @value: what it returned
 * @entry: the payload of a RECORD_EVENT, valid until the cursor moves
 * @size: its size in bytes
 * @lost: how many records a RECORD_LOSS stands for; it has only @time and @cpu besides
 * @args: see @has_args
 */
struct record {
	u64 time;
	u8 kind;
	u8 flags;
	u8 preempt;
	bool has_value;
	int cpu;
	u32 era;
	struct record_task task;
	int depth;
	bool has_args;
	u8 marks;
	u16 late_cpu;
	u64 late_time;
	unsigned long ip;
	union {
		unsigned long parent;
		struct {
			u64 calltime;
			unsigned long value;
		};
		struct {
			const struct trace_entry *entry;
			unsigned int size;
		};
		unsigned long lost;
	};
	struct record_args args;
};

/* When it happened. &record.time is for putting records in order. */
static __always_inline u64 record_true_time(const struct record *record)
{
	return unlikely(record->marks) ? record->late_time : record->time;
}

static __always_inline int record_true_cpu(const struct record *record)
{
	return unlikely(record->marks) ? record->late_cpu : record->cpu;
}

/* An assignment, but one for which a record without arguments does not pay. */
static __always_inline void record_copy(struct record *to, const struct record *from)
{
	__builtin_memcpy(to, from, offsetof(struct record, args));
	if (unlikely(from->has_args))
		to->args = from->args;
}

/**
 * struct record_decoder - a reader's place in one page
 * @record: the record last decoded, with all that the notes before it said
 * @at: the next word
 * @count: the time of the last item, as the clock counts
 * @scale: what the count means
 * @depth: of the next call
 * @context: the argument of the last CONTEXT note
 * @missed: of the last MISSED note
 * @base: of the last BASE note
 */
struct record_decoder {
	struct record record;
	unsigned int at;
	u64 count;
	struct clock_scale scale;
	int depth;
	u32 context;
	unsigned long missed;
	unsigned long base;
};

bool record_decode(struct record_decoder *decoder, const u32 *data, unsigned int words);

/* cursor.c */

/**
 * struct cursor_lane - a cursor's place in one lane
 * @view: the page
 * @decoder: the place in it
 * @decoded: the number of the record after the one in @decoder
 * @wanted: the number of the first record neither taken nor counted as lost
 * @ready: @decoder holds that record
 * @level: of the lane
 * @depth: that record's depth as written
 * @skew: what to add to that
 */
struct cursor_lane {
	struct ring_view view;
	struct record_decoder decoder;
	unsigned long decoded;
	unsigned long wanted;
	bool ready;
	u8 level;
	int depth;
	int skew;
};

/**
 * struct record_cursor - one CPU's records, in the order of time
 * @ring: what is read, or NULL if the CPU has no buffer
 * @books: the ring's, unless another reader has changed them
 * @end: where to stop
 * @unsettled: see ring_cut()
 * @active: a bit for each lane that has records before @end
 * @next: the lane of the record that record_peek() last gave
 * @calm_until: before this time only lane 0 has records, all of this boot; or 0
 * @past: the earlier boot that it is from, or 0; see record_boot_before()
 * @horizon: see ring.h
 * @missed: how many of the CPU's missed records have been counted
 * @loss: counts losses until they are taken
 * @graph_pid: the task of the last call or return, or -1
 * @graph_depth: the depth that its next call should have
 * @taken: the position after the last record taken
 * @taken_records: how many those are, since the last consuming
 * @lanes: each lane's place
 */
struct record_cursor {
	struct ring *ring;
	struct ring_books books;
	struct ring_position end;
	unsigned int unsettled;
	unsigned int active;
	struct cursor_lane *next;
	u64 calm_until;
	unsigned int past;
	u64 horizon;
	unsigned long missed;
	struct record loss;
	pid_t graph_pid;
	int graph_depth;
	struct ring_position taken;
	unsigned long taken_records;
	struct cursor_lane lanes[RING_LANES];
};

/**
 * struct record_stats - what became of a CPU's records since it was cleared
 * @entries: are there to be read
 * @overrun: were overwritten
 * @dropped: found no room
 * @too_deep: found no lane
 * @read: were consumed
 * @oldest: the time of the first of @entries
 */
struct record_stats {
	unsigned long entries;
	unsigned long overrun;
	unsigned long dropped;
	unsigned long too_deep;
	unsigned long read;
	u64 oldest;
};

static inline unsigned long record_stats_lost(const struct record_stats *stats)
{
	return stats->overrun + stats->dropped + stats->too_deep;
}

/* Records are in the order of their boots first. This one, which is 0, comes last. */
static __always_inline bool record_boot_before(unsigned int past, unsigned int other)
{
	return past - 1 < other - 1;
}

void record_cursor_init(struct record_cursor *cursor, int cpu, void *copies, size_t page_size);
void record_cursor_start(struct record_cursor *cursor, struct ring *ring);
bool record_cursor_is_current(const struct record_cursor *cursor, const struct ring *ring);
void record_cursor_extend(struct record_cursor *cursor);
const struct record *record_peek(struct record_cursor *cursor);
void record_take(struct record_cursor *cursor);
void record_cursor_consume(struct record_cursor *cursor);
void record_cursor_stats(struct record_cursor *cursor, struct record_stats *stats);

#include "run.h"

/* reader.c: a cursor on a recorder's CPU. These may sleep. */

/**
 * struct record_reader - a cursor with its memory, and the buffer it follows
 * @cursor: for record_peek() and record_take()
 * @recorder: whose records
 * @cpu: which part of them
 * @snapshot: read the snapshot and not the live buffer
 * @copies: room for a page of each lane
 */
struct record_reader {
	struct record_cursor cursor;
	struct recorder *recorder;
	struct recorder_cpu *cpu;
	bool snapshot;
	u32 copies[];
};

struct record_reader *record_reader_open(struct recorder *recorder, int cpu, bool snapshot);
void record_reader_close(struct record_reader *reader);
void record_reader_rewind(struct record_reader *reader);
int record_reader_lock(struct record_reader *reader);
void record_reader_unlock(struct record_reader *reader);
void record_reader_follow(struct record_reader *reader);
void record_reader_consume(struct record_reader *reader);

/* The buffer that readers of @cpu mean, or NULL. */
static inline struct ring *recorder_ring(struct recorder_cpu *cpu, bool snapshot)
{
	struct record_buffer **place = snapshot ? &cpu->snapshot : &cpu->live;
	/* Pairs with the releases that install a buffer. */
	struct record_buffer *buffer = smp_load_acquire(place);

	return buffer ? &buffer->ring : NULL;
}

/* wake.c */

void recorder_wake_init(struct recorder *recorder);
void recorder_wake_destroy(struct recorder *recorder);
void recorder_wake_all(struct recorder *recorder);
wait_queue_head_t *recorder_waiters(struct recorder *recorder, int which);
bool recorder_poll(struct recorder *recorder, int which, bool snapshot, unsigned int percent);

/* switch.c: safe in any context, but recorder_clear() not in an NMI. */

void recorder_switch(struct recorder *recorder, bool on);
void recorder_pause(struct recorder *recorder);
void recorder_resume(struct recorder *recorder);
void recorder_hold(struct recorder *recorder, bool held);
void recorder_clear(struct recorder *recorder, int which, bool snapshot);
bool recorder_snapshot(struct recorder *recorder, int which);
void recorder_snapshot_late(struct irq_work *work);
int recorder_map(struct recorder *recorder, int cpu);
void recorder_unmap(struct recorder *recorder, int cpu);
int recorder_arm_snapshot(struct recorder *recorder);
void recorder_disarm_snapshot(struct recorder *recorder);

static inline bool recorder_is_on(struct recorder *recorder)
{
	return !(raw_atomic_read(&recorder->stopped) & RECORDER_OFF);
}

/* Quiet, so that a snapshot which a traced function triggers cannot find the lock held here. */
static inline void recorder_cpu_lock(struct recorder_cpu *cpu, struct trace_quiet *quiet)
{
	trace_quiet_begin(quiet);
	arch_spin_lock(&cpu->lock);
}

static inline void recorder_cpu_unlock(struct recorder_cpu *cpu, struct trace_quiet *quiet)
{
	arch_spin_unlock(&cpu->lock);
	trace_quiet_end(quiet);
}

/* excerpt.c */

/* A point in the history of @ring, and its count of @too_deep then. */
struct record_mark {
	struct ring *ring;
	struct ring_position at;
	unsigned long too_deep;
};

bool recorder_allows_excerpts(struct recorder *recorder);
int recorder_begin_excerpts(struct recorder *recorder);
void recorder_end_excerpts(struct recorder *recorder);
void recorder_mark(struct recorder *recorder, int cpu, struct record_mark *mark);
void recorder_keep_excerpt(struct recorder *recorder, int id, const struct record_mark *mark);

/* recorder.c: these may sleep. One that fails has changed nothing. */

#define RECORDER_SUBBUF_MAX	(PAGE_SIZE << 7)

int recorders_init(void);
int recorder_init(struct recorder *recorder, unsigned long kb);
void recorder_keep(struct recorder *recorder, int id, struct record_buffer *buffer);
void recorder_destroy(struct recorder *recorder);
unsigned long recorder_kb(struct recorder *recorder, int cpu);
int recorder_resize(struct recorder *recorder, int which, unsigned long kb);
int recorder_expand(struct recorder *recorder);
int recorder_keep_snapshot(struct recorder *recorder, bool keep);
int recorder_set_subbuf_size(struct recorder *recorder, unsigned int bytes);
void recorder_set_overwrite(struct recorder *recorder, bool overwrite);
void recorder_set_timebase(struct recorder *recorder, const struct timebase *timebase);
void recorder_set_cpumask(struct recorder *recorder, const struct cpumask *mask);

#endif /* _TRACE_RECORD_H */
