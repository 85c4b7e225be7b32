// SPDX-License-Identifier: GPL-2.0
/*
 * A recorder's memory and settings.
 *
 * A CPU gets its buffers when it first comes up, and keeps them, so its records
 * stay readable while it is down. The hotplug callback reads the settings, and
 * they change only under cpus_read_lock().
 */
#include <linux/cpu.h>
#include <linux/mm.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "record.h"
#include "resize.h"

/* The size of a buffer that is not in use. */
#define TINY_PAGES	1

static unsigned long pages_for(unsigned long kb, unsigned int page_size)
{
	return kb ? (kb - 1) / (page_size / SZ_1K) + 1 : 1;
}

static unsigned int page_size_for(unsigned int subbuf_size)
{
	return min_t(unsigned int, subbuf_size, RING_MAX_PAGE_SIZE);
}

static struct record_buffer *new_buffer(struct recorder *recorder, int id, unsigned long pages,
					unsigned int page_size)
{
	struct record_buffer *buffer = kzalloc_node(sizeof(*buffer), GFP_KERNEL, cpu_to_node(id));

	if (!buffer || ring_init(&buffer->ring, pages, page_size, cpu_to_node(id))) {
		kfree(buffer);
		return NULL;
	}
	buffer->ring.overwrite = recorder->overwrite;
	return buffer;
}

static void free_buffer(struct record_buffer *buffer)
{
	if (buffer)
		ring_destroy(&buffer->ring);
	kfree(buffer);
}

static int add_buffer(struct recorder *recorder, int id, bool snapshot, unsigned long pages)
{
	struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
	struct record_buffer *buffer;

	if (recorder_ring(cpu, snapshot))
		return 0;
	buffer = new_buffer(recorder, id, pages, recorder_page_size(recorder));
	if (!buffer)
		return -ENOMEM;
	/* Pairs with recorder_ring(). */
	smp_store_release((snapshot ? &cpu->snapshot : &cpu->live), buffer);
	return 0;
}

static int prepare_cpu(unsigned int id, struct hlist_node *node)
{
	struct recorder *recorder = container_of(node, struct recorder, hotplug);
	struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
	unsigned long pages = recorder->expanded ? cpu->pages : TINY_PAGES;
	int err = add_buffer(recorder, id, false, pages);

	/* An error would keep the CPU down, which is worse than a short trace. */
	if (err && pages > TINY_PAGES && !add_buffer(recorder, id, false, TINY_PAGES)) {
		pr_warn("ftrace: no memory for CPU %u's buffer, which gets one page\n", id);
		cpu->pages = TINY_PAGES;
		pages = TINY_PAGES;
		err = 0;
	}
	return err || !recorder->has_snapshot ? err : add_buffer(recorder, id, true, pages);
}

int __init recorders_init(void)
{
	return cpuhp_setup_state_multi(CPUHP_TRACE_RB_PREPARE, "trace:buffers", prepare_cpu, NULL);
}

static void free_buffers(struct recorder_cpu __percpu *cpus)
{
	int id;

	for_each_possible_cpu(id) {
		free_buffer(per_cpu_ptr(cpus, id)->live);
		free_buffer(per_cpu_ptr(cpus, id)->snapshot);
	}
	free_percpu(cpus);
}

/* Makes a zeroed @recorder one that is on, and will expand to @kb for each CPU. */
int recorder_init(struct recorder *recorder, unsigned long kb)
{
	int id, err = 0;

	recorder->cpus = alloc_percpu(struct recorder_cpu);
	if (!recorder->cpus)
		return -ENOMEM;
	recorder->timebase = timebases;
	recorder->subbuf_size = PAGE_SIZE;
	recorder->page_size = page_size_for(PAGE_SIZE);
	recorder->overwrite = true;
	recorder->late_snapshot = IRQ_WORK_INIT_HARD(recorder_snapshot_late);
	mutex_init(&recorder->opening);
	init_rwsem(&recorder->consuming);
	recorder_wake_init(recorder);

	for_each_possible_cpu(id) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);

		cpu->pages = pages_for(kb, PAGE_SIZE);
		cpu->lock = (arch_spinlock_t)__ARCH_SPIN_LOCK_UNLOCKED;
		mutex_init(&cpu->consuming);
	}

	guard(cpus_read_lock)();
	for_each_online_cpu(id)
		err = err ?: prepare_cpu(id, &recorder->hotplug);
	err = err ?: cpuhp_state_add_instance_nocalls_cpuslocked(CPUHP_TRACE_RB_PREPARE,
								 &recorder->hotplug);
	if (err)
		free_buffers(recorder->cpus);
	return err;
}

/**
 * recorder_keep - give a CPU a buffer whose pages outlive this boot
 * @recorder: one that nobody has used yet, and whose other CPUs all get such a buffer
 * @id: the CPU
 * @buffer: from kzalloc(), with a ring from ring_init_kept(); now the recorder's
 *
 * Such buffers cannot change their size or be swapped, so those requests get -EBUSY.
 */
void __init recorder_keep(struct recorder *recorder, int id, struct record_buffer *buffer)
{
	struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);

	free_buffer(cpu->live);
	buffer->ring.overwrite = recorder->overwrite;
	cpu->live = buffer;
	cpu->pages = ring_size(&buffer->ring);
	recorder->page_size = buffer->ring.page_size;
	recorder->kept = true;
	recorder->expanded = true;
	module_history_keep_names();
}

/* No writer or reader is left. */
void recorder_destroy(struct recorder *recorder)
{
	cpuhp_state_remove_instance_nocalls(CPUHP_TRACE_RB_PREPARE, &recorder->hotplug);
	/* That early there are no timers to wait for, and nothing has had a reader to wake. */
	if (!early_boot_irqs_disabled) {
		irq_work_sync(&recorder->late_snapshot);
		recorder_wake_destroy(recorder);
	}
	free_buffers(recorder->cpus);
}

unsigned long recorder_kb(struct recorder *recorder, int cpu)
{
	return per_cpu_ptr(recorder->cpus, cpu)->pages *
	       DIV_ROUND_UP(recorder_page_size(recorder), SZ_1K);
}

/* Sets the size of @which to @pages, or with 0 gives the buffers the size that is set. */
static int resize(struct recorder *recorder, int which, unsigned long pages, bool snapshot)
{
	struct resize_plan *plan = resize_plan_new();
	int id, err;

	if (!plan)
		return -ENOMEM;

	for_each_cpu_of(id, which) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
		struct ring *live, *swapped_out;
		struct trace_quiet quiet;

		/* A swap between the two would hide one of them. */
		recorder_cpu_lock(cpu, &quiet);
		live = recorder_ring(cpu, false);
		swapped_out = recorder_ring(cpu, true);
		recorder_cpu_unlock(cpu, &quiet);

		resize_plan_add(plan, live, id, pages ?: cpu->pages);
		resize_plan_add(plan, swapped_out, id, snapshot ? pages ?: cpu->pages : TINY_PAGES);
	}

	err = resize_plan_run(plan);
	if (err)
		return err;

	for_each_cpu_of(id, which)
		if (pages)
			per_cpu_ptr(recorder->cpus, id)->pages = pages;
	WRITE_ONCE(recorder->expanded, true);
	module_history_keep_names();
	return 0;
}

/* Gives the buffers their real size, ahead of their first use. */
int recorder_expand(struct recorder *recorder)
{
	if (recorder->expanded)
		return 0;

	guard(cpus_read_lock)();
	return resize(recorder, RECORD_ALL_CPUS, 0, false);
}

/* The newest records stay, and writers go on meanwhile. Refused for a CPU that is mapped. */
int recorder_resize(struct recorder *recorder, int which, unsigned long kb)
{
	int id, err;

	/* What was read from buffer_size_kb can be written back. */
	if (recorder->kept)
		return kb == recorder_kb(recorder, 0) ? 0 : -EBUSY;

	for_each_cpu_of(id, which)
		if (atomic_read(&per_cpu_ptr(recorder->cpus, id)->mappings))
			return -EBUSY;

	err = which == RECORD_ALL_CPUS ? 0 : recorder_expand(recorder);
	if (err)
		return err;
	/* Also for a CPU that is down and has no buffer to refuse it. */
	if (kb / (PAGE_SIZE / SZ_1K) > totalram_pages())
		return -ENOMEM;

	guard(cpus_read_lock)();
	return resize(recorder, which, pages_for(kb, recorder_page_size(recorder)),
		      recorder->has_snapshot);
}

/* Makes room for a snapshot, or forgets the snapshot and gives its room back. */
int recorder_keep_snapshot(struct recorder *recorder, bool keep)
{
	int id, err = 0;

	if (recorder->keeps_excerpts)
		return -EBUSY;
	/* Also if the room is there, since whoever asks means to take a snapshot. */
	if (keep && (recorder->kept || atomic_read(&recorder->claims) > 0))
		return -EBUSY;
	if (keep == recorder->has_snapshot)
		return 0;

	guard(cpus_read_lock)();
	if (!keep) {
		WRITE_ONCE(recorder->has_snapshot, false);
		recorder_clear(recorder, RECORD_ALL_CPUS, true);
		/* At worst the room stays taken until the next resize. */
		resize(recorder, RECORD_ALL_CPUS, 0, false);
		return 0;
	}

	for_each_possible_cpu(id)
		if (per_cpu_ptr(recorder->cpus, id)->live)
			err = err ?: add_buffer(recorder, id, true, TINY_PAGES);
	err = err ?: resize(recorder, RECORD_ALL_CPUS, 0, true);
	if (!err)
		WRITE_ONCE(recorder->has_snapshot, true);
	return err;
}

/* Makes @fresh what @cpu would be with pages of @page_size. */
static int rebuild_cpu(struct recorder *recorder, int id, unsigned int page_size,
		       struct recorder_cpu *fresh)
{
	struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
	unsigned long pages;

	fresh->pages = pages_for(recorder_kb(recorder, id), page_size);
	if (!cpu->live)
		return 0;

	pages = recorder->expanded ? fresh->pages : TINY_PAGES;
	fresh->live = new_buffer(recorder, id, pages, page_size);
	if (recorder->has_snapshot)
		fresh->snapshot = new_buffer(recorder, id, pages, page_size);
	return fresh->live && (fresh->snapshot || !recorder->has_snapshot) ? 0 : -ENOMEM;
}

static void exchange_buffers(struct recorder *recorder, struct recorder_cpu __percpu *others,
			     unsigned int subbuf_size)
{
	struct trace_quiet quiet;
	int id;

	/* A writer sizes its record by the recorder, and must not then find smaller pages. */
	recorder_pause(recorder);
	synchronize_rcu_expedited();

	recorder->subbuf_size = subbuf_size;
	recorder->page_size = page_size_for(subbuf_size);
	for_each_possible_cpu(id) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);
		struct recorder_cpu *other = per_cpu_ptr(others, id);

		recorder_cpu_lock(cpu, &quiet);
		swap(cpu->live, other->live);
		swap(cpu->snapshot, other->snapshot);
		recorder_cpu_unlock(cpu, &quiet);
		cpu->pages = other->pages;
	}

	/* A writer claims a lane before it learns of the pause. */
	synchronize_rcu_expedited();
	recorder_resume(recorder);
}

/* Changes the size of a page, which empties the buffers. Refused while they are being read. */
int recorder_set_subbuf_size(struct recorder *recorder, unsigned int bytes)
{
	struct recorder_cpu __percpu *fresh;
	int id, err = 0;

	if (bytes == recorder->subbuf_size)
		return 0;

	guard(cpus_read_lock)();
	guard(mutex)(&recorder->opening);
	if (recorder->kept || atomic_read(&recorder->readers))
		return -EBUSY;

	fresh = alloc_percpu(struct recorder_cpu);
	if (!fresh)
		return -ENOMEM;
	for_each_possible_cpu(id)
		err = err ?: rebuild_cpu(recorder, id, page_size_for(bytes), per_cpu_ptr(fresh, id));
	if (!err)
		exchange_buffers(recorder, fresh, bytes);
	free_buffers(fresh);
	return err;
}

void recorder_set_overwrite(struct recorder *recorder, bool overwrite)
{
	struct trace_quiet quiet;
	int id;

	guard(cpus_read_lock)();
	recorder->overwrite = overwrite;
	for_each_possible_cpu(id) {
		struct recorder_cpu *cpu = per_cpu_ptr(recorder->cpus, id);

		recorder_cpu_lock(cpu, &quiet);
		if (cpu->live)
			WRITE_ONCE(cpu->live->ring.overwrite, overwrite);
		if (cpu->snapshot)
			WRITE_ONCE(cpu->snapshot->ring.overwrite, overwrite);
		recorder_cpu_unlock(cpu, &quiet);
	}
}

/* Empties the buffers, since the times of two clocks cannot be merged. */
void recorder_set_timebase(struct recorder *recorder, const struct timebase *timebase)
{
	recorder_pause(recorder);
	synchronize_rcu_expedited();
	WRITE_ONCE(recorder->timebase, timebase);
	recorder_clear(recorder, RECORD_ALL_CPUS, false);
	recorder_clear(recorder, RECORD_ALL_CPUS, true);
	/* No writer may find the recorder running and yet the old clock. */
	synchronize_rcu_expedited();
	recorder_resume(recorder);
}

void recorder_set_cpumask(struct recorder *recorder, const struct cpumask *mask)
{
	int id;

	for_each_possible_cpu(id)
		WRITE_ONCE(per_cpu_ptr(recorder->cpus, id)->masked, !cpumask_test_cpu(id, mask));
	trace_epoch_advance();
}
