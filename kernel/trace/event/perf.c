// SPDX-License-Identifier: GPL-2.0
/*
 * Events for perf_event_open(). All perf events of a type share one sink, which
 * lists for each CPU those that are running there.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "event.h"

/**
 * struct perf_sink - perf, as a receiver of one type
 * @sink: what writers see
 * @call: the type's, which has the BPF programs
 * @events: all that are open; both event_mutex and @lock are held to change it
 * @lock: for readers of @events, since an event's task may be freed right after it
 * @running: those that count on a CPU now
 * @rcu: for freeing
 */
struct perf_sink {
	struct event_sink sink;
	struct trace_event_call *call;
	struct list_head events;
	spinlock_t lock;
	struct hlist_head __percpu *running;
	struct rcu_head rcu;
};

struct staged_sample {
	struct pt_regs regs;
	u64 payload[];
};

static struct perf_sink *perf_sink_of(struct event_sink *sink)
{
	return container_of(sink, struct perf_sink, sink);
}

static struct staged_sample *sample_of(const struct event_write_state *state)
{
	return state->staged - offsetof(struct staged_sample, payload);
}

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

static struct perf_sink *new_sink(struct event_type *type)
{
	struct perf_sink *perf = kzalloc(sizeof(*perf), GFP_KERNEL);

	if (!perf)
		return NULL;
	perf->sink = (struct event_sink){ .state = BIT(SINK_PERF), .id = type->id, .type = type };
	perf->call = type->call;
	INIT_LIST_HEAD(&perf->events);
	spin_lock_init(&perf->lock);
	perf->running = alloc_percpu(struct hlist_head);
	if (perf->running)
		return perf;
	kfree(perf);
	return NULL;
}

/* The sink goes with its last event, and must then have been detached. */
static void leave_sink(struct perf_sink *perf, struct perf_event *event)
{
	scoped_guard(spinlock, &perf->lock)
		list_del(&event->hw.tp_list);
	if (list_empty(&perf->events)) {
		perf->sink.type->perf = NULL;
		call_rcu(&perf->rcu, free_sink);
	}
}

static int join_sink(struct event_type *type, struct perf_event *event)
{
	const struct event_source *source = type->call->class->source;
	struct perf_sink *perf = type->perf ?: new_sink(type);
	int err = 0;

	if (!perf)
		return -ENOMEM;
	type->perf = perf;
	scoped_guard(spinlock, &perf->lock)
		list_add(&event->hw.tp_list, &perf->events);

	/* A child gets its parent's breakpoints with its memory. */
	if (list_is_singular(&perf->events))
		err = event_attach(&perf->sink);
	else if (source && source->widen && !event->parent)
		err = source->widen(&perf->sink);
	if (err)
		leave_sink(perf, event);
	return err;
}

/* Whether one of the sink's events is for all tasks, or for one that runs in @mm. */
bool event_perf_watches(struct event_sink *sink, struct mm_struct *mm)
{
	struct perf_sink *perf = perf_sink_of(sink);
	struct perf_event *event;
	bool watches;

	spin_lock(&perf->lock);
	/* Related tasks swap their events as they switch, and each keeps its old target. */
	watches = mm == current->mm && !hlist_empty(raw_cpu_ptr(perf->running));
	list_for_each_entry(event, &perf->events, hw.tp_list) {
		if (watches)
			break;
		watches = !event->hw.target || READ_ONCE(event->hw.target->mm) == mm;
	}
	spin_unlock(&perf->lock);
	return watches;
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
	err = join_sink(type, event);
	if (err)
		event_unpin(type);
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
	if (list_is_singular(&type->perf->events))
		event_detach(&type->perf->sink);
	leave_sink(type->perf, event);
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
	event_stage_return(sample_of(state));
}

/* Those on a kprobe or a uprobe have run already, with the registers. */
static bool has_payload_programs(struct perf_sink *perf)
{
	return bpf_prog_array_valid(perf->call) &&
	       !(perf->call->flags & (TRACE_EVENT_FL_KPROBE | TRACE_EVENT_FL_UPROBE));
}

/* BPF programs run on every CPU and for every task, whatever their perf event is for. */
void *event_perf_begin(struct trace_event_write *write, struct event_sink *sink, size_t size)
{
	struct perf_sink *perf = perf_sink_of(sink);

	if (hlist_empty(raw_cpu_ptr(perf->running)) && !write->task && !has_payload_programs(perf))
		return NULL;
	event_write_state(write)->sink = sink;
	return event_perf_stage(write, size);
}

void event_perf_end(struct trace_event_write *write)
{
	struct event_write_state *state = event_write_state(write);
	struct perf_sink *perf = perf_sink_of(state->sink);
	struct staged_sample *sample = sample_of(state);

	if (has_payload_programs(perf)) {
		/* Helpers find the registers in place of the common fields, which perf fills in. */
		*(struct pt_regs **)state->staged = &sample->regs;
		if (!trace_call_bpf(perf->call, state->staged)) {
			perf_swevent_put_recursion_context(state->context);
			event_stage_return(sample);
			return;
		}
	}
	event_perf_submit(write, perf->sink.id, raw_cpu_ptr(perf->running));
}
