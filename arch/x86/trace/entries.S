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

.macro LEAVE_ENTRY
	popq	%rdx
	PREEMPT_ON_AND_RETURN ftrace_entry_reschedule
.endm

/*
 * A tracer's entry code, around the macro \put that writes its record. That finds the task
 * in %r10 and %rdx saved. It gets a way to read the clock, and labels for giving up and for
 * a full page. The macro \nested may turn away a call that has interrupted a write.
 */
.macro FAST_ENTRY name, pass, put, nested
ENTRY_START \name
	incl	PREEMPT_COUNT
	movq	PER_CPU_VAR(\pass + PASS_buffer), %r11
	GET_TASK
	CLAIM_LANE
	jc	.Lbusy_\name
.Lclaimed_\name:
	COMPARE_QUICK_PERMIT
	jnz	.Lother_\name
.Lcounter_\name:
	pushq	%rdx
	\put	READ_COUNTER, .Lask_\name, .Lfull_\name

.Lother_\name:
	cmpq	$CALLS_CLOCK, %rax
	jne	.Lexact_\name
.Lclock_\name:
	pushq	%rdx
	\put	CALL_CLOCK, .Lask_\name, .Lfull_\name

.Lexact_\name:
	TRY_EXACT_PERMIT .Lcounter_\name, .Lclock_\name
	jmp	.Lrelease_\name

.Lbusy_\name:
	COMPARE_WHO PER_CPU_VAR(\pass + PASS_refused)
	jne	.Lnested_\name
	PREEMPT_ON_AND_RETURN ftrace_entry_reschedule

.Lnested_\name:
	/* Most interrupts land inside a write. Those that are deeper yet are left to C. */
	addq	$LANE_SIZE, %r11
	CLAIM_LANE
	jc	.Lcallback_\name
.ifnb \nested
	\nested	.Lrelease_\name
.endif
	jmp	.Lclaimed_\name

.Lfull_\name:
	CALL_WITH_LANE record_turn_page, r11, rdi, rsi, rcx, r8, r9
	popq	%rdx
	GET_TASK
	jmp	.Lclaimed_\name

.Lask_\name:
	popq	%rdx
.Lrelease_\name:
	RELEASE_LANE
.Lcallback_\name:
	/* The general code disables preemption too, and then sees to a resched that is due. */
	decl	PREEMPT_COUNT
	jmp	ftrace_fallback
ENTRY_END \name
.endm

#define AFTER_SITE	(SLOT - 8)

/* All text is in the top 2 GB, so a site is always a short address. */
.macro PUT_FUNCTION clock, ask, full
	\clock	\ask, rdi, rsi, rcx, r8, r9
	CHECK_ROOM %r10, \full

	movq	SLOT(%rsp), %rdx
	cmpq	$-0x80000000, %rdx
	jb	\ask
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
	cmpq	$return_to_handler, %rdx
	je	\ask
#endif
	movl	%edx, 8(%r10)
	movl	AFTER_SITE(%rsp), %edx
	subl	$MCOUNT_INSN_SIZE, %edx
	movl	%edx, 4(%r10)

	MAKE_HEAD KIND_FUNCTION
	movl	%eax, (%r10)
	PUBLISH FUNCTION_WORDS
	LEAVE_ENTRY
.endm

FAST_ENTRY ftrace_function_entry, function_pass, PUT_FUNCTION

#ifdef CONFIG_FUNCTION_GRAPH_TRACER

/* return_hook() of the frame that is \above the one at \base, but for its owner. */
.macro HOOK_RETURN base, above
	movq	SLOT(%rsp), %rax
	movq	%rax, \above + RETURN_address(\base)
	movq	%rsp, \above + RETURN_key(\base)
	movq	$return_to_handler, SLOT(%rsp)
.endm

/*
 * A task has a stack of frames by the time that it is permitted. There is no register to
 * hold both the record and the frame, so the first is written before the second is checked.
 */
.macro PUT_CALL clock, ask, full
	\clock	\ask, rdi, rsi, rcx, r8, r9, r10
	MAKE_HEAD KIND_CALL
	CHECK_ROOM %rdx, .Lno_room_\clock
	movl	%eax, (%rdx)
	movq	AFTER_SITE(%rsp), %rax
	subq	$MCOUNT_INSN_SIZE, %rax
	movl	%eax, 4(%rdx)

	movq	TASK_top_frame(%r10), %rdx
	/* The cheapest sign that there is room for another. */
	testl	$RETURN_UPPER_HALF, %edx
	jnz	.Lunwrite_\clock
	addq	$RETURN_FRAME, TASK_top_frame(%r10)
	movq	%rax, RETURN_FRAME + RETURN_ip(%rdx)

	/* The frame beneath is ours, has no flags, and is as deep as the page expects. */
	movq	RETURN_state(%rdx), %rax
	leaq	1(%rax), %r10
	cmpxchgq %r10, LANE_depth(%r11)
	jne	.Lunclaim_\clock
	movq	%r10, RETURN_FRAME + RETURN_state(%rdx)
	movq	LANE_count(%r11), %rax
	movq	%rax, RETURN_FRAME + RETURN_time(%rdx)
	HOOK_RETURN %rdx, RETURN_FRAME

	movq	%rsp, LANE_open_call(%r11)
	PUBLISH CALL_WORDS
	LEAVE_ENTRY

.Lunclaim_\clock:
	GET_TASK
	subq	$RETURN_FRAME, TASK_top_frame(%r10)
.Lunwrite_\clock:
	movq	LANE_next(%r11), %rdx
	movl	(%rdx), %eax
	UNMAKE_HEAD
	jmp	\ask
.Lno_room_\clock:
	UNMAKE_HEAD
	jmp	\full
.endm

/* The interrupted write may have claimed a frame, and be yet to fill it in. */
.macro NESTED_CALL ask
	movq	TASK_top_frame(%r10), %rax
	testq	%rax, %rax
	jz	\ask
	cmpq	$0, RETURN_key(%rax)
	jz	\ask
.endm

FAST_ENTRY ftrace_graph_entry, graph_pass, PUT_CALL, NESTED_CALL

#endif /* CONFIG_FUNCTION_GRAPH_TRACER */

/* Calls \function(site, slot), and nothing else. With \arguments it adds the first two. */
.macro LEAN_ENTRY name, function, arguments=0, called=1
ENTRY_START \name, \called
	FRAMES_ENTER
	.irp	register, rdi, rsi, rdx, rcx, r8, r9
	pushq	%\register
	.endr
.if \arguments
	movq	%rdi, %rdx
	movq	%rsi, %rcx
.endif
	movq	6 * 8 + FRAMES_SITE(%rsp), %rdi
	subq	$MCOUNT_INSN_SIZE, %rdi
	leaq	6 * 8 + FRAMES_SLOT(%rsp), %rsi
	call	\function
	POP_REVERSED rdi, rsi, rdx, rcx, r8, r9
	/* See trace_forget_error(). */
	xorl	%eax, %eax
	FRAMES_LEAVE
	RET
ENTRY_END \name
.endm

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
LEAN_ENTRY ftrace_keep_entry, keep_call, arguments=1
LEAN_ENTRY ftrace_callpath_entry, callpath_call
#endif
#ifdef CONFIG_STACK_TRACER
LEAN_ENTRY ftrace_stack_entry, stack_tracer_call
#endif

#ifdef CONFIG_FUNCTION_PROFILER

LEAN_ENTRY ftrace_profile_fallback, profile_call, called=0

/* The common case of profile_call(). %r11 is the tally. */
ENTRY_START ftrace_profile_entry
	incl	PREEMPT_COUNT
	GET_TASK
	COMPARE_WHO PER_CPU_VAR(profile_plain_who)
	jne	.Lprofile_with_care

	movq	(%rsp), %rax
	subq	$MCOUNT_INSN_SIZE, %rax
	imull	$TALLY_HASH_FACTOR, %eax, %r11d
	shrl	$TALLY_HASH_SHIFT, %r11d
	shll	$TALLY_SHIFT, %r11d
	addq	PER_CPU_VAR(cpu_profile), %r11
	cmpq	TALLY_key(%r11), %rax
	jne	.Lprofile_with_care
	testl	$RETURN_UPPER_HALF, TASK_top_frame(%r10)
	jnz	.Lprofile_with_care
	incq	TALLY_calls(%r11)

	addq	$RETURN_FRAME, TASK_top_frame(%r10)
	movq	TASK_top_frame(%r10), %r10
	movq	%r11, RETURN_ip(%r10)
	movq	$0, RETURN_data(%r10)
	movl	$0, RETURN_state(%r10)
	movl	profiler + PROFILER_id(%rip), %eax
	movl	%eax, RETURN_owner(%r10)
	pushq	%rdx
	rdtsc
	movl	%eax, RETURN_time(%r10)
	movl	%edx, RETURN_time + 4(%r10)
	HOOK_RETURN %r10, 0
	xorl	%eax, %eax
	LEAVE_ENTRY

.Lprofile_with_care:
	decl	PREEMPT_COUNT
	jmp	ftrace_profile_fallback
ENTRY_END ftrace_profile_entry

#endif /* CONFIG_FUNCTION_PROFILER */
