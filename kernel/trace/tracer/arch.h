/* SPDX-License-Identifier: GPL-2.0 */
/* Entry code that an architecture may supply for a callback that has a site to itself. */
#ifndef _TRACE_TRACER_ARCH_H
#define _TRACE_TRACER_ARCH_H

#include "tracer.h"

/* These write a record where fast_entry_permit() allows it, and else become the general entry code. */
#ifdef CONFIG_FTRACE_FAST_ENTRIES
void ftrace_function_entry(void);
void ftrace_graph_entry(void);
#else
#define ftrace_function_entry	NULL
#define ftrace_graph_entry	NULL
#endif

/* These call the functions at the end. */
#ifdef CONFIG_FTRACE_LEAN_ENTRIES
void ftrace_keep_entry(void);
void ftrace_callpath_entry(void);
void ftrace_profile_entry(void);
void ftrace_stack_entry(void);
#else
#define ftrace_keep_entry	NULL
#define ftrace_callpath_entry	NULL
#define ftrace_profile_entry	NULL
#define ftrace_stack_entry	NULL
#endif

extern struct fast_entry function_fast_entry, graph_fast_entry;

/* The general entry code saves these, even for a callback that asked for no registers. */
static __always_inline void take_args(struct record_args *args, struct ftrace_regs *fregs)
{
	/* With a constant, each is one load. */
	*args = (struct record_args){ ftrace_regs_get_frame_pointer(fregs), {
		ftrace_regs_get_argument(fregs, 0), ftrace_regs_get_argument(fregs, 1),
		ftrace_regs_get_argument(fregs, 2), ftrace_regs_get_argument(fregs, 3),
		ftrace_regs_get_argument(fregs, 4), ftrace_regs_get_argument(fregs, 5),
	} };
}

/*
 * shortcut.c: what the first two and return_to_handler do, for entry code that just
 * saves registers. Those that return false have done nothing.
 */
bool function_shortcut(unsigned long ip, unsigned long *slot);
bool graph_shortcut(unsigned long ip, unsigned long *slot);
void return_shortcut(unsigned long *slot, unsigned long value);

/* They get the site, and the place of its function's return address. Preemption may be on. */
void keep_call(unsigned long ip, unsigned long *slot, unsigned long first_argument,
	       unsigned long second_argument);
void callpath_call(unsigned long ip, unsigned long *slot);
void profile_call(unsigned long ip, unsigned long *slot);
void stack_tracer_call(unsigned long ip, unsigned long *slot);

#endif /* _TRACE_TRACER_ARCH_H */
