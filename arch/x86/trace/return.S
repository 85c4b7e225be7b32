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

SYM_FUNC_START_LOCAL(ftrace_return)
	PREEMPT_OFF
#ifdef CONFIG_FTRACE_FAST_ENTRIES
	CLAIM_LANE graph_fast_entry, .Ldispatch
	movq	%rax, %r8
	movq	%rdx, %r9
	movq	TASK_top_frame(%r10), %rcx
	cmpq	RETURN_key(%rcx), %rsp
	jne	.Lask
	movq	RETURN_address(%rcx), %rax
	movq	%rax, (%rsp)

	/* The frame is the graph tracer's, has no flags, and is as deep as the page expects. */
	movq	RETURN_state(%rcx), %rax
	cmpq	LANE_depth(%r11), %rax
	jne	.Lask
	CHECK_WHO .Lask
	CHECK_CONTEXT .Lask
	CHECK_ROOM %rdi, .Lask
	READ_CLOCK .Lask

	/* It is a leaf if the last record is its own call. */
	movq	%rdx, %rsi
	subq	RETURN_time(%rcx), %rsi
	cmpq	%rax, %rsi
	jne	.Lnot_leaf
	cmpq	LANE_open_call(%r11), %rcx
	jne	.Lnot_leaf

.macro PUT_RETURN kind, words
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
	PUT_RETURN KIND_LEAF, LEAF_WORDS

.Lnot_leaf:
	movl	%esi, 8(%rdi)
	shrq	$32, %rsi
	jnz	.Lask
	movl	RETURN_ip(%rcx), %esi
	movl	%esi, 4(%rdi)
	PUT_RETURN KIND_RETURN, RETURN_WORDS

.Lask:
	RELEASE_LANE
	movq	%r8, %rax
	movq	%r9, %rdx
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
SYM_FUNC_END(ftrace_return)
