// SPDX-License-Identifier: GPL-2.0
/*
 * Writing an event. Safe in any context; the tracepoint has disabled preemption.
 *
 * An event that is simply enabled is written straight into its page. One that a
 * filter, a trigger or anybody else has to see is staged first, so that one which
 * is rejected reads no clock and displaces no record.
 */
#include <linux/ftrace.h>
#include <linux/stacktrace.h>
#include <linux/uaccess.h>

#include "event.h"

/* Enough for perf's largest payload, and for interrupts on top of it. */
#define STAGE_SIZE	SZ_16K

/* Bounds the recursion of events that cause one another. */
#define STAGE_DEPTH_MAX	6

#define FILTER_ALONE	(BIT(SINK_ENABLED) | BIT(SINK_FILTER))

/* A stack. Whoever interrupts leaves it as it was, so it needs no atomic operation. */
struct stage {
	unsigned int used;
	unsigned int depth;
	u8 room[STAGE_SIZE] __aligned(sizeof(u64));
};

static DEFINE_PER_CPU(struct stage, stage);

static __always_inline void *stage_take(size_t size)
{
	struct stage *own = raw_cpu_ptr(&stage);
	unsigned int used = READ_ONCE(own->used);

	if (unlikely(size > STAGE_SIZE - used || own->depth == STAGE_DEPTH_MAX))
		return NULL;
	WRITE_ONCE(own->used, used + ALIGN(size, sizeof(u64)));
	own->depth++;
	barrier();
	return own->room + used;
}

static __always_inline void stage_return(void *room)
{
	unsigned int used = (u8 *)room - raw_cpu_ptr(&stage)->room;

	barrier();
	raw_cpu_dec(stage.depth);
	raw_cpu_write(stage.used, used);
}

/* Returns room for @size bytes until event_stage_return(), or NULL. */
void *event_stage_take(size_t size)
{
	return stage_take(size);
}

void event_stage_return(void *room)
{
	stage_return(room);
}

static __always_inline bool copies_are_wanted(void)
{
	return (READ_ONCE(trace_exports_wanted) & TRACE_EXPORT_EVENT) |
	       READ_ONCE(tracepoint_printk);
}

/* Returns NULL if no stage is free. */
static __always_inline void *begin_staged(struct event_write_state *state, struct event_sink *sink,
					  size_t size, bool admitted)
{
	void *payload = stage_take(size);

	if (likely(payload)) {
		state->staged = payload;
		state->sink = sink;
		state->size = size;
		state->admitted = admitted;
	}
	return payload;
}

static noinline void *begin_otherwise(struct trace_event_write *write, struct event_sink *sink,
				      size_t size)
{
	struct event_write_state *state = event_write_state(write);
	unsigned long bits = READ_ONCE(sink->state);
	struct trace_array *tr = sink->tr;
	bool admitted = true;
	void *payload;

	if (bits & BIT(SINK_PERF))
		return event_perf_begin(write, sink, size);
	if (!(bits & BIT(SINK_TRIGGERS)) &&
	    !(bits & BIT(SINK_ENABLED) && recorder_is_recording(&tr->recorder)))
		return NULL;

	if (bits & BIT(SINK_PIDS)) {
		admitted = pid_filter_admits(&events_of(tr)->pids, current->pid);
		if (!admitted && !sink->type->peer)
			return NULL;
	}
	/* A field that says where its data is has 16 bits for that. */
	if (admitted && (bits & ~BIT(SINK_PIDS)) == BIT(SINK_ENABLED) && !copies_are_wanted() &&
	    size <= U16_MAX) {
		state->staged = NULL;
		return record_reserve(&tr->recorder, &state->record, sink->id, size);
	}

	/* The tracer's own work caused it, perhaps under a lock that a trigger would take. */
	if (trace_is_quiet())
		return NULL;
	payload = begin_staged(state, sink, size, admitted);
	if (unlikely(!payload) && bits & BIT(SINK_ENABLED))
		record_count_missed(&tr->recorder);
	return payload;
}

/* What the above does in its commonest case. This calls nothing, and so saves no register. */
static noinline void *begin_filtered(struct trace_event_write *write, struct event_sink *sink,
				     size_t size)
{
	void *payload;

	if (unlikely(raw_atomic_read(&sink->tr->recorder.stopped) ||
		     raw_cpu_read(trace_quiet_context)))
		return begin_otherwise(write, sink, size);
	payload = begin_staged(event_write_state(write), sink, size, true);
	return likely(payload) ? payload : begin_otherwise(write, sink, size);
}

/**
 * trace_event_begin - begin an event
 * @write: as trace_event_prepare() left it
 * @data: of the probe, which is a sink
 * @size: of the payload
 *
 * Return: the payload, to be filled in before trace_event_end(), or NULL.
 */
void *trace_event_begin(struct trace_event_write *write, void *data, size_t size)
{
	struct event_write_state *state = event_write_state(write);
	struct event_sink *sink = data;
	unsigned long bits = READ_ONCE(sink->state);
	void *payload;

	write->regs = NULL;
	if (bits != BIT(SINK_ENABLED))
		return bits == FILTER_ALONE ? begin_filtered(write, sink, size) :
					      begin_otherwise(write, sink, size);
	state->staged = NULL;
	if (likely(!copies_are_wanted() && size <= SMALL_PAYLOAD_MAX) &&
	    record_try_reserve(&sink->tr->recorder, &state->record, sink->id, size, false, &payload))
		return payload;
	return begin_otherwise(write, sink, size);
}
EXPORT_SYMBOL_GPL(trace_event_begin);

static void fire_triggers(struct event_file *file, const void *payload, bool late,
			  unsigned long site)
{
	struct event_trigger *trigger;

	list_for_each_entry_lockless(trigger, &file->triggers, link)
		if (trigger->late == late &&
		    (!trigger->condition || filter_match_preds(trigger->condition, payload)))
			trigger->fire(trigger, payload, site);
}

/* A condition sees the text of a marker without its line end. */
void event_fire_marker_triggers(struct event_file *file, unsigned long ip, const char *text,
				size_t length, bool late)
{
	struct print_entry *entry;

	if (list_empty(&file->triggers))
		return;
	length -= text[length - 1] == '\n';
	entry = stage_take(struct_size(entry, buf, length + 1));
	if (!entry)
		return;
	record_describe_entry(&entry->common, ENTRY_PRINT);
	entry->ip = ip;
	memcpy(entry->buf, text, length);
	entry->buf[length] = '\0';
	fire_triggers(file, entry, late, _RET_IP_);
	stage_return(entry);
}

static void record_user_stack(struct trace_array *tr)
{
#ifdef CONFIG_USER_STACKTRACE_SUPPORT
	static DEFINE_PER_CPU(bool, walking);
	struct user_stack_entry stack = { .tgid = current->tgid }, *entry;
	struct record_write write;

	/* An NMI may find another task's memory mapped, and a fault on the way is an event too. */
	if (in_nmi() || raw_cpu_read(walking))
		return;
	raw_cpu_write(walking, true);
	stack_trace_save_user(stack.caller, ARRAY_SIZE(stack.caller));
	raw_cpu_write(walking, false);

	entry = record_reserve(&tr->recorder, &write, ENTRY_USER_STACK, sizeof(*entry));
	if (entry) {
		stack.common = entry->common;
		*entry = stack;
		record_commit(&write);
	}
#endif
}

/* Adds the stacks that the options ask for to a record that was made at @site. */
void event_record_stacks(struct trace_array *tr, unsigned long site)
{
	if (instance_has(tr, &event_options[EVENT_STACKTRACE]))
		instance_record_stack(tr, site, 0);
	if (instance_has(tr, &event_options[EVENT_USERSTACKTRACE]))
		record_user_stack(tr);
}

static noinline void record_staged(struct event_sink *sink, struct trace_entry *payload,
				   size_t size, unsigned long site)
{
	struct trace_array *tr = sink->tr;
	struct record_write write;
	struct trace_entry *entry;

	entry = record_reserve(&tr->recorder, &write, sink->id, size);
	if (!entry)
		return;
	*payload = *entry;
	memcpy(entry + 1, payload + 1, size - sizeof(*entry));
	record_commit(&write);

	if (READ_ONCE(trace_exports_wanted) & TRACE_EXPORT_EVENT)
		trace_export_record(TRACE_EXPORT_EVENT, payload, size);
	if (READ_ONCE(tracepoint_printk))
		event_printk(sink, payload, size);
	event_record_stacks(tr, site);
}

static bool admits_peer(struct event_sink *sink, const void *payload)
{
	const pid_t *peer = payload + sink->type->peer;

	return pid_filter_admits(&events_of(sink->tr)->pids, *peer);
}

static noinline void end_staged(struct trace_event_write *write)
{
	struct event_write_state *state = event_write_state(write);
	struct event_file *file = container_of(state->sink, struct event_file, sink);
	bool triggers = test_bit(SINK_TRIGGERS, &state->sink->state);
	void *payload = state->staged;

	if (likely(state->admitted) || admits_peer(&file->sink, payload)) {
		struct event_filter *filter = rcu_dereference_raw_check(file->filter);

		if (triggers || (filter && filter_reads_common(filter)))
			record_describe_entry(payload, file->sink.id);
		if (triggers)
			fire_triggers(file, payload, false, write->site);
		if (test_bit(SINK_ENABLED, &file->sink.state) &&
		    (!filter || filter_match_preds(filter, payload)))
			record_staged(&file->sink, payload, state->size, write->site);
		if (triggers)
			fire_triggers(file, payload, true, write->site);
	}
	stage_return(payload);
}

/* Most filters are there to reject most events, and by a number. */
static noinline void end_filtered(struct trace_event_write *write)
{
	struct event_write_state *state = event_write_state(write);
	struct event_file *file = container_of(state->sink, struct event_file, sink);
	struct event_filter *filter = rcu_dereference_raw_check(file->filter);

	if (filter && filter_rejects_at_once(filter, state->staged))
		stage_return(state->staged);
	else
		end_staged(write);
}

/**
 * trace_event_end - end an event
 * @write: for which trace_event_begin() gave a payload
 */
void trace_event_end(struct trace_event_write *write)
{
	struct event_write_state *state = event_write_state(write);

	if (likely(!state->staged))
		record_commit(&state->record);
	else if (write->regs)
		event_perf_end(write);
	else if (READ_ONCE(state->sink->state) == FILTER_ALONE)
		end_filtered(write);
	else
		end_staged(write);
}
EXPORT_SYMBOL_GPL(trace_event_end);

static __printf(3, 0) int format_copy(char *to, size_t size, const char *fmt, va_list *args)
{
	va_list copy;
	int length;

	va_copy(copy, *args);
	length = vsnprintf(to, size, fmt, copy);
	va_end(copy);
	return length;
}

size_t trace_event_vstring_size(const char *fmt, va_list *args)
{
	return min(format_copy(NULL, 0, fmt, args) + 1, TRACE_EVENT_STR_MAX);
}
EXPORT_SYMBOL_GPL(trace_event_vstring_size);

void trace_event_vstring_copy(char *to, size_t size, const char *fmt, va_list *args)
{
	format_copy(to, size, fmt, args);
}
EXPORT_SYMBOL_GPL(trace_event_vstring_copy);
