/* SPDX-License-Identifier: GPL-2.0 */
#undef TRACE_SYSTEM
#define TRACE_SYSTEM teller

#if !defined(_TEST_TELLER_H) || defined(TRACE_HEADER_MULTI_READ)
#define _TEST_TELLER_H

#include <linux/tracepoint.h>

#ifndef _TEST_TELLER_ONCE
#define _TEST_TELLER_ONCE
enum { TELLER_RED = 1, TELLER_GREEN = 2, TELLER_GREENER = 6 };

int teller_first_probe(void);
#endif

TRACE_DEFINE_ENUM(TELLER_RED);
TRACE_DEFINE_ENUM(TELLER_GREEN);
TRACE_DEFINE_ENUM(TELLER_GREENER);
TRACE_DEFINE_SIZEOF(u16);

/* A field of each kind that a filter can compare. */
TRACE_EVENT(count,
	TP_PROTO(long n, const char *word, unsigned long caller),
	TP_ARGS(n, word, caller),
	TP_STRUCT__entry(
		__field(long, n)
		__field(s8, minus)
		__field(u16, thousands)
		__field(int, parity)
		__field(unsigned long, caller)
		__field(const char *, pointer)
		__array(char, four, 4)
		__string(word, word)
		__rel_string(again, word)
		__cpumask(cpus)
	),
	TP_fast_assign(
		__entry->n = n;
		__entry->minus = -n;
		__entry->thousands = 1000 * n;
		__entry->parity = n % 2;
		__entry->caller = caller;
		__entry->pointer = word;
		strtomem_pad(__entry->four, word, '\0');
		__assign_str(word);
		__assign_rel_str(again);
		__assign_cpumask(cpus, cpumask_bits(n > 2 ? cpu_online_mask : cpumask_of(n % 2)));
	),
	TP_printk("%s n %ld", __get_str(word), __entry->n)
);

TRACE_EVENT(pieces,
	TP_PROTO(int value, const u16 *list, const char *nothing),
	TP_ARGS(value, list, nothing),
	TP_STRUCT__entry(
		__field(int, value)
		__field(void *, function)
		__dynamic_array(u16, list, 2)
		__string(nothing, nothing)
		__string_len(part, "partial", 4)
	),
	TP_fast_assign(
		__entry->value = value;
		__entry->function = teller_first_probe;
		memcpy(__get_dynamic_array(list), list, __get_dynamic_array_len(list));
		__assign_str(nothing);
		__assign_str(part);
	),
	TP_printk("TELLER_RED %s %s %s [%s] %s %s [%6s|%-6s|%.*s] [%3d|%#x|%hhd] %*phN %ps 100%%",
		  __print_symbolic(__entry->value, { TELLER_RED, "red" },
				   { TELLER_GREENER, "greener" }),
		  __print_flags(__entry->value, "|", { TELLER_RED, "R" }, { TELLER_GREEN, "G" }),
		  __print_array(__get_dynamic_array(list), 2, sizeof(u16)),
		  __print_hex(__get_dynamic_array(list), 4),
		  __print_hex_str(__get_dynamic_array(list), 4), __get_str(nothing),
		  __get_str(part), __get_str(part), 2, __get_str(part),
		  -__entry->value, __entry->value, 255, 2, __get_dynamic_array(list),
		  __entry->function)
);

/* Keeps the address of a string, as careless events do. */
TRACE_EVENT(pointer,
	TP_PROTO(const char *string),
	TP_ARGS(string),
	TP_STRUCT__entry(__field(const char *, string)),
	TP_fast_assign(__entry->string = string;),
	TP_printk("%s", __entry->string)
);

DECLARE_EVENT_CLASS(words,
	TP_PROTO(const char *text),
	TP_ARGS(text),
	TP_STRUCT__entry(__string(text, text)),
	TP_fast_assign(__assign_str(text);),
	TP_printk("%s", __get_str(text))
);

DEFINE_EVENT(words, text, TP_PROTO(const char *text), TP_ARGS(text));

DEFINE_EVENT_FN(words, fussy, TP_PROTO(const char *text), TP_ARGS(text), teller_first_probe, NULL);

#endif

#undef TRACE_INCLUDE_PATH
#define TRACE_INCLUDE_PATH .
#include <trace/define_trace.h>
