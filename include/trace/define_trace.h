/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Every tracepoint header ends by including this file, outside its own guard.
 * In the one source file that defines CREATE_TRACE_POINTS, the header is then
 * read again, with macros that define what it had only declared.
 *
 * The header is found as TRACE_INCLUDE_PATH/TRACE_INCLUDE_FILE.h. The path
 * defaults to trace/events, and the name to TRACE_SYSTEM.
 */
#if defined(CREATE_TRACE_POINTS) && defined(TRACEPOINTS_ENABLED)

/* The second reading ends here too, and must not start a third. */
#undef CREATE_TRACE_POINTS

#include <linux/stringify.h>
#include <linux/trace_events.h>

#ifdef TRACE_INCLUDE_FILE
#define __TRACE_HEADER_NAME	TRACE_INCLUDE_FILE
#else
#define __TRACE_HEADER_NAME	TRACE_SYSTEM
#endif

#ifdef TRACE_INCLUDE_PATH
#define __TRACE_HEADER		__stringify(TRACE_INCLUDE_PATH/__TRACE_HEADER_NAME.h)
#else
#define __TRACE_HEADER		__stringify(trace/events/__TRACE_HEADER_NAME.h)
#endif

/* <linux/tracepoint.h> reduces most kinds of event to one of these three. */
#undef DECLARE_TRACE
#undef DECLARE_TRACE_CONDITION
#undef DECLARE_EVENT_NOP
#define DECLARE_TRACE(point, params, values) \
	DEFINE_TRACE(point, PARAMS(params), PARAMS(values))
#define DECLARE_TRACE_CONDITION(point, params, values, condition) \
	DEFINE_TRACE(point, PARAMS(params), PARAMS(values))
#define DECLARE_EVENT_NOP(point, params, values)

/* The others name functions to call for the first probe and after the last. */
#undef DEFINE_EVENT_FN
#undef TRACE_EVENT_FN
#undef TRACE_EVENT_FN_COND
#define DEFINE_EVENT_FN(class, point, params, values, first, last) \
	DEFINE_TRACE_FN(point, first, last, PARAMS(params), PARAMS(values))
#define TRACE_EVENT_FN(point, params, values, fields, fill, text, first, last) \
	DEFINE_TRACE_FN(point, first, last, PARAMS(params), PARAMS(values))
#define TRACE_EVENT_FN_COND(point, params, values, condition, fields, fill, text, first, last) \
	DEFINE_TRACE_FN(point, first, last, PARAMS(params), PARAMS(values))

#define TRACE_HEADER_MULTI_READ
#include __TRACE_HEADER
#undef TRACE_HEADER_MULTI_READ

#undef __TRACE_HEADER
#undef __TRACE_HEADER_NAME

/*
 * Without DECLARE_TRACE and TRACE_EVENT, <linux/tracepoint.h> defines the whole
 * family anew when the next header includes it.
 */
#undef DECLARE_EVENT_NOP
#undef DECLARE_TRACE
#undef DECLARE_TRACE_CONDITION
#undef DEFINE_EVENT_FN
#undef TRACE_EVENT
#undef TRACE_EVENT_FN
#undef TRACE_EVENT_FN_COND

#define CREATE_TRACE_POINTS

#endif
