// SPDX-License-Identifier: GPL-2.0
/*
 * tracing_thresh: how long something must take for a tracer to show it. The top
 * instance has the file, and it holds for all.
 */
#include "tracer.h"

u64 trace_thresh_ns __read_mostly;

void trace_thresh_set(u64 ns)
{
	lockdep_assert_held(&instance_lock);
	WRITE_ONCE(trace_thresh_ns, ns);
	trace_epoch_advance();
}

static u64 get_thresh(const struct tracefs_place *place)
{
	return div_u64(trace_thresh(), NSEC_PER_USEC);
}

static int set_thresh(struct control_input *in, u64 us)
{
	trace_thresh_set(us * NSEC_PER_USEC);
	return 0;
}

const struct control thresh_control = {
	.get = get_thresh, .set = set_thresh, .max = U64_MAX / NSEC_PER_USEC,
};

static const struct tracefs_entry files[] = {
	CONTROL_FILE("tracing_thresh", &thresh_control),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "Tracers that measure time\n"
		"  tracing_thresh         show only what took so many microseconds\n",
};

int __init thresh_init(void)
{
	control_add_top_files(&table);
	control_add_help(&help);
	return 0;
}
