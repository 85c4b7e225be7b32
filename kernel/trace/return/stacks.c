// SPDX-License-Identifier: GPL-2.0
/*
 * The stacks of hooked returns: giving every task one, and reading them for unwinders.
 */
#include <linux/cpuhotplug.h>
#include <linux/cpu.h>
#include <linux/export.h>
#include <linux/sched/signal.h>
#include <linux/sched/task.h>
#include <linux/slab.h>
#include <trace/events/sched.h>

#include "return.h"

/* While it is not 0, new tasks get a stack. */
static unsigned int stack_users;

static struct return_frame *floor_of(const void *stack)
{
	return (void *)ALIGN_DOWN((unsigned long)stack, RETURN_STACK_SIZE) + RETURN_FLOOR;
}

/* kmalloc() aligns a power of two to its size. */
static void *new_stack(gfp_t gfp)
{
	return kzalloc(RETURN_STACK_SIZE, gfp);
}

/* Returns false if @task has one already. It may be running. */
static bool give_stack(struct task_struct *task, void *stack)
{
	/* Fully ordered, which pairs with the dependency on return_top(): who sees it sees zeroes. */
	return !return_top(task) && !cmpxchg(&task->ret_stack, NULL, (void *)floor_of(stack));
}

/* A task that gets none has its calls counted as lost. */
static void equip(struct task_struct *task, gfp_t gfp)
{
	void *stack = READ_ONCE(stack_users) && !return_top(task) ? new_stack(gfp) : NULL;

	if (stack && !give_stack(task, stack))
		kfree(stack);
}

/* @child still has its parent's fields. */
void ftrace_graph_init_task(struct task_struct *child)
{
	ftrace_task_renamed(child);
	child->ret_stack = NULL;
	atomic_set(&child->tracing_graph_pause, 0);
	atomic_set(&child->trace_overrun, 0);
	equip(child, GFP_KERNEL);
}

/* Any but the boot CPU's has been through ftrace_graph_init_task(), and that one has its stack. */
void ftrace_graph_init_idle_task(struct task_struct *idle, int cpu)
{
	ftrace_task_renamed(idle);
}

void ftrace_graph_exit_task(struct task_struct *task)
{
	if (task->ret_stack)
		kfree(PTR_ALIGN_DOWN((void *)task->ret_stack, RETURN_STACK_SIZE));
}

/* For a child that was begun before the first user came, and listed after the walk. */
static void on_fork(void *unused, struct task_struct *parent, struct task_struct *child)
{
	if (!IS_ENABLED(CONFIG_PREEMPT_RT))
		equip(child, GFP_ATOMIC);
}

/* Gives @task the last of the *@count in @stacks. Returns true if it has to go without. */
static bool offer(struct task_struct *task, void **stacks, int *count)
{
	if (*count)
		*count -= give_stack(task, stacks[*count - 1]);
	return !return_top(task);
}

/* Returns how many tasks there were not enough for. */
static int hand_out(void **stacks, int *count)
{
	struct task_struct *process, *task;
	int cpu, lacking;

	guard(rcu)();
	/* Early in boot the boot CPU's idle task is not known as that. */
	lacking = offer(&init_task, stacks, count);
	for_each_possible_cpu(cpu)
		if (idle_task(cpu))
			lacking += offer(idle_task(cpu), stacks, count);
	for_each_process_thread(process, task)
		lacking += offer(task, stacks, count);
	return lacking;
}

/* The first walk only counts, so that no memory is needed if every task has its stack. */
static int equip_all(void)
{
	int made = 0, lacking = hand_out(NULL, &made);

	while (lacking) {
		void **stacks __free(kvfree) = kvcalloc(lacking, sizeof(*stacks), GFP_KERNEL);
		bool enough;

		while (stacks && made < lacking && (stacks[made] = new_stack(GFP_KERNEL)))
			made++;
		enough = made == lacking;
		if (enough)
			lacking = hand_out(stacks, &made);
		while (made)
			kfree(stacks[--made]);
		if (!enough)
			return -ENOMEM;
	}
	return 0;
}

/* Sees to it that every task has a stack, until return_stacks_put(). */
int return_stacks_get(void)
{
	int err = stack_users ? 0 : register_trace_sched_process_fork(on_fork, NULL);

	if (err)
		return err;
	WRITE_ONCE(stack_users, stack_users + 1);
	/* Pairs with the lock that lists a child: the walk sees it, or on_fork() sees a user. */
	smp_mb();
	err = equip_all();
	if (err)
		return_stacks_put();
	return err;
}

void return_stacks_put(void)
{
	WRITE_ONCE(stack_users, stack_users - 1);
	if (!stack_users)
		unregister_trace_sched_process_fork(on_fork, NULL);
}

/* The current task had no room for a frame. */
void return_count_overrun(void)
{
	raw_atomic_inc(&current->trace_overrun);
	/* Pages state the count along with the name. */
	ftrace_task_renamed(current);
}

static void add_pause(struct task_struct *task, int count)
{
	atomic_add(count, &task->tracing_graph_pause);
	/* Entry code looks only when trace_who() changes. */
	ftrace_task_renamed(task);
}

void pause_graph_tracing(void)
{
	add_pause(current, 1);
}
EXPORT_SYMBOL_GPL(pause_graph_tracing);

void unpause_graph_tracing(void)
{
	add_pause(current, -1);
}
EXPORT_SYMBOL_GPL(unpause_graph_tracing);

/*
 * An idle task never returns from taking its CPU down, and later starts afresh. Its
 * frames can be dropped because it has hooked no call that may yet return there.
 */
static int pause_idle(unsigned int cpu)
{
	add_pause(idle_task(cpu), 1);
	return 0;
}

/* Also as the CPU first comes up, when there is no pause to end. */
static int unpause_idle(unsigned int cpu)
{
	add_pause(idle_task(cpu), -atomic_read(&idle_task(cpu)->tracing_graph_pause));
	return 0;
}

static int drop_idle_frames(unsigned int cpu)
{
	struct task_struct *idle = idle_task(cpu);
	struct return_frame *frame = return_top(idle);

	for (; frame && !return_is_floor(frame); frame--) {
		frame->key = 0;
		WRITE_ONCE(idle->ret_stack, (unsigned long *)(frame - 1));
	}
	return 0;
}

int __init return_stacks_init(void)
{
	int state = cpuhp_setup_state_nocalls(CPUHP_BP_PREPARE_DYN, "trace/returns:prepare",
					      drop_idle_frames, NULL);

	if (state >= 0)
		state = cpuhp_setup_state_nocalls(CPUHP_AP_ONLINE_DYN, "trace/returns:online",
						  unpause_idle, pause_idle);
	return min(state, 0);
}

/**
 * ftrace_graph_ret_addr - see through a hooked return
 * @task: whose stack is being unwound, which may be running
 * @cursor: 0 at first; lets each call go on where the one before ended
 * @address: a word from the stack
 * @key: on x86, where it is; elsewhere, see return.h
 *
 * Context: any.
 * Return: where the call will really return to, or else @address.
 */
unsigned long ftrace_graph_ret_addr(struct task_struct *task, int *cursor, unsigned long address,
				    unsigned long *key)
{
	struct return_frame *frame = return_top(task), *floor = floor_of(frame);

	if (address != (unsigned long)return_to_handler || !frame)
		return address;

	if (*cursor)
		frame = min(frame, floor + *cursor);
	for (; frame > floor; frame--) {
		unsigned long saved = READ_ONCE(frame->address);

		if (READ_ONCE(frame->key) == trace_return_key((unsigned long)key) && saved != address) {
			*cursor = frame - floor;
			return saved;
		}
	}
	return address;
}
