/* SPDX-License-Identifier: GPL-2.0 */
/*
 * As much of the kernel as the ring and record layers use, for a user program.
 * It is included ahead of every file, and the kernel's own headers are empty.
 *
 * The machine has two CPUs. A thread says which it plays by setting shim.cpu.
 */
#ifndef _SHIM_KERNEL_H
#define _SHIM_KERNEL_H

#include <assert.h>
#include <endian.h>
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "language.h"

#ifdef STEPPED
#define memcpy	stepped_memcpy
#endif

void *stepped_memcpy(void *to, const void *from, size_t size);

#define CONFIG_SMP			1
#define CONFIG_TRACE_COUNTER		1
#define CONFIG_FTRACE_SHORTCUTS		1
#define CONFIG_FUNCTION_GRAPH_TRACER	1
#define CONFIG_FUNCTION_GRAPH_RETVAL	1

#define PAGE_SHIFT	12
#define PAGE_SIZE	(1UL << PAGE_SHIFT)
#define SZ_1K		1024
#define SZ_2K		2048
#define KSYM_NAME_LEN	512
#define PID_MAX_LIMIT	32768
#define TASK_COMM_LEN	16

/* Tasks and contexts */

#define PREEMPT_MASK		0x000000ffU
#define SOFTIRQ_MASK		0x0000ff00U
#define HARDIRQ_MASK		0x000f0000U
#define NMI_MASK		0x00f00000U
#define PREEMPT_DISABLE_OFFSET	0x00000001U
#define SOFTIRQ_OFFSET		0x00000100U
#define HARDIRQ_OFFSET		0x00010000U
#define NMI_OFFSET		0x00100000U

struct task_struct {
	pid_t pid;
	pid_t tgid;
	char comm[TASK_COMM_LEN];
	unsigned long trace_recursion;
	atomic_t trace_overrun;
	unsigned short migration_disabled;
};

/* What the running code would find in the CPU. An interrupt saves and restores it. */
struct shim_context {
	int cpu;
	struct task_struct *task;
	u32 count;
	bool irqs_off;
	bool need_resched;
	bool preempt_resched;
};

extern __thread struct shim_context shim;

#define current				(shim.task)
#define preempt_count()			READ_ONCE(shim.count)
#define softirq_count()			(preempt_count() & SOFTIRQ_MASK)
#define in_nmi()			(preempt_count() & NMI_MASK)
#define interrupt_context_level()	(in_nmi() ? 3 : preempt_count() & HARDIRQ_MASK ? 2 : 0)
#define tif_need_resched()		(shim.need_resched)
#define test_preempt_need_resched()	(shim.preempt_resched)
#define raw_irqs_disabled()		(shim.irqs_off)
#define raw_irqs_disabled_flags(flags)	(!!(flags))
#define raw_local_irq_save(flags)	((flags) = __atomic_exchange_n(&shim.irqs_off, true, 0))
#define raw_local_irq_restore(flags)	(shim.irqs_off = (flags))
#define fatal_signal_pending(...)	false
#define pr_warn(...)			((void)0)
#define cond_resched()			((void)0)

void ftrace_task_renamed(struct task_struct *task);
void ftrace_clock_changed(void);

/* Each test has its own clock. */
u64 arch_trace_counter(void);

#define arch_trace_counter_works()	true

/* CPUs. A variable's copy for the next CPU lies SHIM_PERCPU_SIZE bytes on. */

#define nr_cpu_ids		2
#define SHIM_PERCPU_SIZE	1024

struct cpumask {
	unsigned long bits;
};

#define cpumask_of(cpu)			(&(struct cpumask){ 1UL << (cpu) })
#define cpu_possible_mask		(&(struct cpumask){ (1UL << nr_cpu_ids) - 1 })
#define cpumask_test_cpu(cpu, mask)	((mask)->bits >> (cpu) & 1)
#define num_possible_cpus()		nr_cpu_ids
#define cpu_online(...)			true
#define cpu_to_node(...)		0
#define smp_processor_id()		(shim.cpu)
#define raw_smp_processor_id()		(shim.cpu)

static inline int shim_next_cpu(int cpu, const struct cpumask *mask)
{
	while (cpu < nr_cpu_ids && !cpumask_test_cpu(cpu, mask))
		cpu++;
	return cpu;
}

#define for_each_cpu(cpu, mask) \
	for ((cpu) = 0; ((cpu) = shim_next_cpu(cpu, mask)) < nr_cpu_ids; (cpu)++)
#define for_each_possible_cpu(cpu)	for_each_cpu(cpu, cpu_possible_mask)
#define for_each_online_cpu(cpu)	for_each_possible_cpu(cpu)

/* The room is for one variable, which is all that the layers have. */
#define DECLARE_PER_CPU(type, name)	extern type name
#define DEFINE_PER_CPU(type, name) \
	static char shim_percpu[nr_cpu_ids * SHIM_PERCPU_SIZE] __used; \
	extern type name __alias(shim_percpu)

static inline void *shim_per_cpu(const void *first, int cpu)
{
	asm("" : "+r"(first));
	return (char *)first + cpu * SHIM_PERCPU_SIZE;
}

#define per_cpu_ptr(ptr, cpu)		((typeof(ptr))shim_per_cpu(ptr, cpu))
#define raw_cpu_ptr(ptr)		per_cpu_ptr(ptr, shim.cpu)
#define raw_cpu_read(var)		READ_ONCE(*raw_cpu_ptr(&(var)))
#define raw_cpu_write(var, value)	WRITE_ONCE(*raw_cpu_ptr(&(var)), value)
#define alloc_percpu(type)		((type *)shim_zalloc(nr_cpu_ids * SHIM_PERCPU_SIZE))
#define free_percpu			shim_free

/* A CPU that has a thread gets its cross-calls by signal. For any other the caller stands in. */
void shim_take_cross_calls(bool take);
int smp_call_function_single(int cpu, void (*function)(void *), void *data, bool wait);

struct hlist_node {
	void *unused;
};

struct list_head {
	struct list_head *next, *prev;
};

#define CPUHP_TRACE_RB_PREPARE	0

static inline int cpuhp_setup_state_multi(int state, const char *name, void *up, void *down)
{
	return 0;
}

#define cpuhp_state_add_instance_nocalls_cpuslocked(...)	0
#define cpuhp_state_remove_instance_nocalls(...)		((void)0)
#define lockdep_assert_cpus_held()				((void)0)

/* Memory */

/* Blocks in use, and how many allocations succeed before one fails; negative for all. */
extern long shim_blocks;
extern long shim_fail_after;

void *shim_alloc(size_t size);
void *shim_zalloc(size_t size);
void shim_free(const void *block);

#define GFP_KERNEL		0
#define __GFP_NOWARN		0
#define __GFP_RETRY_MAYFAIL	0

static inline void *alloc_pages_node(int node, int gfp, int order)
{
	return shim_alloc(PAGE_SIZE << order);
}

#define get_order(size)				__builtin_ctzl((size) / PAGE_SIZE)
#define page_address(page)			((void *)(page))
#define free_pages(address, ...)		shim_free((void *)(address))
#define kmemleak_alloc(...)			((void)0)
#define kmemleak_free(...)			((void)0)
#define kvmalloc(size, ...)			shim_alloc(size)
#define kvzalloc(size, ...)			shim_zalloc(size)
#define kvcalloc(count, size, gfp)		((void)(gfp), shim_zalloc((size_t)(count) * (size)))
#define kvzalloc_node				kvzalloc
#define kzalloc_node				kvzalloc
#define kfree					shim_free
#define kvfree					shim_free
#define totalram_pages()			(1UL << 20)
#define si_mem_available()			(1L << 19)

/* The library. @to is a zeroed array. */

#define strscpy(to, from)			memcpy(to, from, strnlen(from, sizeof(to) - 1))
#define sort(base, count, size, compare, ...)	qsort(base, count, size, compare)

/* Locks */

struct mutex {
	pthread_mutex_t lock;
};

typedef struct mutex spinlock_t;
typedef struct mutex arch_spinlock_t;

#define __ARCH_SPIN_LOCK_UNLOCKED	{ PTHREAD_MUTEX_INITIALIZER }
#define DEFINE_SPINLOCK(name)		spinlock_t name = __ARCH_SPIN_LOCK_UNLOCKED
#define mutex_init(mutex)		pthread_mutex_init(&(mutex)->lock, NULL)
#define mutex_lock(mutex)		pthread_mutex_lock(&(mutex)->lock)
#define mutex_lock_interruptible	mutex_lock
#define mutex_unlock(mutex)		pthread_mutex_unlock(&(mutex)->lock)
#define arch_spin_lock			mutex_lock
#define arch_spin_unlock		mutex_unlock
#define lockdep_assert_held(...)	((void)0)

struct rw_semaphore {
	pthread_rwlock_t lock;
};

#define init_rwsem(sem)			pthread_rwlock_init(&(sem)->lock, NULL)
#define down_read_interruptible(sem)	pthread_rwlock_rdlock(&(sem)->lock)
#define up_read(sem)			pthread_rwlock_unlock(&(sem)->lock)

/* Read sections in progress. A grace period waits for those, and not for writers. */
extern int shim_rcu_readers;

void synchronize_rcu_expedited(void);

#define rcu_dereference(p)		READ_ONCE(p)
#define rcu_dereference_raw(p)		READ_ONCE(p)
#define rcu_dereference_raw_check(p)	READ_ONCE(p)
#define rcu_dereference_protected(p, ...) (p)
#define rcu_access_pointer(p)		READ_ONCE(p)
#define rcu_assign_pointer(p, value)	__atomic_store_n(&(p), value, __ATOMIC_RELEASE)

#define SHIM_GUARD(name, enter, leave)					\
	static inline void *shim_enter_##name(struct mutex *lock)	\
	{								\
		enter;							\
		return lock;						\
	}								\
	static inline void shim_leave_##name(struct mutex **held)	\
	{								\
		leave;							\
	}

SHIM_GUARD(rcu, __sync_fetch_and_add(&shim_rcu_readers, 1),
	   __sync_fetch_and_sub(&shim_rcu_readers, 1))
SHIM_GUARD(mutex, mutex_lock(lock), mutex_unlock(*held))
SHIM_GUARD(spinlock, mutex_lock(lock), mutex_unlock(*held))
SHIM_GUARD(irqsave, (void)0, (void)0)
SHIM_GUARD(cpus_read_lock, (void)0, (void)0)

#define SHIM_LOCK(lock...)	((struct mutex *)(lock + 0))
#define SHIM_SCOPE(name)	struct mutex *__PASTE(scope, __LINE__) __cleanup(shim_leave_##name)
#define SHIM_ARGUMENT(lock...)	(SHIM_LOCK(lock))
#define guard(name)		__maybe_unused SHIM_SCOPE(name) = shim_enter_##name SHIM_ARGUMENT
#define scoped_guard(name, lock...) \
	for (SHIM_SCOPE(name) = shim_enter_##name SHIM_ARGUMENT(lock), *done = NULL; !done; \
	     done = (void *)1)

/* Waking. Work runs at once, timers never, and a queue only counts its wake-ups. */

typedef atomic_t wait_queue_head_t;

struct irq_work {
	void (*function)(struct irq_work *work);
};

struct timer_list {
	void (*function)(struct timer_list *timer);
};

#define init_waitqueue_head(queue)		atomic_set(queue, 0)
#define wake_up_interruptible_all(queue)	atomic_inc(queue)
#define IRQ_WORK_INIT_HARD(function)		((struct irq_work){ function })
#define init_irq_work(work, function)		(*(work) = IRQ_WORK_INIT_HARD(function))
#define irq_work_queue(work)			((work)->function(work))
#define irq_work_sync(...)		((void)0)
#define early_boot_irqs_disabled	false
#define timer_setup(timer, run, ...)		((timer)->function = (run))
#define from_timer(var, timer, field)		container_of(timer, typeof(*(var)), field)
#define mod_timer(...)			((void)0)
#define timer_shutdown_sync(...)	((void)0)

/* What the layers' headers mention, and the tests do not use. */

struct layout;
struct seq_file;
struct trace_array;

#define DEFINE_MIN_HEAP(type, name)	struct name { type *data; int nr; }

struct seq_buf {
	char *buffer;
	size_t size;
	size_t len;
};

#define REPEAT_BYTE(byte)		(~0UL / 0xff * (byte))
#define hash_32(value, bits)		((u32)(value) >> (32 - (bits)))
#define __is_kernel_text(...)		false
#define seq_buf_set_overflow(text)	((text)->len = (text)->size + 1)

struct trace_seq {
	struct seq_buf seq;
};

struct trace_entry {
	u16 type;
	u8 flags;
	u8 preempt_count;
	s32 pid;
};

#endif /* _SHIM_KERNEL_H */
