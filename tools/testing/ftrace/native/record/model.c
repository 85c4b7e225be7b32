// SPDX-License-Identifier: GPL-2.0
/*
 * Writing records, noting what they should say, and comparing.
 */
#include "model.h"

#define HISTORY_MAX	(1 << 20)
#define CALLS_MAX	12

struct model model;
u32 module_era;

static struct task_struct tasks[3];
static unsigned int call_depth;

/* Where the running write wants the clock's readings; an interrupt puts it back. */
static u64 unwanted, *reading = &unwanted;

u64 arch_trace_counter(void)
{
	/* Just below, at and above what a head holds, and more than a duration does. */
	static const u64 odd[] = { HEAD_HIGH_MAX - 1, HEAD_HIGH_MAX, HEAD_HIGH_MAX + 1,
				   1ULL << 26, INT32_MAX, U32_MAX, 1ULL << 32 };
	u64 now = __sync_add_and_fetch(&model.now, one_in(model.odd) ? odd[below(ARRAY_SIZE(odd))] :
								       1 + below(500));

	*reading = now;
	return now;
}

bool timebase_scale(const struct timebase *base, struct clock_scale *scale)
{
	*scale = (struct clock_scale){ MODEL_OFFSET, MODEL_MULT, MODEL_SHIFT };
	return base == timebases;
}

const struct timebase timebases[] = {
	{ "counter", arch_trace_counter },
	{ "called", arch_trace_counter },
	{}
};

static u64 time_of(u64 count)
{
	return MODEL_OFFSET + mul_u64_u32_shr(count, MODEL_MULT, MODEL_SHIFT);
}

struct history history_new(void)
{
	return (struct history){ malloc(HISTORY_MAX * sizeof(struct seen)) };
}

void history_free(struct history *history)
{
	free(history->at);
}

static struct seen *history_next(struct history *history)
{
	size_t at = __sync_fetch_and_add(&history->count, 1);

	CHECK(at < HISTORY_MAX);
	return &history->at[at];
}

static __attribute__((no_sanitize_thread)) u64 hash(const void *bytes, size_t size)
{
	u64 sum = 0;

	for (size_t at = 0; at < size; at++)
		sum += ((const u8 *)bytes)[at] * (at * 0x9e3779b97f4a7c15ULL | 1);
	return sum;
}

void history_add(struct history *history, const struct record *record)
{
	struct seen *seen = history_next(history);

	record_copy(&seen->record, record);
	seen->raw = false;
	seen->payload = record->kind == RECORD_EVENT ? hash(record->entry, record->size) : 0;
}

bool history_take(struct history *history, struct record_cursor *cursor)
{
	const struct record *record = record_peek(cursor);

	if (!record)
		return false;
	history_add(history, record);
	record_take(cursor);
	return true;
}

unsigned long history_lost(const struct history *history)
{
	unsigned long lost = 0;

	for (size_t n = 0; n < history->count; n++)
		if (history->at[n].record.kind == RECORD_LOSS)
			lost += history->at[n].record.lost;
	return lost;
}

unsigned long history_records(const struct history *history)
{
	unsigned long records = 0;

	for (size_t n = 0; n < history->count; n++)
		records += history->at[n].record.kind != RECORD_LOSS;
	return records;
}

void model_begin(unsigned long kb, bool overwrite)
{
	model = (struct model){ .kept = history_new(), .now = below(1ULL << 50), .event_max = 200,
				.odd = 40 };
	for (int n = 0; n < ARRAY_SIZE(tasks); n++) {
		tasks[n] = (struct task_struct){ 100 + n, 100, "task" };
		ftrace_task_renamed(&tasks[n]);
	}
	shim = (struct shim_context){ .task = tasks, .count = PREEMPT_DISABLE_OFFSET };
	CHECK_EQUAL(recorder_init(&model.recorder, kb), 0);
	CHECK_EQUAL(recorder_expand(&model.recorder), 0);
	recorder_set_overwrite(&model.recorder, overwrite);
}

void model_end(void)
{
	CHECK_EQUAL(atomic_read(&model.recorder.readers), 0);
	recorder_destroy(&model.recorder);
	history_free(&model.kept);
}

struct ring *model_ring(void)
{
	return recorder_ring(per_cpu_ptr(model.recorder.cpus, 0), false);
}

void change_context(void)
{
	switch (below(8)) {
	case 0:
		shim.task = &tasks[below(ARRAY_SIZE(tasks))];
		break;
	case 1:
		snprintf(current->comm, sizeof(current->comm), "%llx", chance() >> (4 + below(60)));
		ftrace_task_renamed(current);
		break;
	case 2:
		module_era++;
		trace_epoch_advance();
		break;
	case 3:
		shim.count = 1 + below(20) + below(4) * SOFTIRQ_OFFSET;
		break;
	case 4:
		current->migration_disabled = below(20);
		break;
	default:
		shim.irqs_off = one_in(2);
		shim.need_resched = one_in(4);
		shim.preempt_resched = one_in(4);
	}
}

void enter_interrupt(void)
{
	shim.cpu = 0;
	shim.irqs_off = true;
	shim.count += shim.count & HARDIRQ_MASK ? NMI_OFFSET : HARDIRQ_OFFSET;
}

/* A write in progress. */
struct attempt {
	struct seen seen;
	u64 count;
	u64 *outer_reading;
};

/* Says what the record should, without the help of write.c. */
static __attribute__((no_sanitize_thread)) void begin(struct attempt *attempt, u8 kind)
{
	struct record *record = &attempt->seen.record;
	unsigned int softirqs = (shim.count & SOFTIRQ_MASK) / SOFTIRQ_OFFSET;

	*attempt = (struct attempt){ .seen.level = -1, .outer_reading = reading };
	reading = &attempt->count;
	__sync_fetch_and_add(&model.begun, 1);

	record->kind = kind;
	record->era = module_era;
	record->task = (struct record_task){ current->pid, current->tgid };
	__builtin_memcpy(record->task.comm, current->comm, TASK_COMM_LEN);
	record->flags = shim.irqs_off * 0x01 | shim.need_resched * 0x04 |
			!!(shim.count & HARDIRQ_MASK) * 0x08 | softirqs % 2 * 0x10 |
			shim.preempt_resched * 0x20 | !!(shim.count & NMI_MASK) * 0x40 |
			(softirqs > 1) * 0x80;
	record->preempt = min((shim.count & PREEMPT_MASK) - 1, 15) |
			  min(current->migration_disabled + 0, 15) << 4;
}

static __attribute__((no_sanitize_thread)) void end(struct attempt *attempt, bool kept)
{
	attempt->seen.record.time = time_of(attempt->count);
	if (kept)
		*history_next(&model.kept) = attempt->seen;
	else
		__sync_fetch_and_add(&model.refused, 1);
	__sync_fetch_and_add(&model.ended, 1);
	reading = attempt->outer_reading;
}

static void note_lane(struct attempt *attempt, const struct record_write *write)
{
	attempt->seen.level = write->ring_lane - model_ring()->lanes;
	__sync_fetch_and_or(&model.deepest, 1U << (attempt->seen.level & 31));
}

static unsigned long any_address(void)
{
	static const u64 odd[] = { 0, INT32_MAX, INT32_MAX + 1ULL, (u64)INT32_MIN, INT32_MIN - 1ULL,
				   U32_MAX, 0xffff888012345678 };

	return one_in(model.odd) ? odd[below(ARRAY_SIZE(odd))] : (s32)chance();
}

/* A register, of any packing. */
static unsigned long any_word(void)
{
	return one_in(3) ? any_address() : one_in(4) ? 0 : chance() >> 32 * below(2);
}

static void choose_args(struct record *record)
{
	record->has_args = true;
	record->args.frame = any_word();
	for (int n = 0; n < RECORD_ARGS; n++)
		record->args.words[n] = any_word();
}

void write_function(void)
{
	struct attempt attempt;
	struct record *record = &attempt.seen.record;

	begin(&attempt, RECORD_FUNCTION);
	record->ip = any_address();
	record->parent = any_address();
	if (one_in(model.odd)) {
		choose_args(record);
		end(&attempt, record_function_args(&model.recorder, record->ip, record->parent,
						   &record->args));
	} else {
		end(&attempt, record_function(&model.recorder, record->ip, record->parent));
	}
}

void write_event(size_t size)
{
	struct attempt attempt;
	struct record *record = &attempt.seen.record;
	struct record_write write;
	struct trace_entry *entry;

	begin(&attempt, RECORD_EVENT);
	entry = record_reserve(&model.recorder, &write, ENTRY_PRINT, size);
	if (entry) {
		note_lane(&attempt, &write);
		CHECK_EQUAL(entry->type, ENTRY_PRINT);
		CHECK_EQUAL(entry->flags, record->flags);
		CHECK_EQUAL(entry->preempt_count, record->preempt);
		CHECK_EQUAL(entry->pid, record->task.pid);
		memset(entry + 1, chance(), size - sizeof(*entry));
		if (model.inside_event)
			model.inside_event();
		if (one_in(8)) {
			record_show_irqs_on(&write);
			record->flags &= ~RECORD_IRQS_OFF;
		}
		record->size = size;
		attempt.seen.payload = hash(entry, size);
		record_commit(&write);
	}
	end(&attempt, entry);
}

void write_discarded(void)
{
	size_t size = sizeof(struct trace_entry) + below(100);
	struct record_write write;
	struct attempt attempt;
	void *payload;

	begin(&attempt, RECORD_EVENT);
	payload = record_reserve(&model.recorder, &write, ENTRY_PRINT, size);
	if (!payload) {
		end(&attempt, false);
		return;
	}
	memset(payload, chance(), size);
	record_discard(&write);
	__sync_fetch_and_sub(&model.begun, 1);
	reading = attempt.outer_reading;
}

/* Counts the calls in progress at the moments that record_open_graph() asks for. */
void write_call(void (*inside)(void))
{
	struct attempt attempt;
	struct record *record = &attempt.seen.record;
	struct record_call call = { .token = &call, .ip = any_address() };
	unsigned long value = chance();
	struct record_write write;
	bool kept, packed = one_in(model.odd);

	begin(&attempt, RECORD_CALL);
	if (packed)
		record->parent = any_address();
	if (packed && one_in(2))
		choose_args(record);
	kept = packed ? record_open_packed_call(&model.recorder, &write) :
			record_open_graph(&model.recorder, &write);
	if (kept) {
		note_lane(&attempt, &write);
		call.since = write.count;
		call.depth = READ_ONCE(call_depth);
		WRITE_ONCE(call_depth, call.depth + 1);
		if (packed)
			record_put_packed_call(&write, &call, record->parent,
					       record->has_args ? &record->args : NULL);
		else
			record_put_call(&write, &call);
	}
	record->ip = call.ip;
	record->depth = call.depth;
	end(&attempt, kept);
	if (!kept)
		return;

	if (inside)
		inside();

	call.value = one_in(model.odd) ? &value : NULL;
	begin(&attempt, RECORD_RETURN);
	kept = record_open_graph(&model.recorder, &write);
	WRITE_ONCE(call_depth, call.depth);
	if (kept) {
		note_lane(&attempt, &write);
		record_put_return(&write, &call);
	}
	record->ip = call.ip;
	record->depth = call.depth;
	record->calltime = time_of(call.since);
	record->has_value = call.value;
	record->value = call.value ? value : 0;
	end(&attempt, kept);
}

static void write_some(void)
{
	for (int n = READ_ONCE(call_depth) < CALLS_MAX ? below(3) : 0; n; n--)
		write_anything();
}

void write_anything(void)
{
	unsigned int which = below(16);

	if (which < 6)
		write_function();
	else if (which < 13)
		write_call(write_some);
	else if (which < 15)
		write_event(sizeof(struct trace_entry) + below(model.event_max));
	else
		write_discarded();
}

static int by_time(const void *left, const void *right)
{
	const struct seen *a = left, *b = right;

	return (a->record.time > b->record.time) - (a->record.time < b->record.time);
}

static void check_same(const struct seen *seen, const struct seen *kept, unsigned int expect)
{
	const struct record *got = &seen->record, *wanted = &kept->record;

	CHECK_EQUAL(got->kind, wanted->kind);
	CHECK_EQUAL(got->flags, wanted->flags);
	CHECK_EQUAL(got->preempt, wanted->preempt);
	CHECK_EQUAL(got->cpu, 0);
	CHECK_EQUAL(got->task.pid, wanted->task.pid);
	CHECK(seen->raw || got->era == wanted->era);
	CHECK(seen->raw || record_task_equal(&got->task, &wanted->task));
	CHECK(seen->raw || got->has_args == wanted->has_args);
	CHECK(!got->has_args || !memcmp(&got->args, &wanted->args, sizeof(got->args)));
	if (got->kind == RECORD_EVENT) {
		CHECK_EQUAL(got->size, seen->raw ? (wanted->size + 3) & ~3 : wanted->size);
		CHECK_EQUAL(seen->payload, kept->payload);
		return;
	}

	CHECK_EQUAL(got->ip, wanted->ip);
	if (got->kind == RECORD_FUNCTION || (got->kind == RECORD_CALL && !seen->raw))
		CHECK_EQUAL(got->parent, wanted->parent);
	if (got->kind != RECORD_FUNCTION && (!(expect & NESTED) || !kept->level))
		CHECK_EQUAL(got->depth, wanted->depth);
	if (got->kind == RECORD_RETURN) {
		CHECK_EQUAL(got->calltime, wanted->calltime);
		CHECK(seen->raw || got->has_value == wanted->has_value);
		CHECK_EQUAL(got->value, wanted->value);
	}
}

static const struct seen *find_write(const struct seen *seen)
{
	static const struct seen *sorted;
	static size_t sorted_count;
	static u64 sorted_at;

	if (sorted != model.kept.at || sorted_count != model.kept.count || sorted_at != model.now) {
		qsort(model.kept.at, model.kept.count, sizeof(*seen), by_time);
		sorted = model.kept.at;
		sorted_count = model.kept.count;
		sorted_at = model.now;
	}
	return bsearch(seen, model.kept.at, model.kept.count, sizeof(*seen), by_time);
}

/*
 * Every record is one that was written, says what that did, and is later than the
 * one before. Whatever was passed over had been told as a loss by then.
 */
void check_history(const struct history *history, unsigned int expect)
{
	const struct seen *next = expect & FROM_START ? model.kept.at : NULL;
	unsigned long lost = 0, passed = 0;

	for (const struct seen *seen = history->at; seen < history->at + history->count; seen++) {
		const struct seen *kept;

		if (seen->record.kind == RECORD_LOSS) {
			CHECK(seen->record.lost && seen->record.lost <= model.begun);
			lost += seen->record.lost;
			continue;
		}
		kept = find_write(seen);
		CHECK(kept);
		CHECK(kept >= next);
		check_same(seen, kept, expect);

		passed += next ? kept - next : 0;
		next = kept + 1;
		CHECK(passed <= lost || (!(expect & SETTLED) && kept->level));
	}
	if (expect & WHOLE)
		CHECK_EQUAL(history_records(history) + lost, model.kept.count + model.refused);
}

/* For one task's history, without a loss. */
void check_balanced(const struct history *history)
{
	int depth = 0;

	for (size_t n = 0; n < history->count; n++) {
		const struct record *record = &history->at[n].record;

		if (record->kind == RECORD_CALL)
			CHECK_EQUAL(record->depth, depth++);
		else if (record->kind == RECORD_RETURN)
			CHECK_EQUAL(record->depth, --depth);
	}
	CHECK_EQUAL(depth, 0);
}

/* The figures add up, and agree with what a reader finds. */
void check_stats(unsigned long consumed)
{
	struct record_reader *reader = record_reader_open(&model.recorder, 0, false);
	struct history left = history_new();
	struct record_stats stats = {};

	record_cursor_stats(&reader->cursor, &stats);
	record_reader_rewind(reader);
	while (history_take(&left, &reader->cursor))
		;
	CHECK_EQUAL(stats.entries, history_records(&left));
	CHECK_EQUAL(stats.read, consumed);
	CHECK_EQUAL(stats.dropped + stats.too_deep, model.refused);
	CHECK_EQUAL(stats.entries + stats.read + stats.overrun, model.kept.count);
	if (stats.entries)
		CHECK_EQUAL(stats.oldest, left.at[left.at->record.kind == RECORD_LOSS].record.time);
	history_free(&left);
	record_reader_close(reader);
}

int main(void)
{
	if (!STEPPED) {
		test_encodings();
		test_settings();
		test_raw();
	}
	test_races();
	return 0;
}
