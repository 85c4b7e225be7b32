// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping the memory fit to be read at every moment, while a ring is in use.
 *
 * A record is published by one store to its page's fill, so a reset in the middle of
 * a write costs that record only. A page's head changes only while its fill is 0,
 * and so while the next boot takes it for blank.
 */
#include "store.h"

/* A ring's own head of a page lies in the scratch area, and ends with the fill. */
static_assert(offsetof(struct ring_page, fill) + sizeof(u32) == offsetof(struct ring_page, data));
static_assert(offsetof(struct ring_page, data) <=
	      offsetof(struct stored_page, words) - offsetof(struct stored_page, scratch));

static struct stored_page *stored_page_of(struct ring_page *page)
{
	return (void *)page->data - offsetof(struct stored_page, words);
}

/* Says whose an empty page is from now on. */
void store_page_begin(struct store_cpu *cpu, struct ring_page *fresh)
{
	struct stored_page *page = stored_page_of(fresh);
	const struct store_boot *now = &cpu->store->now;

	page->magic = STORED_PAGE_MAGIC;
	page->version = STORED_VERSION;
	page->long_size = sizeof(long);
	page->lane = fresh->level;
	page->cpu = cpu->id;
	page->boot = now->number;
	page->first = fresh->first;
	page->horizon = fresh->horizon;
	page->base = now->base;
	memcpy(page->build_id, now->build_id, sizeof(page->build_id));
	page->generation = fresh->generation;
	page->head_sum = store_head_sum(cpu->store, page);
	page->seal = 0;
}

/* A seal that is there stays, since it would show damage that has been done meanwhile. */
void store_page_close(struct ring_page *closed)
{
	struct stored_page *page = stored_page_of(closed);

	if (!page->seal)
		WRITE_ONCE(page->seal, store_seal(page));
}

static void turned(struct ring_keeper *keeper, struct ring_page *closed, struct ring_page *fresh)
{
	store_page_close(closed);
	store_page_begin(container_of(keeper, struct store_cpu, keeper), fresh);
}

static void put_position(struct stored_position *to, const struct ring_position *from)
{
	for (int lane = 0; lane < STORED_LANES; lane++)
		to->number[lane] = from->number[lane];
	to->missed = from->missed;
}

static void __init get_position(struct ring_position *to, const struct stored_position *from)
{
	for (int lane = 0; lane < STORED_LANES; lane++)
		to->number[lane] = from->number[lane];
	to->missed = from->missed;
}

/* One copy after the other. So one is always whole, and the first that is, is the latest. */
static void booked(struct ring_keeper *keeper, const struct ring_books *books)
{
	struct store_cpu *cpu = container_of(keeper, struct store_cpu, keeper);
	struct stored_books stored = { .consumed = books->consumed, .generation = books->generation };

	put_position(&stored.cleared, &books->cleared);
	put_position(&stored.unread, &books->unread);
	strscpy(stored.clock, READ_ONCE(cpu->store->recorder->timebase)->name);

	for (int copy = 0; copy < ARRAY_SIZE(cpu->books); copy++) {
		memcpy(cpu->books[copy]->body, &stored, sizeof(stored));
		store_note_changed(cpu->store, cpu->books[copy]);
	}
}

/* Fills in zeroed @books from the notes, if they are there. Returns the clock's name, or NULL. */
const char * __init store_books_read(struct store_cpu *cpu, struct ring_books *books)
{
	const struct stored_books *stored;
	struct stored_note *note;
	int copies = 0;

	for_each_stored_note(note, cpu->store) {
		if (note->kind != STORED_BOOKS || note->key != cpu->id)
			continue;
		if (copies == ARRAY_SIZE(cpu->books)) {
			store_note_drop(cpu->store, note);
			continue;
		}
		store_note_pin(cpu->store, note, true);
		cpu->books[copies++] = note;
	}
	if (!copies)
		return NULL;

	stored = (const void *)cpu->books[0]->body;
	get_position(&books->cleared, &stored->cleared);
	get_position(&books->unread, &stored->unread);
	books->consumed = stored->consumed;
	books->generation = stored->generation;
	return stored->clock;
}

/* Makes @cpu a keeper, whose ring will start with @books. Returns 0 or -ENOSPC. */
int __init store_cpu_start(struct store_cpu *cpu, const struct ring_books *books)
{
	static const struct stored_books empty;

	for (int copy = 0; copy < ARRAY_SIZE(cpu->books); copy++) {
		if (cpu->books[copy])
			continue;
		cpu->books[copy] = store_note_add(cpu->store, STORED_BOOKS, cpu->id,
						  copy ? cpu->books[0]->body : (const void *)&empty,
						  sizeof(empty));
		if (!cpu->books[copy])
			return -ENOSPC;
		store_note_pin(cpu->store, cpu->books[copy], true);
	}
	if (cpu->books[0] > cpu->books[1])
		swap(cpu->books[0], cpu->books[1]);

	cpu->keeper.turned = turned;
	cpu->keeper.booked = booked;
	booked(&cpu->keeper, books);
	return 0;
}
