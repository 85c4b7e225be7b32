/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_ARM_TRACE_RETURN_H
#define _ASM_ARM_TRACE_RETURN_H

#include <linux/ftrace.h>

/* The key of the call that unwinders know by @word. That may be 0, and a key may not. */
static __always_inline unsigned long trace_return_key(unsigned long word)
{
	return word | 1;
}

/*
 * What is known of the registers as a call returns @value through @slot. The others
 * are 0.
 *
 * Returns the stack pointer that the caller will have.
 */
static __always_inline unsigned long trace_return_regs(struct pt_regs *regs, unsigned long *slot,
						       unsigned long caller, unsigned long value)
{
	*regs = (struct pt_regs){
		.ARM_r0 = value,
		.ARM_fp = IS_ENABLED(CONFIG_UNWINDER_FRAME_POINTER) ? slot[-1] : 0,
		.ARM_sp = (unsigned long)(slot + 1),
		.ARM_pc = caller,
		.ARM_cpsr = SVC_MODE,
	};
	return regs->ARM_sp;
}

/* The result's register is that of the first argument, so no old error is left in it. */
static __always_inline void trace_forget_error(struct ftrace_regs *fregs) { }

#endif /* _ASM_ARM_TRACE_RETURN_H */
