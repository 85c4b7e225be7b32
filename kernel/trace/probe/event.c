// SPDX-License-Identifier: GPL-2.0
/*
 * The event that probes feed: its description, its sinks, and writing it.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "kinds.h"

/* Made anew for each attachment, since a writer may still stand on the last one. */
struct listener {
	struct event_sink *sink;
	struct hlist_node link;
	struct rcu_head rcu;
};

/* A bit for each interrupt_context_level() that is in probe_hit(). */
static DEFINE_PER_CPU(u8, busy_contexts);

static __always_inline void *begin(struct trace_event_write *write, const struct probe_hit *hit,
				   struct event_sink *sink, size_t size)
{
	if (IS_ENABLED(CONFIG_BPF_EVENTS) && hit->spares_perf && !sink->tr)
		return NULL;
	return trace_event_begin(write, sink, size);
}

static __always_inline void finish(struct trace_event_write *write, const struct probe_hit *hit)
{
	/* perf is to see the registers of the probed code. */
	if (likely(!write->regs) || !hit->regs) {
		trace_event_finish(write);
		return;
	}
	write->regs = hit->regs;
	trace_event_end(write);
}

/* Writes a @payload that probe_fetch() has made. Preemption is disabled. */
void probe_write_copy(struct probe *probe, const struct probe_hit *hit, const void *payload,
		      size_t size)
{
	struct trace_event_write write __uninitialized;
	struct listener *listener;

	this_cpu_inc(*probe->hits);
	trace_event_prepare(&write, hit->site);
	hlist_for_each_entry_rcu_notrace(listener, &probe->event->listeners, link) {
		struct trace_entry *entry = begin(&write, hit, listener->sink, size);

		if (entry) {
			memcpy(entry + 1, payload + sizeof(*entry), size - sizeof(*entry));
			finish(&write, hit);
		}
	}
}

/* Strings are read once, before their size is known. */
static noinline void write_with_strings(struct probe *probe, const struct probe_hit *hit)
{
	void *payload = event_stage_take(PROBE_PAYLOAD_MAX);

	if (!payload) {
		atomic_long_inc(&probe->missed);
		return;
	}
	probe_write_copy(probe, hit, payload, probe_fetch(&probe->args, hit, payload));
	event_stage_return(payload);
}

/* Fetches the arguments and writes the event. Preemption is disabled. */
void probe_write(struct probe *probe, const struct probe_hit *hit)
{
	struct trace_event_write write __uninitialized;
	struct listener *listener;

	if (probe->args.has_strings) {
		write_with_strings(probe, hit);
		return;
	}
	this_cpu_inc(*probe->hits);
	trace_event_prepare(&write, hit->site);
	hlist_for_each_entry_rcu_notrace(listener, &probe->event->listeners, link) {
		void *payload = begin(&write, hit, listener->sink, probe->args.size);

		if (payload) {
			probe_fetch(&probe->args, hit, payload);
			finish(&write, hit);
		}
	}
}

static void write_after_programs(struct probe *probe, const struct probe_hit *hit)
{
	struct probe_hit judged = *hit;

	judged.spares_perf = !probe_run_kernel_programs(probe, hit);
	probe_write(probe, &judged);
}

/* The same, for a probe that may stand in what writing an event calls. */
void probe_hit(struct probe *probe, const struct probe_hit *hit)
{
	u8 busy = raw_cpu_read(busy_contexts), context = BIT(interrupt_context_level());

	if (unlikely(busy & context || trace_is_quiet())) {
		atomic_long_inc(&probe->missed);
		return;
	}
	/* Whatever interrupts from here on leaves the bits as it found them. */
	raw_cpu_write(busy_contexts, busy | context);
	barrier();
	if (IS_ENABLED(CONFIG_KPROBE_EVENTS) && probe_has_programs(probe))
		write_after_programs(probe, hit);
	else
		probe_write(probe, hit);
	barrier();
	raw_cpu_write(busy_contexts, busy);
}

unsigned long probe_count_hits(const struct probe *probe)
{
	unsigned long hits = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		hits += *per_cpu_ptr(probe->hits, cpu);
	return hits;
}

/* Whether any sink, or with @for_perf that of perf, wants the hits of a process. */
bool probe_wants_process(const struct probe *probe, struct mm_struct *mm, bool for_perf)
{
	struct listener *listener;

	guard(rcu)();
	hlist_for_each_entry_rcu(listener, &probe->event->listeners, link)
		if (listener->sink->tr ? !for_perf : event_perf_watches(listener->sink, mm))
			return true;
	return false;
}

/* Those before @end, or all. */
static void disarm(struct probe_event *event, struct probe *end)
{
	struct probe *probe;

	list_for_each_entry(probe, &event->probes, sibling) {
		if (probe == end)
			break;
		probe->kind->disarm(probe);
	}
}

static int arm(struct probe_event *event)
{
	struct probe *probe;

	list_for_each_entry(probe, &event->probes, sibling) {
		int err = probe->kind->arm(probe);

		if (err) {
			disarm(event, probe);
			return err;
		}
	}
	return 0;
}

static int widen(struct event_sink *sink)
{
	struct probe *probe;
	int err = 0;

	list_for_each_entry(probe, &probe_event_of(sink->type->call)->probes, sibling)
		if (!err && probe->kind->widen)
			err = probe->kind->widen(probe);
	return err;
}

static void drop(struct listener *listener)
{
	hlist_del_rcu(&listener->link);
	kfree_rcu(listener, rcu);
}

/* The sink is listed first, since a uprobe asks it which processes to enter. */
static int attach(struct event_sink *sink)
{
	struct listener *listener = kzalloc(sizeof(*listener), GFP_KERNEL);
	struct probe_event *event = probe_event_of(sink->type->call);
	int err;

	if (!listener)
		return -ENOMEM;
	listener->sink = sink;
	hlist_add_head_rcu(&listener->link, &event->listeners);
	err = hlist_is_singular_node(&listener->link, &event->listeners) ? arm(event) : widen(sink);
	if (err)
		drop(listener);
	return err;
}

static void detach(struct event_sink *sink)
{
	struct probe_event *event = probe_event_of(sink->type->call);
	struct listener *listener;

	hlist_for_each_entry(listener, &event->listeners, link)
		if (listener->sink == sink)
			break;
	drop(listener);
	if (hlist_empty(&event->listeners))
		disarm(event, NULL);
}

static const struct trace_event_field *describe(struct trace_event_call *call)
{
	return probe_event_of(call)->fields;
}

static void show_format(const struct event_type *type, struct seq_file *m)
{
	const struct probe_event *event = probe_event_of(type->call);
	bool is_return = event->place & PLACE_RETURN;

	seq_printf(m, "\"(%s)", event->origin ?: is_return ? "%lx <- %lx" : "%lx");
	for (unsigned int i = 0; i < event->count; i++)
		probe_column_show_format(&event->columns[i], m);
	seq_putc(m, '"');
	if (!event->origin)
		seq_puts(m, is_return ? ", REC->__probe_func, REC->__probe_ret_ip" :
					", REC->__probe_ip");
	for (unsigned int i = 0; i < event->count; i++)
		probe_column_show_values(&event->columns[i], m);
}

static void print_place(const struct probe_event *event, struct event_text *text,
			unsigned long address, bool with_offset)
{
	if (event->place & PLACE_USER)
		seq_buf_printf(text->out, "0x%lx", address);
	else
		probe_print_address(text, address, with_offset);
}

static void print(struct event_text *text, struct trace_seq *scratch, const void *payload)
{
	const unsigned long *addresses = payload + sizeof(struct trace_entry);
	struct trace_event_call *call = READ_ONCE(text->type->call);
	const struct probe_event *event;

	/* It has been removed since the caller looked. */
	if (!call)
		return;
	event = probe_event_of(call);

	text_char(text->out, '(');
	if (event->origin) {
		seq_buf_puts(text->out, event->origin);
	} else if (event->place & PLACE_RETURN) {
		print_place(event, text, addresses[1], true);
		text_literal(text->out, " <- ");
		print_place(event, text, addresses[0], false);
	} else {
		print_place(event, text, addresses[0], true);
	}
	text_char(text->out, ')');
	for (unsigned int i = 0; i < event->count; i++)
		probe_column_print(&event->columns[i], text);
}

static const struct trace_event_functions functions = { print };

static const struct event_source source = {
	.fields = describe,
	.attach = attach,
	.detach = detach,
	.widen = widen,
	.show_format = show_format,
};

static struct trace_event_field address_field(const char *name, unsigned int n)
{
	return (struct trace_event_field){
		"unsigned long", name, sizeof(struct trace_entry) + n * sizeof(long), sizeof(long)
	};
}

/* An event with the fields of @probe, yet to be registered. Returns NULL for want of memory. */
struct probe_event *probe_event_new(const struct probe *probe, const char *group, const char *name)
{
	const struct probe_args *args = &probe->args;
	struct probe_event *event = kzalloc(struct_size(event, columns, args->count), GFP_KERNEL);
	struct trace_event_field *field;

	if (!event)
		return NULL;
	event->count = args->count;
	event->place = args->place;
	event->origin = args->fields ? kstrdup(probe->place, GFP_KERNEL) : NULL;
	event->fields = kcalloc(args->count + 3, sizeof(*field), GFP_KERNEL);
	if (!event->fields || (args->fields && !event->origin)) {
		probe_event_free(event);
		return NULL;
	}
	INIT_LIST_HEAD(&event->probes);
	dynamic_event_init(&event->dynamic, group, name, &source);
	event->dynamic.call.event.funcs = &functions;
	event->dynamic.call.flags = probe->kind->flags;

	field = event->fields;
	if (probe_is_return(probe)) {
		*field++ = address_field("__probe_func", 0);
		*field++ = address_field("__probe_ret_ip", 1);
	} else if (!event->origin) {
		*field++ = address_field("__probe_ip", 0);
	}
	for (unsigned int i = 0; i < args->count; i++) {
		memcpy(&event->columns[i], &args->list[i].column, sizeof(*event->columns));
		probe_column_describe(&event->columns[i], field++);
	}
	return event;
}

void probe_event_free(struct probe_event *event)
{
	kfree(event->origin);
	kfree(event->fields);
	kfree(event);
}
