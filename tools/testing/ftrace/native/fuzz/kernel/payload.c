// SPDX-License-Identifier: GPL-2.0
/*
 * An event with every kind of field.
 */
#include "fuzz.h"

struct sample {
	struct trace_entry common;
	int pid;
	u32 flags;
	s8 tiny;
	u8 byte;
	s16 prio;
	char name[12];
	s64 delta;
	unsigned long ip;
	const char *text;
	u8 mac[6];
	u16 port;
	u32 path, note, cpus, stack;
	char data[];
};

#define FIELD(c_type, member, ...) \
	{ #c_type, #member, offsetof(struct sample, member), sizeof_field(struct sample, member), \
	  __VA_ARGS__ }

const struct trace_event_field sample_fields[] = {
	FIELD(int, pid, .is_signed = true),
	FIELD(u32, flags),
	FIELD(s8, tiny, .is_signed = true),
	FIELD(u8, byte),
	FIELD(s16, prio, .is_signed = true),
	FIELD(char, name, 12, TRACE_FIELD_ARRAY),
	FIELD(s64, delta, .is_signed = true),
	FIELD(unsigned long, ip),
	FIELD(const char *, text),
	FIELD(u8, mac, 6, TRACE_FIELD_ARRAY),
	FIELD(u16, port),
	FIELD(char, path, .kind = TRACE_FIELD_data_loc),
	FIELD(char, note, .kind = TRACE_FIELD_rel_loc),
	FIELD(cpumask_t, cpus, .kind = TRACE_FIELD_data_loc),
	FIELD(unsigned long, stack, .kind = TRACE_FIELD_data_loc),
	{ }
};

/* For free(). The first is all zeros, the second plain, and the last all ones, with no NUL. */
void *sample_payload(unsigned int n, size_t *size)
{
	static const u32 lengths[PAYLOADS] = { 0, 8, 1200 };
	u32 length = lengths[n], data = offsetof(struct sample, data);
	struct sample *sample;

	*size = data + max(length, 8);
	sample = memset(malloc(*size), n == PAYLOADS - 1 ? 0xff : 0, *size);
	if (n == 1) {
		*sample = (struct sample){ { .pid = 1 }, 1, 2, 3, 4, 5, "aaa", 6,
					   kallsyms_lookup_name("vfs_read") + 1 };
		strscpy(sample->data, "aaa", length);
	}
	sample->path = length << 16 | data;
	sample->note = length << 16 | (data - offsetofend(struct sample, note));
	sample->cpus = sizeof(long) << 16 | data;
	sample->stack = length << 16 | data;
	return sample;
}
