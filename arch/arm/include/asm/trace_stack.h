/* SPDX-License-Identifier: GPL-2.0 */
/* What the stack tracer needs to know of arm stacks. Only it includes this. */
#ifndef _ASM_ARM_TRACE_STACK_H
#define _ASM_ARM_TRACE_STACK_H

#include <asm/sections.h>
#include <asm/stacktrace.h>

#define ARCH_IRQ_STACK_SIZE	THREAD_SIZE

DECLARE_PER_CPU_READ_MOSTLY(u8 *, irq_stack_ptr);

static __always_inline unsigned long arch_irq_stack_top(void)
{
	return IS_ENABLED(CONFIG_IRQSTACKS) ? (unsigned long)raw_cpu_read(irq_stack_ptr) : 0;
}

/* Gives @visit each return address and the word below its function's frame, while it agrees. */
static __always_inline void arch_walk_frames(bool (*visit)(void *data, unsigned long address,
							   unsigned long *slot), void *data)
{
	struct stackframe frame = {
		.fp = (unsigned long)__builtin_frame_address(0),
		.sp = current_stack_pointer,
		.lr = _RET_IP_,
#ifdef CONFIG_KRETPROBES
		.tsk = current,
#endif
	};

	/* Not a label, which the compiler may move into the prologue. */
	asm volatile("mov %0, pc" : "=r" (frame.pc), "+m" (frame));
	while (!unwind_frame(&frame) && visit(data, frame.pc, (unsigned long *)frame.sp - 1))
		;
}

#endif /* _ASM_ARM_TRACE_STACK_H */
