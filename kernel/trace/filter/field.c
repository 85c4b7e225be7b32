// SPDX-License-Identifier: GPL-2.0
/*
 * Finding the fields of a payload, and telling from their types what they hold.
 */
#include "filter.h"

#define COMMON_FIELD(c_type, member) { \
	.type = #c_type, .name = "common_" #member, .is_signed = is_signed_type(c_type), \
	.offset = offsetof(struct trace_entry, member), .size = sizeof(c_type), \
}

const struct trace_event_field common_fields[] = {
	COMMON_FIELD(unsigned short, type),
	COMMON_FIELD(unsigned char, flags),
	COMMON_FIELD(unsigned char, preempt_count),
	COMMON_FIELD(int, pid),
	{ }
};

const struct trace_event_field *field_find(const struct trace_event_field *fields, const char *name,
					   size_t length)
{
	for (; fields->name; fields++)
		if (strlen(fields->name) == length && !memcmp(fields->name, name, length))
			return fields;
	return NULL;
}

bool field_holds_string(const struct trace_event_field *field)
{
	return field->kind != TRACE_FIELD_PLAIN && strstr(field->type, "char") &&
	       !strchr(field->type, '*');
}

bool field_points_to_string(const struct trace_event_field *field)
{
	const char *type = field->type + str_has_prefix(field->type, "const ");

	return field->kind == TRACE_FIELD_PLAIN && str_has_prefix(type, "char") &&
	       !strcmp(skip_spaces(type + strlen("char")), "*");
}
