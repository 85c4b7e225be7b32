// SPDX-License-Identifier: GPL-2.0
/*
 * Cycles of the time stamp counter for one record, on the machine itself, beside those
 * for the reading of the counter that each needs. The script "cycles" builds this.
 *
 * Each figure is the least of many samples, since other work only adds. A sample turns
 * many pages of a buffer that has the usual size, and wraps. Nothing runs between two
 * records, so branches are predicted and caches are warm as they would not be in a kernel.
 */
#include <stdio.h>

#include "record/record.h"

enum { SAMPLES = 2000, TURNS = 5000, BUFFER_KB = 1408 };

#define FUNCTION	0xffffffff81234560UL
#define CALLER		0xffffffff81654320UL
#define EVENT_ID	77

struct payload {
	struct trace_entry common;
	u64 values[3];
};

/* What the layers below would provide */

u32 module_era;
u64 mock_count;

static u64 call_counter(void)
{
	return arch_trace_counter();
}

const struct timebase timebases[] = { { "counter", call_counter }, {} };

bool timebase_scale(const struct timebase *base, struct clock_scale *scale)
{
	*scale = (struct clock_scale){ .mult = 1 };
	return true;
}

static struct recorder recorder;
static struct task_struct task = { 100, 100, "cycles" };

/* One turn of each */

static __always_inline void read_counter(void)
{
	u64 count = arch_trace_counter();

	asm volatile("" : : "r"(count));
}

static __always_inline void write_function(void)
{
	record_function(&recorder, FUNCTION, CALLER);
}

/* As entry code does it: by itself while it has a permit, and else through the general code. */
static __always_inline void write_short(void)
{
	struct record_buffer *buffer = raw_cpu_read(recorder.cpus->live);
	struct short_write write;

	if (likely(short_open(&write, buffer))) {
		write.at[1] = (u32)FUNCTION;
		write.at[2] = (u32)CALLER;
		short_close(&write, KIND_FUNCTION, FUNCTION_WORDS);
	} else if (record_function(&recorder, FUNCTION, CALLER)) {
		record_permit(&recorder, buffer, trace_who(), 0);
	}
}

static __always_inline void write_leaf(void)
{
	struct record_call call = { &task, FUNCTION };
	struct record_write write;

	if (!record_open_graph(&recorder, &write))
		return;
	call.since = write.count;
	record_put_call(&write, &call);
	if (record_open_graph(&recorder, &write))
		record_put_return(&write, &call);
}

static __always_inline void write_event(void)
{
	struct record_write write;
	struct payload *payload = record_reserve(&recorder, &write, EVENT_ID, sizeof(*payload));

	if (!payload)
		return;
	for (int i = 0; i < ARRAY_SIZE(payload->values); i++)
		payload->values[i] = FUNCTION;
	record_commit(&write);
}

static __always_inline u64 least_sample(void (*turn)(void))
{
	u64 least = UINT64_MAX;

	for (int sample = 0; sample < SAMPLES; sample++) {
		u64 start = __builtin_ia32_rdtsc(), taken;

		for (int i = 0; i < TURNS; i++)
			turn();
		taken = __builtin_ia32_rdtsc() - start;
		least = min(least, taken);
	}
	return least;
}

static bool is_as_written(const struct record *record, unsigned int kinds)
{
	if (!(kinds & BIT(record->kind)))
		return false;
	if (record->kind != RECORD_EVENT)
		return record->ip == FUNCTION;
	return record->entry->type == EVENT_ID &&
	       ((const struct payload *)record->entry)->values[2] == FUNCTION;
}

/* Whether a reader finds one record of each of @kinds for every turn, or their loss. Clears. */
static bool all_recorded(unsigned int kinds)
{
	struct record_reader *reader = record_reader_open(&recorder, 0, false);
	unsigned long found = 0, lost = 0;
	const struct record *record;

	for (; (record = record_peek(&reader->cursor)); record_take(&reader->cursor)) {
		if (record->kind == RECORD_LOSS)
			lost += record->lost;
		else
			found += is_as_written(record, kinds);
	}
	record_reader_close(reader);
	recorder_clear(&recorder, RECORD_ALL_CPUS, false);
	return found > TURNS && found + lost == 1UL * SAMPLES * TURNS * __builtin_popcount(kinds);
}

/* Prints the cycles of a thousand turns, since this is built without floating point. */
static void report(const char *name, u64 sample, unsigned int kinds)
{
	if (!kinds || all_recorded(kinds))
		printf("native.%s %lu\n", name, (unsigned long)(1000 * sample / TURNS));
}

int main(void)
{
	shim = (struct shim_context){ .task = &task, .count = PREEMPT_DISABLE_OFFSET };
	ftrace_task_renamed(&task);
	if (recorder_init(&recorder, BUFFER_KB) || recorder_expand(&recorder))
		return 1;

	report("counter_read", least_sample(read_counter), 0);
	report("entry_code", least_sample(write_short), BIT(RECORD_FUNCTION));
	report("function", least_sample(write_function), BIT(RECORD_FUNCTION));
	report("graph_call", least_sample(write_leaf), BIT(RECORD_CALL) | BIT(RECORD_RETURN));
	report("event", least_sample(write_event), BIT(RECORD_EVENT));
	return 0;
}
