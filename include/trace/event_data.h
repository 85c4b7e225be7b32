/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The first of <trace/define_trace.h>'s readings: the tracepoints, the payloads,
 * and all that format files say.
 */

#undef DECLARE_TRACE
#define DECLARE_TRACE(point, params, values) \
	DEFINE_TRACE(point, PARAMS(params), PARAMS(values))

#define __TE_EVENT(class, text, point, params, values, first, last) \
	DEFINE_TRACE_FN(point, first, last, PARAMS params, PARAMS values)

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
	}

#define __TE_TEXT(name, class, text) \
	static const char trace_event_format_##name[] = PARAMS text;

#define TP_printk(fmt, ...)		"\"" fmt "\", " __stringify(__VA_ARGS__)
#define __entry				REC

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
#undef TP_printk
#undef __TE_CLASS
#undef __TE_EVAL
#undef __TE_EVENT
#undef __TE_TEXT
#undef __entry
#undef __print_ns_to_secs
#undef __print_ns_without_secs
