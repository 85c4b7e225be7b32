/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Filters: conditions on the fields of a payload, compiled once and tested often.
 */
#ifndef _TRACE_FILTER_H
#define _TRACE_FILTER_H

#include <linux/log2.h>
#include <linux/unaligned.h>
#include <trace/event_support.h>

/* The longest expression, and how many parentheses may be open at once. */
#define FILTER_TEXT_MAX		4095
#define FILTER_DEPTH_MAX	32

/* How much is compared of a string that lies outside the payload, with its NUL. */
#define FILTER_STRING_MAX	1024

/**
 * struct filter_error - why an expression was refused
 * @cause: for the error log
 * @at: the offset of the fault
 */
struct filter_error {
	const char *cause;
	size_t at;
};

/* field.c */

/* The fields of struct trace_entry. A NULL name ends them. */
extern const struct trace_event_field common_fields[];

const struct trace_event_field *field_find(const struct trace_event_field *fields, const char *name,
					   size_t length);
bool field_holds_string(const struct trace_event_field *field);
bool field_points_to_string(const struct trace_event_field *field);

static inline bool field_is_located(const struct trace_event_field *field)
{
	return field->kind == TRACE_FIELD_data_loc || field->kind == TRACE_FIELD_rel_loc;
}

static inline bool field_is_number(const struct trace_event_field *field)
{
	return !field_is_located(field) && !field_holds_string(field) &&
	       is_power_of_2(field->size) && field->size <= sizeof(u64);
}

/* The value of a field for which field_is_number() holds, extended by its sign. */
static __always_inline u64 field_number(const struct trace_event_field *field, const void *payload)
{
	const void *at = payload + field->offset;

	if (field->size == sizeof(u64))
		return get_unaligned((const u64 *)at);
	if (field->size == sizeof(u32))
		return field->is_signed ? (s64)*(const s32 *)at : (s64)*(const u32 *)at;
	if (field->size == sizeof(u16))
		return field->is_signed ? *(const s16 *)at : *(const u16 *)at;
	return field->is_signed ? *(const s8 *)at : *(const u8 *)at;
}

/* Where the bytes of any field are. *@size is 0 for an array that runs to the payload's end. */
static inline const void *field_bytes(const struct trace_event_field *field, const void *payload,
				      size_t *size)
{
	const u32 *at = payload + field->offset;

	if (!field_is_located(field)) {
		*size = field->size;
		return at;
	}
	*size = trace_loc_size(*at);
	return trace_loc_data(field->kind == TRACE_FIELD_rel_loc ? at + 1 : payload, *at);
}

/**
 * struct filter_term - a comparison, in a language that has its own way to write them
 * @field: a number
 * @low: the least value for which it holds
 * @high: and the greatest
 * @negated: it holds for the others instead
 * @nonzero: but never for 0
 */
struct filter_term {
	const struct trace_event_field *field;
	u64 low;
	u64 high;
	bool negated;
	bool nonzero;
};

/* Moves *@at past a term and the space behind it; or to its fault, and returns the cause. */
typedef const char *(*filter_term_parser)(const char **at, struct filter_term *term);

/* parse.c; match.c, whose filter_match_preds() is in <linux/trace_events.h>. */

struct event_filter *filter_compile(const struct trace_event_field *fields, const char *text,
				    size_t length, bool privileged, struct filter_error *error);
struct event_filter *filter_compile_terms(filter_term_parser read_term, const char *text,
					  size_t length, struct filter_error *error);
const char *filter_text(const struct event_filter *filter);
bool filter_reads_common(const struct event_filter *filter);
bool filter_rejects_at_once(const struct event_filter *filter, const void *payload);
void filter_free(struct event_filter *filter);

#endif /* _TRACE_FILTER_H */
