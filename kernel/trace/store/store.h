/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A recorder's buffers in memory that outlives the boot. Also compiles in user space.
 *
 * The rings use that memory in place, and writers do nothing more than otherwise
 * until they turn a page. Then the new page gets a head that says whose it is, and
 * the old one a seal. There is no table of contents: the next boot looks at every
 * page by itself, and makes new rings of those that are good. They stay where they
 * are, so records outlive any number of boots, until they are overwritten.
 *
 * Beside the pages lie notes, each of which is also checked by itself. This layer
 * keeps the rings' books in them, and lends the rest to those who must tell a later
 * boot what the records mean.
 */
#ifndef _TRACE_STORE_H
#define _TRACE_STORE_H

#include "../record/record.h"
#include "layout.h"

/* The pages of any earlier boots than so many are given up. */
#define STORE_BOOTS_MAX	255

/* A boot that has written pages; the members are those of struct stored_page. */
struct store_boot {
	u32 number;
	u64 base;
	u8 build_id[STORED_BUILD_ID_SIZE];
};

/**
 * struct store_cpu - the keeper of one CPU's ring
 * @keeper: what the ring knows
 * @store: the whole
 * @id: the CPU
 * @books: the two copies, the one at the lower address first
 */
struct store_cpu {
	struct ring_keeper keeper;
	struct store *store;
	unsigned int id;
	struct stored_note *books[2];
};

/**
 * struct store_mark - what is in STORED_NOTE_ALIGN bytes of the notes
 * @span: how many marks the note has that begins here, or 0
 * @used: it is part of a note
 * @pinned: that note is not to make room for another
 */
struct store_mark {
	u16 span;
	bool used;
	bool pinned;
};

/**
 * struct store - a piece of reserved memory
 * @memory: its start, aligned to STORED_PAGE_SIZE
 * @pages: its size, in those
 * @now: this boot; store_open() gives it its number
 * @first_past: what &ring_page.past is to be for the first of @boots
 * @recorder: whose buffers are in it
 * @cpus: by CPU
 * @boots: the earlier ones of which there are pages, from the oldest on
 * @boot_count: how many
 * @damaged: pages that were found bad, unless nothing at all was found good
 * @homeless: good pages of CPUs that this boot does not have
 * @has_graph: there are calls or returns among the records that were found
 * @marks: the use of the room for notes
 * @mark_count: how many there are
 * @hand: the mark from which the next note is pushed out
 *
 * The first four are for the caller of store_open() to fill in.
 */
struct store {
	void *memory;
	unsigned long pages;
	struct store_boot now;
	unsigned int first_past;
	struct recorder *recorder;
	struct store_cpu *cpus;
	struct store_boot boots[STORE_BOOTS_MAX];
	unsigned int boot_count;
	unsigned long damaged;
	unsigned long homeless;
	bool has_graph;
	struct store_mark *marks;
	unsigned int mark_count;
	unsigned int hand;
};

static inline unsigned long store_note_pages(const struct store *store)
{
	return max_t(unsigned long, store->pages / STORED_NOTES_SHARE, STORED_NOTES_PAGES_MIN);
}

static inline struct stored_page *store_page(const struct store *store, unsigned long n)
{
	return store->memory + n * STORED_PAGE_SIZE;
}

/* check.c: these trust nothing that they read. */

enum store_verdict {
	STORE_BLANK,
	STORE_GOOD,
	STORE_DAMAGED,
};

/**
 * struct store_summary - what a good page holds
 * @records: how many
 * @graph_records: how many of them up to the last call or return
 * @end: the time of the last
 * @missed: of the last MISSED note
 */
struct store_summary {
	unsigned int records;
	unsigned int graph_records;
	u64 end;
	unsigned long missed;
};

/* What is left of a note's body. */
struct store_reader {
	const void *at;
	size_t left;
};

u64 store_head_sum(const struct store *store, const struct stored_page *page);
u64 store_seal(const struct stored_page *page);
u64 store_note_sum(const struct store *store, const struct stored_note *note);
enum store_verdict store_check_page(const struct store *store, const struct stored_page *page,
				    struct store_summary *summary);
bool store_check_note(const struct store *store, const struct stored_note *note);
const void *store_read(struct store_reader *reader, size_t size);
const char *store_read_string(struct store_reader *reader);

static inline struct store_reader store_reader(const struct stored_note *note)
{
	return (struct store_reader){ note->body, note->size - sizeof(*note) };
}

/* notes.c: the caller serialises these, but for store_note_changed() of different notes. */

#define for_each_stored_note(note, store) \
	for (unsigned int __mark = 0; ((note) = store_note_next(store, &__mark));)

int store_notes_init(struct store *store);
struct stored_note *store_note_next(struct store *store, unsigned int *mark);
struct stored_note *store_note_add(struct store *store, enum stored_note_kind kind, u64 key,
				   const void *body, size_t size);
void store_note_changed(struct store *store, struct stored_note *note);
void store_note_pin(struct store *store, struct stored_note *note, bool pinned);
bool store_note_is_pinned(struct store *store, const struct stored_note *note);
void store_note_drop(struct store *store, struct stored_note *note);

/* pages.c */

/* The bytes of a stored page that its ring has: the end of the scratch area, and all after it. */
#define STORE_RING_PAGE_SIZE	(sizeof(struct ring_page) + STORED_PAGE_WORDS * sizeof(u32))

static inline struct ring_page *store_ring_page(struct stored_page *page)
{
	return (void *)page + offsetof(struct stored_page, words) - offsetof(struct ring_page, data);
}

void store_page_begin(struct store_cpu *cpu, struct ring_page *fresh);
void store_page_close(struct ring_page *closed);
const char *store_books_read(struct store_cpu *cpu, struct ring_books *books);
int store_cpu_start(struct store_cpu *cpu, const struct ring_books *books);

/* recover.c */

bool store_is_large_enough(const struct store *store);
int store_open(struct store *store, struct recorder *recorder);
void store_close(struct store *store);
unsigned int store_past_of(const struct store *store, u32 boot);

#endif /* _TRACE_STORE_H */
