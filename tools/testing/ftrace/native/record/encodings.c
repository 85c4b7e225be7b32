// SPDX-License-Identifier: GPL-2.0
/*
 * What is written is what is read, with nothing else going on.
 */
#include "model.h"

static void write_mixed(int count)
{
	while (count--) {
		if (one_in(5))
			change_context();
		write_anything();
	}
}

static void read_back(unsigned int expect)
{
	struct record_reader *reader = record_reader_open(&model.recorder, 0, false);
	struct history history = history_new();

	while (history_take(&history, &reader->cursor))
		;
	check_history(&history, FROM_START | SETTLED | expect);
	CHECK_EQUAL(history_lost(&history), model.refused);
	history_free(&history);
	record_reader_close(reader);
}

static void round_trips(unsigned int odd, unsigned int subbuf_size, int clock)
{
	model_begin(8192, true);
	model.odd = odd;
	CHECK_EQUAL(recorder_set_subbuf_size(&model.recorder, subbuf_size), 0);
	recorder_set_timebase(&model.recorder, &timebases[clock]);
	write_mixed(20000);
	CHECK_EQUAL(model.refused, 0);
	read_back(WHOLE);
	check_stats(0);
	model_end();
}

/* As in a call that sleeps: what comes between it and its return is another task's. */
static void switch_tasks(void)
{
	struct shim_context sleeper = shim;

	write_mixed(below(3));
	change_context();
	shim = sleeper;
}

static void returns_after_changes(void)
{
	model_begin(4096, true);
	for (int n = 0; n < 10000; n++)
		write_call(one_in(2) ? switch_tasks : change_context);
	read_back(WHOLE);
	model_end();
}

static size_t words_taken_by(void (*write)(void))
{
	const u32 *before = model_ring()->lanes[0].next;

	write();
	return model_ring()->lanes[0].next - before;
}

static void leaf(void)
{
	write_call(NULL);
}

static void parent_of_leaf(void)
{
	write_call(leaf);
}

static void common_records_are_short(void)
{
	model_begin(4, true);
	model.odd = UINT_MAX;
	write_function();
	CHECK_EQUAL(words_taken_by(write_function), 3);
	CHECK_EQUAL(words_taken_by(leaf), 3);
	CHECK_EQUAL(words_taken_by(parent_of_leaf), 3 + 5);
	CHECK_EQUAL(words_taken_by(write_discarded), 0);
	shim.irqs_off = true;
	shim.count += 3;
	CHECK_EQUAL(words_taken_by(write_function), 3);
	read_back(WHOLE);
	model_end();
}

/* As after a visit to another CPU, during which a coarse clock has not ticked. */
static void call_and_return_of_another(void)
{
	struct record_call call = { .token = &call, .ip = -1UL << 30 };
	struct record_write write;

	CHECK(record_open_graph(&model.recorder, &write));
	call.since = write.count;
	record_put_call(&write, &call);
	call.ip++;
	CHECK(record_open_graph(&model.recorder, &write));
	record_put_return(&write, &call);
}

static void a_leaf_is_of_one_function(void)
{
	model_begin(4, true);
	model.odd = UINT_MAX;
	recorder_set_timebase(&model.recorder, &timebases[1]);
	write_function();
	CHECK_EQUAL(words_taken_by(leaf), CALL_WORDS + LEAF_WORDS);
	CHECK_EQUAL(words_taken_by(call_and_return_of_another), CALL_WORDS + RETURN_WORDS);
	model_end();
}

static const struct record_args *args;

static void function_with_args(void)
{
	CHECK(record_function_args(&model.recorder, -1UL << 30, -1UL << 29, args));
}

static void packed_leaf(void)
{
	struct record_call call = { .token = &call, .ip = -1UL << 30 };
	struct record_write write;

	CHECK(record_open_packed_call(&model.recorder, &write));
	call.since = write.count;
	record_put_packed_call(&write, &call, -1UL << 29, args);
	CHECK(record_open_graph(&model.recorder, &write));
	record_put_return(&write, &call);
}

static void arguments_take_the_words_they_need(void)
{
	static const struct record_args none, mixed = { 1UL << 40, { 1, U32_MAX, -1, 1UL << 32 } };

	model_begin(4, true);
	model.odd = UINT_MAX;
	write_function();
	args = &none;
	CHECK_EQUAL(words_taken_by(function_with_args), 4);
	args = &mixed;
	CHECK_EQUAL(words_taken_by(function_with_args), 4 + 2 + 1 + 1 + 1 + 2);
	CHECK_EQUAL(words_taken_by(packed_leaf), 4 + 2 + 1 + 1 + 1 + 2 + 1);
	args = NULL;
	CHECK_EQUAL(words_taken_by(packed_leaf), 4 + 1);
	model_end();
}

static void events_of_every_size(unsigned int subbuf_size)
{
	size_t most;

	model_begin(16384, true);
	CHECK_EQUAL(recorder_set_subbuf_size(&model.recorder, subbuf_size), 0);
	most = recorder_payload_max(&model.recorder);
	for (size_t size = sizeof(struct trace_entry); size < 300; size++)
		write_event(size);
	/* With every note at once. */
	for (size_t size = most + 8; size > most - 8; size--) {
		change_context();
		write_event(size);
	}
	CHECK_EQUAL(model.refused, 8);
	read_back(WHOLE);
	model_end();
}

static const struct ring_page *nth_page(unsigned long age)
{
	struct ring *ring = model_ring();

	return age ? ring->queue->slots[(local_read(&ring->head) - age) & ring->queue->mask].page :
		     ring->lanes[0].page;
}

static void each_page_decodes_alone(void)
{
	model_begin(256, true);
	write_mixed(20000);
	for (unsigned long age = 0; age <= ring_size(model_ring()); age++) {
		const struct ring_page *page = nth_page(age);
		struct history history = history_new();
		struct record_decoder decoder = {};

		while (record_decode(&decoder, page->data, ring_fill_words(page->fill)))
			history_add(&history, &decoder.record);
		CHECK_EQUAL(history.count, ring_fill_records(page->fill));
		CHECK_EQUAL(decoder.at, ring_fill_words(page->fill));
		CHECK(!age || history.at[history.count - 1].record.time <= page->end);
		check_history(&history, SETTLED);
		history_free(&history);
	}
	model_end();
}

/* The copy is no longer than its words, so that ASan sees any step past them. */
static void damaged_pages_are_not_overrun(void)
{
	model_begin(64, true);
	write_mixed(5000);
	for (int round = 0; round < 20000; round++) {
		const struct ring_page *page = nth_page(1 + below(ring_size(model_ring())));
		unsigned int words = 1 + below(ring_fill_words(page->fill));
		u32 *copy = memcpy(malloc(words * sizeof(u32)), page->data, words * sizeof(u32));
		struct record_decoder decoder = {};

		for (int n = below(8); n; n--)
			copy[below(words)] ^= one_in(2) ? chance() : 1U << below(12);
		while (record_decode(&decoder, copy, words)) {
			const struct record *record = &decoder.record;

			CHECK(decoder.at <= words);
			CHECK(record->kind != RECORD_EVENT ||
			      (void *)record->entry + record->size <= (void *)(copy + words));
		}
		free(copy);
	}
	model_end();
}

/* What a damaged page still held is a loss, and the next page is read as ever. */
static void damage_is_counted(void)
{
	struct history history = history_new();
	struct record_reader *reader;
	struct ring_page *page;

	model_begin(256, true);
	write_mixed(2000);
	page = (struct ring_page *)nth_page(2);
	page->data[0] = NOTE_SUBJECTS;
	reader = record_reader_open(&model.recorder, 0, false);
	while (history_take(&history, &reader->cursor))
		;
	check_history(&history, FROM_START | SETTLED | WHOLE);
	CHECK_EQUAL(history_lost(&history), ring_fill_records(page->fill));
	record_reader_close(reader);
	history_free(&history);
	model_end();
}

void test_encodings(void)
{
	RUN(round_trips(1000, PAGE_SIZE, 0));
	RUN(round_trips(3, PAGE_SIZE, 0));
	RUN(round_trips(40, 4 * PAGE_SIZE, 1));
	RUN(round_trips(1000, RECORDER_SUBBUF_MAX, 0));
	RUN(returns_after_changes());
	RUN(common_records_are_short());
	RUN(a_leaf_is_of_one_function());
	RUN(arguments_take_the_words_they_need());
	RUN(events_of_every_size(PAGE_SIZE));
	RUN(events_of_every_size(RECORDER_SUBBUF_MAX));
	RUN(each_page_decodes_alone());
	RUN(damaged_pages_are_not_overrun());
	RUN(damage_is_counted());
}
