/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_ARM_FTRACE_H
#define _ASM_ARM_FTRACE_H

/* The compiler puts "push {lr}" and a BL behind each prologue. The BL is the site. */
#define MCOUNT_INSN_SIZE		4
#define FTRACE_SITE_OFFSET_MAX		64

/* Far modules have a PLT entry for each of these. */
#define MCOUNT_ADDR			((unsigned long)__gnu_mcount_nc)
#define FTRACE_ADDR			((unsigned long)ftrace_caller)

/* Without frame pointers, only the unwind tables tell where a prologue has put lr. */
#if defined(CONFIG_FUNCTION_GRAPH_TRACER) && defined(CONFIG_ARM_UNWIND)
#define FTRACE_SITE_HAS_FRAME
#endif

#ifndef __ASSEMBLY__

#if defined(CONFIG_FRAME_POINTER) && !defined(CONFIG_ARM_UNWIND)
void *return_address(unsigned int level);
#else
/* The unwinder takes locks, and so is not for the code that asks for its callers. */
static inline void *return_address(unsigned int level) { return NULL; }
#endif

#define ftrace_return_address(level)	return_address(level)

#ifdef CONFIG_FUNCTION_TRACER

#define ftrace_regs_get_argument(fregs, n)	((n) < 4 ? __ftrace_saved(fregs)->uregs[n] : 0)

#include <linux/ftrace_regs.h>

/* What the compiler aims call sites at. */
void __gnu_mcount_nc(void);

/* One instruction saves all the registers, so they are always there. */
static __always_inline struct pt_regs *ftrace_get_regs(struct ftrace_regs *fregs)
{
	return __ftrace_saved(fregs);
}

/* The copy of lr that the site has pushed. Entry code passes a change on to the prologue's. */
static __always_inline unsigned long *ftrace_regs_return_slot(struct ftrace_regs *fregs)
{
	return (unsigned long *)__ftrace_saved(fregs)->ARM_sp - 1;
}

/* For entry-ftrace.S, and in it. */
unsigned long *ftrace_find_return(unsigned long site, unsigned long *slot, unsigned long fp);
void ftrace_init_veneer(void);

#endif /* CONFIG_FUNCTION_TRACER */
#endif /* __ASSEMBLY__ */
#endif /* _ASM_ARM_FTRACE_H */
