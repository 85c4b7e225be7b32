// SPDX-License-Identifier: GPL-2.0
/*
 * Linux's probes on subject_leaf(). "NAME 1" plants one and "NAME 0" removes it.
 */
#include <linux/fprobe.h>
#include <linux/kprobes.h>

#include "command.h"
#include "subject.h"

static unsigned long arguments, results;
module_param(arguments, ulong, 0644);
MODULE_PARM_DESC(arguments, "Sum of the arguments seen");
module_param(results, ulong, 0644);
MODULE_PARM_DESC(results, "Sum of the return values seen");

static int kprobe_entry(struct kprobe *probe, struct pt_regs *regs)
{
	arguments += regs_get_kernel_argument(regs, 0);
	return 0;
}

static int run_kprobe(long on)
{
	static struct kprobe probe;

	if (!on) {
		unregister_kprobe(&probe);
		return 0;
	}
	probe = (struct kprobe){ .symbol_name = "subject_leaf", .pre_handler = kprobe_entry };
	return register_kprobe(&probe);
}

static int kretprobe_return(struct kretprobe_instance *instance, struct pt_regs *regs)
{
	results += regs_return_value(regs);
	return 0;
}

static int run_kretprobe(long on)
{
	static struct kretprobe probe;

	if (!on) {
		unregister_kretprobe(&probe);
		return 0;
	}
	probe = (struct kretprobe){ .kp.symbol_name = "subject_leaf", .handler = kretprobe_return };
	return register_kretprobe(&probe);
}

static int fprobe_entry(struct fprobe *probe, unsigned long ip, unsigned long parent,
			struct pt_regs *regs, void *data)
{
	arguments += regs_get_kernel_argument(regs, 0);
	return 0;
}

static void fprobe_return(struct fprobe *probe, unsigned long ip, unsigned long parent,
			  struct pt_regs *regs, void *data)
{
	results += regs_return_value(regs);
}

enum { FPROBE_OFF, FPROBE_BY_GLOB, FPROBE_BY_NAME };

static int run_fprobe(long how)
{
	const char *name = "subject_leaf";
	static struct fprobe probe;

	if (how == FPROBE_OFF)
		return unregister_fprobe(&probe);
	probe = (struct fprobe){ .entry_handler = fprobe_entry, .exit_handler = fprobe_return };
	if (how == FPROBE_BY_GLOB)
		return register_fprobe(&probe, "subject_lea*", NULL);
	return register_fprobe_syms(&probe, &name, 1);
}

static const struct command commands[] = {
	{ "kprobe",	run_kprobe },
	{ "kretprobe",	run_kretprobe },
	{ "fprobe",	run_fprobe },
	{}
};

static int __init prober_init(void)
{
	return commands_add(commands);
}
module_init(prober_init);

/* The test has removed what it planted. */
static void __exit prober_exit(void)
{
	commands_remove();
}
module_exit(prober_exit);

MODULE_DESCRIPTION("Probes that stand on the function hooks");
MODULE_LICENSE("GPL");
