/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Entry code for sites that one of the tracer's own callbacks has to itself.
 */
#include <linux/err.h>

#include "write.h"

	.text

#ifdef CONFIG_PREEMPTION
/* With frames, or the stack of the sleeping task would lack the traced function's caller. */
SYM_FUNC_START_LOCAL(ftrace_entry_reschedule)
	FRAMES_ENTER
	call	PREEMPT_THUNK
	FRAMES_LEAVE
	RET
ENTRY_END ftrace_entry_reschedule
#endif

/*
 * The beginning that the two tracers share. It saves %rax and %rdx, and goes on
 * with the lane claimed and the context checked.
 */
.macro OPEN_WRITE entry
	PREEMPT_OFF
	CLAIM_LANE \entry, .Lbusy_\entry
	pushq	%rax
	CHECK_WHO .Lstranger_\entry
	pushq	%rdx
	CHECK_CONTEXT .Lask_\entry
.endm

/* Its end, and the ways out: to the callback, which decides and writes, or straight back. */
.macro CLOSE_WRITE entry
	popq	%rdx
.Lleave_\entry:
	popq	%rax
	PREEMPT_ON_AND_RETURN ftrace_entry_reschedule

.Lstranger_\entry:
	RELEASE_LANE
	cmpq	BUFFER_refused(%r11), %rax
	je	.Lleave_\entry
	pushq	%rdx
	jmp	.Lreleased_\entry
.Lask_\entry:
	RELEASE_LANE
.Lreleased_\entry:
	popq	%rdx
	popq	%rax
.Lbusy_\entry:
	/* The general code disables preemption too, and then sees to a resched that is due. */
	decl	PREEMPT_COUNT
	jmp	ftrace_fallback
.endm

/* From %rsp after OPEN_WRITE. */
#define AFTER_SITE	16
#define SLOT		24

/* All text is in the top 2 GB, so a site is always a short address. */
ENTRY_START ftrace_function_entry
	OPEN_WRITE function_fast_entry
	CHECK_ROOM %r10, .Lask_function_fast_entry

	movq	SLOT(%rsp), %rax
	cmpq	$-0x80000000, %rax
	jb	.Lask_function_fast_entry
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	cmpq	$return_to_handler, %rax
	je	.Lask_function_fast_entry
#endif
	movl	%eax, 8(%r10)
	movl	AFTER_SITE(%rsp), %eax
	subl	$MCOUNT_INSN_SIZE, %eax
	movl	%eax, 4(%r10)

	READ_CLOCK .Lask_function_fast_entry
	MAKE_HEAD KIND_FUNCTION
	movl	%eax, (%r10)
	PUBLISH FUNCTION_WORDS
	CLOSE_WRITE function_fast_entry
ENTRY_END ftrace_function_entry

#ifdef CONFIG_FUNCTION_GRAPH_TRACER

/* A task has a stack of frames by the time that it is permitted. */
ENTRY_START ftrace_graph_entry
	OPEN_WRITE graph_fast_entry
	CHECK_ROOM %rax, .Lask_graph_fast_entry

	/* The top frame is ours, has no flags, and is as deep as the page expects. */
	movq	TASK_top_frame(%r10), %rdx
	movq	RETURN_state(%rdx), %rax
	cmpq	LANE_depth(%r11), %rax
	jne	.Lask_graph_fast_entry
	addl	$RETURN_FRAME, %edx
	testl	$RETURN_STACK_MASK, %edx
	jz	.Lask_graph_fast_entry
	READ_CLOCK .Lask_graph_fast_entry

	/* return_claim(), after which %r10 is the frame. */
	addq	$RETURN_FRAME, TASK_top_frame(%r10)
	movq	TASK_top_frame(%r10), %r10
	movq	%rdx, RETURN_time(%r10)
	movq	%r10, LANE_open_call(%r11)
	MAKE_HEAD KIND_CALL
	movq	LANE_next(%r11), %rdx
	movl	%eax, (%rdx)
	movq	AFTER_SITE(%rsp), %rax
	subq	$MCOUNT_INSN_SIZE, %rax
	movl	%eax, 4(%rdx)
	movq	%rax, RETURN_ip(%r10)

	movq	LANE_depth(%r11), %rax
	incq	%rax
	movq	%rax, LANE_depth(%r11)
	movq	%rax, RETURN_state(%r10)

	/* return_hook() */
	leaq	SLOT(%rsp), %rdx
	movq	(%rdx), %rax
	movq	%rax, RETURN_address(%r10)
	movq	%rdx, RETURN_key(%r10)
	movq	$return_to_handler, (%rdx)

	PUBLISH CALL_WORDS
	CLOSE_WRITE graph_fast_entry
ENTRY_END ftrace_graph_entry

#endif /* CONFIG_FUNCTION_GRAPH_TRACER */

/*
 * Calls \function(site, slot), and nothing else. With \errors it passes the first two
 * arguments as well, and does as trace_forget_error().
 */
.macro LEAN_ENTRY name, function, errors=0
ENTRY_START \name
	FRAMES_ENTER
.if \errors
	cmpl	$-MAX_ERRNO, %eax
	jb	1f
	xorl	%eax, %eax
1:
.endif
	.irp	register, rax, rdi, rsi, rdx, rcx, r8, r9
	pushq	%\register
	.endr
.if \errors
	movq	%rdi, %rdx
	movq	%rsi, %rcx
.endif
	movq	7 * 8 + FRAMES_SITE(%rsp), %rdi
	subq	$MCOUNT_INSN_SIZE, %rdi
	leaq	7 * 8 + FRAMES_SLOT(%rsp), %rsi
	call	\function
	.irp	register, r9, r8, rcx, rdx, rsi, rdi, rax
	popq	%\register
	.endr
	FRAMES_LEAVE
	RET
ENTRY_END \name
.endm

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
LEAN_ENTRY ftrace_keep_entry, keep_call, errors=1
LEAN_ENTRY ftrace_callpath_entry, callpath_call
#endif
#ifdef CONFIG_FUNCTION_PROFILER
LEAN_ENTRY ftrace_profile_entry, profile_call
#endif
#ifdef CONFIG_STACK_TRACER
LEAN_ENTRY ftrace_stack_entry, stack_tracer_call
#endif
