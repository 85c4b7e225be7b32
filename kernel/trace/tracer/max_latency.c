// SPDX-License-Identifier: GPL-2.0
/*
 * tracing_max_latency: the longest delay that an instance's tracer has reported.
 */
#include "tracer.h"

struct instance_part max_latency_part __read_mostly = { .size = sizeof(u64) };

/* Safe in any context. A tracer that writes from several CPUs orders them itself. */
void max_latency_set(struct trace_array *tr, u64 ns)
{
	WRITE_ONCE(*(u64 *)instance_part(tr, &max_latency_part), ns);
}

static u64 get_max(const struct tracefs_place *place)
{
	return div_u64(max_latency(place->data), NSEC_PER_USEC);
}

static int set_max(struct control_input *in, u64 us)
{
	max_latency_set(in->tr, us * NSEC_PER_USEC);
	return 0;
}

static const struct control max_control = {
	.get = get_max, .set = set_max, .max = U64_MAX / NSEC_PER_USEC,
};

static const struct tracefs_entry files[] = {
	CONTROL_FILE("tracing_max_latency", &max_control),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "The latency tracers\n"
		"  tracing_max_latency    the worst so far, in microseconds; write 0 to begin again\n",
};

int __init max_latency_init(void)
{
	int err = instance_part_register(&max_latency_part);

	if (err)
		return err;
	control_add_instance_files(&table);
	control_add_help(&help);
	return 0;
}
