/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A spec, bound to an event.
 *
 * Names, types and places are all settled when a line is written, and become a list
 * of steps. A hit runs those to fill a frame of 64-bit words, and then has nothing to
 * do but find its entry and add or copy words of the frame. Strings and stacks take
 * several words and are padded with zeros, so they compare and copy as numbers do.
 *
 * Everything but a hit runs under instance_lock and event_mutex.
 */
#ifndef _TRACE_HIST_HISTOGRAM_H
#define _TRACE_HIST_HISTOGRAM_H

#include "../trigger/trigger.h"
#include "spec.h"
#include "table.h"

#define HIST_STEPS_MAX		256
#define HIST_FRAME_MAX		512	/* words */
#define HIST_REFERENCES_MAX	16

#define HIST_STRING_SIZE	256
#define HIST_STACK_DEPTH	32

/* Room for the tracer's own calls, which an unwinding begins with. */
#define HIST_STACK_SLACK	16

#define WORDS(bytes)		DIV_ROUND_UP(bytes, sizeof(u64))

/* What each puts into the words at @to of the frame. */
enum operation {
	STEP_NUMBER,		/* @field */
	STEP_STRING,		/* the same, in @words */
	STEP_POINTED_STRING,
	STEP_STACK_FIELD,
	STEP_CONSTANT,		/* @number */
	STEP_CPU,
	STEP_TASK_NAME,
	STEP_TIME,		/* by @clock */
	STEP_STACK,
	STEP_OPERATE,		/* word @a, @operator, word @b */
	STEP_LOG2,		/* of word @a */
	STEP_COPY,		/* @b words from @a, cut or padded to @words */
	/* These end the hit if they fail. */
	STEP_FIND,		/* the address of the entry in @store whose key is at @a */
	STEP_READ,		/* the cell at @b of the entry that word @a points to */
	STEP_CONSUME,		/* nothing; it unsets the cell that was read so */
};

struct step {
	u8 operation;
	char operator;
	u16 to, words, a, b;
	union {
		const struct trace_event_field *field;
		const struct timebase *clock;
		struct hist_store *store;
		u64 number;
	};
};

/**
 * struct hist_store - the counts, which histograms of one name share
 * @table: replaced to clear it; RCU protects it for hits
 * @paused: hits are ignored
 * @users: histograms
 * @next: the table to go on with, if the write in progress clears it
 * @will_pause: what that write makes of @paused, or -1 if nothing
 */
struct hist_store {
	struct table __rcu *table;
	bool paused;
	unsigned int users;
	struct table *next;
	int will_pause;
};

/**
 * struct hist_column - a key or a value
 * @slot: where it is in the frame
 * @place: and in an entry
 * @modifier: how to show it
 * @width: of a bucket
 * @label: its name in the hist file
 */
struct hist_column {
	struct value_slot slot;
	u16 place;
	enum modifier modifier;
	u64 width;
	char *label;
};

/* A variable: where it is in the frame, and where its cell is in an entry. */
struct hist_variable {
	struct value_slot slot;
	u16 cell;
};

/**
 * struct hist_action - a struct spec_action, bound
 * @watched: the word of the frame that onmax() or onchange() compares
 * @record: the word of an entry that it is compared with; the cell of save() follows
 * @shared: for snapshot(), the same in &table.shared; its cell has the value and the entry
 * @saved: the words of the frame that save() keeps
 * @synthetic: the event to generate; pinned
 * @parameters: where they are in the frame
 */
struct hist_action {
	u16 watched, record, shared;
	struct value_slot saved;
	struct event_type *synthetic;
	struct value_slot *parameters;
};

#define SNAPSHOT_WORDS	2

/**
 * struct histogram - a hist trigger
 * @hook: on the event
 * @store: its counts
 * @steps: what fills the frame
 * @step_count: of those
 * @frame_words: the size of the frame
 * @key: the word of it at which the key begins
 * @sum_count: of @sums
 * @sums: the words of the frame that are added to those behind an entry's count of hits
 * @shape: of the table that it needs
 * @spec: what it was made from
 * @file: the event, until it is removed
 * @type: the same, for those who have pinned it
 * @columns: the keys, and then the values
 * @variables: as in @spec
 * @actions: likewise
 * @peers: those whose variables it reads; it has a reference to each, and a pin on its type
 * @peer_count: of those
 * @identity: two histograms of an event differ in this, or in their filters
 * @text: what the trigger file shows before the filter
 * @references: one until it is removed, and one for each that has it among its @peers
 * @is_armed: the instance's snapshot is, for its actions
 * @is_carrier: it was made for another's sake, and goes with the last that reads it
 * @is_new: the write in progress has made it, and it is not on the event yet
 * @is_doomed: the write in progress removes it
 * @link: in histograms, until it is removed
 */
struct histogram {
	struct event_trigger hook;
	struct hist_store *store;
	struct step *steps;
	unsigned int step_count, frame_words, key, sum_count;
	u16 sums[SPEC_VALUES_MAX];
	struct table_shape shape;
	struct spec *spec;
	struct event_file *file;
	struct event_type *type;
	struct hist_column columns[SPEC_KEYS_MAX + SPEC_VALUES_MAX];
	struct hist_variable variables[SPEC_VARIABLES_MAX];
	struct hist_action actions[SPEC_ACTIONS_MAX];
	struct histogram *peers[HIST_REFERENCES_MAX];
	unsigned int peer_count;
	char *identity;
	char *text;
	unsigned int references;
	bool is_armed, is_carrier, is_new, is_doomed;
	struct list_head link;
};

/* The count of hits is the first word behind those that an entry is given. */
static __always_inline atomic64_t *entry_sums(const struct table *table, u64 *entry)
{
	return table_counter(entry + table->shape.given);
}

static inline struct table *store_table(const struct hist_store *store)
{
	return rcu_dereference_protected(store->table, lockdep_is_held(&event_mutex));
}

/* update.c */

void histogram_hit(struct event_trigger *hook, const void *payload, unsigned long site);

static inline struct histogram *histogram_of(struct event_trigger *hook)
{
	return hook->fire == histogram_hit ? container_of(hook, struct histogram, hook) : NULL;
}

/* names.c */

/* Of all instances, oldest first. */
extern struct list_head histograms;

/* Skips those that are doomed. */
#define for_each_histogram(each) \
	for (each = next_histogram(&histograms); each; each = next_histogram(&each->link))

struct histogram *next_histogram(const struct list_head *link);
bool event_is_named(const struct event_type *type, const struct event_name *name);
struct event_type *event_named(const struct event_name *name);
const struct trace_event_field *event_field(const struct event_type *type, struct span name);
const struct event_name *parameter_source(const struct event_type *type,
					  const struct spec_action *action, const struct term *term);
struct histogram *find_carrier(struct trace_array *tr, const struct event_name *event,
			       struct span field, int *variable);
struct histogram *find_definer(const struct histogram *reader, const struct term *term,
			       struct fault *fault);
bool event_leads_to(struct event_type *from, const struct event_type *to);

/* values.c: each returns 0 or an error, and -EINVAL comes with a fault. */

/**
 * struct compiler - the binding of one histogram
 * @hist: it
 * @fault: why it is refused
 * @at: what is being worked on, for a fault that has no better place
 * @has_key: the steps so far have made it, so other histograms can be searched
 * @begun: the variables whose steps have been begun
 * @done: and those whose steps are complete
 * @time: the slot of common_timestamp, once it has words
 * @stack: likewise
 * @entries: for each peer, the word that points to its entry
 * @read_count: of @reads
 * @reads: the steps that have read a peer's variable, and whether it is to be consumed
 */
struct compiler {
	struct histogram *hist;
	struct fault *fault;
	const char *at;
	bool has_key;
	unsigned long begun, done;
	struct value_slot time, stack;
	u16 entries[HIST_REFERENCES_MAX];
	unsigned int read_count;
	struct {
		struct step step;
		bool consumed;
	} reads[HIST_REFERENCES_MAX];
};

int compile_step(struct compiler *compiler, struct step step, enum value_kind kind,
		 struct value_slot *slot);
int compile_row(struct compiler *compiler, struct value_slot *slots, unsigned int count,
		const struct hist_column *like);
int compile_variable(struct compiler *compiler, int variable);
int compile_read(struct compiler *compiler, struct histogram *peer, int variable, bool consume,
		 struct value_slot *slot);
int compile_term(struct compiler *compiler, const struct term *term, struct value_slot *slot);
int compile_consumption(struct compiler *compiler);

/* bind.c */

int histogram_bind(struct histogram *hist, struct fault *fault);
void histogram_unbind(struct histogram *hist);

/* show.c */

extern const struct control hist_control;

void histogram_show_line(struct event_trigger *hook, struct seq_file *m);

#endif /* _TRACE_HIST_HISTOGRAM_H */
