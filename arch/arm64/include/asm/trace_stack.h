/* SPDX-License-Identifier: GPL-2.0 */
/* What the stack tracer needs to know of arm64 stacks. Only it includes this. */
#ifndef _ASM_ARM64_TRACE_STACK_H
#define _ASM_ARM64_TRACE_STACK_H

#include <linux/filter.h>

#include <asm/stacktrace.h>

#define ARCH_IRQ_STACK_SIZE	IRQ_STACK_SIZE

static __always_inline unsigned long arch_irq_stack_top(void)
{
	return (unsigned long)raw_cpu_read(irq_stack_ptr) + IRQ_STACK_SIZE;
}

struct frame_visitor {
	bool (*visit)(void *data, unsigned long address, unsigned long *slot);
	void *data;
	unsigned long *inner;
};

/* GCC puts a frame record at the bottom of its frame, and Clang at the top. */
static inline bool visit_frame(void *cookie, u64 address, u64 unknown, u64 record)
{
	struct frame_visitor *visitor = cookie;
	unsigned long *bottom = (unsigned long *)record;

	if (IS_ENABLED(CONFIG_CC_IS_CLANG))
		bottom = visitor->inner + 2;
	visitor->inner = (unsigned long *)record;
	return visitor->visit(visitor->data, address, bottom - 1);
}

/* Gives @visit each return address and the word below its function's frame, while it agrees. */
static inline void arch_walk_frames(bool (*visit)(void *data, unsigned long address,
						  unsigned long *slot), void *data)
{
	/* The one unwinder that tells the frame pointers. It is there without BPF too. */
	arch_bpf_stack_walk(visit_frame, &(struct frame_visitor){ visit, data });
}

#endif /* _ASM_ARM64_TRACE_STACK_H */
