/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The second of <trace/define_trace.h>'s readings: the functions that write and
 * print a payload, and the definitions that the tracer registers.
 *
 * Event headers use two of the variables by name: "entry" for the payload, and
 * "p" for the scratch text. All others begin with underscores, to stay out of the
 * way of an event's parameters.
 */

#define DECLARE_TRACE(point, params, values)

/* @values is evaluated for the sake of __perf_task() and __perf_count(). */
#define __TE_CLASS(class, params, values, fields, fill) \
	static __always_inline void trace_event_values_##class params { } \
	static notrace void trace_event_raw_event_##class(void *__sink, PARAMS params) \
	{ \
		size_t __size = offsetof(struct trace_event_raw_##class, __data); \
		struct trace_event_write __write __uninitialized; \
		struct trace_event_raw_##class *entry; \
		__TE_EACH(PLACE, fields) \
		trace_event_prepare(&__write, _RET_IP_); \
		trace_event_values_##class values; \
		entry = trace_event_begin(&__write, __sink, max(__size, sizeof(*entry))); \
		if (!entry) \
			return; \
		__TE_EACH(STORE, fields) \
		{ PARAMS fill; } \
		trace_event_finish(&__write); \
	} \
	static const struct trace_event_class trace_event_class_##class __maybe_unused = { \
		__stringify(TRACE_SYSTEM), trace_event_raw_event_##class, \
		trace_event_fields_##class \
	};

/* Three of Linux's headers print "ret" or "flags" where they mean a field, and must compile. */
#define __TE_TEXT(name, class, text) \
	static notrace void trace_event_print_##name(struct event_text *__text, \
						     struct trace_seq *p, const void *__payload) \
	{ \
		struct trace_event_raw_##class *entry __maybe_unused = (void *)__payload; \
		const int ret __maybe_unused = 0, flags __maybe_unused = 0; \
		trace_event_printf(__text, PARAMS text); \
	} \
	static const struct trace_event_functions trace_event_text_##name __maybe_unused = { \
		trace_event_print_##name, trace_event_format_##name \
	};

/* The inline function is never called. It has the compiler check that the probe fits. */
#define __TE_EVENT(kind, text, point, params, values, first, last) \
	static inline void trace_event_check_##point(void) \
	{ \
		check_trace_callback_type_##point(trace_event_raw_event_##kind); \
	} \
	static struct trace_event_call event_##point = { \
		.class = &trace_event_class_##kind, \
		.tp = &__tracepoint_##point, \
		.event.funcs = &trace_event_text_##text, \
		.flags = TRACE_EVENT_FL_TRACEPOINT, \
	}; \
	static struct trace_event_call *__event_##point __used __section("_ftrace_events") = \
		&event_##point;

/* These two follow the event that they amend, so they cannot be part of its initialiser. */
#define __TE_AMEND(name, statement) \
	static int __init name(void) { statement; return 0; } \
	early_initcall(name);

#undef TRACE_EVENT_FLAGS
#define TRACE_EVENT_FLAGS(point, bits) \
	__TE_AMEND(trace_event_set_flags_##point, event_##point.flags |= (bits))

#undef TRACE_EVENT_PERF_PERM
#define TRACE_EVENT_PERF_PERM(point, ...) \
	static int trace_event_perm_##point(struct perf_event *p_event) \
	{ \
		return ({ __VA_ARGS__; }); \
	} \
	__TE_AMEND(trace_event_set_perm_##point, event_##point.perf_perm = trace_event_perm_##point)

#define __TE_NAMED(print, type, value, names, ...) ({ \
	static const struct type __names[] = { PARAMS names }; \
	print(p, value, ##__VA_ARGS__, __names, ARRAY_SIZE(__names)); \
})

#define TP_printk(fmt, ...)			fmt "\n", ##__VA_ARGS__
#define __entry					entry
#define __perf_task(value)			(__write.task = (value))
#define __perf_count(value)			(__write.count = (value))

#define __get_dynamic_array(name)		__TE_DATA(data_loc, name)
#define __get_dynamic_array_len(name)		__TE_SIZE(data_loc, name)
#define __get_str(name)				((char *)__TE_DATA(data_loc, name))
#define __get_sockaddr(name)			((struct sockaddr *)__TE_DATA(data_loc, name))
#define __get_cpumask(name)			__get_bitmask(name)
#define __get_bitmask(name) \
	trace_print_bitmask(p, __TE_DATA(data_loc, name), __TE_SIZE(data_loc, name))

#define __get_rel_dynamic_array(name)		__TE_DATA(rel_loc, name)
#define __get_rel_dynamic_array_len(name)	__TE_SIZE(rel_loc, name)
#define __get_rel_str(name)			((char *)__TE_DATA(rel_loc, name))
#define __get_rel_sockaddr(name)		((struct sockaddr *)__TE_DATA(rel_loc, name))
#define __get_rel_cpumask(name)			__get_rel_bitmask(name)
#define __get_rel_bitmask(name) \
	trace_print_bitmask(p, __TE_DATA(rel_loc, name), __TE_SIZE(rel_loc, name))

#define __get_buf(size)				trace_print_room(p, size)
#define __print_hex(bytes, count)		trace_print_hex(p, bytes, count, true)
#define __print_hex_str(bytes, count)		trace_print_hex(p, bytes, count, false)
#define __print_hex_dump(...)			trace_print_hex_dump(p, __VA_ARGS__)
#define __print_array(array, count, size)	trace_print_array(p, array, count, size)
#define __print_ns_to_secs(ns)			div_u64(ns, NSEC_PER_SEC)
#define __print_ns_without_secs(ns) \
	({ u64 __ns = (ns); (u32)do_div(__ns, NSEC_PER_SEC); })
#define __print_dynamic_array(name, size) \
	__print_array(__get_dynamic_array(name), __get_dynamic_array_len(name) / (size), size)
#define __print_flags(value, separator, ...) \
	__TE_NAMED(trace_print_long_flags, trace_print_flags, value, (__VA_ARGS__), separator)
#define __print_flags_u64(value, separator, ...) \
	__TE_NAMED(trace_print_flags, trace_print_flags_u64, value, (__VA_ARGS__), separator)
#define __print_symbolic(value, ...) \
	__TE_NAMED(trace_print_long_symbol, trace_print_flags, value, (__VA_ARGS__))
#define __print_symbolic_u64(value, ...) \
	__TE_NAMED(trace_print_symbol, trace_print_flags_u64, value, (__VA_ARGS__))

#include __TRACE_HEADER

/* The first reading of the next header must find all of these undefined. */
#undef TP_printk
#undef __TE_CLASS
#undef __TE_EVENT
#undef __TE_TEXT
#undef __entry
#undef __get_bitmask
#undef __get_buf
#undef __get_cpumask
#undef __get_dynamic_array
#undef __get_dynamic_array_len
#undef __get_rel_bitmask
#undef __get_rel_cpumask
#undef __get_rel_dynamic_array
#undef __get_rel_dynamic_array_len
#undef __get_rel_sockaddr
#undef __get_rel_str
#undef __get_sockaddr
#undef __get_str
#undef __perf_count
#undef __perf_task
#undef __print_array
#undef __print_dynamic_array
#undef __print_flags
#undef __print_flags_u64
#undef __print_hex
#undef __print_hex_dump
#undef __print_hex_str
#undef __print_ns_to_secs
#undef __print_ns_without_secs
#undef __print_symbolic
#undef __print_symbolic_u64
