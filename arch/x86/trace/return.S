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

/* In these macros the task's top frame is in %rcx, and the record goes to %rdi. */

/* First, so that the stack can be unwound from here on. */
.macro UNHOOK
	movq	RETURN_address(%rcx), %rax
	movq	%rax, SLOT(%rsp)
.endm

.macro CHECK_AND_UNHOOK
	cmpq	RETURN_key(%rcx), %rsp
	jne	.Lask
	UNHOOK

	/* The frame is the graph tracer's, has no flags, and is as deep as the page expects. */
	movq	RETURN_state(%rcx), %rax
	cmpq	LANE_depth(%r11), %rax
	jne	.Lask
.endm

/*
 * follows_its_call(), if PUT_CALL wrote that, with the key as its token. Subtracting uses
 * the token up, and leaves no key in its place. The time rules out a call in the same slot
 * that began on another CPU.
 */
.macro CHECK_LEAF not
	subq	%rsp, LANE_open_call(%r11)
	jnz	\not
	movq	RETURN_time(%rcx), %rsi
	cmpq	LANE_count(%r11), %rsi
	jne	\not
.endm

.macro CLOSE_RETURN words
	movl	%eax, (%rdi)
	decl	LANE_depth(%r11)
	/* return_pop() */
	movq	$0, RETURN_key(%rcx)
	subq	$RETURN_FRAME, TASK_top_frame(%r10)
	PUBLISH \words
	popq	%rdx
	popq	%rax
	PREEMPT_ON_AND_RETURN PREEMPT_THUNK
.endm

/* Its call has left room for it. */
.macro PUT_LEAF
	MAKE_HEAD KIND_LEAF
	CLOSE_RETURN LEAF_WORDS
.endm

.macro PUT_RETURN
	CHECK_ROOM %rdi, .Lfull
	MAKE_HEAD KIND_RETURN
	movq	LANE_count(%r11), %rsi
	subq	RETURN_time(%rcx), %rsi
	movl	%esi, 8(%rdi)
	shrq	$32, %rsi
	jnz	.Lunmake
	movl	RETURN_ip(%rcx), %esi
	movl	%esi, 4(%rdi)
	CLOSE_RETURN RETURN_WORDS
.endm

SYM_START(ftrace_return, SYM_L_LOCAL, SYM_F_ALIGN)
	incl	PREEMPT_COUNT
#ifdef CONFIG_FTRACE_FAST_ENTRIES
	movq	PER_CPU_VAR(graph_pass + PASS_buffer), %r11
	CLAIM_LANE
	jc	.Lbusy
.Lclaimed:
	pushq	%rax
	pushq	%rdx
.Lagain:
	GET_TASK
	movq	TASK_top_frame(%r10), %rcx
	COMPARE_QUICK_PERMIT
	jnz	.Lother
.Lcounter:
	/* The counter never repeats, so a frame with that call's 64 bits of time is the call's. */
	CHECK_LEAF 1f
	UNHOOK
	READ_COUNTER .Lask
	movq	LANE_next(%r11), %rdi
	PUT_LEAF
1:	CHECK_AND_UNHOOK
	READ_COUNTER .Lask
	PUT_RETURN

.Lother:
	cmpq	$CALLS_CLOCK, %rax
	jne	.Lexact
.Lclock:
	CHECK_AND_UNHOOK
	CALL_CLOCK .Lask, rcx, r10
	CHECK_LEAF 1f
	/* This clock may have stood still. */
	movq	LANE_next(%r11), %rdi
	movl	RETURN_ip(%rcx), %edx
	cmpl	-4(%rdi), %edx
	jne	1f
	PUT_LEAF
1:	PUT_RETURN

.Lexact:
	TRY_EXACT_PERMIT .Lcounter, .Lclock
	jmp	.Lask
.Lfull:
	CALL_WITH_LANE record_turn_page, r11
	jmp	.Lagain
.Lunmake:
	UNMAKE_HEAD
.Lask:
	RELEASE_LANE
	popq	%rdx
	popq	%rax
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
