// SPDX-License-Identifier: GPL-2.0
/*
 * Waking readers, at no cost to a write that no reader waits for.
 *
 * A reader that finds too little sets wake_at and advances the epoch, which sends
 * the next write through its slow path, where wake_at is looked at. A write that
 * is past its checks by then wakes nobody, and may be the last for a long time.
 * Ordering the two would put a barrier in every write, so a timer has the readers
 * look again once such writes are over.
 */
#include "record.h"

#define RECHECK_JIFFIES	2

static void wake_cpu(struct recorder_cpu *cpu)
{
	wake_up_interruptible_all(&cpu->waiters);
}

static void wake_from_writer(struct irq_work *work)
{
	struct recorder_cpu *cpu = container_of(work, struct recorder_cpu, wake);

	wake_cpu(cpu);
	wake_up_interruptible_all(&cpu->recorder->waiters);
}

void recorder_wake_all(struct recorder *recorder)
{
	int id;

	for_each_possible_cpu(id)
		wake_cpu(per_cpu_ptr(recorder->cpus, id));
	wake_up_interruptible_all(&recorder->waiters);
}

/* Whether a write that began unaware of a reader can still be in progress. */
static bool may_overlook(struct recorder_cpu *cpu)
{
	struct ring *ring = recorder_ring(cpu, false);
	struct ring_position now;

	return ring && !READ_ONCE(cpu->wake_at) && ring_cut(ring, &now);
}

static void recheck(struct timer_list *timer)
{
	struct recorder *recorder = from_timer(recorder, timer, recheck);
	int id;

	scoped_guard(rcu) {
		for_each_online_cpu(id)
			if (may_overlook(per_cpu_ptr(recorder->cpus, id)))
				mod_timer(timer, jiffies + RECHECK_JIFFIES);
	}
	recorder_wake_all(recorder);
}

void recorder_wake_init(struct recorder *recorder)
{
	int id;

	init_waitqueue_head(&recorder->waiters);
	timer_setup(&recorder->recheck, recheck, 0);
	for_each_possible_cpu(id) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);

		cpu->recorder = recorder;
		cpu->wake_at = RECORD_NO_WAITER;
		init_waitqueue_head(&cpu->waiters);
		init_irq_work(&cpu->wake, wake_from_writer);
	}
}

void recorder_wake_destroy(struct recorder *recorder)
{
	int id;

	timer_shutdown_sync(&recorder->recheck);
	for_each_possible_cpu(id)
		irq_work_sync(&per_cpu_ptr(recorder->cpus, id)->wake);
}

/* Where to sleep for @which. */
wait_queue_head_t *recorder_waiters(struct recorder *recorder, int which)
{
	if (which == RECORD_ALL_CPUS)
		return &recorder->waiters;
	return &per_cpu_ptr(recorder->cpus, which)->waiters;
}

static bool has_enough(struct ring *ring, unsigned int percent)
{
	struct ring_position now;

	if (percent)
		return ring_is_filled(ring, percent);
	ring_tell(ring, &now);
	return memcmp(&now, &ring->books.unread, sizeof(now));
}

/* Returns whether the request is more urgent than the one that stood. */
static bool ask_for_wakeup(struct recorder_cpu *cpu, u8 percent)
{
	if (READ_ONCE(cpu->wake_at) <= percent)
		return false;
	WRITE_ONCE(cpu->wake_at, percent);
	return true;
}

/**
 * recorder_poll - whether there is enough to read, and if not, see to a wake-up
 * @recorder: the recorder, on whose recorder_waiters() the caller already is
 * @which: a CPU, or RECORD_ALL_CPUS for any
 * @snapshot: look at the snapshot, which only a swap fills
 * @percent: how full the buffer must be; 0 for any record or loss
 *
 * Return: true if there is enough.
 */
bool recorder_poll(struct recorder *recorder, int which, bool snapshot, unsigned int percent)
{
	static DEFINE_SPINLOCK(asking);
	bool asked = false;
	int id;

	guard(rcu)();
	for_each_cpu_of(id, which) {
		struct ring *ring = recorder_ring(per_cpu_ptr(recorder->cpus, id), snapshot);

		if (ring && has_enough(ring, snapshot ? 0 : percent))
			return true;
	}
	if (snapshot)
		return false;

	/* A writer that resets wake_at under us also wakes us, and we ask again. */
	scoped_guard(spinlock, &asking) {
		for_each_cpu_of(id, which)
			asked |= ask_for_wakeup(per_cpu_ptr(recorder->cpus, id), percent);
	}
	if (asked) {
		trace_epoch_advance();
		mod_timer(&recorder->recheck, jiffies + RECHECK_JIFFIES);
	}
	return false;
}
