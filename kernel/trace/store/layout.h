/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What lies in reserved memory. Documentation/trace/ring-buffer-stored.rst explains it.
 *
 * Every later kernel must read what this one stores. So nothing here may change, nor
 * the meaning of anything in record/format.h or record/entries.h, unless STORED_VERSION
 * does and check.c goes on reading the versions before it.
 */
#ifndef _TRACE_STORE_LAYOUT_H
#define _TRACE_STORE_LAYOUT_H

#define STORED_VERSION		1

#define STORED_PAGE_MAGIC	0x50525446	/* "FTRP" on a little-endian machine */
#define STORED_NOTE_MAGIC	0x4e525446	/* "FTRN" */

#define STORED_PAGE_SIZE	4096
#define STORED_PAGE_WORDS	992
#define STORED_LANES		4
#define STORED_FILL_RECORD	0x10000

/* The memory begins with the notes, which have one page in so many, and at least so many. */
#define STORED_NOTES_SHARE	16
#define STORED_NOTES_PAGES_MIN	4

#define STORED_NOTE_ALIGN	64
#define STORED_NOTE_MAX		16384

#define STORED_BUILD_ID_SIZE	20

/**
 * struct stored_page - records of one lane, of one CPU, in one boot
 * @magic: STORED_PAGE_MAGIC
 * @version: STORED_VERSION
 * @long_size: the bytes in a long, on which the payloads of events depend
 * @lane: the level of nesting
 * @cpu: where it was written
 * @boot: a number higher than that of any earlier boot in this memory
 * @first: the number of its first record in its lane
 * @horizon: before this time the CPU's history has holes; or 0
 * @base: the address of the kernel's _stext
 * @build_id: the kernel's; zeroes if it has none
 * @generation: @horizon counts only if the CPU's books have the same
 * @head_sum: of all the above
 * @seal: 0 while the page is open; then of @fill and the words in use
 * @scratch: the running kernel's own, and never read by another
 * @fill: the words in use, plus STORED_FILL_RECORD for each record among them
 * @words: as in record/format.h
 */
struct stored_page {
	u32 magic;
	u16 version;
	u8 long_size;
	u8 lane;
	u32 cpu;
	u32 boot;
	u64 first;
	u64 horizon;
	u64 base;
	u8 build_id[STORED_BUILD_ID_SIZE];
	u32 generation;
	u64 head_sum;
	u64 seal;
	u8 scratch[44];
	u32 fill;
	u32 words[STORED_PAGE_WORDS];
};

static_assert(offsetof(struct stored_page, first) == 16);
static_assert(offsetof(struct stored_page, build_id) == 40);
static_assert(offsetof(struct stored_page, head_sum) == 64);
static_assert(offsetof(struct stored_page, fill) == 124);
static_assert(sizeof(struct stored_page) == STORED_PAGE_SIZE);

enum stored_note_kind {
	STORED_BOOKS	= 1,	/* key: the CPU */
	STORED_TEXT	= 2,	/* key: the address of the text */
	STORED_SYMBOLS	= 3,	/* key: the fingerprint of the text */
	STORED_EVENT	= 4,	/* key: the id in its records */
};

/**
 * struct stored_note - something that records cannot be understood without
 * @sum: of all the rest, @body included
 * @magic: STORED_NOTE_MAGIC
 * @version: STORED_VERSION
 * @kind: an enum stored_note_kind
 * @size: bytes, from @sum to the end of @body; a multiple of 4
 * @boot: that wrote it
 * @key: what it is about
 * @body: as @kind has it. A string ends with a NUL, and zeroes fill its last word.
 */
struct stored_note {
	u64 sum;
	u32 magic;
	u16 version;
	u16 kind;
	u32 size;
	u32 boot;
	u64 key;
	u32 body[];
};

static_assert(sizeof(struct stored_note) == 32);

/* For each lane the number of a record, and how many records the CPU had failed to make by then. */
struct stored_position {
	u64 number[STORED_LANES];
	u64 missed;
};

/**
 * struct stored_books - what readers have done with a CPU's records; there are two copies
 * @cleared: where the history stood when it was last cleared
 * @unread: the first records that nobody has consumed
 * @consumed: records taken since the clearing
 * @generation: counts the clearings
 * @clock: the name of the trace_clock
 */
struct stored_books {
	struct stored_position cleared;
	struct stored_position unread;
	u64 consumed;
	u32 generation;
	char clock[20];
};

static_assert(sizeof(struct stored_books) == 112);

#define STORED_ERA_OPEN		0xffffffffU

/**
 * struct stored_text - a module's code, or its init code
 * @fingerprint: the key of its symbols; the same for any text that has the same symbols
 * @size: in bytes
 * @first_era: the module era in which it came
 * @last_era: and that in which it went, or STORED_ERA_OPEN
 * @is_init: 1 for init code
 * @module: the name
 */
struct stored_text {
	u64 fingerprint;
	u32 size;
	u32 first_era;
	u32 last_era;
	u32 is_init;
	char module[64];
};

static_assert(sizeof(struct stored_text) == 88);

/* STORED_SYMBOLS holds some of a text's symbols: each is one of these, and then its name. */
struct stored_symbol {
	u32 offset;
	u32 size;
};

/*
 * STORED_EVENT holds one of these, the system's name and the event's. Each field
 * follows, as a struct stored_field, its type in C and its name.
 */
struct stored_event {
	u32 first_era;
	u32 fields;
};

enum stored_field_kind {
	STORED_FIELD_PLAIN	= 0,
	STORED_FIELD_ARRAY	= 1,
	STORED_FIELD_DATA_LOC	= 2,
	STORED_FIELD_REL_LOC	= 3,
};

struct stored_field {
	u16 offset;
	u16 size;
	u16 length;
	u8 kind;
	u8 is_signed;
};

static_assert(sizeof(struct stored_symbol) == 8);
static_assert(sizeof(struct stored_event) == 8);
static_assert(sizeof(struct stored_field) == 8);

#endif /* _TRACE_STORE_LAYOUT_H */
