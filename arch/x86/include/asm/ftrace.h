/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_X86_FTRACE_H
#define _ASM_X86_FTRACE_H

#include <asm/ibt.h>
#include <asm/ptrace.h>

/* A call site is a call with a 32-bit displacement, or the NOP of that length. */
#define MCOUNT_INSN_SIZE		5

/* It is a function's first instruction, or the one after an ENDBR. */
#define FTRACE_SITE_OFFSET_MAX		ENDBR_INSN_SIZE

#ifndef __ASSEMBLY__

/* No code is generated, so none has to be made read-only. */
static inline void set_ftrace_ops_ro(void) { }

#ifdef CONFIG_FUNCTION_TRACER

#include <linux/ftrace_regs.h>

/* What the compiler aims call sites at. */
void __fentry__(void);

/* All the registers, or NULL if no callback of this function asked for them. */
static __always_inline struct pt_regs *ftrace_get_regs(struct ftrace_regs *fregs)
{
	return fregs && __ftrace_saved(fregs)->cs ? __ftrace_saved(fregs) : NULL;
}

/* Where the traced function's return address is kept. */
static __always_inline unsigned long *ftrace_regs_return_slot(struct ftrace_regs *fregs)
{
	return (unsigned long *)__ftrace_saved(fregs)->sp;
}

/* The word lies below the function's return address, as asm/ftrace_entry.h draws it. */
static __always_inline void ftrace_regs_resume_at_ip(struct ftrace_regs *fregs)
{
	unsigned long *slot = ftrace_regs_return_slot(fregs);

	WRITE_ONCE(slot[IS_ENABLED(CONFIG_UNWINDER_FRAME_POINTER) ? -2 : -1],
		   ftrace_regs_get_instruction_pointer(fregs));
}

#define ftrace_regs_resume_at_ip	ftrace_regs_resume_at_ip

/* Has the entry code leave through @target, as if the site had called that. */
static __always_inline void ftrace_regs_set_direct_call(struct ftrace_regs *fregs,
							unsigned long target)
{
	__ftrace_saved(fregs)->orig_ax = target;
}

#endif /* CONFIG_FUNCTION_TRACER */
#endif /* __ASSEMBLY__ */
#endif /* _ASM_X86_FTRACE_H */
