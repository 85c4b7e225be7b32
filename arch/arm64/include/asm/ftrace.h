/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_ARM64_FTRACE_H
#define _ASM_ARM64_FTRACE_H

/*
 * The compiler begins each function with two NOPs. The first becomes "mov x9, x30"
 * for good, and the second is the site. A BTI may come before them.
 */
#define MCOUNT_INSN_SIZE		4
#define FTRACE_SITE_OFFSET_MAX		8

/* Far modules reach entry code through these. Linux aims the first, at FTRACE_ADDR. */
#define NR_FTRACE_PLTS			8
#define FTRACE_PLT_IDX			0
#define FTRACE_ADDR			((unsigned long)ftrace_caller)

#ifndef __ASSEMBLY__

/* Linux's own files rely on getting this from here. */
#include <linux/compat.h>

void *return_address(unsigned int level);

#define ftrace_return_address(level)	return_address(level)

#ifdef CONFIG_FUNCTION_TRACER

struct ftrace_regs;

/**
 * struct __arch_ftrace_regs - the frame of the entry code
 * @regs: the arguments, and where a large result goes
 * @direct_tramp: where to go in place of the function, or 0
 * @link: with @pc, the frame record of the entry code
 * @pc: where the function goes on
 * @fp: with @lr, the record that the function has not made yet
 * @lr: its return address
 * @sp: the caller's stack begins here
 */
struct __arch_ftrace_regs {
	unsigned long regs[9];
	unsigned long direct_tramp;
	unsigned long link;
	unsigned long pc;
	unsigned long fp;
	unsigned long lr;
	unsigned long sp[];
};

#define arch_ftrace_regs(fregs)		((struct __arch_ftrace_regs *)(fregs))

/* Only an exception can tell the rest of a struct pt_regs. */
#define ftrace_get_regs(fregs)		((struct pt_regs *)NULL)

#define ftrace_regs_get_frame_pointer(fregs)		(arch_ftrace_regs(fregs)->fp)
#define ftrace_regs_get_stack_pointer(fregs)		((unsigned long)arch_ftrace_regs(fregs)->sp)
#define ftrace_regs_get_instruction_pointer(fregs)	(arch_ftrace_regs(fregs)->pc)
#define ftrace_regs_return_slot(fregs)			(&arch_ftrace_regs(fregs)->lr)

/* Needs FTRACE_OPS_FL_IPMODIFY. */
#define ftrace_regs_set_instruction_pointer(fregs, address) \
	((void)(arch_ftrace_regs(fregs)->pc = (address)))

/* Has the entry code leave through @target, as if the site had called that. */
#define ftrace_regs_set_direct_call(fregs, target) \
	((void)(arch_ftrace_regs(fregs)->direct_tramp = (target)))

static __always_inline unsigned long ftrace_regs_get_argument(struct ftrace_regs *fregs,
							      unsigned int n)
{
	return n < 8 ? arch_ftrace_regs(fregs)->regs[n] : 0;
}

#endif /* CONFIG_FUNCTION_TRACER */
#endif /* __ASSEMBLY__ */
#endif /* _ASM_ARM64_FTRACE_H */
