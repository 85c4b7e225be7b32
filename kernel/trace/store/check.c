// SPDX-License-Identifier: GPL-2.0
/*
 * Telling what a kernel stored from whatever else memory may hold after a reset.
 *
 * The sums guard against accidents, not against someone who can write to the memory.
 * Writers make them too, in any context, so they call nothing.
 */
#include "store.h"

/* The words of a page are in the encoding of version 1. */
static_assert(RING_LANES == STORED_LANES && RING_FILL_RECORD == STORED_FILL_RECORD);
static_assert(HEAD_LOW_MASK == 0xff && HEAD_KIND_SHIFT == 8 && HEAD_KIND_MASK == 7);
static_assert(HEAD_IRQS_ON == 0x800 && HEAD_HIGH_SHIFT == 12);
static_assert(KIND_NOTE == 0 && KIND_FUNCTION == 1 && KIND_CALL == 2 && KIND_LEAF == 3);
static_assert(KIND_RETURN == 4 && KIND_WIDE == 5 && KIND_EVENT == 6 && KIND_PACKED == 7);
static_assert(PACKED_ZERO == 0 && PACKED_UNSIGNED == 1 && PACKED_SIGNED == 2 && PACKED_WHOLE == 3);
static_assert(SHAPE_IS_CALL == 0x40000000 && SHAPE_HAS_ARGS == 0x80000000 && RECORD_ARGS == 6);
static_assert(NOTE_TIME == 0 && NOTE_CLOCK == 1 && NOTE_TASK == 2 && NOTE_CONTEXT == 3);
static_assert(NOTE_DEPTH == 4 && NOTE_MISSED == 5 && NOTE_LATE == 6 && NOTE_BASE == 7);
static_assert(sizeof(struct late_note) == 12);
static_assert(sizeof(struct clock_note) == 16 && sizeof(struct wide_record) == 28);
static_assert(sizeof(struct record_task) == 28 && offsetof(struct record_task, comm) == 12);
static_assert(sizeof(struct trace_entry) == 8);

#define SUM_FACTOR	0x9e3779b97f4a7c15ULL

/* Fletcher's two sums, which take a cycle a word. They are too wide to overflow. */
static u64 sum(u64 seed, const void *start, size_t bytes)
{
	const u32 *word = start, *end = start + bytes;
	u64 low = 0, high = 0;

	for (; word < end; word++) {
		low += *word;
		high += low;
	}
	return (seed * SUM_FACTOR + low) * SUM_FACTOR + high;
}

/*
 * reserve_mem may move the memory from one boot to the next, or the user resize it.
 * What then lies at another place may be of any age, and must not pass.
 */
static u64 seed_at(const struct store *store, const void *place)
{
	return ((u64)store->pages << 32) + (place - store->memory);
}

u64 store_head_sum(const struct store *store, const struct stored_page *page)
{
	return sum(seed_at(store, page), page, offsetof(struct stored_page, head_sum));
}

/* Never 0. The page's fill has been found to fit. */
u64 store_seal(const struct stored_page *page)
{
	return sum(page->head_sum, (const void *)page + offsetof(struct stored_page, fill),
		   (1 + ring_fill_words(page->fill)) * sizeof(u32)) ?: 1;
}

u64 store_note_sum(const struct store *store, const struct stored_note *note)
{
	return sum(seed_at(store, note), (const void *)note + sizeof(note->sum),
		   note->size - sizeof(note->sum));
}

/* An open page has no other check than that it decodes to its very end. */
static bool summarise(const struct stored_page *page, struct store_summary *summary)
{
	unsigned int words = ring_fill_words(page->fill);
	struct record_decoder decoder = {};

	*summary = (struct store_summary){};
	while (record_decode(&decoder, page->words, words)) {
		/* No kernel gets to such an era, and it would pass for that of another boot. */
		if (era_is_past(decoder.record.era))
			return false;
		summary->records++;
		if (decoder.record.kind == RECORD_CALL || decoder.record.kind == RECORD_RETURN)
			summary->graph_records = summary->records;
	}
	summary->end = decoder.record.time;
	summary->missed = decoder.missed;
	return decoder.at == words && summary->records == ring_fill_records(page->fill);
}

/* Fills in @summary for a page that is good. One without records is blank, whatever its head. */
enum store_verdict store_check_page(const struct store *store, const struct stored_page *page,
				    struct store_summary *summary)
{
	if (!ring_fill_records(page->fill))
		return STORE_BLANK;
	if (page->magic != STORED_PAGE_MAGIC || page->version != STORED_VERSION ||
	    page->head_sum != store_head_sum(store, page) || page->long_size != sizeof(long) ||
	    page->lane >= STORED_LANES || ring_fill_words(page->fill) > STORED_PAGE_WORDS)
		return STORE_DAMAGED;
	if (page->seal && page->seal != store_seal(page))
		return STORE_DAMAGED;
	return summarise(page, summary) ? STORE_GOOD : STORE_DAMAGED;
}

/* Takes @size bytes, and what fills their last word. Returns NULL if they are not there. */
const void *store_read(struct store_reader *reader, size_t size)
{
	const void *at = reader->at;

	size = round_up(size, sizeof(u32));
	if (size > reader->left)
		return NULL;
	reader->at += size;
	reader->left -= size;
	return at;
}

const char *store_read_string(struct store_reader *reader)
{
	return store_read(reader, strnlen(reader->at, reader->left) + 1);
}

static bool are_symbols(struct store_reader *reader)
{
	while (reader->left)
		if (!store_read(reader, sizeof(struct stored_symbol)) || !store_read_string(reader))
			return false;
	return true;
}

static bool is_event(struct store_reader *reader)
{
	const struct stored_event *event = store_read(reader, sizeof(*event));

	if (!event || !store_read_string(reader) || !store_read_string(reader))
		return false;
	for (u32 n = 0; n < event->fields; n++) {
		const struct stored_field *field = store_read(reader, sizeof(*field));

		if (!field || field->kind > STORED_FIELD_REL_LOC || !store_read_string(reader) ||
		    !store_read_string(reader))
			return false;
	}
	return true;
}

static bool has_its_body(const struct stored_note *note)
{
	struct store_reader reader = store_reader(note);
	const struct stored_books *books = (const void *)note->body;
	const struct stored_text *text = (const void *)note->body;

	switch (note->kind) {
	case STORED_BOOKS:
		return reader.left == sizeof(*books) && !books->clock[sizeof(books->clock) - 1];
	case STORED_TEXT:
		return reader.left == sizeof(*text) && !text->module[sizeof(text->module) - 1];
	case STORED_SYMBOLS:
		return are_symbols(&reader);
	case STORED_EVENT:
		return note->key <= U16_MAX && is_event(&reader);
	}
	return false;
}

/* @note is at a multiple of STORED_NOTE_ALIGN. The body of one that passes can be read unchecked. */
bool store_check_note(const struct store *store, const struct stored_note *note)
{
	size_t room = (void *)store_page(store, store_note_pages(store)) - (const void *)note;

	return note->magic == STORED_NOTE_MAGIC && note->version == STORED_VERSION &&
	       note->size >= sizeof(*note) && note->size <= min_t(size_t, room, STORED_NOTE_MAX) &&
	       !(note->size % sizeof(u32)) && note->sum == store_note_sum(store, note) &&
	       has_its_body(note);
}
