/* SPDX-License-Identifier: GPL-2.0 */
/* What the hook layer and an architecture ask of each other. */
#ifndef _TRACE_HOOK_ARCH_H
#define _TRACE_HOOK_ARCH_H

#include <linux/ftrace.h>

/*
 * Makes the site that the build has listed as @listed idle. It is in @mod, or with NULL
 * in the kernel, and no other CPU can be running it. Returns the address of its call
 * instruction, or 0 if it is not what the compiler makes.
 */
unsigned long arch_site_prepare(struct module *mod, unsigned long listed);

/*
 * Makes a site call @target, or with 0 makes it idle, by the time that
 * arch_sites_end() returns. It is quickest in the order of addresses. Returns
 * false, and leaves the site alone, if something else has changed it. Where
 * @target is out of reach, the general entry code will do.
 */
void arch_sites_begin(void);
bool arch_site_aim(struct module *mod, unsigned long site, bool was_aimed, unsigned long target);
void arch_sites_end(void);

/*
 * Where sites lie behind the prologue: what the architecture will want to know of a
 * function's frame, or 0 if it cannot tell. site_frame_at() gives it back.
 */
u32 arch_site_frame(unsigned long site);

/* For general entry code that does not return through the instruction pointer in @fregs. */
#ifndef ftrace_regs_resume_at_ip
static __always_inline void ftrace_regs_resume_at_ip(struct ftrace_regs *fregs) { }
#endif

/* The general entry code calls this. The linker script insists on its name. */
void arch_ftrace_ops_list_func(unsigned long ip, unsigned long parent_ip, struct ftrace_regs *fregs);

#endif /* _TRACE_HOOK_ARCH_H */
