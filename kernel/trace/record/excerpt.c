// SPDX-License-Identifier: GPL-2.0
/*
 * Keeping a stretch of records that proves interesting only at its end.
 *
 * Nearly every such stretch is not, so its beginning costs only a mark: the place
 * at which the CPU's history stands. To keep it, the buffer is swapped out, and its
 * books are made to say that it was cleared at the mark. Nothing is copied.
 */
#include "record.h"

/* Whether recorder_begin_excerpts() would be let, once any present excerpts have ended. */
bool recorder_allows_excerpts(struct recorder *recorder)
{
	return !recorder->kept && (recorder->keeps_excerpts || !atomic_read(&recorder->claims));
}

/* Gives the snapshot over to excerpts, empty. May sleep. -EBUSY if it is armed or mapped. */
int recorder_begin_excerpts(struct recorder *recorder)
{
	int err = atomic_read(&recorder->claims) ? -EBUSY : recorder_arm_snapshot(recorder);

	if (err)
		return err;
	err = recorder_keep_snapshot(recorder, true);
	if (err) {
		recorder_disarm_snapshot(recorder);
		return err;
	}
	WRITE_ONCE(recorder->keeps_excerpts, true);
	recorder_clear(recorder, RECORD_ALL_CPUS, true);
	return 0;
}

void recorder_end_excerpts(struct recorder *recorder)
{
	WRITE_ONCE(recorder->keeps_excerpts, false);
	recorder_keep_snapshot(recorder, false);
	recorder_disarm_snapshot(recorder);
}

/* What ring_tell() finds, without calling any function that could be traced. */
static __always_inline unsigned long next_number(struct ring_lane *lane)
{
	struct ring_page *page;
	unsigned long number;
	u32 reuse;

	do {
		/* Pairs with the store in ring_turn_page(). */
		page = smp_load_acquire(&lane->page);
		/* Pairs with both releases in reuse_page(). */
		reuse = smp_load_acquire(&page->reuse);
		number = READ_ONCE(page->first) + ring_fill_records(READ_ONCE(page->fill));
		/* Pairs with the smp_wmb() there: the page may have left the lane and come back. */
		smp_rmb();
	} while (unlikely(page != READ_ONCE(lane->page) || reuse & 1 ||
			  reuse != READ_ONCE(page->reuse)));
	return number;
}

/* Notes where the history of @cpu ends. Preemption is disabled. */
void recorder_mark(struct recorder *recorder, int cpu, struct record_mark *mark)
{
	struct ring *ring = recorder_ring(per_cpu_ptr(recorder->cpus, cpu), false);

	mark->ring = ring;
	mark->too_deep = local_read(&ring->too_deep);
	mark->at.missed = mark->too_deep + local_read(&ring->dropped);
	for (int level = 0; level < RING_LANES; level++)
		mark->at.number[level] = next_number(&ring->lanes[level]);
}

/**
 * recorder_keep_excerpt - make a CPU's records since a mark its snapshot
 * @recorder: one that keeps excerpts
 * @id: the CPU
 * @mark: from recorder_mark(); if the buffer has since been replaced, all its records stay
 *
 * Unlike recorder_snapshot() this wakes nobody. The interrupt that it takes to do
 * so could be the next thing worth keeping, and so on for ever. Not for an NMI.
 */
void recorder_keep_excerpt(struct recorder *recorder, int id, const struct record_mark *mark)
{
	struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
	struct record_buffer *taken;
	struct trace_quiet quiet;
	struct ring *ring;

	recorder_cpu_lock(cpu, &quiet);
	taken = cpu->live;
	ring_clear(&cpu->snapshot->ring);
	WRITE_ONCE(cpu->live, cpu->snapshot);
	WRITE_ONCE(cpu->snapshot, taken);
	/* Entry code remembers the buffer for an epoch. */
	trace_epoch_advance();

	/* The generation stays, and with it the horizon of an excerpt that overran the ring. */
	ring = &taken->ring;
	if (ring == mark->ring) {
		ring_consume(ring, &mark->at, 0);
		ring->books.cleared = mark->at;
		ring->books.too_deep = mark->too_deep;
		ring->books.consumed = 0;
	}
	recorder_cpu_unlock(cpu, &quiet);
}
