/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A recorder under test, and a plain list of all that was written to it.
 *
 * Writers run as CPU 0. Every reading of the clock is different, so a record's
 * time says which write it came from.
 */
#ifndef _RECORD_MODEL_H
#define _RECORD_MODEL_H

#include "check.h"
#include "record/record.h"

/* A count is a little under four nanoseconds, by the widest scale there can be. */
#define MODEL_MULT	0xfedcba99U
#define MODEL_SHIFT	30
#define MODEL_OFFSET	1000

/**
 * struct seen - a record as it is compared
 * @record: its fields
 * @payload: a hash of an event's, which zeroes at its end do not change
 * @level: the lane, or -1 if that is not known
 * @raw: it comes from a raw page, and so lacks some fields
 */
struct seen {
	struct record record;
	u64 payload;
	int level;
	bool raw;
};

struct history {
	struct seen *at;
	size_t count;
};

/**
 * struct model - what was written
 * @recorder: where to
 * @kept: the records that the recorder took
 * @refused: how many it did not
 * @begun: writes that have begun, less those that were discarded
 * @ended: those among them that have ended
 * @deepest: a bit for each lane that was used
 * @now: the clock's count
 * @event_max: the largest payload to try
 * @inside_event: if set, runs while an event has its lane
 * @odd: one value in so many is chosen not to fit a short record
 */
struct model {
	struct recorder recorder;
	struct history kept;
	unsigned long refused;
	unsigned long begun;
	unsigned long ended;
	unsigned int deepest;
	u64 now;
	size_t event_max;
	void (*inside_event)(void);
	unsigned int odd;
};

extern struct model model;

void model_begin(unsigned long kb, bool overwrite);
void model_end(void);
struct ring *model_ring(void);

/* Each of these may be interrupted, and called again from the interrupt. */
void write_function(void);
void write_event(size_t size);
void write_discarded(void);
void write_call(void (*inside)(void));
void write_anything(void);
void enter_interrupt(void);

/* Between writes: another task or name, other flags. */
void change_context(void);

struct history history_new(void);
void history_free(struct history *history);
bool history_take(struct history *history, struct record_cursor *cursor);
void history_add(struct history *history, const struct record *record);
unsigned long history_lost(const struct history *history);
unsigned long history_records(const struct history *history);

/* How much check_history() may expect. */
enum {
	FROM_START	= 1,	/* nothing was taken from the buffer before it */
	SETTLED		= 2,	/* no write was in progress that it may have missed */
	WHOLE		= 4,	/* every write is in it, as a record or in a loss */
	NESTED		= 8,	/* depths as written may be off */
};

void check_history(const struct history *history, unsigned int expect);
void check_balanced(const struct history *history);
void check_stats(unsigned long consumed);

/* raw.c: takes a page's worth through raw_page_fill(), and decodes it as a tool would. */
bool history_take_page(struct history *history, struct record_cursor *cursor, size_t size);

void test_raw(void);
void test_encodings(void);
void test_settings(void);
void test_races(void);

#endif /* _RECORD_MODEL_H */
