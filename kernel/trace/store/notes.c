// SPDX-License-Identifier: GPL-2.0
/*
 * The room for notes.
 *
 * A note takes the first gap that is wide enough. When there is none, a hand goes
 * round and pushes out what is not pinned, which is then roughly the oldest.
 */
#include <linux/slab.h>

#include "store.h"

static struct stored_note *note_at(const struct store *store, unsigned int mark)
{
	return store->memory + (size_t)mark * STORED_NOTE_ALIGN;
}

static struct store_mark *mark_of(const struct store *store, const struct stored_note *note)
{
	return &store->marks[((const void *)note - store->memory) / STORED_NOTE_ALIGN];
}

static void set_marks(struct store_mark *first, unsigned int span, bool used, bool pinned)
{
	for (unsigned int n = 0; n < span; n++)
		first[n] = (struct store_mark){ used && !n ? span : 0, used, pinned };
}

static unsigned int span_of(size_t bytes)
{
	return DIV_ROUND_UP(bytes, STORED_NOTE_ALIGN);
}

/* Finds the notes that are there. None of them is pinned. */
int __init store_notes_init(struct store *store)
{
	store->mark_count = store_note_pages(store) * (STORED_PAGE_SIZE / STORED_NOTE_ALIGN);
	store->marks = kvcalloc(store->mark_count, sizeof(*store->marks), GFP_KERNEL);
	if (!store->marks)
		return -ENOMEM;

	for (unsigned int at = 0; at < store->mark_count; at += store->marks[at].span ?: 1) {
		struct stored_note *note = note_at(store, at);

		if (store_check_note(store, note))
			set_marks(&store->marks[at], span_of(note->size), true, false);
	}
	return 0;
}

/* The first note from *@mark on, or NULL. The caller may drop it and go on. */
struct stored_note *store_note_next(struct store *store, unsigned int *mark)
{
	for (unsigned int at = *mark; at < store->mark_count; at++) {
		if (store->marks[at].span) {
			*mark = at + store->marks[at].span;
			return note_at(store, at);
		}
	}
	return NULL;
}

/* The first @span marks from @from on that are free, or if @push at least not pinned; or -1. */
static int find_room(const struct store *store, unsigned int from, unsigned int span, bool push)
{
	unsigned int found = 0;

	for (unsigned int at = from; at < store->mark_count; at++) {
		found = (push ? store->marks[at].pinned : store->marks[at].used) ? 0 : found + 1;
		if (found == span)
			return at + 1 - span;
	}
	return -1;
}

static int find_room_round(const struct store *store, unsigned int from, unsigned int span,
			   bool push)
{
	int at = find_room(store, from, span, push);

	return at < 0 && from ? find_room(store, 0, span, push) : at;
}

static int make_room(struct store *store, unsigned int from, unsigned int span)
{
	int room = find_room_round(store, from, span, false);

	if (room >= 0)
		return room;
	room = find_room_round(store, store->hand, span, true);
	if (room < 0)
		return room;

	for (unsigned int at = room; at < room + span; at++) {
		unsigned int start = at;

		if (!store->marks[at].used)
			continue;
		while (!store->marks[start].span)
			start--;
		store_note_drop(store, note_at(store, start));
	}
	store->hand = room + span;
	return room;
}

/* Half the room away from the other copy, so that one torn page does not take both. */
static unsigned int place_for_books(struct store *store, u64 cpu)
{
	struct stored_note *other;

	for_each_stored_note(other, store)
		if (other->kind == STORED_BOOKS && other->key == cpu)
			return (mark_of(store, other) - store->marks + store->mark_count / 2) %
			       store->mark_count;
	return 0;
}

/**
 * store_note_add - store a note of this boot's
 * @store: the store
 * @kind: of the note
 * @key: what it is about
 * @body: is copied
 * @size: of @body, a multiple of 4
 *
 * Return: the note, or NULL if there is no room. Unless it is pinned, it is valid
 * only until the next is added.
 */
struct stored_note *store_note_add(struct store *store, enum stored_note_kind kind, u64 key,
				   const void *body, size_t size)
{
	size_t whole = sizeof(struct stored_note) + size;
	struct stored_note *note;
	int at;

	if (whole > STORED_NOTE_MAX)
		return NULL;
	at = make_room(store, kind == STORED_BOOKS ? place_for_books(store, key) : 0,
		       span_of(whole));
	if (at < 0)
		return NULL;

	set_marks(&store->marks[at], span_of(whole), true, false);
	note = note_at(store, at);
	*note = (struct stored_note){ 0, STORED_NOTE_MAGIC, STORED_VERSION, kind, whole,
				      store->now.number, key };
	memcpy(note->body, body, size);
	store_note_changed(store, note);
	return note;
}

/* After a change of its body. A reset between the two costs the note. Safe in any context. */
void store_note_changed(struct store *store, struct stored_note *note)
{
	note->sum = store_note_sum(store, note);
	/* Whatever the caller stores next comes after it, also for the next boot. */
	barrier();
}

void store_note_pin(struct store *store, struct stored_note *note, bool pinned)
{
	struct store_mark *mark = mark_of(store, note);

	set_marks(mark, mark->span, true, pinned);
}

bool store_note_is_pinned(struct store *store, const struct stored_note *note)
{
	return mark_of(store, note)->pinned;
}

void store_note_drop(struct store *store, struct stored_note *note)
{
	struct store_mark *mark = mark_of(store, note);

	WRITE_ONCE(note->magic, 0);
	set_marks(mark, mark->span, false, false);
}
