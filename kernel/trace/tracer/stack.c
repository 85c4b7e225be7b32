// SPDX-License-Identifier: GPL-2.0
/*
 * The stack tracer: the deepest that a task's stack, or an interrupt stack, has been
 * as a function began, and whose frames were on it.
 */
#include <linux/sched/task_stack.h>
#include <linux/slab.h>

#include <asm/trace_stack.h>

#include "arch.h"

#define FRAMES_MAX	500

/**
 * struct deepest - a stack as it was
 * @count: how many of @frames there are
 * @era: the module era of their addresses
 * @frames: from the innermost; each with the bytes that were in use from it outwards
 */
struct deepest {
	unsigned int count;
	u32 era;
	struct {
		unsigned long address;
		unsigned int depth;
	} frames[FRAMES_MAX];
};

/* Taken only in a quiet section, in which the tracer does not come back for it. */
static arch_spinlock_t deepest_lock = __ARCH_SPIN_LOCK_UNLOCKED;
static struct deepest deepest;
static unsigned long max_size __read_mostly;

/* The sysctl. Changed under instance_lock. */
int stack_tracer_enabled __read_mostly;

/* The end of the task or interrupt stack that @at is on; on any other, @at itself. */
static __always_inline unsigned long stack_top(unsigned long *at)
{
	unsigned long top = (unsigned long)task_stack_page(current) + THREAD_SIZE;

	if (likely(top - (unsigned long)at <= THREAD_SIZE))
		return top;
	top = arch_irq_stack_top();
	return top - (unsigned long)at <= ARCH_IRQ_STACK_SIZE ? top : (unsigned long)at;
}

struct walk {
	unsigned long *slot;
	unsigned long top;
};

/* A function's frame is all that lies above the return address that leads back into it. */
static bool add_frame(void *data, unsigned long address, unsigned long *slot)
{
	struct walk *walk = data;

	/* The tracer's own are below. Those on another stack are below or above. */
	if (slot < walk->slot || (unsigned long)slot >= walk->top)
		return deepest.count == 1;
	/* A site behind the prologue is in its function's frame. */
	if (deepest.count == 1 && address == deepest.frames[0].address)
		return true;

	deepest.frames[deepest.count].address = address;
	deepest.frames[deepest.count].depth = walk->top - (unsigned long)(slot + 1);
	return ++deepest.count < FRAMES_MAX;
}

static noinline void record(unsigned long ip, unsigned long *slot, unsigned long top)
{
	struct walk walk = { slot, top };
	unsigned long size = top - (unsigned long)slot;
	struct trace_quiet quiet;

	if (in_nmi() || raw_cpu_read(trace_quiet_context) || !READ_ONCE(stack_tracer_enabled))
		return;

	trace_quiet_begin(&quiet);
	arch_spin_lock(&deepest_lock);
	if (size > max_size) {
		WRITE_ONCE(max_size, size);
		deepest.era = READ_ONCE(module_era);
		deepest.frames[0].address = site_return_address(ip);
		deepest.frames[0].depth = size;
		deepest.count = 1;
		arch_walk_frames(add_frame, &walk);
	}
	arch_spin_unlock(&deepest_lock);
	trace_quiet_end(&quiet);
}

void stack_tracer_call(unsigned long ip, unsigned long *slot)
{
	unsigned long top = stack_top(slot);

	if (unlikely(top - (unsigned long)slot > READ_ONCE(max_size)))
		record(ip, slot, top);
}

static void stack_shared_call(unsigned long ip, unsigned long parent_ip, struct ftrace_ops *ops,
			      struct ftrace_regs *fregs)
{
	stack_tracer_call(ip, ftrace_regs_return_slot(fregs));
}

static struct ftrace_ops stack_ops = { .func = stack_shared_call };

static int switch_tracer(bool on)
{
	int err = 0;

	if (on != stack_tracer_enabled)
		err = on ? hook_attach(&stack_ops) : hook_detach(&stack_ops);
	if (!err)
		WRITE_ONCE(stack_tracer_enabled, on);
	return err;
}

int stack_tracer_enable(bool on)
{
	guard(mutex)(&instance_lock);
	return top_instance ? switch_tracer(on) : -EPERM;
}

int stack_trace_sysctl(const struct ctl_table *table, int write, void *buffer, size_t *length,
		       loff_t *position)
{
	return hook_switch_sysctl(table, write, buffer, length, position, stack_tracer_enable);
}

static void show_frame(struct seq_file *m, const struct deepest *stack, unsigned int i,
		       struct symbol_cache *symbols)
{
	const struct symbol *symbol = symbol_find(symbols, stack->frames[i].address, stack->era);
	unsigned int depth = stack->frames[i].depth;

	seq_printf(m, "%3u) %8u   %5u   ", i, depth,
		   depth - (i + 1 < stack->count ? stack->frames[i + 1].depth : 0));
	if (symbol->name)
		seq_printf(m, "%s+%#x/%#x", symbol->name, symbol->offset, symbol->size);
	else
		seq_printf(m, "0x%lx", stack->frames[i].address);
	if (symbol->module)
		seq_printf(m, " [%s]", symbol->module);
	seq_putc(m, '\n');
}

static int show_stack(struct seq_file *m, const struct tracefs_place *place)
{
	struct deepest *stack __free(kfree) = kmalloc(sizeof(*stack), GFP_KERNEL);
	struct symbol_cache symbols = {};
	struct trace_quiet quiet;

	if (!stack || symbol_cache_init(&symbols))
		return -ENOMEM;

	trace_quiet_begin(&quiet);
	arch_spin_lock(&deepest_lock);
	*stack = deepest;
	arch_spin_unlock(&deepest_lock);
	trace_quiet_end(&quiet);

	seq_printf(m, "        Depth    Size   Location    (%u entries)\n"
		      "        -----    ----   --------\n", stack->count);
	if (!stack_tracer_enabled && !stack->count)
		seq_puts(m, "#\n#  Stack tracer disabled\n#\n"
			    "# Start it with: echo 1 > /proc/sys/kernel/stack_tracer_enabled\n#\n");
	for (unsigned int i = 0; i < stack->count; i++)
		show_frame(m, stack, i, &symbols);
	symbol_cache_destroy(&symbols);
	return 0;
}

static u64 get_max_size(const struct tracefs_place *place)
{
	return READ_ONCE(max_size);
}

static int set_max_size(struct control_input *in, u64 size)
{
	WRITE_ONCE(max_size, size);
	return 0;
}

static int show_filter(struct seq_file *m, const struct tracefs_place *place)
{
	return function_set_show(m, &stack_ops.local_hash.filter_hash, false);
}

static int store_filter(struct control_input *in)
{
	return function_set_store(in, &stack_ops.local_hash.filter_hash);
}

const struct control stack_filter_control = {
	.show = show_filter, .store = store_filter, .is_list = true, .initial_text = ALL_FUNCTIONS,
};

static void forget_stack(const struct tracefs_place *place)
{
	WRITE_ONCE(deepest.count, 0);
}

static u64 get_enabled(const struct tracefs_place *place)
{
	return stack_tracer_enabled;
}

static int set_enabled(struct control_input *in, u64 on)
{
	return switch_tracer(on);
}

static const struct control enabled_control = {
	.get = get_enabled, .set = set_enabled, .max = 1, .runs = true,
};

static const struct tracefs_entry sysctls[] = {
	CONTROL_FILE("/proc/sys/kernel/stack_tracer_enabled", &enabled_control),
};

static struct tracefs_table sysctl_table = { TRACEFS_ENTRIES(sysctls) };

static const struct control stack_control = { .show = show_stack, .forget = forget_stack };
static const struct control max_size_control = {
	.get = get_max_size, .set = set_max_size, .max = ULONG_MAX,
};

static const struct tracefs_entry files[] = {
	CONTROL_VIEW("stack_trace", &stack_control),
	CONTROL_FILE("stack_max_size", &max_size_control),
	CONTROL_FILE("stack_trace_filter", &stack_filter_control),
};

static struct tracefs_table table = { TRACEFS_ENTRIES(files) };

static struct control_help help = {
	.text = "The stack tracer; echo 1 > /proc/sys/kernel/stack_tracer_enabled starts it\n"
		"  stack_trace            the deepest stack so far, with the size of each frame\n"
		"  stack_max_size         its size; write 0 to begin again\n"
		"  stack_trace_filter     measure only as these functions begin\n",
};

int __init stack_tracer_init(void)
{
	hook_set_entry(&stack_ops, ftrace_stack_entry);
	control_add_top_files(&table);
	control_add_unlisted(&sysctl_table, true);
	control_add_help(&help);
	return 0;
}
