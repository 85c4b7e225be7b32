// SPDX-License-Identifier: GPL-2.0
/*
 * Memory that is not as the kernel left it.
 */
#include "machine.h"

static struct reading before, after;

static void check_empty(void)
{
	int cpu;

	CHECK(!machine.recorder.has_past);
	CHECK_EQUAL(machine.store.damaged, 0);
	for_each_possible_cpu(cpu) {
		read_records(cpu, &after);
		CHECK_EQUAL(after.count + after.lost, 0);
	}
}

static void other_memory_is_empty(void)
{
	for (int round = 0; round < 50; round++) {
		machine_build(16 + below(100));
		if (round < 2)
			memset(machine.memory, -round, machine.pages * STORED_PAGE_SIZE);
		machine_boot();
		check_empty();
		machine_scrap();
	}
}

static void moved_or_resized_memory_is_empty(void)
{
	for (int moved = 0; moved < 2; moved++) {
		machine_build(40);
		machine_boot();
		write_records(0, 2000);
		machine_halt();
		if (moved) {
			memmove(machine.memory + STORED_PAGE_SIZE, machine.memory, 39 * STORED_PAGE_SIZE);
			fill_by_chance(machine.memory, STORED_PAGE_SIZE);
		} else {
			machine.pages--;
		}
		machine_boot();
		check_empty();
		machine_scrap();
	}
}

static struct stored_page *any_page(bool sealed)
{
	for (;;) {
		unsigned long first = store_note_pages(&machine.store);
		struct stored_page *page = store_page(&machine.store,
						      first + below(machine.pages - first));

		if (ring_fill_records(page->fill) && (page->seal || !sealed))
			return page;
	}
}

/* Any one bit that means something, but for those that would make the page blank. */
static void flip_a_bit(struct stored_page *page)
{
	size_t head = offsetof(struct stored_page, scratch);
	size_t at = below(head + ring_fill_words(page->fill) * sizeof(u32));

	if (one_in(3))
		at = below(head);
	((u8 *)page)[at < head ? at : at - head + offsetof(struct stored_page, words)] ^= 1 << below(8);
}

static void tear(struct stored_page *page)
{
	size_t used = offsetof(struct stored_page, words) + ring_fill_words(page->fill) * sizeof(u32);
	size_t from = below(used - sizeof(u64)) & ~3;

	fill_by_chance((void *)page + from, STORED_PAGE_SIZE - from);
	page->fill |= RING_FILL_RECORD;
}

static void a_page_costs_itself(void (*damage)(struct stored_page *page))
{
	for (int round = 0; round < 300; round++) {
		struct stored_page *page;
		unsigned int records;

		machine_build(60);
		machine_boot();
		write_records(0, 2000);
		read_records(0, &before);
		CHECK_EQUAL(before.count, 2000);

		page = any_page(true);
		records = ring_fill_records(page->fill);
		damage(page);
		machine_reset();
		read_records(0, &after);
		CHECK_EQUAL(machine.store.damaged, 1);
		CHECK_EQUAL(after.count, before.count - records);
		CHECK_EQUAL(after.lost, records);
		machine_scrap();
	}
}

static void a_page_of_notes_costs_no_record(void)
{
	for (int torn = 0; torn < STORED_NOTES_PAGES_MIN; torn++) {
		machine_build(40);
		machine_boot();
		write_records(0, 100);
		recorder_clear(&machine.recorder, RECORD_ALL_CPUS, false);
		write_records(0, 200);
		fill_by_chance(store_page(&machine.store, torn), STORED_PAGE_SIZE);
		machine_reset();
		read_records(0, &after);
		CHECK_EQUAL(after.count, 200);
		CHECK_EQUAL(after.lost, 0);
		machine_scrap();
	}
}

static u32 odd_word(void)
{
	static const u32 odd[] = { 0, 1, 2, 3, 4, 5, 0x7fffffff, 0x80000000, 0xffffffff, 0x10000 };

	return one_in(2) ? odd[below(ARRAY_SIZE(odd))] : chance();
}

/* With the right sums, so that the checks behind them get their turn. */
static void forge_page(void)
{
	struct stored_page *page = any_page(false);

	if (one_in(4)) {
		struct stored_page *other = any_page(false);

		*page = *other;
	} else if (one_in(2)) {
		((u32 *)page)[below(offsetof(struct stored_page, head_sum) / sizeof(u32))] = odd_word();
	} else if (one_in(8)) {
		page->fill = odd_word() | RING_FILL_RECORD;
	} else {
		page->words[below(STORED_PAGE_WORDS)] = odd_word();
	}
	page->head_sum = store_head_sum(&machine.store, page);
	page->seal = 0;
}

static void forge_note(void)
{
	size_t room = store_note_pages(&machine.store) * STORED_PAGE_SIZE;
	size_t at = one_in(2) ? 0 : below(room / STORED_NOTE_ALIGN) * STORED_NOTE_ALIGN;
	struct stored_note *note = machine.memory + at;
	size_t size = one_in(2) ? sizeof(*note) + sizeof(struct stored_books) : 32 + 4 * below(40);

	size = min(size, room - at);
	*note = (struct stored_note){ 0, STORED_NOTE_MAGIC, STORED_VERSION, below(6), size,
				      odd_word(), below(3) };
	for (u32 *word = note->body; (void *)word < (void *)note + size; word++)
		*word = one_in(2) ? 0 : odd_word();
	note->sum = store_note_sum(&machine.store, note);
	if (one_in(10))
		note->size = odd_word();
}

/* The records may say anything, but there are no more than can be, and reading them ends. */
static unsigned long walk(int cpu, unsigned long *last_ip)
{
	struct record_reader *reader = record_reader_open(&machine.recorder, cpu, false);
	const struct record *record;
	unsigned long count = 0;

	for (; (record = record_peek(&reader->cursor)); record_take(&reader->cursor)) {
		CHECK(++count < machine.pages * STORED_PAGE_WORDS);
		if (record->kind == RECORD_LOSS)
			continue;
		CHECK(!era_is_past(record->era) ||
		      era_boot(record->era) - FIRST_PAST < machine.store.boot_count);
		if (record->kind == RECORD_FUNCTION)
			*last_ip = record->ip;
	}
	record_reader_close(reader);
	return count;
}

static void forgeries_break_nothing(void)
{
	for (int round = 0; round < 1000; round++) {
		unsigned long last_ip = 0;

		machine_build(24);
		machine_boot();
		write_records(0, 1 + below(2000));
		write_records(1, below(2000));
		if (one_in(2))
			machine_reset();
		for (int n = 1 + below(6); n; n--)
			one_in(3) ? forge_note() : forge_page();

		machine_reset();
		walk(1, &last_ip);
		walk(0, &last_ip);
		write_records(0, below(500));
		record_function(&machine.recorder, 0xfeed, 0);
		walk(0, &last_ip);
		CHECK_EQUAL(last_ip, 0xfeed);
		machine_scrap();
	}
}

void test_damage(void)
{
	RUN(other_memory_is_empty());
	RUN(moved_or_resized_memory_is_empty());
	RUN(a_page_costs_itself(flip_a_bit));
	RUN(a_page_costs_itself(tear));
	RUN(a_page_of_notes_costs_no_record());
	RUN(forgeries_break_nothing());
}
