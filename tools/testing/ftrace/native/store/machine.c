// SPDX-License-Identifier: GPL-2.0
/*
 * Each record has a serial number, from which all else in it follows.
 */
#include "machine.h"

struct machine machine;
u32 module_era;

static struct task_struct task = { 100, 100, "writer" };
static u64 now;

u64 arch_trace_counter(void)
{
	return now += 1 + below(500);
}

bool timebase_scale(const struct timebase *base, struct clock_scale *scale)
{
	*scale = (struct clock_scale){ 0, 1, 0 };
	return true;
}

const struct timebase timebases[] = {
	{ "local", arch_trace_counter },
	{ "mono", arch_trace_counter },
	{}
};

const struct timebase *timebase_find(const char *name)
{
	for (const struct timebase *base = timebases; base->name; base++)
		if (!strcmp(base->name, name))
			return base;
	return NULL;
}

void fill_by_chance(void *bytes, size_t size)
{
	for (u32 *word = bytes; size >= sizeof(*word); size -= sizeof(*word))
		*word++ = chance();
}

/* Its memory holds anything. */
void machine_build(unsigned long pages)
{
	machine.memory = aligned_alloc(STORED_PAGE_SIZE, pages * STORED_PAGE_SIZE);
	machine.pages = pages;
	machine.written = 0;
	fill_by_chance(machine.memory, pages * STORED_PAGE_SIZE);
}

void machine_scrap(void)
{
	machine_halt();
	free(machine.memory);
}

/* The clock starts anywhere, so that only the order of the boots can order their records. */
void machine_boot(void)
{
	now = below(1ULL << 30);
	ftrace_task_renamed(&task);
	shim = (struct shim_context){ .task = &task, .count = PREEMPT_DISABLE_OFFSET };
	machine.recorder = (struct recorder){};
	machine.store = (struct store){ machine.memory, machine.pages, { .base = chance() },
					FIRST_PAST };
	CHECK_EQUAL(recorder_init(&machine.recorder, 4), 0);
	CHECK_EQUAL(store_open(&machine.store, &machine.recorder), 0);
}

/* Touches nothing in the memory. */
void machine_halt(void)
{
	recorder_destroy(&machine.recorder);
	store_close(&machine.store);
}

void machine_reset(void)
{
	machine_halt();
	machine_boot();
}

static size_t event_size(u32 serial)
{
	return sizeof(struct trace_entry) + sizeof(u32) * (1 + serial % 61);
}

static void write_record(u32 serial)
{
	struct record_write write;
	struct trace_entry *entry;

	if (serial % 7) {
		record_function(&machine.recorder, serial, ~(unsigned long)serial);
		return;
	}
	entry = record_reserve(&machine.recorder, &write, ENTRY_RAW_DATA, event_size(serial));
	if (!entry)
		return;
	for (u32 *word = (u32 *)(entry + 1); (void *)word < (void *)entry + event_size(serial);)
		*word++ = serial;
	record_commit(&write);
}

/* Some go to higher lanes, as if they had interrupted a write. */
void write_records(int cpu, unsigned int count)
{
	struct ring *ring = recorder_ring(per_cpu_ptr(machine.recorder.cpus, cpu), false);

	shim.cpu = cpu;
	while (count--) {
		int lane = one_in(10) ? 1 + one_in(10) + one_in(50) : 0;

		for (int level = 0; level < RING_LANES; level++)
			ring->lanes[level].busy = level < lane;
		write_record(++machine.written);
	}
	for (int level = 0; level < RING_LANES; level++)
		ring->lanes[level].busy = 0;
}

static u32 serial_of(const struct record *record)
{
	const u32 *word;

	CHECK(record_task_equal(&record->task, &(struct record_task){ 100, 100, 0, "writer" }));
	if (record->kind == RECORD_FUNCTION) {
		CHECK_EQUAL(record->parent, ~record->ip);
		return record->ip;
	}
	CHECK_EQUAL(record->kind, RECORD_EVENT);
	word = (const u32 *)(record->entry + 1);
	CHECK_EQUAL(record->size, event_size(*word));
	CHECK_EQUAL(word[*word % 61], *word);
	return *word;
}

/* Checks that each is as it was written, and in its place. */
void read_records(int cpu, struct reading *reading)
{
	struct record_reader *reader = record_reader_open(&machine.recorder, cpu, false);
	unsigned int past = FIRST_PAST;
	const struct record *record;

	reading->count = 0;
	reading->lost = 0;
	for (; (record = record_peek(&reader->cursor)); record_take(&reader->cursor)) {
		if (record->kind == RECORD_LOSS) {
			reading->lost += record->lost;
			continue;
		}
		CHECK(!record_boot_before(era_boot(record->era), past));
		past = era_boot(record->era);
		CHECK(past < FIRST_PAST + machine.store.boot_count);
		CHECK(reading->count < READING_MAX);
		reading->serials[reading->count] = serial_of(record);
		CHECK(!reading->count ||
		      reading->serials[reading->count] > reading->serials[reading->count - 1]);
		reading->count++;
	}
	record_reader_close(reader);
}

void consume_records(int cpu, unsigned int count)
{
	struct record_reader *reader = record_reader_open(&machine.recorder, cpu, false);

	while (count-- && record_peek(&reader->cursor))
		record_take(&reader->cursor);
	record_reader_consume(reader);
	record_reader_close(reader);
}
