/* SPDX-License-Identifier: GPL-2.0 */
/* What the stack tracer needs to know of x86 stacks. Only it includes this. */
#ifndef _ASM_X86_TRACE_STACK_H
#define _ASM_X86_TRACE_STACK_H

#include <asm/unwind.h>

#define ARCH_IRQ_STACK_SIZE	IRQ_STACK_SIZE

static __always_inline unsigned long arch_irq_stack_top(void)
{
	return (unsigned long)raw_cpu_read(pcpu_hot.hardirq_stack_ptr) + sizeof(long);
}

/* Gives @visit each return address and where it is kept, from here outwards, while it agrees. */
static inline void arch_walk_frames(bool (*visit)(void *data, unsigned long address,
						  unsigned long *slot), void *data)
{
	struct unwind_state state;

	for (unwind_start(&state, current, NULL, NULL); !unwind_done(&state);
	     unwind_next_frame(&state)) {
		unsigned long address = unwind_get_return_address(&state);

		if (!address || !visit(data, address, unwind_get_return_address_ptr(&state)))
			break;
	}
}

#endif /* _ASM_X86_TRACE_STACK_H */
