// SPDX-License-Identifier: GPL-2.0
/*
 * One task on the first of four CPUs, which never has to wait. A process's GS has the
 * base 0, so Linux's accesses to the variables of this CPU work as they are.
 */
#include <asm/tlbflush.h>

#include "fuzz.h"

static struct task_struct task = { .pid = 7, .comm = "aaa" };

DEFINE_PER_CPU_ALIGNED(struct pcpu_hot, pcpu_hot) = {
	.current_task = &task,
	.preempt_count = PREEMPT_ENABLED,
};

DEFINE_PER_CPU_READ_MOSTLY(unsigned long, this_cpu_off);
DEFINE_PER_CPU(u8, trace_quiet_context);

unsigned long __per_cpu_offset[NR_CPUS];
unsigned int nr_cpu_ids = 4;
struct cpumask __cpu_possible_mask = { { 0xf } };
u32 module_era;

void mutex_lock(struct mutex *lock)
{
	REQUIRE(!atomic_long_xchg(&lock->owner, 1));
}

void mutex_unlock(struct mutex *lock)
{
	REQUIRE(atomic_long_xchg(&lock->owner, 0));
}

bool nmi_uaccess_okay(void)
{
	return true;
}

void call_rcu(struct rcu_head *head, rcu_callback_t function)
{
	function(head);
}

/* Linux's reads past the end of a string, a word at a time. */
ssize_t sized_strscpy(char *to, const char *from, size_t size)
{
	size_t length = strnlen(from, size);

	memcpy(to, from, min(length, size - 1));
	to[min(length, size - 1)] = '\0';
	return length < size ? length : -E2BIG;
}
