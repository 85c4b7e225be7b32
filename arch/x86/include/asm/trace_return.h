/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_X86_TRACE_RETURN_H
#define _ASM_X86_TRACE_RETURN_H

#include <linux/err.h>
#include <linux/ftrace_regs.h>

#include <asm/ptrace.h>
#include <asm/segment.h>

/* The key of the call with @slot: %rsp, as the code for both its entry and its return has it. */
static __always_inline unsigned long trace_return_key(unsigned long slot)
{
	return slot - 2 * sizeof(long);
}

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

/*
 * As a function begins: takes away an error that the last call left in %rax, which a
 * function without a result would otherwise seem to return. The register means nothing here.
 */
static __always_inline void trace_forget_error(struct ftrace_regs *fregs)
{
	if ((u32)__ftrace_saved(fregs)->ax >= (u32)-MAX_ERRNO)
		__ftrace_saved(fregs)->ax = 0;
}

#endif /* _ASM_X86_TRACE_RETURN_H */
