// SPDX-License-Identifier: GPL-2.0
/*
 * What a reader finds after a reset is what it would have found before.
 */
#include "machine.h"

static struct reading before[nr_cpu_ids], after;

static void check_same(const struct reading *got, const struct reading *wanted)
{
	CHECK_EQUAL(got->count, wanted->count);
	CHECK_EQUAL(got->lost, wanted->lost);
	CHECK(!memcmp(got->serials, wanted->serials, got->count * sizeof(*got->serials)));
}

/*
 * The pages that told of an earlier boot's horizon may have been overwritten. Records
 * behind it, whose serial numbers are at most @old, are then no longer taken for lost.
 */
static void check_nothing_less(const struct reading *got, const struct reading *wanted, u32 old)
{
	unsigned int matched = 0;

	CHECK_EQUAL(got->count + got->lost, wanted->count + wanted->lost);
	for (unsigned int n = 0; n < got->count; n++) {
		if (matched < wanted->count && got->serials[n] == wanted->serials[matched])
			matched++;
		else
			CHECK(got->serials[n] <= old);
	}
	CHECK_EQUAL(matched, wanted->count);
}

static void reset_and_compare(u32 old)
{
	int cpu;

	for_each_possible_cpu(cpu)
		read_records(cpu, &before[cpu]);
	machine_reset();
	CHECK_EQUAL(machine.store.damaged, 0);
	for_each_possible_cpu(cpu) {
		read_records(cpu, &after);
		check_nothing_less(&after, &before[cpu], old);
	}
}

static void nothing_changes(unsigned long pages, unsigned int most)
{
	machine_build(pages);
	machine_boot();
	for (int boot = 0; boot < 100; boot++) {
		u32 old = machine.written;

		for (int n = below(4); n; n--) {
			int cpu = below(nr_cpu_ids);

			if (one_in(20))
				recorder_clear(&machine.recorder, cpu, false);
			else if (one_in(10))
				consume_records(cpu, below(most));
			else
				write_records(cpu, below(most));
		}
		reset_and_compare(old);
	}
	machine_scrap();
}

static void every_record_is_accounted_for(void)
{
	machine_build(40);
	machine_boot();
	for (int boot = 0; boot < 30; boot++) {
		write_records(0, below(3000));
		machine_reset();
		read_records(0, &after);
		CHECK_EQUAL(after.count + after.lost, machine.written);
		CHECK(!after.count || after.serials[after.count - 1] == machine.written);
	}
	machine_scrap();
}

static void without_overwriting_the_oldest_stay(void)
{
	machine_build(40);
	machine_boot();
	for (int boot = 0; boot < 3; boot++) {
		recorder_set_overwrite(&machine.recorder, false);
		write_records(0, 10000);
		read_records(0, before);
		machine_reset();
		read_records(0, &after);
		CHECK_EQUAL(after.count, before->count);
		CHECK_EQUAL(after.serials[after.count - 1], after.count);
	}
	machine_scrap();
}

static void the_newest_boots_stay(void)
{
	machine_build(800);
	machine_boot();
	for (int boot = 0; boot < STORE_BOOTS_MAX + 5; boot++) {
		write_records(0, 1);
		machine_reset();
	}
	read_records(0, &after);
	CHECK_EQUAL(after.count, STORE_BOOTS_MAX);
	CHECK_EQUAL(after.serials[0], 6);
	machine_scrap();
}

static void the_clock_stays_with_its_records(void)
{
	machine_build(20);
	machine_boot();
	recorder_set_timebase(&machine.recorder, timebase_find("mono"));
	write_records(1, 1);
	machine_reset();
	CHECK(machine.recorder.timebase == timebase_find("mono") && machine.recorder.has_past);
	recorder_clear(&machine.recorder, RECORD_ALL_CPUS, false);
	machine_reset();
	CHECK(machine.recorder.timebase == timebases && !machine.recorder.has_past);
	machine_scrap();
}

static void failing_to_start_loses_nothing(void)
{
	int err = -ENOMEM;

	machine_build(20);
	machine_boot();
	write_records(0, 500);
	read_records(0, before);
	machine_halt();

	for (long allocations = 0; err; allocations++) {
		machine.recorder = (struct recorder){};
		machine.store = (struct store){ machine.memory, machine.pages, {}, FIRST_PAST };
		CHECK_EQUAL(recorder_init(&machine.recorder, 4), 0);
		shim_fail_after = allocations;
		err = store_open(&machine.store, &machine.recorder);
		shim_fail_after = -1;
		CHECK(!err || err == -ENOMEM);
		machine_halt();
	}
	machine_boot();
	read_records(0, &after);
	check_same(&after, before);
	machine_scrap();
}

static unsigned int count_notes(u64 key)
{
	struct stored_note *note;
	unsigned int count = 0;

	for_each_stored_note(note, &machine.store)
		count += note->kind == STORED_SYMBOLS && note->key == key;
	return count;
}

static struct stored_note *add_note(u64 key)
{
	char body[1024] = {};
	size_t length = below(sizeof(body) - sizeof(struct stored_symbol));

	memset(body + sizeof(struct stored_symbol), 'x', length);
	return store_note_add(&machine.store, STORED_SYMBOLS, key, body,
			      sizeof(struct stored_symbol) + round_up(length + 1, sizeof(u32)));
}

static void notes_make_way_unless_pinned(void)
{
	struct stored_note *note;
	unsigned int pinned = 0;

	machine_build(40);
	machine_boot();
	write_records(0, 1);
	for (u64 key = 1; key <= 1000; key++) {
		note = add_note(key % 200 ? key : 0);
		CHECK(note);
		store_note_pin(&machine.store, note, !note->key);
	}
	CHECK(add_note(1001));
	machine_reset();
	CHECK_EQUAL(count_notes(0), 5);
	CHECK_EQUAL(count_notes(1), 0);
	CHECK_EQUAL(count_notes(1001), 1);

	for (; (note = add_note(2000)); pinned++)
		store_note_pin(&machine.store, note, true);
	machine_reset();
	CHECK_EQUAL(count_notes(2000), pinned);
	machine_scrap();
}

void test_resets(void)
{
	RUN(nothing_changes(16, 300));
	RUN(nothing_changes(40, 4000));
	RUN(nothing_changes(200, 2000));
	RUN(every_record_is_accounted_for());
	RUN(without_overwriting_the_oldest_stay());
	RUN(the_newest_boots_stay());
	RUN(the_clock_stays_with_its_records());
	RUN(failing_to_start_loses_nothing());
	RUN(notes_make_way_unless_pinned());
}

/* The memory as it was at some access to any memory, each with the same chance. */
static struct {
	void *memory;
	u32 written;
	unsigned long steps;
} moment;

static void maybe_reset(void)
{
	if (!one_in(++moment.steps))
		return;
	__builtin_memmove(moment.memory, machine.memory, machine.pages * STORED_PAGE_SIZE);
	moment.written = machine.written;
}

static void reset_inside(void (*action)(void))
{
	moment.memory = aligned_alloc(STORED_PAGE_SIZE, machine.pages * STORED_PAGE_SIZE);
	moment.steps = 0;
	on_step(maybe_reset);
	stepping(true);
	action();
	stepping(false);

	machine_scrap();
	machine.memory = moment.memory;
	machine.written = moment.written;
	machine_boot();
	CHECK_EQUAL(machine.store.damaged, 0);
	read_records(0, &after);
}

static void write_one(void)
{
	write_records(0, 1);
}

/* Each boot's first write turns a page, and now and then a later one. */
static void reset_inside_a_write(void)
{
	machine_build(20);
	machine_boot();
	for (int round = 0; round < 3000; round++) {
		u32 last;

		write_records(0, one_in(2) ? 0 : below(400));
		read_records(0, before);
		last = before->count ? before->serials[before->count - 1] : 0;
		reset_inside(write_one);

		if (after.count && after.serials[after.count - 1] != last) {
			CHECK_EQUAL(after.serials[after.count - 1], machine.written);
			CHECK_EQUAL(after.count + after.lost, before->count + before->lost + 1);
		} else {
			CHECK_EQUAL(after.count + after.lost, before->count + before->lost);
		}
	}
	machine_scrap();
}

static void clear(void)
{
	recorder_clear(&machine.recorder, 0, false);
}

/* Above all, what an earlier clearing has taken does not come back. */
static void reset_inside_a_clearing(void)
{
	machine_build(40);
	machine_boot();
	for (int round = 0; round < 500; round++) {
		write_records(0, 50);
		clear();
		write_records(0, 50);
		read_records(0, before);
		reset_inside(clear);
		if (after.count)
			check_same(&after, before);
	}
	machine_scrap();
}

static void reset_inside_a_boot(void)
{
	machine_build(16);
	machine_boot();
	for (int round = 0; round < 200; round++) {
		u32 old = machine.written;

		write_records(0, below(400));
		read_records(0, before);
		reset_inside(machine_reset);
		check_nothing_less(&after, before, old);
	}
	machine_scrap();
}

void test_resets_at_any_moment(void)
{
	RUN(reset_inside_a_write());
	RUN(reset_inside_a_clearing());
	RUN(reset_inside_a_boot());
}
