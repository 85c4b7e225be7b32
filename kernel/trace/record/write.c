// SPDX-License-Identifier: GPL-2.0
/*
 * Writing records.
 *
 * The common case claims a lane, reads the clock, finds that the page knows this
 * task and this context, and stores a few words. All else is refresh()'s work.
 *
 * Entry code has a common case of its own, for the short records: see short.h. Where
 * a check fails there, its tracer's callback comes here.
 */
#include "record.h"

/* The flags in the low byte, and the preempt field's migrate depth in the next. */
static u32 context_of(u64 key)
{
	u32 count = key >> 1;

	if (likely(key == (u64)KEY_NO_PREEMPT_RESCHED << 1))
		return 0;
	return (key & 1 ? RECORD_NEED_RESCHED : 0) |
	       (count & KEY_NO_PREEMPT_RESCHED ? 0 : RECORD_PREEMPT_RESCHED) |
	       (count & NMI_MASK ? RECORD_NMI : 0) |
	       (count & HARDIRQ_MASK ? RECORD_HARDIRQ : 0) |
	       (count & SOFTIRQ_OFFSET ? RECORD_SOFTIRQ : 0) |
	       (count & SOFTIRQ_MASK & ~SOFTIRQ_OFFSET ? RECORD_BH_OFF : 0) |
	       min_t(u32, count & PREEMPT_MASK, RECORD_DEPTH_MAX) << RECORD_MIGRATE_SHIFT << 8;
}

/* For late.c: the same of a preempt count and a migrate depth, with no resched due. */
u32 record_context_of(u32 preempt, u8 migrate)
{
	return context_of((u64)((preempt & ~PREEMPT_MASK) | KEY_NO_PREEMPT_RESCHED | migrate) << 1);
}

/* The common fields, as far as they follow from the task and from @key. */
static void describe_common(struct trace_entry *entry, u64 key)
{
	u32 context = context_of(key);

	*entry = (struct trace_entry){ 0, context, context >> 8, current->pid };
}

static __always_inline u64 read_clock(struct recorder *recorder, bool counter)
{
	return counter ? arch_trace_counter() : timebase_read(READ_ONCE(recorder->timebase));
}

static void put_depth(struct ring_lane *ring_lane, unsigned int depth)
{
	*ring_lane->next = note_head(NOTE_DEPTH, depth);
	ring_publish(ring_lane, 1, 0);
}

static __always_inline u32 *describe_clock(u32 *at, struct record_lane *lane,
					   const struct clock_scale *scale)
{
	struct clock_note note = { scale->mult, scale->offset, READ_ONCE(module_era) };

	if (lane->described && lane->era == note.era && !memcmp(&lane->scale, scale, sizeof(*scale)))
		return at;
	lane->scale = *scale;
	lane->era = note.era;
	return put_note(at, NOTE_CLOCK, scale->shift, &note, sizeof(note));
}

static u32 *describe_task(u32 *at)
{
	struct record_task task = { current->pid, current->tgid };

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	task.overruns = raw_atomic_read(&current->trace_overrun);
#endif
	memcpy(task.comm, current->comm, sizeof(task.comm));
	return put_note(at, NOTE_TASK, 0, &task, sizeof(task));
}

/* Writes the notes that the page lacks. */
static void describe(struct recorder *recorder, struct record_write *write, u64 missed)
{
	struct record_lane *lane = write->lane;
	u64 who = trace_who(), context = context_key();
	bool new_task = !lane->described || who >> 32 != lane->who >> 32;
	u32 *at = write->ring_lane->next;

	if (HAS_BASE && !lane->described)
		at = put_note(at, NOTE_BASE, 0, &(u64){ TEXT_BASE }, sizeof(u64));

	/* Pairs with trace_epoch_advance() and ftrace_task_renamed(). */
	smp_rmb();
	if (!lane->described && lane->counter && (u32)who == (u32)lane->who) {
		at = describe_clock(at, lane, &lane->scale);
	} else if (!lane->described || (u32)who != (u32)lane->who) {
		const struct timebase *base = READ_ONCE(recorder->timebase);
		bool was_counter = lane->counter;
		struct clock_scale scale;

		lane->counter = timebase_scale(base, &scale);
		/* Entry code may throw a reading away, which only a clock of time does not show. */
		lane->read_clock = base->in_ns && arch_trace_counter_works() ? base->read : NULL;
		at = describe_clock(at, lane, &scale);
		/* Any other reading holds, and to take it again would make "counter" skip. */
		if (was_counter || lane->counter)
			write->count = read_clock(recorder, lane->counter);
	}
	/* Entry code knows a leaf by its time, so a new task must not inherit the last one's. */
	if (new_task || write->count - lane->count > HEAD_HIGH_MAX) {
		at = put_note(at, NOTE_TIME, 0, &write->count, sizeof(write->count));
		lane->count = write->count;
		lane->open_call = NULL;
	}
	if (new_task)
		at = describe_task(at);
	if (!lane->described || context != lane->context)
		*at++ = note_head(NOTE_CONTEXT, context_of(context));
	if (missed != lane->missed)
		at = put_note(at, NOTE_MISSED, 0, &missed, sizeof(missed));
	/* At once, so that the lane's state holds though the record is discarded. */
	ring_publish(write->ring_lane, at - write->ring_lane->next, 0);

	if (who != lane->who || context != lane->context)
		lane->permit = KEY_NONE;
	lane->plain = lane->counter && recorder_is_recording(recorder) ? who : 0;
	lane->who = who;
	lane->context = context;
	lane->missed = missed;
	describe_common(&lane->common, context);
	lane->described = true;
	lane->short_limit = write->ring_lane->limit - SHORT_WORDS_MAX + 1;
}

/* Sends the next write of every lane through refresh(), which tells the page of a loss. */
static void unsettle(struct record_buffer *buffer)
{
	/* These lanes are not ours, so store only what is right whenever it lands. */
	for (int level = 0; level < RING_LANES; level++)
		WRITE_ONCE(buffer->lanes[level].context, KEY_NONE);
	record_revoke(buffer);
}

static bool turn_page(struct record_buffer *buffer, int level)
{
	struct record_lane *lane = &buffer->lanes[level];

	if (!ring_turn_page(&buffer->ring, level, clock_scale_time(&lane->scale, lane->count)))
		return false;
	lane->described = false;
	lane->depth = 0;
	lane->missed = 0;
	return true;
}

/* Readers ask for the epoch to advance when they go to sleep, so that we come here. */
static void wake_readers(struct recorder_cpu *cpu, struct ring *ring)
{
	u8 percent = READ_ONCE(cpu->wake_at);

	if (percent == RECORD_NO_WAITER || (percent && !ring_is_filled(ring, percent)))
		return;
	WRITE_ONCE(cpu->wake_at, RECORD_NO_WAITER);
	irq_work_queue(&cpu->wake);
}

/* Makes room for @words and brings the page up to date, or counts a loss and lets the lane go. */
static noinline bool refresh(struct recorder *recorder, struct record_buffer *buffer,
			     struct record_write *write, unsigned int words)
{
	struct ring *ring = &buffer->ring;

	if ((READ_ONCE(ring->full) && ring_still_full(ring)) ||
	    (!ring_has_room(write->ring_lane, NOTES_WORDS_MAX + words) &&
	     !turn_page(buffer, write->lane - buffer->lanes))) {
		ring_count_dropped(ring);
		unsettle(buffer);
		ring_release(write->ring_lane);
		return false;
	}

	describe(recorder, write, ring_missed(ring));
	wake_readers(raw_cpu_ptr(recorder->cpus), ring);
	return true;
}

/**
 * record_turn_page - give entry code an empty page
 * @lane: which it has claimed, under a permit, and found full
 *
 * Entry code then starts over. Waking a reader and telling a keeper call functions that are
 * traced, so in those cases, as when there is no page, it finds that the permit has ended.
 */
void record_turn_page(struct record_lane *lane)
{
	struct record_buffer *buffer = container_of(lane - lane->level, typeof(*buffer), lanes[0]);
	struct ring *ring = &buffer->ring;
	struct record_write write = {
		.count = lane->count,
		.lane = lane,
		.ring_lane = &ring->lanes[lane->level],
	};
	u32 depth = lane->depth;
	u64 who = lane->who;

	if (raw_cpu_read(lane->recorder->cpus->wake_at) != RECORD_NO_WAITER || ring->keeper ||
	    READ_ONCE(ring->full) || !turn_page(buffer, lane->level)) {
		lane->permit = KEY_NONE;
		return;
	}
	describe(lane->recorder, &write, ring_missed(ring));
	if (depth)
		put_depth(write.ring_lane, depth);
	lane->depth = depth;
	/* The new epoch may be that of a reader who has just gone to sleep, which is for refresh(). */
	if (lane->who != who)
		lane->context = KEY_NONE;
}

/* Whether @words can follow at time @count, with no note before them. */
static __always_inline bool lane_is_ready(const struct record_lane *lane,
					  const struct ring_lane *ring_lane, u64 count,
					  unsigned int words)
{
	return lane->who == trace_who() && lane->context == context_key() &&
	       count - lane->count <= HEAD_HIGH_MAX && ring_has_room(ring_lane, words);
}

/* On success the caller has a lane, with room for @words, until close_write(). */
static __always_inline bool open_write(struct recorder *recorder, struct record_write *write,
				       unsigned int words)
{
	struct record_buffer *buffer;
	struct record_lane *lane;
	int level;

	if (!recorder_is_recording(recorder))
		return false;

	buffer = raw_cpu_read(recorder->cpus->live);
	level = ring_claim(&buffer->ring);
	if (unlikely(level < 0)) {
		unsettle(buffer);
		return false;
	}
	lane = &buffer->lanes[level];
	write->lane = lane;
	write->ring_lane = &buffer->ring.lanes[level];

	write->count = read_clock(recorder, lane->counter);
	if (unlikely(!lane_is_ready(lane, write->ring_lane, write->count, words)) &&
	    !refresh(recorder, buffer, write, words))
		return false;

	write->at = write->ring_lane->next;
	write->head = head_at(lane, write->count);
	return true;
}

static __always_inline void close_write(struct record_write *write, u32 kind, unsigned int words,
					const void *open_call)
{
	write->at[0] = write->head | kind << HEAD_KIND_SHIFT;
	write->lane->count = write->count;
	write->lane->open_call = open_call;
	ring_publish(write->ring_lane, words, 1);
	ring_release(write->ring_lane);
}

static noinline void put_wide(struct record_write *write, u32 kind, unsigned long address,
			      u64 other, const unsigned long *value)
{
	struct wide_record wide = { kind, !!value, address, other, value ? *value : 0 };

	memcpy(write->at + 1, &wide, sizeof(wide));
	close_write(write, KIND_WIDE, WIDE_WORDS, NULL);
}

/* Returns whether the call was recorded. */
bool record_function(struct recorder *recorder, unsigned long ip, unsigned long parent)
{
	bool fits = is_short_address(ip) && is_short_address(parent);
	struct record_write write;

	if (!open_write(recorder, &write, fits ? FUNCTION_WORDS : WIDE_WORDS))
		return false;

	if (likely(fits)) {
		write.at[1] = ip;
		write.at[2] = parent;
		close_write(&write, KIND_FUNCTION, FUNCTION_WORDS, NULL);
	} else {
		put_wide(&write, KIND_FUNCTION, ip, parent, NULL);
	}
	return true;
}

/* The values of a KIND_PACKED so far. */
struct packer {
	u32 *at;
	u32 shape;
	unsigned int shift;
};

static __always_inline void pack(struct packer *packer, unsigned long value)
{
	enum packing packing = PACKED_ZERO;

	if (value) {
		*packer->at++ = value;
		packing = value <= U32_MAX ? PACKED_UNSIGNED :
			  fits_signed_word(value) ? PACKED_SIGNED : PACKED_WHOLE;
	}
	if (packing == PACKED_WHOLE)
		*packer->at++ = (u64)value >> 32;
	packer->shape |= packing << packer->shift;
	packer->shift += PACKING_BITS;
}

/* @open_call is NULL for a function's record. */
static void put_packed(struct record_write *write, unsigned long ip, unsigned long parent,
		       const struct record_args *args, const void *open_call)
{
	struct packer packer = { write->at + PACKED_HEAD_WORDS, open_call ? SHAPE_IS_CALL : 0 };

	pack(&packer, ip);
	pack(&packer, parent);
	if (args) {
		packer.shape |= SHAPE_HAS_ARGS;
		pack(&packer, args->frame);
		for (int n = 0; n < RECORD_ARGS; n++)
			pack(&packer, args->words[n]);
	}
	write->at[1] = packer.shape;
	close_write(write, KIND_PACKED, packer.at - write->at, open_call);
}

bool record_function_args(struct recorder *recorder, unsigned long ip, unsigned long parent,
			  const struct record_args *args)
{
	struct record_write write;

	if (!open_write(recorder, &write, PACKED_WORDS_MAX))
		return false;
	put_packed(&write, ip, parent, args, NULL);
	return true;
}

/* For late.c, which lays out the @words itself. */
bool record_open(struct recorder *recorder, struct record_write *write, unsigned int words)
{
	return open_write(recorder, write, words);
}

/**
 * record_open_graph - begin the record of a call or a return
 * @recorder: the recorder
 * @write: for record_put_call() or record_put_return(); has the time
 *
 * The caller changes its count of calls in progress between the two steps. An
 * interrupt that sees the wrong count is then on a higher lane, where readers
 * know to correct it.
 *
 * Return: false if there is to be no record, and so no second step.
 */
bool record_open_graph(struct recorder *recorder, struct record_write *write)
{
	return open_write(recorder, write, 1 + WIDE_WORDS);
}

static __always_inline void set_depth(struct record_write *write, unsigned int depth)
{
	if (unlikely(write->lane->depth != depth)) {
		put_depth(write->ring_lane, depth);
		write->at++;
	}
}

void record_put_call(struct record_write *write, const struct record_call *call)
{
	set_depth(write, call->depth);
	write->lane->depth = call->depth + 1;

	if (likely(is_short_address(call->ip))) {
		write->at[1] = call->ip;
		close_write(write, KIND_CALL, CALL_WORDS, call->token);
	} else {
		put_wide(write, KIND_CALL, call->ip, 0, NULL);
	}
}

/* As record_open_graph(), for record_put_packed_call(). */
bool record_open_packed_call(struct recorder *recorder, struct record_write *write)
{
	return open_write(recorder, write, 1 + PACKED_WORDS_MAX);
}

/* A call with its caller and, unless they are NULL, its @args. */
void record_put_packed_call(struct record_write *write, const struct record_call *call,
			    unsigned long parent, const struct record_args *args)
{
	set_depth(write, call->depth);
	write->lane->depth = call->depth + 1;
	put_packed(write, call->ip, parent, args, call->token);
}

/* A task that migrates can use a token again before a coarse clock has ticked. */
static __always_inline bool follows_its_call(const struct record_write *write,
					     const struct record_call *call)
{
	const struct record_lane *lane = write->lane;

	return lane->open_call == call->token && lane->count == call->since &&
	       (lane->counter || write->at[-1] == (u32)call->ip);
}

void record_put_return(struct record_write *write, const struct record_call *call)
{
	struct record_lane *lane = write->lane;
	/* The call may have begun on a CPU whose clock is ahead. */
	u64 duration = max_t(s64, write->count - call->since, 0);

	set_depth(write, call->depth + 1);
	lane->depth = call->depth;

	if (call->value || duration > U32_MAX || !is_short_address(call->ip)) {
		put_wide(write, KIND_RETURN, call->ip, duration, call->value);
	} else if (follows_its_call(write, call)) {
		close_write(write, KIND_LEAF, LEAF_WORDS, NULL);
	} else {
		write->at[1] = call->ip;
		write->at[2] = duration;
		close_write(write, KIND_RETURN, RETURN_WORDS, NULL);
	}
}

/* Fills in the common fields. */
void record_describe_entry(struct trace_entry *entry, unsigned short type)
{
	describe_common(entry, context_key());
	complete_common(entry, head_state());
	entry->type = type;
}

static noinline void *reserve_anyhow(struct recorder *recorder, struct record_write *write,
				     unsigned short type, size_t size)
{
	struct trace_entry *entry;

	if (unlikely(size > recorder_payload_max(recorder))) {
		record_count_missed(recorder);
		return NULL;
	}
	write->words = record_event_words(size);
	if (!open_write(recorder, write, write->words))
		return NULL;
	entry = lay_out_event(write->lane, write->at, type, size);
	stamp_event(write->lane, entry, write->count - write->lane->count, head_state());
	return entry;
}

/**
 * record_reserve - begin an event
 * @recorder: the recorder
 * @write: for record_commit() or record_discard()
 * @type: the event's id
 * @size: of its payload, struct trace_entry included
 *
 * Return: the payload, with its common fields filled in, or NULL if the recorder
 * is stopped or the event was counted as lost.
 */
void *record_reserve(struct recorder *recorder, struct record_write *write, unsigned short type,
		     size_t size)
{
	void *payload;

	if (likely(size <= SMALL_PAYLOAD_MAX) &&
	    record_try_reserve(recorder, write, type, size, false, &payload))
		return payload;
	return reserve_anyhow(recorder, write, type, size);
}

/* For an event whose writer has turned interrupts off only in order to write it. */
void record_show_irqs_on(struct record_write *write)
{
	u32 *at = write->ring_lane->next;
	struct trace_entry *entry = (void *)(at + EVENT_HEAD_WORDS);

	at[0] |= HEAD_IRQS_ON;
	entry->flags &= ~RECORD_IRQS_OFF;
}

/* Counts a record that the caller was unable to make. */
void record_count_missed(struct recorder *recorder)
{
	struct record_buffer *buffer = raw_cpu_read(recorder->cpus->live);

	if (recorder_is_recording(recorder)) {
		ring_count_dropped(&buffer->ring);
		unsettle(buffer);
		wake_readers(raw_cpu_ptr(recorder->cpus), &buffer->ring);
	}
}

/* Returns what the clock counts now, and in @scale what that means. */
u64 record_clock(struct recorder *recorder, struct clock_scale *scale)
{
	return read_clock(recorder, timebase_scale(READ_ONCE(recorder->timebase), scale));
}
