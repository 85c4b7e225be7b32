/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Every tracepoint header ends by including this file, outside its own guard.
 * In the one source file that defines CREATE_TRACE_POINTS, the header is then
 * read twice more, with macros that define what it had only declared:
 *
 *	event_language.h	reduces the language to a few primitives
 *	event_data.h		makes tracepoints, structs and tables of them
 *	event_code.h		makes the functions that write and print
 *
 * It takes two readings because the arguments of TP_printk() are needed as text,
 * with __get_str() and its like left alone, and as code.
 *
 * The header is found as TRACE_INCLUDE_PATH/TRACE_INCLUDE_FILE.h. The path
 * defaults to trace/events, and the name to TRACE_SYSTEM.
 */
#if defined(CREATE_TRACE_POINTS) && defined(TRACEPOINTS_ENABLED)

/* Those readings end here too, and must not start more. */
#undef CREATE_TRACE_POINTS

#include <linux/stringify.h>
#include <trace/event_support.h>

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

#define TRACE_HEADER_MULTI_READ
#include <trace/event_language.h>
#include <trace/event_data.h>
#include <trace/event_code.h>
#undef TRACE_HEADER_MULTI_READ

#undef __TRACE_HEADER
#undef __TRACE_HEADER_NAME

/*
 * Without DECLARE_TRACE and TRACE_EVENT, <linux/tracepoint.h> defines the whole
 * family anew when the next header includes it.
 */
#undef DECLARE_EVENT_CLASS
#undef DECLARE_EVENT_NOP
#undef DECLARE_TRACE
#undef DECLARE_TRACE_CONDITION
#undef DEFINE_EVENT
#undef DEFINE_EVENT_CONDITION
#undef DEFINE_EVENT_FN
#undef DEFINE_EVENT_PRINT
#undef TRACE_EVENT
#undef TRACE_EVENT_CONDITION
#undef TRACE_EVENT_FLAGS
#undef TRACE_EVENT_FN
#undef TRACE_EVENT_FN_COND
#undef TRACE_EVENT_PERF_PERM

#define CREATE_TRACE_POINTS

#endif
