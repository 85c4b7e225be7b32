// SPDX-License-Identifier: GPL-2.0
/*
 * Stopping, clearing and swapping. None of it waits for a writer: a record that
 * is being written at that moment ends up on one side or the other, whole.
 */
#include "record.h"

/* The switch that users see as tracing_on. */
void recorder_switch(struct recorder *recorder, bool on)
{
	/* A trigger may ask on every call. Do not disturb the other CPUs for nothing. */
	if (recorder_is_on(recorder) == on)
		return;
	if (on)
		raw_atomic_andnot(RECORDER_OFF, &recorder->stopped);
	else
		raw_atomic_or(RECORDER_OFF, &recorder->stopped);
	trace_epoch_advance();
}

/* Pauses nest, and leave the switch as it is. */
void recorder_pause(struct recorder *recorder)
{
	raw_atomic_add(RECORDER_PAUSE, &recorder->stopped);
	trace_epoch_advance();
}

void recorder_resume(struct recorder *recorder)
{
	raw_atomic_sub(RECORDER_PAUSE, &recorder->stopped);
	trace_epoch_advance();
}

/* The debugger's pause. It does not nest, so a recorder that missed it can be let go too. */
void recorder_hold(struct recorder *recorder, bool held)
{
	if (held)
		raw_atomic_or(RECORDER_HELD, &recorder->stopped);
	else
		raw_atomic_andnot(RECORDER_HELD, &recorder->stopped);
	trace_epoch_advance();
}

void recorder_clear(struct recorder *recorder, int which, bool snapshot)
{
	struct trace_quiet quiet;
	int id;

	if (which == RECORD_ALL_CPUS && !snapshot)
		WRITE_ONCE(recorder->has_past, false);
	for_each_cpu_of(id, which) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
		struct ring *ring;

		recorder_cpu_lock(cpu, &quiet);
		ring = recorder_ring(cpu, snapshot);
		if (ring)
			ring_clear(ring);
		recorder_cpu_unlock(cpu, &quiet);
	}
}

static void swap_buffers(struct recorder *recorder, struct recorder_cpu *cpu)
{
	struct record_buffer *taken, *fresh;
	struct trace_quiet quiet;

	recorder_cpu_lock(cpu, &quiet);
	taken = cpu->live;
	fresh = cpu->snapshot;
	/* Asked again under the lock, which is what makes giving the snapshot up safe. */
	if (fresh && READ_ONCE(recorder->has_snapshot) && !READ_ONCE(recorder->keeps_excerpts)) {
		ring_clear(&fresh->ring);
		WRITE_ONCE(cpu->live, fresh);
		WRITE_ONCE(cpu->snapshot, taken);
		record_revoke(taken);
		irq_work_queue(&cpu->wake);
	}
	recorder_cpu_unlock(cpu, &quiet);
}

/**
 * recorder_snapshot - set the records aside and go on in an empty buffer
 * @recorder: the recorder
 * @which: a CPU, or RECORD_ALL_CPUS, which is what an NMI always gets
 *
 * Return: false if no snapshot is allocated.
 */
bool recorder_snapshot(struct recorder *recorder, int which)
{
	int id;

	if (!READ_ONCE(recorder->has_snapshot))
		return false;

	/* Either may have interrupted the holder of a lock that a swap needs. */
	if (in_nmi() || raw_cpu_read(trace_quiet_context)) {
		irq_work_queue(&recorder->late_snapshot);
		return true;
	}

	for_each_cpu_of(id, which)
		swap_buffers(recorder, per_cpu_ptr(recorder->cpus, id));
	/* For entry code that got a permit for the old buffer just as it was swapped. */
	trace_epoch_advance();
	return true;
}

void recorder_snapshot_late(struct irq_work *work)
{
	recorder_snapshot(container_of(work, struct recorder, late_snapshot), RECORD_ALL_CPUS);
}

/*
 * Users are promised that a mapped buffer is neither resized nor swapped, so a
 * mapping and an armed snapshot exclude each other. Nothing breaks if kernel code
 * takes a snapshot all the same, since what is mapped is a copy.
 */

/* Returns 0, or -EBUSY if a snapshot is armed. */
int recorder_map(struct recorder *recorder, int cpu)
{
	if (!atomic_inc_unless_negative(&recorder->claims))
		return -EBUSY;
	atomic_inc(&per_cpu_ptr(recorder->cpus, cpu)->mappings);
	return 0;
}

void recorder_unmap(struct recorder *recorder, int cpu)
{
	atomic_dec(&per_cpu_ptr(recorder->cpus, cpu)->mappings);
	atomic_dec(&recorder->claims);
}

/* For a trigger or command that will take snapshots. Returns 0, or -EBUSY if a CPU is mapped. */
int recorder_arm_snapshot(struct recorder *recorder)
{
	return atomic_dec_unless_positive(&recorder->claims) ? 0 : -EBUSY;
}

void recorder_disarm_snapshot(struct recorder *recorder)
{
	atomic_inc(&recorder->claims);
}
