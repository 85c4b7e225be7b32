// SPDX-License-Identifier: GPL-2.0
/*
 * One CPU's records as the pages that trace-cmd, Perfetto and others decode.
 *
 * A page is a time, a commit word and the entries. Each entry begins with a word
 * that holds the time since the entry before, and a type:
 *
 *      1 to 28         that many words of payload follow
 *      LONG            the length in bytes follows, counting itself; then the payload
 *      PADDING         likewise, but what follows means nothing
 *      EXTEND          no entry: the next word has the high bits of this one's time
 *
 * A loss can only be told at the start of a page, so it ends the page before it.
 * So does a reboot, since the clock begins anew.
 */
#include "output.h"

#define TYPE_BITS	5
#define DELTA_BITS	27
#define DELTA_MAX	((1U << DELTA_BITS) - 1)

static_assert(RUN_SPAN - 1 <= DELTA_MAX);

#define TYPE_LONG	0
#define TYPE_WORDS_MAX	28
#define TYPE_PADDING	29
#define TYPE_EXTEND	30

#define EXTEND_WORDS	2

/* In the commit word, above the length. The count of what was lost follows the entries. */
#define COMMIT_LOST	(1UL << 31)
#define COMMIT_COUNTED	(1UL << 30)

struct raw_head {
	u64 time;
	unsigned long commit;
	u32 entries[];
};

/**
 * struct filler - a page that is being filled
 * @head: its start
 * @at: where the next entry goes
 * @end: where entries must end
 * @time: of the last entry
 */
struct filler {
	struct raw_head *head;
	u32 *at;
	u32 *end;
	u64 time;
};

/* The type is the first of two bit fields, wherever the compiler puts that. */
static __always_inline u32 entry_word(u32 type, u32 delta)
{
	return IS_ENABLED(CONFIG_CPU_BIG_ENDIAN) ? type << DELTA_BITS | delta :
						   delta << TYPE_BITS | type;
}

/* Each of these writes an entry at @at, and returns the word after it. */

static __always_inline u32 *put_function(u32 *at, u32 delta, u64 common,
					 unsigned long ip, unsigned long parent)
{
	struct function_entry *entry = (void *)(at + 1);

	at[0] = entry_word(sizeof(*entry) / sizeof(u32), delta);
	put_unaligned(common, (u64 *)(at + 1));
	entry->ip = ip;
	entry->parent_ip = parent;
	return at + WORDS_WITH(*entry);
}

static __always_inline u32 *put_call(u32 *at, u32 delta, u64 common,
				     unsigned long ip, int depth)
{
	struct call_entry *entry = (void *)(at + 1);

	at[0] = entry_word(sizeof(*entry) / sizeof(u32), delta);
	put_unaligned(common, (u64 *)(at + 1));
	entry->func = ip;
	entry->depth = depth;
	return at + WORDS_WITH(*entry);
}

static __always_inline u32 *put_return(u32 *at, u32 delta, u64 common,
				       unsigned long ip, int depth, u32 overruns, u64 calltime,
				       u64 time, unsigned long value)
{
	struct return_entry *entry = (void *)(at + 1);

	at[0] = entry_word(sizeof(*entry) / sizeof(u32), delta);
	put_unaligned(common, (u64 *)(at + 1));
	entry->func = ip;
#ifdef CONFIG_FUNCTION_GRAPH_RETVAL
	entry->retval = value;
#endif
	entry->depth = depth;
	entry->overrun = overruns;
	entry->calltime = calltime;
	entry->rettime = time;
	return at + WORDS_WITH(*entry);
}

static u32 *put_event(u32 *at, u32 delta, const struct record *record)
{
	unsigned int words = DIV_ROUND_UP(record->size, sizeof(u32));

	*at++ = entry_word(words <= TYPE_WORDS_MAX ? words : TYPE_LONG, delta);
	if (words > TYPE_WORDS_MAX)
		*at++ = (1 + words) * sizeof(u32);
	memcpy(at, record->entry, words * sizeof(u32));
	return at + words;
}

static unsigned int words_for(const struct record *record)
{
	unsigned int words;

	switch (record->kind) {
	case RECORD_FUNCTION:
		return WORDS_WITH(struct function_entry);
	case RECORD_CALL:
		return WORDS_WITH(struct call_entry);
	case RECORD_RETURN:
		return WORDS_WITH(struct return_entry);
	}
	words = DIV_ROUND_UP(record->size, sizeof(u32));
	return 1 + (words > TYPE_WORDS_MAX) + words;
}

/* Returns false if @record must begin another page. An empty one takes any record. */
static __always_inline bool put_record(struct filler *page, const struct record *record)
{
	struct trace_entry entry = { 0, record->flags, record->preempt, record->task.pid };
	u64 common = record_common(&entry), delta;
	u32 *at = page->at;

	if (at == page->head->entries)
		page->head->time = page->time = record->time;

	/* A clock that went back, by a change of its scale, gives a huge difference too. */
	delta = record->time - page->time;
	if (delta >> DELTA_BITS > U32_MAX ||
	    at + (delta > DELTA_MAX ? EXTEND_WORDS : 0) + words_for(record) > page->end)
		return false;
	if (delta > DELTA_MAX) {
		*at++ = entry_word(TYPE_EXTEND, delta & DELTA_MAX);
		*at++ = delta >> DELTA_BITS;
		delta = 0;
	}

	if (record->kind == RECORD_FUNCTION)
		page->at = put_function(at, delta, common + record_common_type(ENTRY_FUNCTION),
					record->ip, record->parent);
	else if (record->kind == RECORD_CALL)
		page->at = put_call(at, delta, common + record_common_type(ENTRY_CALL), record->ip,
				    record->depth);
	else if (record->kind == RECORD_RETURN)
		page->at = put_return(at, delta, common + record_common_type(ENTRY_RETURN), record->ip,
				      record->depth, record->task.overruns, record->calltime,
				      record_true_time(record), record->value);
	else
		page->at = put_event(at, delta, record);
	page->time = record->time;
	return true;
}

/*
 * Nearly all of a reader's time goes to these two loops. They are apart, so that
 * each has the registers to itself.
 */

static noinline void put_functions(struct filler *page, struct record_cursor *cursor)
{
	const u32 *last = page->end - WORDS_WITH(struct function_entry);
	struct run_frame frame __uninitialized;
	struct record_run run __uninitialized;
	u32 *at = page->at;

	if (at > last || !record_run_begin(&run, &frame, cursor))
		return;
	while (at <= last && record_run_function(&run))
		at = put_function(at, run.elapsed, run.common, run.ip, run.parent);
	record_run_end(&run, cursor, false);
	page->at = at;
	page->time = run.time;
}

static __always_inline u32 *put_run_return(u32 *at, const struct record_run *run, u32 overruns)
{
	return put_return(at, run->elapsed, run->common, run->ip, run->depth, overruns,
			  run->calltime, run->time, 0);
}

static noinline void put_graph(struct filler *page, struct record_cursor *cursor, u32 overruns)
{
	const u32 *last = page->end - WORDS_WITH(struct return_entry);
	struct run_frame frame __uninitialized;
	struct record_run run __uninitialized;
	u32 *at = page->at;

	if (at > last || !record_run_begin(&run, &frame, cursor))
		return;
	while (at <= last) {
		if (record_run_call(&run)) {
			at = put_call(at, run.elapsed, run.common, run.ip, run.depth - 1);
			if (at <= last && record_run_leaf(&run))
				at = put_run_return(at, &run, overruns);
		} else if (record_run_return(&run)) {
			at = put_run_return(at, &run, overruns);
		} else {
			break;
		}
	}
	record_run_end(&run, cursor, true);
	page->at = at;
	page->time = run.time;
}

/* Some tools refuse a page without entries, and padding that takes no time. */
static void put_padding(struct filler *page)
{
	*page->at++ = entry_word(TYPE_PADDING, 1);
	*page->at++ = sizeof(u32);
}

static void finish(struct filler *page, struct raw_page *raw)
{
	raw->empty = page->at == page->head->entries;
	if (raw->empty)
		put_padding(page);
	raw->length = (page->at - page->head->entries) * sizeof(u32);
	raw->used = offsetof(struct raw_head, entries) + raw->length;

	page->head->commit = raw->length;
	if (raw->lost) {
		page->head->commit |= COMMIT_LOST | COMMIT_COUNTED;
		put_unaligned(raw->lost, (unsigned long *)page->at);
		raw->used += sizeof(raw->lost);
	}
	memset(raw->data + raw->used, 0, raw->size - raw->used);
}

/**
 * raw_page_fill - take as many records as one page holds
 * @raw: has its @data and @size, which is no less than that of the ring's pages
 * @cursor: where from
 *
 * Context: may sleep.
 * Return: false, with @raw->data untouched, if there is neither a record nor a loss.
 */
bool raw_page_fill(struct raw_page *raw, struct record_cursor *cursor)
{
	struct raw_head *head = raw->data;
	struct filler page = { head, head->entries, raw->data + raw->size };
	const struct record *record = record_peek(cursor);
	unsigned int past = cursor->past;

	if (!record)
		return false;

	raw->lost = 0;
	if (record->kind == RECORD_LOSS) {
		head->time = record->time;
		page.end -= sizeof(raw->lost) / sizeof(u32);
	}
	for (; record && record->kind == RECORD_LOSS; record = record_peek(cursor)) {
		raw->lost += record->lost;
		record_take(cursor);
	}

	while (record && record->kind != RECORD_LOSS && cursor->past == past &&
	       put_record(&page, record)) {
		/* The page has only the pid, and tools ask for the name when the record is gone. */
		if (!record_task_equal(&raw->task, &record->task)) {
			raw->task = record->task;
			saved_tasks_note(&raw->task);
		}
		record_take(cursor);
		if (record->kind == RECORD_FUNCTION)
			put_functions(&page, cursor);
		else if (record->kind != RECORD_EVENT)
			put_graph(&page, cursor, record->task.overruns);
		record = record_peek(cursor);
	}

	raw->full = record;
	finish(&page, raw);
	return true;
}

/* Makes a page of a loss, and one short record after it. */
void raw_page_make(struct raw_page *raw, const struct record *record, unsigned long lost)
{
	struct raw_head *head = raw->data;
	struct filler page = { head, head->entries, raw->data + raw->size - sizeof(lost) };

	put_record(&page, record);
	raw->lost = lost;
	raw->full = false;
	finish(&page, raw);
}
