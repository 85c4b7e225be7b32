/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The language of TRACE_EVENT(), in terms of what each reading defines:
 *
 *	__TE_CLASS(class, params, values, fields, fill)		a payload
 *	__TE_TEXT(name, class, text)				a way to print one
 *	__TE_EVENT(class, text name, point, params, values, first, last)
 *
 * An argument that may hold commas arrives in parentheses, which "PARAMS x" takes off.
 * Only <trace/define_trace.h> includes this, once for each header.
 */

#undef DECLARE_EVENT_CLASS
#define DECLARE_EVENT_CLASS(class, params, values, fields, fill, text) \
	__TE_CLASS(class, (params), (values), fields, (fill)) \
	__TE_TEXT(class_##class, class, (text))

#undef DEFINE_EVENT_FN
#define DEFINE_EVENT_FN(class, point, params, values, first, last) \
	__TE_EVENT(class, class_##class, point, (params), (values), first, last)

#undef DEFINE_EVENT_PRINT
#define DEFINE_EVENT_PRINT(class, point, params, values, text) \
	__TE_TEXT(event_##point, class, (text)) \
	__TE_EVENT(class, event_##point, point, (params), (values), NULL, NULL)

#undef DEFINE_EVENT
#define DEFINE_EVENT(class, point, params, values) \
	DEFINE_EVENT_FN(class, point, PARAMS(params), PARAMS(values), NULL, NULL)

#undef TRACE_EVENT_FN
#define TRACE_EVENT_FN(point, params, values, fields, fill, text, first, last) \
	DECLARE_EVENT_CLASS(point, PARAMS(params), PARAMS(values), fields, PARAMS(fill), \
			    PARAMS(text)) \
	DEFINE_EVENT_FN(point, point, PARAMS(params), PARAMS(values), first, last)

#undef TRACE_EVENT
#define TRACE_EVENT(point, params, values, fields, fill, text) \
	TRACE_EVENT_FN(point, PARAMS(params), PARAMS(values), fields, PARAMS(fill), PARAMS(text), \
		       NULL, NULL)

/* A condition is tested where the tracepoint stands, so it plays no part here. */

#undef DECLARE_TRACE_CONDITION
#define DECLARE_TRACE_CONDITION(point, params, values, unused) \
	DECLARE_TRACE(point, PARAMS(params), PARAMS(values))

#undef DEFINE_EVENT_CONDITION
#define DEFINE_EVENT_CONDITION(class, point, params, values, unused) \
	DEFINE_EVENT(class, point, PARAMS(params), PARAMS(values))

#undef TRACE_EVENT_CONDITION
#define TRACE_EVENT_CONDITION(point, params, values, unused, fields, fill, text) \
	TRACE_EVENT(point, PARAMS(params), PARAMS(values), fields, PARAMS(fill), PARAMS(text))

#undef TRACE_EVENT_FN_COND
#define TRACE_EVENT_FN_COND(point, params, values, unused, fields, fill, text, first, last) \
	TRACE_EVENT_FN(point, PARAMS(params), PARAMS(values), fields, PARAMS(fill), PARAMS(text), \
		       first, last)

#undef DECLARE_EVENT_NOP
#define DECLARE_EVENT_NOP(point, params, values)

#ifndef _TRACE_EVENT_LANGUAGE_H
#define _TRACE_EVENT_LANGUAGE_H

#define TP_STRUCT__entry(...)	__VA_ARGS__
#define TP_fast_assign(...)	__VA_ARGS__

/*
 * Each field becomes a tuple, of one of two shapes:
 *
 *	(FIXED_SIZE, kind, type, name, brackets, length, is_signed)
 *	(ANY_SIZE, data_loc or rel_loc, type, name, is_signed, string, bytes)
 */
#define __field(type, name) \
	(FIXED_SIZE, TRACE_FIELD_PLAIN, type, name, , 0, is_signed_type(type))
#define __field_struct(type, name) \
	(FIXED_SIZE, TRACE_FIELD_PLAIN, type, name, , 0, false)
#define __array(type, name, length) \
	(FIXED_SIZE, TRACE_FIELD_ARRAY, type, name, [length], length, is_signed_type(type))

/* Filters tell from the type how to compare a field. */
#define __field_ext(type, name, hint)		__field(type, name)
#define __field_struct_ext(type, name, hint)	__field_struct(type, name)

#define __TE_ARRAY(loc, type, name, length) \
	(ANY_SIZE, loc, type, name, is_signed_type(type), NULL, (length) * sizeof(type))
#define __TE_STRING(loc, name, string) \
	(ANY_SIZE, loc, char, name, false, string, strlen(trace_event_string(__string_##name)) + 1)
#define __TE_STRING_LEN(loc, name, string, length) \
	(ANY_SIZE, loc, char, name, false, string, trace_event_string_size(__string_##name, length))
#define __TE_BITS(loc, type, name, bits) \
	(ANY_SIZE, loc, type, name, false, NULL, __TE_BYTES(bits))
#define __TE_BYTES(bits)			(BITS_TO_LONGS(bits) * sizeof(long))

#define __dynamic_array(type, name, length)	__TE_ARRAY(data_loc, type, name, length)
#define __sockaddr(name, length)		__TE_ARRAY(data_loc, u8, name, length)
#define __string(name, string)			__TE_STRING(data_loc, name, string)
#define __string_len(name, string, length)	__TE_STRING_LEN(data_loc, name, string, length)
#define __bitmask(name, bits)			__TE_BITS(data_loc, unsigned long, name, bits)
#define __cpumask(name) \
	__TE_BITS(data_loc, cpumask_t, name, nr_cpumask_bits)
#define __vstring(name, fmt, args) \
	__TE_ARRAY(data_loc, char, name, trace_event_vstring_size(fmt, args))

#define __rel_dynamic_array(type, name, length)	__TE_ARRAY(rel_loc, type, name, length)
#define __rel_sockaddr(name, length)		__TE_ARRAY(rel_loc, u8, name, length)
#define __rel_string(name, string)		__TE_STRING(rel_loc, name, string)
#define __rel_string_len(name, string, length)	__TE_STRING_LEN(rel_loc, name, string, length)
#define __rel_bitmask(name, bits)		__TE_BITS(rel_loc, unsigned long, name, bits)
#define __rel_cpumask(name)			__TE_BITS(rel_loc, cpumask_t, name, nr_cpumask_bits)

/*
 * __TE_EACH(USE, (A, x) (B, y)) gives __TE_USE_A(x) __TE_USE_B(y).
 * A macro cannot call itself, so each use has two, which hand the next tuple to
 * one another. The name that is left over at the end is pasted into an empty one.
 */
#define __TE_EACH(use, fields)		__TE_CLOSE(__TE_##use##_ODD fields)
#define __TE_CLOSE(...)			__TE_PASTE_END(__VA_ARGS__)
#define __TE_PASTE_END(...)		__VA_ARGS__##_END

/* The members of the payload's struct. BPF programs know their names. */
#define __TE_MEMBER_FIXED_SIZE(kind, type, name, brackets, ...)	type name brackets;
#define __TE_MEMBER_ANY_SIZE(loc, type, name, ...)			u32 __##loc##_##name;
#define __TE_MEMBER_ODD(shape, ...)	__TE_MEMBER_##shape(__VA_ARGS__) __TE_MEMBER_EVEN
#define __TE_MEMBER_EVEN(shape, ...)	__TE_MEMBER_##shape(__VA_ARGS__) __TE_MEMBER_ODD
#define __TE_MEMBER_ODD_END
#define __TE_MEMBER_EVEN_END

/* The rows of the table that describes a __payload_t. */
#define __TE_ROW(kind, type, name, member, length, is_signed) \
	{ #type, #name, offsetof(__payload_t, member), sizeof_field(__payload_t, member), \
	  length, kind, is_signed },
#define __TE_ROW_FIXED_SIZE(kind, type, name, brackets, length, is_signed) \
	__TE_ROW(kind, type, name, name, length, is_signed)
#define __TE_ROW_ANY_SIZE(loc, type, name, is_signed, ...) \
	__TE_ROW(TRACE_FIELD_##loc, type, name, __##loc##_##name, 0, is_signed)
#define __TE_ROW_ODD(shape, ...)	__TE_ROW_##shape(__VA_ARGS__) __TE_ROW_EVEN
#define __TE_ROW_EVEN(shape, ...)	__TE_ROW_##shape(__VA_ARGS__) __TE_ROW_ODD
#define __TE_ROW_ODD_END
#define __TE_ROW_EVEN_END

/* In a probe, before there is a payload: finds each field of any size a place in __size bytes. */
#define __TE_PLACE_FIXED_SIZE(...)
#define __TE_PLACE_ANY_SIZE(loc, type, name, is_signed, string, bytes) \
	const void *__string_##name __maybe_unused = (string); \
	u32 __place_##name = trace_event_place(&__size, bytes);
#define __TE_PLACE_ODD(shape, ...)	__TE_PLACE_##shape(__VA_ARGS__) __TE_PLACE_EVEN
#define __TE_PLACE_EVEN(shape, ...)	__TE_PLACE_##shape(__VA_ARGS__) __TE_PLACE_ODD
#define __TE_PLACE_ODD_END
#define __TE_PLACE_EVEN_END

/* And once there is one: stores those places in it. */
#define __TE_ORIGIN_data_loc(member)	0
#define __TE_ORIGIN_rel_loc(member)	offsetofend(typeof(*entry), member)
#define __TE_STORE_FIXED_SIZE(...)
#define __TE_STORE_ANY_SIZE(loc, type, name, ...) \
	entry->__##loc##_##name = __place_##name - __TE_ORIGIN_##loc(__##loc##_##name);
#define __TE_STORE_ODD(shape, ...)	__TE_STORE_##shape(__VA_ARGS__) __TE_STORE_EVEN
#define __TE_STORE_EVEN(shape, ...)	__TE_STORE_##shape(__VA_ARGS__) __TE_STORE_ODD
#define __TE_STORE_ODD_END
#define __TE_STORE_EVEN_END

/* Where the data of such a field is, and how much of it. */
#define __TE_DATA(loc, name) \
	trace_loc_data((const char *)entry + __TE_ORIGIN_##loc(__##loc##_##name), \
		       entry->__##loc##_##name)
#define __TE_SIZE(loc, name)		trace_loc_size(entry->__##loc##_##name)

/* For TP_fast_assign(). */
#define __TE_COPY_STRING(loc, name) \
	trace_event_string_copy(__TE_DATA(loc, name), __TE_SIZE(loc, name), __string_##name)
#define __TE_COPY(loc, name, from, bytes)	memcpy(__TE_DATA(loc, name), from, bytes)

#define __assign_str(name)			__TE_COPY_STRING(data_loc, name)
#define __assign_sockaddr(name, from, bytes)	__TE_COPY(data_loc, name, from, bytes)
#define __assign_bitmask(name, from, bits)	__TE_COPY(data_loc, name, from, __TE_BYTES(bits))
#define __assign_cpumask(name, from)		__assign_bitmask(name, from, nr_cpumask_bits)
#define __assign_vstr(name, fmt, args) \
	trace_event_vstring_copy(__TE_DATA(data_loc, name), __TE_SIZE(data_loc, name), fmt, args)

#define __assign_rel_str(name)			__TE_COPY_STRING(rel_loc, name)
#define __assign_rel_sockaddr(name, from, bytes) __TE_COPY(rel_loc, name, from, bytes)
#define __assign_rel_bitmask(name, from, bits)	__TE_COPY(rel_loc, name, from, __TE_BYTES(bits))
#define __assign_rel_cpumask(name, from)	__assign_rel_bitmask(name, from, nr_cpumask_bits)

#endif /* _TRACE_EVENT_LANGUAGE_H */
