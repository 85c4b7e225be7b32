// SPDX-License-Identifier: GPL-2.0
/*
 * Resizing the rings of many CPUs while they are written: all of them, or none.
 */
#include <linux/cpu.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/smp.h>

#include "../ring/ring.h"
#include "resize.h"

struct change {
	struct ring *ring;
	int cpu;
	unsigned long pages;
	struct ring_resize resize;
	bool applied;
};

struct resize_plan {
	u64 more_bytes;
	unsigned int count;
	struct change changes[];
};

#define for_each_change(change, plan) \
	for (struct change *change = (plan)->changes; \
	     change < (plan)->changes + (plan)->count; change++)

/* Returns a plan with room for two rings of each CPU, or NULL. */
struct resize_plan *resize_plan_new(void)
{
	return kvzalloc(struct_size_t(struct resize_plan, changes, 2 * nr_cpu_ids), GFP_KERNEL);
}

/* @ring may be NULL. */
void resize_plan_add(struct resize_plan *plan, struct ring *ring, int cpu, unsigned long pages)
{
	if (!ring || pages == ring_size(ring))
		return;
	plan->changes[plan->count++] = (struct change){ ring, cpu, pages };
	if (pages > ring_size(ring))
		plan->more_bytes += (u64)(pages - ring_size(ring)) * ring->page_size;
}

/* Runs on the ring's CPU, the one place from where no writer can be overtaken. */
static void apply_between_writes(void *data)
{
	struct change *change = data;

	if (!READ_ONCE(change->ring->lanes[0].busy)) {
		ring_resize_apply(change->ring, &change->resize);
		change->applied = true;
	}
}

static void apply(struct change *change)
{
	/* Early in boot interrupts are off, and not even a cross-call to oneself may be made. */
	scoped_guard(irqsave) {
		if (change->cpu == smp_processor_id() || !cpu_online(change->cpu))
			apply_between_writes(change);
	}
	while (!change->applied)
		smp_call_function_single(change->cpu, apply_between_writes, change, true);
}

/* Carries @plan out and frees it. Returns 0, or an error with nothing changed. */
int resize_plan_run(struct resize_plan *plan)
{
	/* Better to refuse at once than to push everything else out of memory first. */
	int err = plan->more_bytes >> PAGE_SHIFT > si_mem_available() ? -ENOMEM : 0;

	lockdep_assert_cpus_held();
	for_each_change(change, plan)
		err = err ?: ring_resize_prepare(change->ring, &change->resize, change->pages);

	if (!err && plan->count) {
		for_each_change(change, plan)
			apply(change);
		synchronize_rcu_expedited();
	}

	for_each_change(change, plan)
		ring_resize_finish(change->ring, &change->resize);
	kvfree(plan);
	return err;
}
