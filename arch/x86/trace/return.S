/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Where hooked calls return to. %rax and %rdx hold the result, and the other
 * registers that a call may spoil are free.
 */
#include <asm/frame.h>

#include "write.h"

	.text

/*
 * The call puts a word back into the slot that the return has just left, and an
 * entry on the CPU's own stack of return addresses. From there on this is an
 * ordinary function, which returns through the slot and can be unwound.
 */
SYM_CODE_START(return_to_handler)
	UNWIND_HINT_UNDEFINED
	ANNOTATE_NOENDBR
	call	ftrace_return
	ud2
SYM_CODE_END(return_to_handler)

/* The frame is in %rcx, the record goes to %rdi, and the result is in %r8 and %r9. */
.macro CLOSE_RETURN kind, words
	MAKE_HEAD \kind
	movl	%eax, (%rdi)
	decl	LANE_depth(%r11)
	/* return_pop() */
	movq	$0, RETURN_key(%rcx)
	subq	$RETURN_FRAME, TASK_top_frame(%r10)
	PUBLISH \words
	movq	%r8, %rax
	movq	%r9, %rdx
	PREEMPT_ON_AND_RETURN PREEMPT_THUNK
.endm

.macro PUT_RETURN clock
	movq	TASK_top_frame(%r10), %rcx
	cmpq	RETURN_key(%rcx), %rsp
	jne	.Lask
	movq	RETURN_address(%rcx), %rax
	movq	%rax, (%rsp)

	/* The frame is the graph tracer's, has no flags, and is as deep as the page expects. */
	movq	RETURN_state(%rcx), %rax
	cmpq	LANE_depth(%r11), %rax
	jne	.Lask
	\clock	.Lask, rcx, r8, r9, r10

	/* It is a leaf if follows_its_call(), which has left room for this. */
	movq	LANE_count(%r11), %rsi
	subq	RETURN_time(%rcx), %rsi
	jnz	1f
	cmpq	LANE_open_call(%r11), %rcx
	jne	1f
	movq	LANE_next(%r11), %rdi
.ifc \clock, CALL_CLOCK
	movl	RETURN_ip(%rcx), %edx
	cmpl	-4(%rdi), %edx
	jne	1f
.endif
	CLOSE_RETURN KIND_LEAF, LEAF_WORDS

1:	CHECK_ROOM %rdi, .Lask
	addq	%rax, %rsi
	movl	%esi, 8(%rdi)
	shrq	$32, %rsi
	jnz	.Lask
	movl	RETURN_ip(%rcx), %esi
	movl	%esi, 4(%rdi)
	CLOSE_RETURN KIND_RETURN, RETURN_WORDS
.endm

SYM_START(ftrace_return, SYM_L_LOCAL, SYM_F_ALIGN)
	incl	PREEMPT_COUNT
#ifdef CONFIG_FTRACE_FAST_ENTRIES
	movq	PER_CPU_VAR(graph_pass + PASS_buffer), %r11
	CLAIM_LANE
	jc	.Lbusy
.Lclaimed:
	GET_TASK
	movq	%rax, %r8
	movq	%rdx, %r9
	COMPARE_PERMIT
	jne	.Lother
	PUT_RETURN READ_COUNTER
.Lother:
	COMPARE_OTHER_PERMIT
	jne	.Lask
	PUT_RETURN CALL_CLOCK

.Lask:
	RELEASE_LANE
	movq	%r8, %rax
	movq	%r9, %rdx
	jmp	.Ldispatch
.Lbusy:
	addq	$LANE_SIZE, %r11
	CLAIM_LANE
	jnc	.Lclaimed
.Ldispatch:
#endif /* CONFIG_FTRACE_FAST_ENTRIES */
#ifndef CONFIG_PREEMPT_COUNT
	/* C code then expects no level for disabled preemption. */
	decl	PREEMPT_COUNT
#endif
	movq	%rsp, %rdi
	movq	%rax, %rsi
	FRAME_BEGIN
	pushq	%rax
	pushq	%rdx
	call	return_dispatch
	/* Or the result, were it an error, might pass for an argument of the next call. */
	xorl	%edi, %edi
	xorl	%esi, %esi
	popq	%rdx
	popq	%rax
	FRAME_END
#ifdef CONFIG_PREEMPT_COUNT
	PREEMPT_ON_AND_RETURN PREEMPT_THUNK
#else
	RET
#endif
ENTRY_END ftrace_return
