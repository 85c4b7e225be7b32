/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_X86_TRACE_RETURN_H
#define _ASM_X86_TRACE_RETURN_H

#include <asm/ptrace.h>
#include <asm/segment.h>

/*
 * What is known of the registers as a call returns @value through @slot. The others
 * are 0, and flags of 0 tell perf to unwind from @slot alone.
 *
 * Returns the stack pointer that the caller will have.
 */
static __always_inline unsigned long trace_return_regs(struct pt_regs *regs, unsigned long *slot,
						       unsigned long caller, unsigned long value)
{
	*regs = (struct pt_regs){
		.ax = value,
		.ip = caller,
		.sp = (unsigned long)slot,
		.cs = __KERNEL_CS,
	};
	return (unsigned long)(slot + 1);
}

#endif /* _ASM_X86_TRACE_RETURN_H */
