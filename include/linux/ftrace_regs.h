/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The registers that a callback gets, for architectures whose entry code keeps
 * them in a struct pt_regs. Unless ftrace_get_regs() says that all are there,
 * only those that these accessors reach are.
 */
#ifndef _LINUX_FTRACE_REGS_H
#define _LINUX_FTRACE_REGS_H

#include <asm/ptrace.h>

struct ftrace_regs;

struct __arch_ftrace_regs {
	struct pt_regs regs;
};

#define arch_ftrace_regs(fregs)		((struct __arch_ftrace_regs *)(fregs))
#define __ftrace_saved(fregs)		(&arch_ftrace_regs(fregs)->regs)

#ifndef ftrace_regs_get_argument
#define ftrace_regs_get_argument(fregs, n)	regs_get_kernel_argument(__ftrace_saved(fregs), n)
#endif
#define ftrace_regs_get_frame_pointer(fregs)	frame_pointer(__ftrace_saved(fregs))
#define ftrace_regs_get_stack_pointer(fregs)	kernel_stack_pointer(__ftrace_saved(fregs))
#define ftrace_regs_get_instruction_pointer(fregs) instruction_pointer(__ftrace_saved(fregs))

/* Needs FTRACE_OPS_FL_IPMODIFY. */
#define ftrace_regs_set_instruction_pointer(fregs, address) \
	instruction_pointer_set(__ftrace_saved(fregs), address)

#endif /* _LINUX_FTRACE_REGS_H */
