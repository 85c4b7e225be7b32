/* SPDX-License-Identifier: GPL-2.0 */
/* What the files of this layer share. */
#ifndef _TRACE_EXPORT_FORMATS_H
#define _TRACE_EXPORT_FORMATS_H

#include "../event/event.h"
#include "../store/store.h"

/**
 * struct export_format - how one of the files is made; every callback may sleep
 * @size: of the state of one opening, which begins zeroed
 * @open: fixes which records the file will hold. Returns 0 or an error.
 * @next: makes the next piece. Returns its length, 0 at the end, or an error.
 * @close: is called even if @open failed
 */
struct export_format {
	size_t size;
	int (*open)(void *state, struct trace_array *tr, const struct cred *reader);
	ssize_t (*next)(void *state, const void **piece);
	void (*close)(void *state);
};

extern const struct export_format json_format, dat_format;

/* boots.c: one line of time for the records of several boots. */

/**
 * struct boot_span - the records of one boot
 * @past: as &record_cursor.past has it
 * @first: the earliest time that they mention
 * @last: and the latest
 * @shift: what to add to those
 * @announced: the file has said so
 */
struct boot_span {
	unsigned int past;
	u64 first;
	u64 last;
	u64 shift;
	bool announced;
};

/* From the oldest, which is not shifted. @count is 0 unless records have survived a reset. */
struct boots {
	unsigned int count;
	struct boot_span list[STORE_BOOTS_MAX + 1];
};

int boots_survey(struct boots *boots, struct recorder *recorder);
struct boot_span *boots_find(struct boots *boots, unsigned int past);

/* timeline.c: each task's calls in progress, in a fixed amount of memory. */

#define TIMELINE_TASKS		1024
#define TIMELINE_CALLS		8192
#define TIMELINE_HASH_BITS	8

/**
 * struct open_call - a call whose return has not been met
 * @ip: the function
 * @start: when it began
 * @era: of @ip
 * @depth: as recorded
 * @outer: the call that it is inside of, or the next spare one
 */
struct open_call {
	unsigned long ip;
	u64 start;
	u32 era;
	int depth;
	struct open_call *outer;
};

/**
 * struct track - one task's part of a timeline
 * @tid: the task's pid, or a number of its own for each CPU's idle task
 * @task: as it was last named
 * @innermost: of its open calls
 * @first: the time at which the earliest of its calls began
 * @last: that of its latest call or return
 * @least_depth: among all of those, or INT_MAX
 * @by_tid: in the hash table
 * @by_age: among the tracks in use or the spare ones
 */
struct track {
	pid_t tid;
	struct record_task task;
	struct open_call *innermost;
	u64 first;
	u64 last;
	int least_depth;
	struct hlist_node by_tid;
	struct list_head by_age;
};

/**
 * struct timeline - the tracks
 * @in_ns: times are nanoseconds
 * @skips_sleep: a return's calltime has been moved on by the time that its task slept
 * @used: the tracks in use, from the one that has been silent longest
 * @spare: the others
 * @spare_calls: chained by &open_call.outer
 * @table: by tid
 * @tracks: the memory
 * @calls: likewise
 */
struct timeline {
	bool in_ns;
	bool skips_sleep;
	struct list_head used;
	struct list_head spare;
	struct open_call *spare_calls;
	struct hlist_head table[1 << TIMELINE_HASH_BITS];
	struct track tracks[TIMELINE_TASKS];
	struct open_call calls[TIMELINE_CALLS];
};

struct slice {
	u64 start;
	u64 end;
};

void timeline_init(struct timeline *line, bool in_ns, bool skips_sleep);
struct track *timeline_track(struct timeline *line, const struct record *record);
void timeline_forget(struct timeline *line, struct track *track);
bool timeline_is_stale(const struct timeline *line, const struct track *track,
		       const struct record *record);
void timeline_call(struct timeline *line, struct track *track, const struct record *record);
struct slice timeline_return(struct timeline *line, struct track *track,
			     const struct record *record);
u64 timeline_tick(const struct timeline *line, struct track *track, u64 time);
void timeline_pop(struct timeline *line, struct track *track);

/* The track that has been silent longest, or NULL. */
static inline struct track *timeline_oldest(struct timeline *line)
{
	return list_first_entry_or_null(&line->used, struct track, by_age);
}

/* survey.c: what records refer to, and a trace.dat must therefore explain. */

/**
 * struct survey - bitmaps, whose size does not depend on the number of records
 * @pids: the tasks
 * @addresses: by address, a bitmap for each stretch of the kernel that has any
 * @types: the ids of the events
 * @stale: those that meant another event in an earlier boot than they do now
 */
struct survey {
	struct pid_set pids;
	struct xarray addresses;
	DECLARE_BITMAP(types, U16_MAX + 1);
	DECLARE_BITMAP(stale, U16_MAX + 1);
};

struct survey *survey_new(void);
void survey_free(struct survey *survey);
int survey_records(struct survey *survey, struct record_cursor *cursor);
int survey_show_symbols(struct survey *survey, struct seq_file *m);
void survey_show_tasks(struct survey *survey, struct seq_file *m);

/* dat_sections.c */

/**
 * struct dat_cpu - where one CPU's pages are in a trace.dat
 * @start: the offset of the first
 * @size: in bytes
 * @limit: the offset that they must not pass, or the CPUs after it might lack room
 */
struct dat_cpu {
	u64 start;
	u64 size;
	u64 limit;
};

/**
 * struct dat_layout - all that a trace.dat says besides its pages
 * @tr: the instance
 * @clock: the name of its clock
 * @page_size: of the raw pages
 * @shows_symbols: the reader may know where the kernel's symbols are
 * @pages_end: the offset at which the room for the pages ends
 * @cpus: by CPU
 * @survey: of the records
 */
struct dat_layout {
	struct trace_array *tr;
	const char *clock;
	u32 page_size;
	bool shows_symbols;
	u64 pages_end;
	struct dat_cpu *cpus;
	struct survey *survey;
};

void dat_show_head(const struct dat_layout *layout, struct seq_file *m);
int dat_show_tail(const struct dat_layout *layout, struct seq_file *m);

#endif /* _TRACE_EXPORT_FORMATS_H */
