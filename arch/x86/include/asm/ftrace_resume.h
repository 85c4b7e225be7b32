/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_X86_FTRACE_RESUME_H
#define _ASM_X86_FTRACE_RESUME_H

#include <linux/ftrace.h>

/*
 * Has the general entry code return to the instruction pointer in @fregs. The word
 * lies below the function's return address, as asm/ftrace_entry.h draws it.
 */
static __always_inline void ftrace_regs_resume_at_ip(struct ftrace_regs *fregs)
{
	unsigned long *slot = ftrace_regs_return_slot(fregs);

	WRITE_ONCE(slot[IS_ENABLED(CONFIG_UNWINDER_FRAME_POINTER) ? -2 : -1],
		   ftrace_regs_get_instruction_pointer(fregs));
}

#endif /* _ASM_X86_FTRACE_RESUME_H */
