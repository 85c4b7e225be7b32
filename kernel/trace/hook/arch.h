/* SPDX-License-Identifier: GPL-2.0 */
/* What the hook layer and an architecture ask of each other. */
#ifndef _TRACE_HOOK_ARCH_H
#define _TRACE_HOOK_ARCH_H

#include <linux/ftrace.h>

/*
 * Makes a site, which no other CPU can be running, idle. Returns false if it is
 * not what the compiler makes.
 */
bool arch_site_prepare(unsigned long site);

/*
 * Makes a site call @target, or with 0 makes it idle, by the time that
 * arch_sites_end() returns. It is quickest in the order of addresses. Returns
 * false, and leaves the site alone, if something else has changed it.
 */
void arch_sites_begin(void);
bool arch_site_aim(unsigned long site, bool was_aimed, unsigned long target);
void arch_sites_end(void);

/* For general entry code that does not return through the instruction pointer in @fregs. */
#ifndef ftrace_regs_resume_at_ip
#define ftrace_regs_resume_at_ip(fregs)	do { } while (0)
#endif

/* The general entry code calls this. The linker script insists on its name. */
void arch_ftrace_ops_list_func(unsigned long ip, unsigned long parent_ip, struct ftrace_regs *fregs);

#endif /* _TRACE_HOOK_ARCH_H */
