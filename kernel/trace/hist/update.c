// SPDX-License-Identifier: GPL-2.0
/*
 * A hit. Safe in any context; preemption is disabled, which keeps the tables.
 */
#include <linux/stacktrace.h>
#include <linux/uaccess.h>

#include "histogram.h"

/* A frame up to this size is on the stack, and a larger one on the events' stage. */
#define SMALL_FRAME	24

static __always_inline struct table *live_table(const struct hist_store *store)
{
	return rcu_dereference_raw_check(store->table);
}

static __always_inline void pad(void *to, size_t used, unsigned int words)
{
	memset(to + used, 0, words * sizeof(u64) - used);
}

static void load_string(const struct step *step, const void *payload, u64 *to)
{
	size_t size, length;
	const char *string = field_bytes(step->field, payload, &size);

	/* An empty field with a place of its own does not run to the payload's end. */
	if (!size && !field_is_located(step->field))
		size = HIST_STRING_SIZE;
	length = strnlen(string, min_t(size_t, size, HIST_STRING_SIZE - 1));
	memcpy(to, string, length);
	pad(to, length, step->words);
}

static void load_pointed_string(const struct step *step, const void *payload, u64 *to)
{
	const char *string = (const char *)(unsigned long)field_number(step->field, payload);
	struct trace_quiet quiet;

	pad(to, 0, step->words);
	trace_quiet_begin(&quiet);
	if (strncpy_from_kernel_nofault((char *)to, trace_event_string(string), HIST_STRING_SIZE) < 0)
		strscpy_pad((char *)to, "(fault)", HIST_STRING_SIZE);
	trace_quiet_end(&quiet);
}

static void load_stack_field(const struct step *step, const void *payload, u64 *to)
{
	size_t size;
	const void *callers = field_bytes(step->field, payload, &size);

	size = min(size, HIST_STACK_DEPTH * sizeof(long));
	memcpy(to, callers, size);
	pad(to, size, step->words);
}

static void load_stack(const struct step *step, unsigned long site, u64 *to)
{
	unsigned long *callers = (unsigned long *)to;
	unsigned int count, start = 0;
	struct trace_quiet quiet;

	trace_quiet_begin(&quiet);
	count = stack_trace_save(callers, HIST_STACK_DEPTH + HIST_STACK_SLACK, 0);
	trace_quiet_end(&quiet);

	while (start < count && callers[start] != site)
		start++;
	if (start == count)
		start = 0;
	count = min(count - start, HIST_STACK_DEPTH);
	memmove(callers, callers + start, count * sizeof(long));
	pad(to, count * sizeof(long), step->words);
}

static __always_inline u64 *word_to_entry(u64 word)
{
	return (u64 *)(unsigned long)word;
}

/* Returns false if a variable that the hit needs is not set. */
static noinline bool take_step(const struct step *step, struct table *table, const void *payload,
			       unsigned long site, u64 *frame)
{
	u64 *to = frame + step->to;
	enum cell_outcome outcome;

	switch ((enum operation)step->operation) {
	case STEP_NUMBER:
		*to = field_number(step->field, payload);
		break;
	case STEP_STRING:
		load_string(step, payload, to);
		break;
	case STEP_POINTED_STRING:
		load_pointed_string(step, payload, to);
		break;
	case STEP_STACK_FIELD:
		load_stack_field(step, payload, to);
		break;
	case STEP_CONSTANT:
		*to = step->number;
		break;
	case STEP_CPU:
		*to = raw_smp_processor_id();
		break;
	case STEP_TASK_NAME:
		memcpy(to, current->comm, TASK_COMM_LEN);
		break;
	case STEP_TIME:
		*to = timebase_read(step->clock) >> step->clock->shift;
		break;
	case STEP_STACK:
		load_stack(step, site, to);
		break;
	case STEP_OPERATE:
		*to = term_operate(step->operator, frame[step->a], frame[step->b]);
		break;
	case STEP_LOG2:
		*to = frame[step->a] ? fls64(frame[step->a] - 1) : 0;
		break;
	case STEP_COPY:
		for (unsigned int i = 0; i < step->words; i++)
			to[i] = i < step->b ? frame[step->a + i] : 0;
		break;
	case STEP_FIND:
		*to = (unsigned long)table_find(live_table(step->store), frame + step->a);
		return *to;
	case STEP_READ:
		outcome = cell_read(word_to_entry(frame[step->a]) + step->b, to, step->words - 1);
		if (outcome == CELL_BUSY)
			raw_atomic64_inc(&table->dropped);
		return outcome == CELL_READ;
	case STEP_CONSUME:
		return cell_consume(word_to_entry(frame[step->a]) + step->b, to);
	}
	return true;
}

/* Returns whether @value is news to @handler, and if so makes it the record. */
static bool beats(enum handler handler, u64 *record, u64 value)
{
	s64 old = raw_atomic64_read(table_counter(record));

	while (handler == ON_MAX ? value > (u64)old : value != old)
		if (raw_atomic64_try_cmpxchg(table_counter(record), &old, value))
			return true;
	return false;
}

/* Fills the cell behind a record, unless another hit has beaten @value since. */
static void note(u64 *record, u64 value, const u64 *words, unsigned int count)
{
	u64 *cell = record + 1;

	if (!cell_begin(cell))
		return;
	if (raw_atomic64_read(table_counter(record)) == value)
		copy_words(cell + 1, words, count);
	cell_end(cell);
}

static void act(struct histogram *hist, unsigned int number, struct table *table, u64 *entry,
		const u64 *frame, unsigned long site)
{
	const struct spec_action *spec = &hist->spec->actions[number];
	const struct hist_action *action = &hist->actions[number];
	u64 value = frame[action->watched], *record = entry + action->record;

	if (spec->handler != ON_MATCH && !beats(spec->handler, record, value))
		return;

	if (spec->deed == DO_TRACE) {
		synthetic_write(action->synthetic, frame, action->parameters, site);
	} else if (spec->deed == DO_SAVE) {
		note(record, value, frame + action->saved.at, action->saved.words);
	} else if (beats(spec->handler, table->shared + action->shared, value)) {
		const u64 details[SNAPSHOT_WORDS] = { value, (unsigned long)entry };

		note(table->shared + action->shared, value, details, SNAPSHOT_WORDS);
		instance_snapshot(hist->file->sink.tr);
	}
}

/* Variables come first, since an event that an action generates may read them. */
static noinline void follow_up(struct histogram *hist, struct table *table, u64 *entry,
			       const u64 *frame, unsigned long site)
{
	for (unsigned int i = 0; i < hist->spec->variable_count; i++) {
		const struct hist_variable *variable = &hist->variables[i];
		u64 *cell = entry + variable->cell;

		/* If another write is under way, it counts as the later one. */
		if (cell_begin(cell)) {
			copy_words(cell + 1, frame + variable->slot.at, variable->slot.words);
			cell_end(cell);
		}
	}
	for (unsigned int i = 0; i < hist->spec->action_count; i++)
		act(hist, i, table, entry, frame, site);
}

static __always_inline void count(struct histogram *hist, struct table *table, const void *payload,
				  unsigned long site, u64 *frame)
{
	const struct step *step = hist->steps, *end = step + hist->step_count;
	atomic64_t *sums;
	u64 *entry;

	do {
		if (step->operation == STEP_NUMBER)
			frame[step->to] = field_number(step->field, payload);
		else if (!take_step(step, table, payload, site, frame))
			return;
	} while (++step < end);

	entry = table_find(table, frame + hist->key) ?: table_add(table, frame + hist->key);
	if (!entry)
		return;
	sums = entry_sums(table, entry);
	raw_atomic64_inc(sums);
	for (unsigned int i = 0; i < hist->sum_count; i++)
		raw_atomic64_add(frame[hist->sums[i]], ++sums);
	if (hist->spec->variable_count || hist->spec->action_count)
		follow_up(hist, table, entry, frame, site);
}

void histogram_hit(struct event_trigger *hook, const void *payload, unsigned long site)
{
	struct histogram *hist = container_of(hook, struct histogram, hook);
	struct table *table = live_table(hist->store);
	u64 small[SMALL_FRAME] __uninitialized;
	u64 *frame = small;

	if (READ_ONCE(hist->store->paused))
		return;
	if (hist->frame_words > SMALL_FRAME)
		frame = event_stage_take(hist->frame_words * sizeof(u64));
	if (unlikely(!frame)) {
		raw_atomic64_inc(&table->dropped);
		return;
	}
	count(hist, table, payload, site, frame);
	if (frame != small)
		event_stage_return(frame);
}
