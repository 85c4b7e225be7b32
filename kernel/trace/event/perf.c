// SPDX-License-Identifier: GPL-2.0
/*
 * Events for perf_event_open(). All perf events of a type share one sink, which
 * lists for each CPU those that are running there.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "event.h"

/* The largest payload that perf's tools expect. */
#define PERF_PAYLOAD_MAX	SZ_8K

struct perf_sink {
	struct event_sink sink;
	unsigned int users;
	struct hlist_head __percpu *running;
	struct rcu_head rcu;
};

struct staged_sample {
	struct pt_regs regs;
	u64 payload[];
};

/* The function tracer's record has no probe; perf_function.c writes it. */
static bool is_function(const struct perf_event *event)
{
	return IS_ENABLED(CONFIG_FUNCTION_TRACER) && event->tp_event->event.type == ENTRY_FUNCTION;
}

static int check_permission(struct perf_event *event, struct trace_event_call *call)
{
	int err = call->perf_perm ? call->perf_perm(event) : 0;

	/* A child has what its parent was granted, whoever it has become. */
	if (err || event->parent)
		return err;

	if (is_function(event)) {
		err = perf_allow_tracepoint();
		/* Reading the user's stack faults, and the handler's calls would be samples. */
		if (!err && is_sampling_event(event) &&
		    (!event->attr.exclude_callchain_user ||
		     event->attr.sample_type & PERF_SAMPLE_STACK_USER))
			err = -EINVAL;
		return err;
	}

	/* Counting is for everybody; a payload may hold any secret of the kernel's. */
	if (!(event->attr.sample_type & PERF_SAMPLE_RAW))
		return 0;
	if (call->flags & TRACE_EVENT_FL_CAP_ANY && event->attach_state == PERF_ATTACH_TASK)
		return 0;
	return perf_allow_tracepoint();
}

static void free_sink(struct rcu_head *rcu)
{
	struct perf_sink *perf = container_of(rcu, struct perf_sink, rcu);

	free_percpu(perf->running);
	kfree(perf);
}

static int open_sink(struct event_type *type)
{
	struct perf_sink *perf = kzalloc(sizeof(*perf), GFP_KERNEL);
	int err;

	if (!perf)
		return -ENOMEM;
	perf->sink = (struct event_sink){ .state = BIT(SINK_PERF), .id = type->id, .type = type };
	perf->running = alloc_percpu(struct hlist_head);
	err = perf->running ? event_attach(&perf->sink) : -ENOMEM;
	if (err)
		free_sink(&perf->rcu);
	else
		type->perf = perf;
	return err;
}

/* The caller holds event_mutex. perf_trace_destroy() undoes it. */
int event_perf_open(struct perf_event *event, struct event_type *type)
{
	int err;

	event->tp_event = type->call;
	if (type->system->own && !is_function(event))
		return -EINVAL;
	err = check_permission(event, type->call);
	if (err)
		return err;
	if (is_function(event))
		return perf_function_start(event);

	if (!event_pin(type))
		return -EINVAL;
	err = type->perf ? 0 : open_sink(type);
	if (err)
		event_unpin(type);
	else
		type->perf->users++;
	return err;
}

int perf_trace_init(struct perf_event *event)
{
	struct event_type *type;

	guard(mutex)(&event_mutex);
	type = event_by_id(event->attr.config);
	return type ? event_perf_open(event, type) : -EINVAL;
}

void perf_trace_destroy(struct perf_event *event)
{
	struct event_type *type = event->tp_event->registered;

	guard(mutex)(&event_mutex);
	if (is_function(event)) {
		perf_function_stop(event);
		return;
	}
	if (!--type->perf->users) {
		event_detach(&type->perf->sink);
		call_rcu(&type->perf->rcu, free_sink);
		type->perf = NULL;
	}
	event_unpin(type);
}

/* Interrupts are off. */
int perf_trace_add(struct perf_event *event, int flags)
{
	struct hlist_head __percpu *running = is_function(event) ? perf_function_running(event) :
					      event->tp_event->registered->perf->running;

	event->hw.state = flags & PERF_EF_START ? 0 : PERF_HES_STOPPED;
	if (is_sampling_event(event)) {
		event->hw.last_period = event->hw.sample_period;
		perf_swevent_set_period(event);
	}
	hlist_add_head_rcu(&event->hlist_entry, this_cpu_ptr(running));
	return 0;
}

void perf_trace_del(struct perf_event *event, int flags)
{
	hlist_del_rcu(&event->hlist_entry);
}

void perf_trace_buf_update(void *payload, u16 type)
{
	record_describe_entry(payload, type);
}

/* A filter is set once. */
int ftrace_profile_set_filter(struct perf_event *event, int id, char *text)
{
	/* What a filter lets through tells of the memory that it compares. */
	bool privileged = !perf_allow_tracepoint();
	struct event_filter *filter;
	struct filter_error error;

	guard(mutex)(&event_mutex);
	if (is_function(event))
		return perf_function_set_filter(event, text);
	if (event->filter)
		return -EEXIST;

	filter = filter_compile(event->tp_event->registered->fields, text, strlen(text), privileged,
				&error);
	if (filter == ERR_PTR(-EINVAL) && privileged)
		error_log_add(&top_instance->errors, "event filter parse error", error.cause, text,
			      strlen(text), error.at);
	if (IS_ERR(filter))
		return PTR_ERR(filter);
	/* perf reads the pointer with no lock, and depends on it to see the filter whole. */
	smp_store_release(&event->filter, filter);
	return 0;
}

void ftrace_profile_free_filter(struct perf_event *event)
{
	filter_free(event->filter);
	event->filter = NULL;
}

/* Returns where the fixed part of a payload ends. */
int trace_event_get_offsets(struct trace_event_call *call)
{
	int end = sizeof(struct trace_entry);

	for (const struct trace_event_field *field = call->registered->fields; field->name; field++)
		end = field->offset + field->size;
	return end;
}

/**
 * event_perf_stage - make room for a sample
 * @write: gets the room for registers, and the state for event_perf_submit()
 * @size: of the payload
 *
 * Return: the payload, or NULL if perf is already at work in this context.
 */
void *event_perf_stage(struct trace_event_write *write, size_t size)
{
	struct event_write_state *state = event_write_state(write);
	struct staged_sample *sample;

	/* In perf's buffer it follows its size, and must end on a boundary. */
	size = ALIGN(size + sizeof(u32), sizeof(u64)) - sizeof(u32);
	sample = size <= PERF_PAYLOAD_MAX ? event_stage_take(sizeof(*sample) + size) : NULL;
	if (!sample)
		return NULL;
	state->context = perf_swevent_get_recursion_context();
	if (state->context < 0) {
		event_stage_return(sample);
		return NULL;
	}

	/* The holes between fields go to user space too. */
	memset(sample, 0, sizeof(*sample) + size);
	write->regs = &sample->regs;
	state->staged = sample->payload;
	state->size = size;
	return state->staged;
}

void event_perf_submit(struct trace_event_write *write, u16 id, struct hlist_head *running)
{
	struct event_write_state *state = event_write_state(write);

	perf_tp_event(id, write->count, state->staged, state->size, write->regs, running,
		      state->context, write->task);
	event_stage_return(state->staged - offsetof(struct staged_sample, payload));
}

static struct hlist_head *running_here(struct event_sink *sink)
{
	return raw_cpu_ptr(container_of(sink, struct perf_sink, sink)->running);
}

void *event_perf_begin(struct trace_event_write *write, struct event_sink *sink, size_t size)
{
	if (hlist_empty(running_here(sink)) && !write->task)
		return NULL;
	event_write_state(write)->sink = sink;
	return event_perf_stage(write, size);
}

void event_perf_end(struct trace_event_write *write)
{
	struct event_sink *sink = event_write_state(write)->sink;

	event_perf_submit(write, sink->id, running_here(sink));
}
