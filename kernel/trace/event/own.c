// SPDX-License-Identifier: GPL-2.0
/*
 * events/ftrace/: the tracer's own records, described for tools that read raw pages.
 */
#include "event.h"

#define FIELD(entry, c_type, member) { \
	.type = #c_type, .name = #member, .is_signed = is_signed_type(c_type), \
	.offset = offsetof(struct entry, member), .size = sizeof_field(struct entry, member), \
}

#define ARRAY(entry, c_type, member, count) { \
	.type = #c_type, .name = #member, .kind = TRACE_FIELD_ARRAY, .length = count, \
	.offset = offsetof(struct entry, member), .size = (count) * sizeof(c_type), \
}

#define FIELDS(...)	((const struct trace_event_field[]){ __VA_ARGS__, { } })

/* Tools take this many frames from the format, and the rest from the size of the record. */
#define STACK_SHOWN	8

#define STACK_LINES	"\\t=> %ps\\n\\t=> %ps\\n"
#define STACK_FRAME(n)	", (void *)REC->caller[" #n "]"
#define STACK_FORMAT \
	"\"" STACK_LINES "\\t=> %ps\\n\" \"" STACK_LINES "\\t=> %ps\\n\" \"" STACK_LINES "\"" \
	STACK_FRAME(0) STACK_FRAME(1) STACK_FRAME(2) STACK_FRAME(3) \
	STACK_FRAME(4) STACK_FRAME(5) STACK_FRAME(6) STACK_FRAME(7)

#define RETURN_FORMAT(more, more_values) \
	"\"<-- %ps (%d) (start: %llx  end: %llx) over: %d" more "\", (void *)REC->func, " \
	"REC->depth, REC->calltime, REC->rettime, REC->depth" more_values

#define HWLAT_FORMAT \
	"\"cnt:%u\\tts:%010llu.%010lu\\tinner:%llu\\touter:%llu\\tcount:%d\\tnmi-ts:%llu" \
	"\\tnmi-count:%u\\n\", REC->seqnum, REC->tv_sec, REC->tv_nsec, REC->duration, " \
	"REC->outer_duration, REC->count, REC->nmi_total_ts, REC->nmi_count"

#define SWITCH_FIELDS \
	FIELDS(FIELD(switch_entry, unsigned int, prev_pid), \
	       FIELD(switch_entry, unsigned int, next_pid), \
	       FIELD(switch_entry, unsigned int, next_cpu), \
	       FIELD(switch_entry, unsigned char, prev_prio), \
	       FIELD(switch_entry, unsigned char, prev_state), \
	       FIELD(switch_entry, unsigned char, next_prio), \
	       FIELD(switch_entry, unsigned char, next_state))

#define SWITCH_FORMAT(arrow) \
	"\"%u:%u:%u  " arrow " %u:%u:%u [%03u]\", REC->prev_pid, REC->prev_prio, REC->prev_state, " \
	"REC->next_pid, REC->next_prio, REC->next_state, REC->next_cpu"

struct own_event {
	enum entry_type id;
	const char *name;
	const struct trace_event_field *fields;
	struct trace_event_functions text;
};

static const struct own_event own_events[] = {
	{
		ENTRY_FUNCTION, "function",
		FIELDS(FIELD(function_entry, unsigned long, ip),
		       FIELD(function_entry, unsigned long, parent_ip)),
		{ .format = "\" %ps <-- %ps\", (void *)REC->ip, (void *)REC->parent_ip" },
	}, {
		ENTRY_CALL, "funcgraph_entry",
		FIELDS(FIELD(call_entry, unsigned long, func), FIELD(call_entry, int, depth)),
		{ .format = "\"--> %ps (%d)\", (void *)REC->func, REC->depth" },
	}, {
		ENTRY_RETURN, "funcgraph_exit",
		(const struct trace_event_field[]){
			FIELD(return_entry, unsigned long, func),
#ifdef CONFIG_FUNCTION_GRAPH_RETVAL
			FIELD(return_entry, unsigned long, retval),
#endif
			FIELD(return_entry, int, depth),
			FIELD(return_entry, unsigned int, overrun),
			FIELD(return_entry, unsigned long long, calltime),
			FIELD(return_entry, unsigned long long, rettime),
			{ }
		},
		{ .format = IS_ENABLED(CONFIG_FUNCTION_GRAPH_RETVAL) ?
			    RETURN_FORMAT(" retval: %lx", ", REC->retval") :
			    RETURN_FORMAT("", "") },
	}, {
		ENTRY_SWITCH, "context_switch", SWITCH_FIELDS, { .format = SWITCH_FORMAT("==>") },
	}, {
		ENTRY_WAKEUP, "wakeup", SWITCH_FIELDS, { .format = SWITCH_FORMAT("==+") },
	}, {
		ENTRY_STACK, "kernel_stack",
		FIELDS(FIELD(stack_entry, int, size),
		       ARRAY(stack_entry, unsigned long, caller, STACK_SHOWN)),
		{ .format = STACK_FORMAT },
	}, {
		ENTRY_USER_STACK, "user_stack",
		FIELDS(FIELD(user_stack_entry, unsigned int, tgid),
		       ARRAY(user_stack_entry, unsigned long, caller, STACK_SHOWN)),
		{ .format = STACK_FORMAT },
	}, {
		ENTRY_PRINT, "print",
		FIELDS(FIELD(print_entry, unsigned long, ip), ARRAY(print_entry, char, buf, 0)),
		{ .format = "\"%ps: %s\", (void *)REC->ip, REC->buf" },
	}, {
		ENTRY_BPRINT, "bprint",
		FIELDS(FIELD(bprint_entry, unsigned long, ip),
		       FIELD(bprint_entry, const char *, fmt),
		       ARRAY(bprint_entry, u32, buf, 0)),
		{ .format = "\"%ps: %s\", (void *)REC->ip, REC->fmt" },
	}, {
		ENTRY_BPUTS, "bputs",
		FIELDS(FIELD(bputs_entry, unsigned long, ip),
		       FIELD(bputs_entry, const char *, str)),
		{ .format = "\"%ps: %s\", (void *)REC->ip, REC->str" },
	}, {
		ENTRY_HWLAT, "hwlat",
		FIELDS(FIELD(hwlat_entry, u64, duration),
		       FIELD(hwlat_entry, u64, outer_duration),
		       FIELD(hwlat_entry, u64, nmi_total_ts),
		       FIELD(hwlat_entry, s64, tv_sec),
		       FIELD(hwlat_entry, long, tv_nsec),
		       FIELD(hwlat_entry, unsigned int, nmi_count),
		       FIELD(hwlat_entry, unsigned int, seqnum),
		       FIELD(hwlat_entry, unsigned int, count)),
		{ .format = HWLAT_FORMAT },
	}, {
		ENTRY_RAW_DATA, "raw_data",
		FIELDS(FIELD(raw_data_entry, unsigned int, id),
		       ARRAY(raw_data_entry, char, buf, 0)),
		{ .format = "\"id:%04x %08x\", REC->id, (int)REC->buf[0]" },
	},
};

static struct trace_event_call calls[ARRAY_SIZE(own_events)];

static const struct trace_event_field *own_fields(struct trace_event_call *call)
{
	return own_events[call - calls].fields;
}

static const struct event_source own_source = { .fields = own_fields };
static const struct trace_event_class own_class = { .system = "ftrace", .source = &own_source };

int __init own_events_init(void)
{
	int err = 0;

	for (int i = 0; !err && i < ARRAY_SIZE(calls); i++) {
		calls[i].class = &own_class;
		calls[i].name = own_events[i].name;
		calls[i].event.type = own_events[i].id;
		calls[i].event.funcs = &own_events[i].text;
		err = event_register(&calls[i], NULL);
	}
	return err;
}
