/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The first of <trace/define_trace.h>'s readings: the tracepoints, the payloads,
 * all that format files say, and what BPF attaches to.
 */
#include <trace/event_bpf.h>

#define __TE_POINT(class, point, params, values, first, last, writable) \
	DEFINE_TRACE_FN(point, first, last, PARAMS params, PARAMS values) \
	__TE_BPF_POINT(class, point, params, values, writable)

#define __TE_EVENT(class, text, point, params, values, first, last) \
	__TE_POINT(class, point, params, values, first, last, 0)

/* Headers use these two where they are defined, and the plain forms elsewhere. */
#define DEFINE_EVENT_WRITABLE(class, point, params, values, size) \
	__TE_POINT(class, point, (params), (values), NULL, NULL, size)
#define DECLARE_TRACE_WRITABLE(point, params, values, size) \
	__TE_BPF_CLASS(point, (params), (values)) \
	__TE_POINT(point, point, (params), (values), NULL, NULL, size)

#undef DECLARE_TRACE
#define DECLARE_TRACE(point, params, values) \
	DECLARE_TRACE_WRITABLE(point, PARAMS(params), PARAMS(values), 0)

/* The table is inside a function so that its rows can all use one name for the struct. */
#define __TE_CLASS(class, params, values, fields, fill) \
	struct trace_event_raw_##class { \
		struct trace_entry ent; \
		__TE_EACH(MEMBER, fields) \
		char __data[]; \
	}; \
	static notrace const struct trace_event_field *trace_event_fields_##class(void) \
	{ \
		typedef struct trace_event_raw_##class __payload_t __maybe_unused; \
		static const struct trace_event_field __rows[] = { __TE_EACH(ROW, fields) { } }; \
		return __rows; \
	} \
	__TE_BPF_CLASS(class, params, values)

#define __TE_TEXT(name, class, text) \
	static const char trace_event_format_##name[] = PARAMS text;

#define TP_printk(fmt, ...)		"\"" fmt "\", " __stringify(__VA_ARGS__)
#define __entry				REC
#define __perf_task(value)		(value)
#define __perf_count(value)		(value)

/* Parsers of format files do not know these two. */
#define __print_ns_to_secs(ns)		((ns) / 1000000000UL)
#define __print_ns_without_secs(ns)	((ns) % 1000000000UL)

/* A format file shows @value in place of @name. */
#define __TE_EVAL(id, name, value) \
	static const struct trace_eval_map id = { __stringify(TRACE_SYSTEM), name, value }; \
	static const struct trace_eval_map *__PASTE(id, _entry) \
		__used __section("_ftrace_eval_map") = &id

#undef TRACE_DEFINE_ENUM
#undef TRACE_DEFINE_SIZEOF
#define TRACE_DEFINE_ENUM(name)		__TE_EVAL(__UNIQUE_ID(eval), #name, name);
#define TRACE_DEFINE_SIZEOF(type) \
	__TE_EVAL(__UNIQUE_ID(eval), "sizeof(" #type ")", sizeof(type));

#include __TRACE_HEADER

#undef TRACE_DEFINE_ENUM
#undef TRACE_DEFINE_SIZEOF
#define TRACE_DEFINE_ENUM(x)
#define TRACE_DEFINE_SIZEOF(x)

#undef DECLARE_TRACE
#undef DECLARE_TRACE_WRITABLE
#undef DEFINE_EVENT_WRITABLE
#undef TP_printk
#undef __TE_CLASS
#undef __TE_EVAL
#undef __TE_EVENT
#undef __TE_POINT
#undef __TE_TEXT
#undef __entry
#undef __perf_count
#undef __perf_task
#undef __print_ns_to_secs
#undef __print_ns_without_secs
