// SPDX-License-Identifier: GPL-2.0
/*
 * The memory of the callpath tracer, and adding to its tables.
 */
#include <linux/jhash.h>
#include <linux/module.h>
#include <linux/slab.h>

#include "callpath.h"

/* A function takes about five octaves, and is on some twenty paths. */
#define PATHS_PER_OCTAVE	4

/* An octave that is not found in so many steps has no room. */
#define PROBES_MAX		32

#define GFP_SUMS		(GFP_KERNEL | __GFP_RETRY_MAYFAIL | __GFP_NOWARN)

static bool table_init(struct path_table *table, u32 size)
{
	table->size = size;
	table->paths = kvcalloc(size, sizeof(*table->paths), GFP_SUMS);
	table->heads = kvcalloc(size, sizeof(*table->heads), GFP_SUMS);
	atomic_set(&table->used, NO_ROOM + 1);
	return table->paths && table->heads;
}

static void table_destroy(struct path_table *table)
{
	kvfree(table->paths);
	kvfree(table->heads);
}

static bool cpus_init(struct callpath_sums *sums)
{
	int number;

	sums->cpus = alloc_percpu(struct callpath_cpu);
	if (!sums->cpus)
		return false;
	for_each_possible_cpu(number) {
		struct callpath_cpu *cpu = per_cpu_ptr(sums->cpus, number);
		int node = cpu_to_node(number);

		cpu->self = kvcalloc_node(sums->paths.size, sizeof(*cpu->self), GFP_SUMS, node);
		cpu->octaves = kvcalloc_node(sums->octaves, sizeof(*cpu->octaves), GFP_SUMS, node);
		if (!cpu->self || !cpu->octaves)
			return false;
	}
	return true;
}

static void release(struct kref *users)
{
	struct callpath_sums *sums = container_of(users, struct callpath_sums, users);
	int cpu;

	if (sums->cpus) {
		for_each_possible_cpu(cpu) {
			kvfree(per_cpu_ptr(sums->cpus, cpu)->self);
			kvfree(per_cpu_ptr(sums->cpus, cpu)->octaves);
		}
	}
	free_percpu(sums->cpus);
	table_destroy(&sums->paths);
	table_destroy(&sums->functions);
	kfree(sums);
}

/* @sums may be NULL. */
void callpath_sums_put(struct callpath_sums *sums)
{
	if (sums)
		kref_put(&sums->users, release);
}

/* Returns empty sums with one user, or NULL. */
struct callpath_sums *callpath_sums_new(u32 max_paths)
{
	struct callpath_sums *sums = kzalloc(sizeof(*sums), GFP_KERNEL);

	if (!sums)
		return NULL;
	kref_init(&sums->users);
	sums->octaves = max(max_paths / PATHS_PER_OCTAVE, SZ_1K);
	if (table_init(&sums->paths, max_paths + 1) &&
	    table_init(&sums->functions, BIT(FUNCTION_BITS)) && cpus_init(sums))
		return sums;
	callpath_sums_put(sums);
	return NULL;
}

u64 callpath_sums_lost(struct callpath_sums *sums, enum callpath_loss loss)
{
	u64 calls = 0;
	int cpu;

	for_each_possible_cpu(cpu)
		calls += local64_read(&per_cpu_ptr(sums->cpus, cpu)->lost[loss]);
	return calls;
}

/* A function's era and number are no part of what it is found by. */
static u32 search(const struct path_table *table, u32 number, const struct call_path *wanted, bool is_task)
{
	for (; number; number = table->paths[number].next) {
		const struct call_path *path = &table->paths[number];

		if (READ_ONCE(path->parent) == wanted->parent &&
		    (is_task ? !memcmp(path->task, wanted->task, TASK_COMM_LEN) : path->ip == wanted->ip))
			break;
	}
	return number;
}

static u32 take(struct path_table *table)
{
	int used = raw_atomic_read(&table->used);

	do {
		if (used == table->size)
			return NO_ROOM;
	} while (!raw_atomic_try_cmpxchg(&table->used, &used, used + 1));
	return used;
}

/* Of two who add the same at once, one leaves a path that nothing leads to, and that has no time. */
static u32 find_or_add(struct path_table *table, u32 hash, const struct call_path *wanted, bool is_task)
{
	u32 *head = path_head(table, hash), number = NO_ROOM, first, found;

	do {
		/* Pairs with the cmpxchg() below. */
		first = smp_load_acquire(head);
		found = search(table, first, wanted, is_task);
		if (found)
			return found;
		number = number ?: take(table);
		if (number == NO_ROOM)
			break;
		table->paths[number] = *wanted;
		table->paths[number].next = first;
	} while (cmpxchg(head, first, number) != first);
	return number;
}

u32 path_of_task(struct callpath_sums *sums)
{
	struct call_path path = { .parent = PARENT_NONE };

	memcpy(path.task, current->comm, strnlen(current->comm, TASK_COMM_LEN - 1));
	return find_or_add(&sums->paths, jhash(path.task, TASK_COMM_LEN, 0), &path, true);
}

u32 function_number(struct callpath_sums *sums, unsigned long ip)
{
	u32 number = path_find(&sums->functions, PARENT_NONE, ip);

	return number ?: find_or_add(&sums->functions, path_hash(PARENT_NONE, ip),
				     &(struct call_path){ .ip = ip, .era = READ_ONCE(module_era),
						     .parent = PARENT_NONE }, false);
}

u32 path_of_call(struct callpath_sums *sums, u32 parent, unsigned long ip)
{
	struct call_path path = { .ip = ip, .era = READ_ONCE(module_era), .parent = parent };

	if (ip >= PATH_CONTEXTS)
		path.function = function_number(sums, ip);
	return find_or_add(&sums->paths, path_hash(parent, ip), &path, false);
}

/* Returns NULL if there is none, or no room to @add it, which only @cpu itself may ask for. */
struct octave *octave_find(struct callpath_sums *sums, struct callpath_cpu *cpu, u32 key, bool add)
{
	for (u32 probe = 0; probe < PROBES_MAX; probe++) {
		struct octave *octave = &cpu->octaves[(octave_home(sums, key) + probe) % sums->octaves];
		u32 found = READ_ONCE(octave->key);

		if (!found && add)
			found = cmpxchg_local(&octave->key, 0, key) ?: key;
		if (found == key)
			return octave;
		if (!found)
			break;
	}
	return NULL;
}

static void retire(struct path_table *table, bool has_tasks, struct module *module, bool init_only)
{
	for (u32 number = atomic_read(&table->used); --number;) {
		struct call_path *path = &table->paths[number];
		unsigned long ip = READ_ONCE(path->ip);
		u32 parent = READ_ONCE(path->parent);

		/* One that is just being filled in is of a function that can still run. */
		if (!(has_tasks && parent == PARENT_NONE) &&
		    (init_only ? within_module_init(ip, module) : within_module(ip, module)))
			WRITE_ONCE(path->parent, parent | PARENT_RETIRED);
	}
}

/* The functions of @module, or those that ran as it began, will not be called again. */
void callpath_sums_retire(struct callpath_sums *sums, struct module *module, bool init_only)
{
	retire(&sums->paths, true, module, init_only);
	retire(&sums->functions, false, module, init_only);
}
