// SPDX-License-Identifier: GPL-2.0
/*
 * The file reset.
 *
 * Settings hold one another in place: a trigger holds a probe, and may turn on an
 * event that has just been turned off. Nothing here knows how. It goes round, resetting
 * whatever differs, until a round finds nothing; what the last round cannot reset is
 * held from outside, and that round's refusals stay in error_log.
 */
#include <linux/slab.h>

#include "files.h"

#define ROUNDS_MAX	4

/**
 * struct reset - one round
 * @walk: its way through the controls
 * @only_runners: it is the first, and stops what runs
 * @found: some setting differed
 * @err: the first refusal
 */
struct reset {
	struct control_walk walk;
	bool only_runners;
	bool found;
	int err;
};

static int restore(struct control_walk *walk, const struct tracefs_place *place)
{
	char *name __free(kfree) = NULL;
	struct reset *reset = container_of(walk, struct reset, walk);
	const struct control *control = place->arg;
	struct trace_array *tr = place->data;
	int err = reset->only_runners && !control->runs ? 0 : control_walk_differs(walk, place);

	if (err <= 0)
		return err;
	name = kasprintf(GFP_KERNEL, "reset: %s", walk->path);
	if (!name)
		return -ENOMEM;

	err = control_restore(place, name);
	if (!err && control_walk_differs(walk, place)) {
		error_log_add(&tr->errors, name, "It does not stay at its default", "", 0, 0);
		err = -EBUSY;
	}
	reset->found = true;
	reset->err = reset->err ?: err;
	return 0;
}

static int forget(struct control_walk *walk, const struct tracefs_place *place)
{
	const struct control *control = place->arg;

	if (control->forget)
		control->forget(place);
	return 0;
}

static int reset_instance(struct control_input *in)
{
	/* A tracer that outlived its filter would for a moment run on every function. */
	struct reset reset = { .walk.visit = restore, .only_runners = true };
	struct trace_array *tr = in->tr;
	int err = control_walk(&reset.walk, tr);

	for (int round = 0; !err && round < ROUNDS_MAX && (reset.found || !round); round++) {
		reset = (struct reset){ .walk.visit = restore };
		error_log_clear(&tr->errors);
		err = control_walk(&reset.walk, tr);
	}
	reset.walk.visit = forget;
	err = err ?: control_walk(&reset.walk, tr);
	if (err)
		return err;

	recorder_clear(&tr->recorder, RECORD_ALL_CPUS, false);
	if (reset.err)
		return control_refuse(in, reset.err, "All is reset but what is named above");
	return 0;
}

static u64 get_reset(const struct tracefs_place *place)
{
	return 0;
}

/* 0 does nothing, so that a script may save every file and write it back. */
static int set_reset(struct control_input *in, u64 asked)
{
	return asked ? reset_instance(in) : 0;
}

const struct control reset_control = { .get = get_reset, .set = set_reset, .max = 1 };
