// SPDX-License-Identifier: GPL-2.0
/*
 * The parts of kernel.h that have state.
 */
#include <malloc.h>
#include <sched.h>
#include <signal.h>

__thread struct shim_context shim;

long shim_blocks;
long shim_fail_after = -1;
int shim_rcu_readers;

static struct {
	pthread_t thread;
	bool has_thread;
} cpus[nr_cpu_ids];

/* One caller at a time, as the owner of a recorder sees to. */
static struct {
	void (*function)(void *data);
	void *data;
} cross_call;

/* Filled with rubbish, so that nothing passes by finding zeroes. */
void *shim_alloc(size_t size)
{
	if (shim_fail_after >= 0 && !shim_fail_after--)
		return NULL;
	__sync_fetch_and_add(&shim_blocks, 1);
	return memset(malloc(size), 0xa5, size);
}

void *shim_zalloc(size_t size)
{
	void *block = shim_alloc(size);

	return block ? memset(block, 0, size) : NULL;
}

void shim_free(const void *block)
{
	if (!block)
		return;
	__sync_fetch_and_sub(&shim_blocks, 1);
	/* Also without ASan, whoever still uses it finds nothing that makes sense. */
	explicit_bzero((void *)block, malloc_usable_size((void *)block));
	free((void *)block);
}

void synchronize_rcu_expedited(void)
{
	while (__sync_fetch_and_add(&shim_rcu_readers, 0))
		sched_yield();
}

static void run_cross_call(int unused)
{
	cross_call.function(cross_call.data);
	__atomic_store_n(&cross_call.function, NULL, __ATOMIC_RELEASE);
}

void shim_take_cross_calls(bool take)
{
	signal(SIGUSR1, run_cross_call);
	cpus[shim.cpu].thread = pthread_self();
	__atomic_store_n(&cpus[shim.cpu].has_thread, take, __ATOMIC_RELEASE);
}

int smp_call_function_single(int cpu, void (*function)(void *), void *data, bool wait)
{
	if (!__atomic_load_n(&cpus[cpu].has_thread, __ATOMIC_ACQUIRE)) {
		function(data);
		return 0;
	}

	cross_call.data = data;
	cross_call.function = function;
	pthread_kill(cpus[cpu].thread, SIGUSR1);
	while (__atomic_load_n(&cross_call.function, __ATOMIC_ACQUIRE))
		sched_yield();
	return 0;
}
