/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What write.c offers, and its common case for events. All is safe in any context.
 * The caller has disabled preemption, by one level that the record does not show.
 */
#ifndef _TRACE_RECORD_WRITE_H
#define _TRACE_RECORD_WRITE_H

/* Fits in a page of any size. */
#define SMALL_PAYLOAD_MAX	1024

/**
 * struct record_write - a write in progress
 * @at: where the record goes
 * @head: its first word, but for the kind
 * @words: its length, for an event
 * @count: its time, as the clock counts
 * @lane: its lane
 * @ring_lane: that lane in the ring
 *
 * An event has only @words and @ring_lane. Its head is in the page from the start.
 */
struct record_write {
	u32 *at;
	u32 head;
	unsigned int words;
	u64 count;
	struct record_lane *lane;
	struct ring_lane *ring_lane;
};

/**
 * struct record_call - a call, as its entry and its return are recorded
 * @token: tells it from every other call in progress
 * @ip: the function
 * @depth: how many recorded calls it is inside of
 * @since: for the return, the count at which it began
 * @value: for the return, the function's result or NULL
 */
struct record_call {
	const void *token;
	unsigned long ip;
	unsigned int depth;
	u64 since;
	const unsigned long *value;
};

bool record_function(struct recorder *recorder, unsigned long ip, unsigned long parent);
bool record_function_args(struct recorder *recorder, unsigned long ip, unsigned long parent,
			  const struct record_args *args);
u32 record_context_of(u32 preempt, u8 migrate);
bool record_open(struct recorder *recorder, struct record_write *write, unsigned int words);
bool record_open_graph(struct recorder *recorder, struct record_write *write);
bool record_open_packed_call(struct recorder *recorder, struct record_write *write);
void record_put_packed_call(struct record_write *write, const struct record_call *call,
			    unsigned long parent, const struct record_args *args);
void record_put_call(struct record_write *write, const struct record_call *call);
void record_put_return(struct record_write *write, const struct record_call *call);
void *record_reserve(struct recorder *recorder, struct record_write *write, unsigned short type,
		     size_t size);
void record_show_irqs_on(struct record_write *write);
void record_describe_entry(struct trace_entry *entry, unsigned short type);
void record_turn_page(struct record_lane *lane);
void record_count_missed(struct recorder *recorder);
u64 record_clock(struct recorder *recorder, struct clock_scale *scale);

static __always_inline u8 record_migrate_depth(void)
{
#ifdef CONFIG_SMP
	return current->migration_disabled;
#else
	return 0;
#endif
}

/* In a context key, where x86 keeps it in the preempt count: clear when a resched is due. */
#define KEY_NO_PREEMPT_RESCHED	0x80000000U

/* No context has this key, and no task this permit. */
#define KEY_NONE		(~0ULL)

/* All that a CONTEXT note is made from, in the form that is cheapest to gather. */
static __always_inline u64 context_key(void)
{
#ifdef arch_trace_context_key
	return arch_trace_context_key();
#else
	u32 key = (preempt_count() & ~PREEMPT_MASK) | record_migrate_depth();

	if (IS_ENABLED(CONFIG_PREEMPT_RT))
		key |= softirq_count();
	if (!test_preempt_need_resched())
		key |= KEY_NO_PREEMPT_RESCHED;
	return (u64)key << 1 | tif_need_resched();
#endif
}

/* The part of a head that the writer's own state makes. */
static __always_inline u32 head_state(void)
{
	return ((preempt_count() - PREEMPT_DISABLE_OFFSET) & PREEMPT_MASK) |
	       (raw_irqs_disabled() ? 0 : HEAD_IRQS_ON);
}

static __always_inline u32 head_at(const struct record_lane *lane, u64 count)
{
	return (count - lane->count) << HEAD_HIGH_SHIFT | head_state();
}

/* The common fields as one number, which has the bytes of a struct trace_entry. */
static __always_inline u64 record_common(const struct trace_entry *entry)
{
	static_assert(sizeof(*entry) == sizeof(u64));
	return get_unaligned((const u64 *)entry);
}

/* What to add to such a number that has no type. */
static __always_inline u64 record_common_type(u16 type)
{
	static_assert(!offsetof(struct trace_entry, type));
	return (u64)type << (IS_ENABLED(CONFIG_CPU_BIG_ENDIAN) ? 48 : 0);
}

/* The common fields that a lane cannot know, from a head_state(). */
static __always_inline void complete_common(struct trace_entry *entry, u32 state)
{
	if (!(state & HEAD_IRQS_ON))
		entry->flags |= RECORD_IRQS_OFF;
	if (state & HEAD_LOW_MASK)
		entry->preempt_count |= min_t(u32, state & HEAD_LOW_MASK, RECORD_DEPTH_MAX);
}

static __always_inline size_t record_event_words(size_t size)
{
	return DIV_ROUND_UP(EVENT_HEAD_WORDS * sizeof(u32) + size, sizeof(u32));
}

/* The two steps of beginning an event in a @lane that is ready for it. The first can be dropped. */

static __always_inline struct trace_entry *lay_out_event(const struct record_lane *lane, u32 *at,
							 u16 type, size_t size)
{
	struct trace_entry *entry = (void *)(at + EVENT_HEAD_WORDS);

	/* The last word starts out as zero, since raw readers copy whole ones. */
	at[record_event_words(size) - 1] = 0;
	at[1] = size;
	put_unaligned(record_common(&lane->common) + record_common_type(type), (u64 *)entry);
	/* Or the compiler would take that word apart. */
	barrier();
	return entry;
}

static __always_inline void stamp_event(struct record_lane *lane, struct trace_entry *entry,
					u64 step, u32 state)
{
	u32 *at = (u32 *)entry - EVENT_HEAD_WORDS;

	lane->count += step;
	lane->open_call = NULL;
	at[0] = (step << HEAD_HIGH_SHIFT) + (KIND_EVENT << HEAD_KIND_SHIFT) + state;
	complete_common(entry, state);
}

/**
 * record_try_reserve - the common case of record_reserve(), which calls nothing
 * @recorder: as there
 * @write: likewise
 * @type: likewise
 * @size: SMALL_PAYLOAD_MAX at most
 * @could_sleep: but for the one level of disabled preemption
 * @payload: takes the payload
 *
 * Return: false where record_reserve() must decide.
 */
static __always_inline bool record_try_reserve(struct recorder *recorder, struct record_write *write,
					       u16 type, size_t size, bool could_sleep, void **payload)
{
	struct record_buffer *buffer = raw_cpu_read(recorder->cpus->live);
	struct ring_lane *ring_lane = &buffer->ring.lanes[0];
	struct record_lane *lane = &buffer->lanes[0];
	u64 step;

	if (!ring_claim_lane(ring_lane))
		return false;
	if (unlikely(lane->plain != trace_who() || lane->context != context_key() ||
		     !ring_has_room(ring_lane, record_event_words(size))))
		goto give_up;

	/* All of this comes first, since reading the counter may take registers. */
	write->words = record_event_words(size);
	write->ring_lane = ring_lane;
	*payload = lay_out_event(lane, ring_lane->next, type, size);

	step = arch_trace_counter() - lane->count;
	if (unlikely(step > HEAD_HIGH_MAX))
		goto give_up;
	stamp_event(lane, *payload, step, could_sleep ? HEAD_IRQS_ON : head_state());
	return true;

give_up:
	ring_release(ring_lane);
	return false;
}

static __always_inline void record_commit(struct record_write *write)
{
	struct ring_lane *ring_lane = write->ring_lane;

	ring_publish(ring_lane, write->words, 1);
	ring_release(ring_lane);
}

static __always_inline void record_discard(struct record_write *write)
{
	struct record_lane *lane = (void *)write->ring_lane - offsetof(struct record_buffer, ring.lanes);

	lane->count -= write->ring_lane->next[0] >> HEAD_HIGH_SHIFT;
	ring_release(write->ring_lane);
}

#endif /* _TRACE_RECORD_WRITE_H */
