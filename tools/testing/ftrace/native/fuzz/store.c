// SPDX-License-Identifier: GPL-2.0
/*
 * store/, the decoder and the raw reader, on memory that holds anything. This one is
 * compiled with ../shim. An input is some pieces of the memory, whose rest is zero:
 *
 *	place (16 bits, in units of 64 bytes), length (16 bits, in words), words
 *
 * Sums would stop a fuzzer at the door, so those that are 0 are filled in, and so is a fill.
 */
#include "../store/machine.h"
#include "output/output.h"

#define PAGES		20
#define MEMORY		(PAGES * STORED_PAGE_SIZE)

/* The numbers of boots are not made to wrap. */
#define BOOT_MAX	INT_MAX

void saved_tasks_note(const struct record_task *task)
{
}

static void load(const u8 *data, size_t size)
{
	while (size >= 2 * sizeof(u16)) {
		size_t at = get_unaligned((const u16 *)data) * STORED_NOTE_ALIGN % MEMORY;
		size_t length = get_unaligned((const u16 *)data + 1) * sizeof(u32);

		data += 2 * sizeof(u16);
		size -= 2 * sizeof(u16);
		length = min(length, size);
		memcpy(machine.memory + at, data, min(length, MEMORY - at));
		data += length;
		size -= length;
	}
}

/* As far as the words decode. They get a block of just their size, so that ASan sees more. */
static u32 fill_of(const struct stored_page *page)
{
	struct record_decoder decoder = {};
	u32 words = STORED_PAGE_WORDS, fill = 0, *exact;

	while (words && !page->words[words - 1])
		words--;
	exact = memcpy(malloc(words * sizeof(u32)), page->words, words * sizeof(u32));
	for (u32 records = 1; record_decode(&decoder, exact, words); records++)
		fill = records * STORED_FILL_RECORD + decoder.at;
	CHECK(decoder.at <= words);
	free(exact);
	return fill;
}

static void complete(void)
{
	struct store store = { machine.memory, PAGES };
	void *pages = store_page(&store, store_note_pages(&store));

	for (void *at = machine.memory; at < pages; at += STORED_NOTE_ALIGN) {
		struct stored_note *note = at;

		note->boot &= BOOT_MAX;
		if (!note->sum && note->size >= sizeof(*note) && note->size <= pages - at)
			note->sum = store_note_sum(&store, note);
	}
	for (struct stored_page *page = pages; page < store_page(&store, PAGES); page++) {
		page->boot &= BOOT_MAX;
		if (page->magic && !page->head_sum)
			page->head_sum = store_head_sum(&store, page);
		if (page->magic && !page->fill)
			page->fill = fill_of(page);
	}
}

/* As crash/ reads them: with no checks. */
static void read_notes(void)
{
	struct stored_note *note;

	for_each_stored_note(note, &machine.store) {
		struct store_reader reader = store_reader(note);
		const struct stored_event *event;

		while (note->kind == STORED_SYMBOLS && reader.left)
			CHECK(store_read(&reader, sizeof(struct stored_symbol)) &&
			      store_read_string(&reader));
		if (note->kind != STORED_EVENT)
			continue;
		event = store_read(&reader, sizeof(*event));
		CHECK(event && store_read_string(&reader) && store_read_string(&reader));
		for (u32 n = 0; n < event->fields; n++)
			CHECK(store_read(&reader, sizeof(struct stored_field)) &&
			      store_read_string(&reader) && store_read_string(&reader));
	}
}

/* They push out those that are there, but never the books. */
static void add_notes(unsigned int count)
{
	static const char body[3000];

	while (count--)
		store_note_add(&machine.store, STORED_SYMBOLS, count, body, sizeof(body));
	for (int cpu = 0; cpu < nr_cpu_ids; cpu++)
		for (int copy = 0; copy < 2; copy++)
			CHECK(store_check_note(&machine.store, machine.store.cpus[cpu].books[copy]));
}

/* Returns how many records there are, and tells the last function among them. */
static unsigned long read_all(int cpu, unsigned long *last_ip)
{
	struct record_reader *reader = record_reader_open(&machine.recorder, cpu, false);
	struct raw_page raw = { malloc(PAGE_SIZE), PAGE_SIZE };
	struct record_stats stats = {};
	const struct record *record;
	unsigned long count = 0, steps = 0;

	record_cursor_stats(&reader->cursor, &stats);
	for (; (record = record_peek(&reader->cursor)); record_take(&reader->cursor)) {
		CHECK(++steps < 2 * MEMORY);
		if (record->kind == RECORD_LOSS)
			continue;
		count++;
		CHECK(!era_is_past(record->era) ||
		      era_boot(record->era) - FIRST_PAST < machine.store.boot_count);
		if (record->kind == RECORD_FUNCTION)
			*last_ip = record->ip;
	}

	record_reader_rewind(reader);
	while (raw_page_fill(&raw, &reader->cursor))
		CHECK(steps-- && raw.used <= raw.size);
	free(raw.data);
	record_reader_close(reader);
	return count;
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	static char memory[MEMORY] __attribute__((aligned(STORED_PAGE_SIZE)));
	unsigned long ip;
	int cpu;

	seed_case("store", 0);
	machine = (struct machine){ memset(memory, 0, MEMORY), PAGES };
	load(data, size);
	complete();

	/* What is written now comes last, in this boot and in the next. */
	machine_boot();
	read_notes();
	add_notes(size % 7);
	for_each_possible_cpu(cpu) {
		read_all(cpu, &ip);
		consume_records(cpu, size % 4);
		write_records(cpu, size % 8 ? 1 : 400);
		record_function(&machine.recorder, 0xfeed, 0);
		CHECK(read_all(cpu, &ip) && ip == 0xfeed);
	}
	machine_reset();
	read_notes();
	for_each_possible_cpu(cpu)
		CHECK(read_all(cpu, &ip) && ip == 0xfeed);
	machine_halt();
	CHECK_EQUAL(shim_blocks, 0);
	return 0;
}
