// SPDX-License-Identifier: GPL-2.0
/*
 * Call trees with an error or a delay planted in them, among things that look like one.
 *
 * A barrier() keeps a call from becoming a jump, and from being optimised away.
 */
#include <linux/err.h>
#include <linux/sched.h>

#include "command.h"
#include "sleep.h"

/* What planter_root() is to do. */
struct plan {
	bool tree;
	int error;
	long ms;
	long noise;
	long depth;
	bool wander;
};

static traced long planter_noise(void)
{
	barrier();
	return 1;
}

static notrace void make_noise(const struct plan *plan)
{
	for (long i = 0; i < plan->noise; i++)
		planter_noise();
}

static traced int planter_delay(const struct plan *plan)
{
	sleep_in_full(plan->ms);
	return 0;
}

static traced int planter_wander(void)
{
	return set_cpus_allowed_ptr(current, cpumask_of(!raw_smp_processor_id()));
}

/* The upper half of its register is left as it happens to be. */
static traced u64 planter_origin(const struct plan *plan)
{
	return 0x1234567800000000 | (u32)-READ_ONCE(plan->error);
}

static traced int planter_descend(const struct plan *plan, long depth)
{
	int err = depth > 1 ? planter_descend(plan, depth - 1) : planter_origin(plan);

	barrier();
	return err;
}

static traced int planter_int(const struct plan *plan)
{
	int err;

	make_noise(plan);
	if (plan->ms)
		planter_delay(plan);
	if (plan->wander)
		planter_wander();
	err = plan->depth ? planter_descend(plan, plan->depth) : planter_origin(plan);
	make_noise(plan);
	return err;
}

static traced void *planter_pointer(const struct plan *plan)
{
	int err = planter_int(plan);

	barrier();
	return ERR_PTR(err);
}

static traced long planter_handled(long error)
{
	barrier();
	return -error;
}

/* It leaves the register for the result as it finds it. */
static traced void planter_void(void)
{
	barrier();
}

static traced long planter_report(const struct plan *plan, long err)
{
	barrier();
	return err;
}

static traced long planter_root(const struct plan *plan)
{
	long err;

	if (!plan->tree)
		return 0;
	planter_handled(ENOENT);
	make_noise(plan);
	err = PTR_ERR(planter_pointer(plan));
	planter_void();
	planter_handled(EBUSY);
	make_noise(plan);
	err = planter_report(plan, err);
	planter_void();
	return err;
}

static int run_plan(const struct plan *plan)
{
	return planter_root(plan) == -plan->error ? 0 : -EDOM;
}

static int run_fail(long error)
{
	return run_plan(&(struct plan){ true, error });
}

static int run_delay(long ms)
{
	return run_plan(&(struct plan){ true, .ms = ms });
}

static int run_large(long noise)
{
	return run_plan(&(struct plan){ true, ENOENT, .noise = noise });
}

static int run_large_delay(long ms)
{
	return run_plan(&(struct plan){ true, .ms = ms, .noise = 5000 });
}

static int run_deep(long depth)
{
	return run_plan(&(struct plan){ true, ENOENT, .depth = depth });
}

/* One call among so many sleeps, moves to the other CPU, and fails. */
static int run_among(long successes)
{
	struct plan bad = { true, ENOENT, .ms = 20, .wander = true }, good = {};
	int err = 0;

	for (long i = 0; !err && i <= successes; i++) {
		err = run_plan(i == successes / 10 ? &bad : &good);
		if (!(i % 1024))
			cond_resched();
	}
	return err;
}

static const struct command commands[] = {
	{ "fail",		run_fail },
	{ "delay",		run_delay },
	{ "large",		run_large },
	{ "large_delay",	run_large_delay },
	{ "deep",		run_deep },
	{ "among",		run_among },
	{}
};

static int __init planter_init(void)
{
	return commands_add(commands);
}
module_init(planter_init);

static void __exit planter_exit(void)
{
	commands_remove();
}
module_exit(planter_exit);

MODULE_DESCRIPTION("Call trees that fail or are slow, for the tracer's tests");
MODULE_LICENSE("GPL");
