// SPDX-License-Identifier: GPL-2.0
/*
 * See world.h.
 */
#include <linux/kprobes.h>
#include <linux/namei.h>
#include <linux/stacktrace.h>

#include "hist/hist.h"
#include "hist/histogram.h"
#include "probe/kinds.h"
#include "world.h"

#define SINKS_MAX	4096

static struct event_instance events;
static struct recorder_cpu cpu;
static struct trace_array instance = { .parts = { &events }, .recorder.cpus = &cpu };
struct trace_array *top_instance = &instance;

struct tracefs_table event_table, marker_event_table;
static const struct control *trigger_control, *top_files[128];

/* What is attached to the kernel's events. */
static struct event_sink *sinks[SINKS_MAX];
static unsigned int sink_count;

static int snapshots_armed;
static u64 now;

/* What the tracer's other layers would do. */

void control_add_top_files(struct tracefs_table *table)
{
	for (const struct tracefs_entry *file = table->entries;
	     file < table->entries + table->nr_entries; file++)
		if (strstr(file->name, "_events"))
			top_files[*file->name] = file->arg;
}

void tracefs_extend(struct tracefs_table *table, struct tracefs_table *more)
{
	if (!strcmp(more->entries->name, "trigger"))
		trigger_control = more->entries->arg;
}

int event_claim_names(const char *system, const char *name)
{
	return strcmp(name, "enable") ? 0 : -EEXIST;
}

bool event_module_pin(struct event_type *type)
{
	return true;
}

int recorder_arm_snapshot(struct recorder *recorder)
{
	snapshots_armed++;
	return 0;
}

void recorder_disarm_snapshot(struct recorder *recorder)
{
	REQUIRE(snapshots_armed--);
}

void recorder_switch(struct recorder *recorder, bool on)
{
	atomic_set(&recorder->stopped, on ? 0 : RECORDER_OFF);
}

static u64 read_clock(void)
{
	return now += 1234;
}

const struct timebase timebases[] = { { "local", read_clock }, { "global", read_clock }, {} };

void *event_stage_take(size_t size)
{
	return malloc(size);
}

void event_stage_return(void *room)
{
	free(room);
}

void trace_event_printf(struct event_text *text, const char *fmt, ...)
{
	text_literal(text->out, "symbol");
}

/* What Linux would. */

unsigned int stack_trace_save(unsigned long *callers, unsigned int room, unsigned int skip)
{
	memset(callers, 1, room * sizeof(long));
	return room;
}

int regs_query_register_offset(const char *name)
{
	if (!strcmp(name, "ax"))
		return offsetof(struct pt_regs, ax);
	return strcmp(name, "di") ? -EINVAL : offsetof(struct pt_regs, di);
}

int kprobe_on_func_entry(kprobe_opcode_t *address, const char *symbol, unsigned long offset)
{
	return (unsigned long)address % FUNCTION_SIZE ? -EINVAL : 0;
}

int register_kprobe(struct kprobe *kprobe)
{
	return (unsigned long)kprobe->addr % 2 ? -EILSEQ : 0;
}

int register_kretprobe(struct kretprobe *kretprobe)
{
	return register_kprobe(&kretprobe->kp);
}

int kern_path(const char *name, unsigned int flags, struct path *path)
{
	static struct dentry file = { .d_flags = DCACHE_REGULAR_TYPE }, folder;

	if (strstr(name, "none"))
		return -ENOENT;
	path->dentry = strstr(name, "bin") ? &file : &folder;
	return 0;
}

/* Writing events. A payload has a block of just its size. */

void *trace_event_begin(struct trace_event_write *write, void *sink, size_t size)
{
	struct event_write_state *state = event_write_state(write);

	write->regs = NULL;
	state->sink = sink;
	state->size = size;
	state->staged = calloc(1, size);
	return state->staged;
}

static void print(struct event_type *type, const void *payload, size_t size)
{
	static char room[SZ_32K];
	struct seq_buf out = { room, sizeof(room) };
	struct event_text text = { .out = &out, .type = type, .payload = payload, .size = size };

	if (type->call->event.funcs)
		type->call->event.funcs->print(&text, NULL, payload);
}

/* Events that each generate several would take time without end. */
static unsigned int events_left;

void trace_event_end(struct trace_event_write *write)
{
	struct event_write_state *state = event_write_state(write);
	struct event_file *file = container_of(state->sink, struct event_file, sink);
	struct event_trigger *trigger;

	if (events_left) {
		events_left--;
		print(file->sink.type, state->staged, state->size);
		list_for_each_entry(trigger, &file->triggers, link)
			if (!trigger->condition || filter_match_preds(trigger->condition, state->staged))
				trigger->fire(trigger, state->staged, 0);
	}
	free(state->staged);
}

static void fire_sample(struct event_sink *sink, unsigned int n)
{
	struct trace_event_write write;
	size_t size;
	void *payload = sample_payload(n, &size);

	memcpy(trace_event_begin(&write, sink, size), payload, size);
	trace_event_end(&write);
	free(payload);
}

static void fire_probe(struct probe *probe)
{
	unsigned long stack[PROBE_SAVED_MAX] = {};
	struct pt_regs regs = { .ax = -2, .di = ULONG_MAX / 3 * 2 };
	struct probe_hit hit = { .regs = &regs, .saved = stack };

	if (probe->kind != &eprobe_kind)
		probe_write(probe, &hit);
}

static void show_format(const struct event_type *type)
{
	static char room[SZ_64K];
	struct seq_file m = { .buf = room, .size = sizeof(room) };

	if (type->call->class->source->show_format)
		type->call->class->source->show_format(type, &m);
}

void world_fire(void)
{
	struct dynamic_line *line;

	list_for_each_entry(line, &dynamic_lines, link) {
		show_format(line->event->call.registered);
		event_switch(&instance, line->event->call.registered, true);
	}
	events_left = 100;
	for (int n = 0; n < 2 * PAYLOADS; n++)
		for (int i = 0; i < sink_count; i++)
			fire_sample(sinks[i], n % PAYLOADS);
	list_for_each_entry(line, &dynamic_lines, link)
		if (line->kind->create == probe_create)
			fire_probe(probe_of_line(line));
	list_for_each_entry(line, &dynamic_lines, link)
		event_switch(&instance, line->event->call.registered, false);
}

/* The kernel's events. */

static const struct trace_event_field *describe(struct trace_event_call *call)
{
	return sample_fields;
}

static int attach(struct event_sink *sink)
{
	REQUIRE(sink_count < SINKS_MAX);
	sinks[sink_count++] = sink;
	return 0;
}

static void detach(struct event_sink *sink)
{
	int i = 0;

	while (sinks[i] != sink)
		i++;
	REQUIRE(i < sink_count);
	sinks[i] = sinks[--sink_count];
}

static const struct event_source source = { describe, attach, detach }, own_source = { describe };

static struct trace_event_class class = { .system = "s", .source = &source };
static struct trace_event_class own_class = { .system = "ftrace", .source = &own_source };

static struct trace_event_call calls[] = {
	{ .class = &class, .name = "a" },
	{ .class = &class, .name = "b" },
	{ .class = &own_class, .name = "print", .event.type = ENTRY_PRINT },
};

static int arm(struct probe *probe)
{
	return 0;
}

static void disarm(struct probe *probe)
{
}

void world_prepare(void)
{
	struct probe_kind *kinds[] = { &kprobe_kind, &uprobe_kind, &fprobe_kind, &tprobe_kind };

	for (int i = 0; i < ARRAY_SIZE(kinds); i++) {
		kinds[i]->arm = arm;
		kinds[i]->disarm = disarm;
		kinds[i]->widen = NULL;
	}
	sites_prepare();
	for (int i = 0; i < ARRAY_SIZE(calls); i++)
		REQUIRE(!event_register(&calls[i], NULL));
	REQUIRE(!dynamic_events_init() && !synthetic_events_init() && !probes_init());
	REQUIRE(!triggers_init() && !histograms_init());
}

void world_begin(void)
{
	now = 0;
	recorder_switch(&instance.recorder, true);
	event_part.create(&instance);
}

/* The registry keeps every system for good, and remembers the one that it used last. */
static void forget_systems(void)
{
	struct trace_event_call call = { .class = &class, .name = "last" };
	struct event_system *system;
	unsigned long number;

	REQUIRE(!event_register(&call, NULL));
	event_unregister(call.registered);
	event_forget_retired();
	xa_for_each_start(&event_systems, number, system, 2) {
		REQUIRE(xa_empty(&system->types));
		xa_destroy(&system->types);
		kfree(xa_erase(&event_systems, number));
	}
}

/* Or the registry would keep their fields, for the sake of records. */
void world_forget_records(void)
{
	struct dynamic_line *line;

	list_for_each_entry(line, &dynamic_lines, link)
		line->event->call.registered->recorded = false;
}

/* As when the instance is removed. Nothing may hold an event after that. */
void world_end(void)
{
	struct tracefs_place place;

	failing_allocation = 0;
	event_part.destroy(&instance);
	event_part.create(&instance);
	world_forget_records();
	world_top_file('d', &place);
	REQUIRE(!write_control(&place, "", 0, true));
	forget_systems();

	REQUIRE(list_empty(&dynamic_lines) && list_empty(&histograms));
	REQUIRE(!sink_count && !snapshots_armed);
	for (int i = 0; i < ARRAY_SIZE(calls); i++)
		REQUIRE(!calls[i].registered->pins);
}

bool world_top_file(char letter, struct tracefs_place *place)
{
	*place = (struct tracefs_place){ &instance, top_files[letter % ARRAY_SIZE(top_files)] };
	return place->arg;
}

struct event_type *world_event(unsigned int n)
{
	struct dynamic_line *line;

	if (n < ARRAY_SIZE(calls))
		return calls[n].registered;
	list_for_each_entry(line, &dynamic_lines, link)
		if (n-- == ARRAY_SIZE(calls))
			return line->event->call.registered;
	return NULL;
}

struct tracefs_place world_trigger_file(const struct event_type *type)
{
	return (struct tracefs_place){ &instance, trigger_control, type->id };
}

struct tracefs_place world_hist_file(const struct event_type *type)
{
	return (struct tracefs_place){ &instance, &hist_control, type->id };
}
