// SPDX-License-Identifier: GPL-2.0
/*
 * Raw pages, decoded from the published offsets and with none of the kernel's structures.
 */
#include "model.h"
#include "output/output.h"

#define LONG		sizeof(long)
#define FIELD(type, at)	get_unaligned((const type *)(at))

static struct record_task saved_tasks[3];

void saved_tasks_note(const struct record_task *task)
{
	saved_tasks[task->pid % ARRAY_SIZE(saved_tasks)] = *task;
}

static void add_entry(struct history *history, const u8 *payload, size_t size, u64 time)
{
	struct record record = { .time = time, .flags = payload[2], .preempt = payload[3] };

	record.task.pid = FIELD(s32, payload + 4);
	switch (FIELD(u16, payload)) {
	case 1:
		CHECK_EQUAL(size, 8 + 2 * LONG);
		record.kind = RECORD_FUNCTION;
		record.parent = FIELD(long, payload + 8 + LONG);
		break;
	case 11:
		CHECK_EQUAL(size, 12 + LONG);
		record.kind = RECORD_CALL;
		record.depth = FIELD(int, payload + 8 + LONG);
		break;
	case 10:
		CHECK_EQUAL(size, 32 + 2 * LONG);
		record.kind = RECORD_RETURN;
		record.value = FIELD(long, payload + 8 + LONG);
		record.depth = FIELD(int, payload + 8 + 2 * LONG);
		record.calltime = FIELD(u64, payload + 16 + 2 * LONG);
		CHECK_EQUAL(FIELD(u64, payload + 24 + 2 * LONG), time);
		break;
	default:
		record.kind = RECORD_EVENT;
		record.entry = (const void *)payload;
		record.size = size;
	}
	if (record.kind != RECORD_EVENT)
		record.ip = FIELD(long, payload + 8);
	CHECK_EQUAL(saved_tasks[record.task.pid % ARRAY_SIZE(saved_tasks)].pid, record.task.pid);
	history_add(history, &record);
	history->at[history->count - 1].raw = true;
}

static __attribute__((no_sanitize_thread)) void decode(struct history *history,
						       const struct raw_page *raw)
{
	unsigned long commit = FIELD(long, raw->data + 8), length = commit & (BIT(27) - 1);
	const u8 *at = raw->data + 8 + LONG, *end = at + length, *zeroes = end;
	u64 time = FIELD(u64, raw->data);

	CHECK(length);
	CHECK_EQUAL(length, raw->length);
	CHECK_EQUAL(commit - length, raw->lost ? BIT(31) | BIT(30) : 0);
	if (raw->lost) {
		history_add(history, &(struct record){ .kind = RECORD_LOSS, .lost = FIELD(long, end) });
		zeroes += LONG;
	}
	CHECK_EQUAL(zeroes - (u8 *)raw->data, raw->used);
	while (zeroes < (u8 *)raw->data + raw->size)
		CHECK(!*zeroes++);

	while (at < end) {
		struct { u32 type:5, delta:27; } head = FIELD(typeof(head), at);
		size_t size = head.type * 4;

		at += 4;
		time += head.delta;
		if (head.type == 30) {
			time += (u64)FIELD(u32, at) << 27;
			size = 4;
		} else if (head.type == 29) {
			CHECK(head.delta && raw->lost && length == 8);
			size = FIELD(u32, at);
		} else {
			CHECK(head.type <= 28);
			if (!head.type) {
				size = FIELD(u32, at) - 4;
				at += 4;
			}
			add_entry(history, at, size, time);
		}
		at += size;
	}
	CHECK(at == end);
}

bool history_take_page(struct history *history, struct record_cursor *cursor, size_t size)
{
	struct raw_page raw = { .data = shim_alloc(size), .size = size };
	bool filled = raw_page_fill(&raw, cursor);

	if (filled) {
		decode(history, &raw);
		CHECK_EQUAL(raw.full, !!record_peek(cursor));
	}
	shim_free(raw.data);
	return filled;
}

/* Returns how many pages there were. */
static unsigned int read_back(void)
{
	struct record_reader *reader = record_reader_open(&model.recorder, 0, false);
	struct history history = history_new();
	unsigned int pages = 0;

	record_reader_follow(reader);
	while (history_take_page(&history, &reader->cursor, model.recorder.subbuf_size)) {
		record_reader_consume(reader);
		pages++;
	}
	check_history(&history, FROM_START | SETTLED | WHOLE);
	check_stats(history_records(&history));
	history_free(&history);
	record_reader_close(reader);
	return pages;
}

static void raw_round_trips(unsigned long kb, bool overwrite, unsigned int odd, size_t size)
{
	model_begin(kb, overwrite);
	model.odd = odd;
	CHECK_EQUAL(recorder_set_subbuf_size(&model.recorder, size), 0);
	for (int n = 0; n < 10000; n++) {
		if (one_in(20))
			change_context();
		/* The last is too large, and so a loss in the middle. */
		if (one_in(500))
			write_event(recorder_payload_max(&model.recorder) - 3 + below(5));
		write_anything();
	}
	read_back();
	model_end();
}

/* Calls so long that their fine times overflow, each with a short record before its return. */
static void long_wait(void)
{
	model.now += below(1ULL << 32);
	write_call(NULL);
}

static void raw_long_calls(void)
{
	model_begin(1024, true);
	model.odd = UINT_MAX;
	for (int n = 0; n < 2000; n++)
		write_call(long_wait);
	read_back();
	model_end();
}

static void raw_pages_are_full(void)
{
	unsigned int each = (PAGE_SIZE - 8 - LONG) / (12 + 2 * LONG);

	model_begin(1024, true);
	model.odd = UINT_MAX;
	for (int n = 0; n < 100 * each; n++)
		write_function();
	CHECK_EQUAL(read_back(), 100);
	model_end();
}

static void raw_time_jumps(void)
{
	static const u64 steps[] = { ((1ULL << 27 << MODEL_SHIFT) / MODEL_MULT) - 500, 1ULL << 40, 1ULL << 58 };

	model_begin(1024, true);
	model.odd = UINT_MAX;
	for (int n = 0; n < ARRAY_SIZE(steps); n++) {
		for (int times = n ? 1 : 20; times; times--) {
			write_function();
			model.now += steps[n] + 20 * times;
		}
	}
	write_function();
	CHECK_EQUAL(read_back(), 2);
	model_end();
}

void test_raw(void)
{
	RUN(raw_round_trips(8192, true, 1000, PAGE_SIZE));
	RUN(raw_round_trips(8192, true, 3, 2 * PAGE_SIZE));
	RUN(raw_round_trips(16384, true, 40, RECORDER_SUBBUF_MAX));
	RUN(raw_round_trips(64, true, 40, PAGE_SIZE));
	RUN(raw_round_trips(64, false, 40, PAGE_SIZE));
	RUN(raw_long_calls());
	RUN(raw_pages_are_full());
	RUN(raw_time_jumps());
}
