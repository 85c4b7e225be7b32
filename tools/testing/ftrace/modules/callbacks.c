// SPDX-License-Identifier: GPL-2.0
/*
 * Clients of the ftrace_ops API, on the functions of subject.ko.
 * "NAME 1" registers one and "NAME 0" unregisters it.
 */
#include <linux/ftrace.h>

#include "command.h"
#include "subject.h"

static unsigned int hits, wrong;
module_param(hits, uint, 0644);
MODULE_PARM_DESC(hits, "Callbacks");
module_param(wrong, uint, 0444);
MODULE_PARM_DESC(wrong, "Callbacks that were given something wrong");

static long result;
module_param(result, long, 0444);
MODULE_PARM_DESC(result, "What the last call returned");

static bool is_in(unsigned long address, void *function)
{
	return address - (unsigned long)function <= FTRACE_SITE_OFFSET_MAX;
}

static notrace void count(unsigned long ip, unsigned long parent, struct ftrace_ops *ops,
			  struct ftrace_regs *fregs)
{
	hits++;
	wrong += ops->private != &hits;
}

/* Without FTRACE_OPS_FL_RECURSION this would never end. */
static notrace void reenter(unsigned long ip, unsigned long parent, struct ftrace_ops *ops,
			    struct ftrace_regs *fregs)
{
	hits++;
	subject_leaf(0);
}

static notrace void change_argument(unsigned long ip, unsigned long parent,
				    struct ftrace_ops *ops, struct ftrace_regs *fregs)
{
	struct pt_regs *regs = ftrace_get_regs(fregs);

	hits++;
	if ((bool)regs != IS_ENABLED(CONFIG_DYNAMIC_FTRACE_WITH_REGS) || !is_in(ip, subject_sum) ||
	    !within_module(parent, THIS_MODULE)) {
		wrong++;
		return;
	}
	for (int i = 0; i < (IS_ENABLED(CONFIG_ARM) ? 4 : 6); i++)
		wrong += ftrace_regs_get_argument(fregs, i) != i + 1;
	wrong += ftrace_regs_get_instruction_pointer(fregs) !=
		 ip + MCOUNT_INSN_SIZE + IS_ENABLED(CONFIG_THUMB2_KERNEL);
#if defined(CONFIG_X86)
	wrong += regs_get_kernel_stack_nth(regs, 1) != 7;
	wrong += !(regs->flags & X86_EFLAGS_IF);
	regs->di = 9;
#elif defined(CONFIG_ARM)
	wrong += !interrupts_enabled(regs) || regs->ARM_lr != parent;
	regs->ARM_r0 = 9;
#else
	arch_ftrace_regs(fregs)->regs[0] = 9;
#endif
}

static notrace long substitute(long value)
{
	return value + 1000;
}

static notrace void redirect(unsigned long ip, unsigned long parent, struct ftrace_ops *ops,
			     struct ftrace_regs *fregs)
{
	hits++;
	wrong += !is_in(ip, subject_leaf);
	ftrace_regs_set_instruction_pointer(fregs, (unsigned long)substitute);
}

static int hook(struct ftrace_ops *ops, void *target, ftrace_func_t callback, unsigned long flags)
{
	int err;

	*ops = (struct ftrace_ops){ .func = callback, .flags = flags, .private = &hits };
	err = ftrace_set_filter_ip(ops, (unsigned long)target, 0, 1);
	if (!err)
		err = register_ftrace_function(ops);
	if (err)
		ftrace_free_filter(ops);
	return err;
}

static int unhook(struct ftrace_ops *ops)
{
	int err = unregister_ftrace_function(ops);

	if (!err)
		ftrace_free_filter(ops);
	return err;
}

#define HOOK(name, target, callback, ops_flags)					\
	static struct ftrace_ops name##_ops;					\
	static int run_##name(long on)						\
	{									\
		return on ? hook(&name##_ops, target, callback, ops_flags) :	\
			    unhook(&name##_ops);				\
	}

HOOK(count, subject_leaf, count, 0)
HOOK(permanent, subject_leaf, count, FTRACE_OPS_FL_PERMANENT)
HOOK(reenter, subject_leaf, reenter, FTRACE_OPS_FL_RECURSION)
HOOK(regs, subject_sum, change_argument, FTRACE_OPS_FL_SAVE_REGS_IF_SUPPORTED)
HOOK(all_regs, subject_leaf, count, FTRACE_OPS_FL_SAVE_REGS)
HOOK(redirect, subject_leaf, redirect, FTRACE_OPS_FL_SAVE_REGS_IF_SUPPORTED | FTRACE_OPS_FL_IPMODIFY)
/* As a livepatch does it, without saved registers. */
HOOK(patch, subject_leaf, redirect, FTRACE_OPS_FL_IPMODIFY)
HOOK(no_site, &hits, count, 0)

/* These change the filters of the counting hook while it is registered. */
static int run_also_sum(long on)
{
	return ftrace_set_filter_ip(&count_ops, (unsigned long)subject_sum, !on, 0);
}

static int run_by_glob(long unused)
{
	char glob[] = "subject_*er";

	return ftrace_set_filter(&count_ops, glob, strlen(glob), 1);
}

static int run_but_inner(long unused)
{
	char name[] = "subject_inner";

	return ftrace_set_notrace(&count_ops, name, strlen(name), 1);
}

static int run_leaf(long value)
{
	result = subject_leaf(value);
	return 0;
}

static int run_sum(long unused)
{
	result = subject_sum(1, 2, 3, 4, 5, 6, 7, 8);
	return 0;
}

static const struct command commands[] = {
	{ "count",	run_count },
	{ "permanent",	run_permanent },
	{ "reenter",	run_reenter },
	{ "regs",	run_regs },
	{ "all_regs",	run_all_regs },
	{ "redirect",	run_redirect },
	{ "patch",	run_patch },
	{ "no_site",	run_no_site },
	{ "also_sum",	run_also_sum },
	{ "by_glob",	run_by_glob },
	{ "but_inner",	run_but_inner },
	{ "leaf",	run_leaf },
	{ "sum",	run_sum },
	{}
};

static int __init callbacks_init(void)
{
	return commands_add(commands);
}
module_init(callbacks_init);

/* The test has unregistered what it registered. */
static void __exit callbacks_exit(void)
{
	commands_remove();
}
module_exit(callbacks_exit);

MODULE_DESCRIPTION("Clients of the ftrace_ops API");
MODULE_LICENSE("GPL");
