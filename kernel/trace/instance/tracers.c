// SPDX-License-Identifier: GPL-2.0
/*
 * The list of tracers, and changing from one to another.
 */
#include "instance.h"

/* Complete before the first file can be read. */
LIST_HEAD(tracers);

static int start_nothing(struct trace_array *tr)
{
	return 0;
}

static void stop_nothing(struct trace_array *tr)
{
}

struct tracer nop_tracer = {
	.name = "nop",
	.start = start_nothing,
	.stop = stop_nothing,
};

void __init tracer_register(struct tracer *tracer)
{
	list_add(&tracer->link, &tracers);
}

const struct tracer *tracer_find(const char *name)
{
	struct tracer *tracer;

	list_for_each_entry(tracer, &tracers, link)
		if (!strcmp(tracer->name, name))
			return tracer;
	return NULL;
}

/*
 * Starts @tracer on an empty buffer. The old one stops only then, so that after a failure
 * it goes on with its records and its results.
 */
int instance_set_tracer(struct trace_array *tr, const struct tracer *tracer)
{
	const struct tracer *old = tr->tracer;
	int err;

	lockdep_assert_held(&instance_lock);
	if (tracer == old)
		return 0;
	/* The pause would cost the old one some records. */
	err = tracer->check ? tracer->check(tr) : 0;
	if (!err && tracer != &nop_tracer)
		err = recorder_expand(&tr->recorder);
	if (err)
		return err;

	/* The patching is no part of what the user wants to see. */
	recorder_pause(&tr->recorder);
	err = tracer->start(tr);
	if (!err) {
		old->stop(tr);
		recorder_clear(&tr->recorder, RECORD_ALL_CPUS, false);
		WRITE_ONCE(tr->tracer, tracer);
	}
	recorder_resume(&tr->recorder);
	return err;
}

/* Empties the buffers, unless the clock is the one in use. */
void instance_set_clock(struct trace_array *tr, const struct timebase *timebase)
{
	lockdep_assert_held(&instance_lock);
	if (timebase == tr->recorder.timebase)
		return;

	recorder_pause(&tr->recorder);
	recorder_set_timebase(&tr->recorder, timebase);
	if (tr->tracer->clock_changed)
		tr->tracer->clock_changed(tr);
	recorder_resume(&tr->recorder);
}
