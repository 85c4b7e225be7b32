/* SPDX-License-Identifier: GPL-2.0 */
/*
 * kernel/trace/record/short.h, in steps that have next to no registers to save.
 * %r11 is the lane: the CPU's buffer, moved on by LANE_SIZE for each level.
 *
 * x86 keeps stores in order and loads in order, which is all that the barriers in
 * the C code ask for.
 */
#ifndef _X86_TRACE_WRITE_H
#define _X86_TRACE_WRITE_H

#include <asm/ftrace_entry.h>
#include <asm/percpu.h>
#include <asm/processor-flags.h>

#include "../../../kernel/trace/record/format.h"
#include "offsets.h"

#define PREEMPT_COUNT	PER_CPU_VAR(pcpu_hot + HOT_preempt_count)

/*
 * From %rsp to the place of the function's return address, once the code for its entry or
 * its return has saved what it must. So %rsp is then the call's trace_return_key().
 */
#define SLOT		16

/* What takes the interrupt flag to its place in a head. */
#define IF_TO_HEAD	(HEAD_IRQS_ON >> X86_EFLAGS_IF_BIT)

/* The thunk keeps the arguments, and %rax. objtool must find a static call's key in each object. */
#ifdef CONFIG_PREEMPT_DYNAMIC
#define PREEMPT_THUNK	__SCT__preempt_schedule_notrace
	.pushsection .discard.addressable, "aw"
	.quad	__SCK__preempt_schedule_notrace
	.popsection
#else
#define PREEMPT_THUNK	preempt_schedule_notrace_thunk
#endif

.macro PREEMPT_ON_AND_RETURN reschedule
	decl	PREEMPT_COUNT
#ifdef CONFIG_PREEMPTION
	jz	\reschedule
#endif
	RET
.endm

.macro GET_TASK
	movq	PER_CPU_VAR(pcpu_hot + HOT_task), %r10
.endm

/* Sets the carry flag if another has the lane. */
.macro CLAIM_LANE
	btsl	$0, LANE_busy(%r11)
.endm

.macro RELEASE_LANE
	movl	$0, LANE_busy(%r11)
.endm

/* Compares trace_who() for the task in %r10 with \known. Spoils %rax. */
.macro COMPARE_WHO known:vararg
	movl	trace_epoch(%rip), %eax
	orq	TASK_serial(%r10), %rax
	cmpq	\known, %rax
.endm

/* The context_key() of the task in %r10, with its lowest bit in the carry flag. */
.macro GET_CONTEXT
	movl	PREEMPT_COUNT, %eax
#ifdef CONFIG_SMP
	movb	TASK_migration_disabled(%r10), %al
#else
	movb	$0, %al
#endif
	btl	$TASK_NEED_RESCHED_BIT, TASK_flags(%r10)
.endm

/* Leaves in %rax what the lane's permit has beyond that task's quick_permit(). */
.macro COMPARE_QUICK_PERMIT
	GET_CONTEXT
	adcq	TASK_serial(%r10), %rax
	xorq	LANE_permit(%r11), %rax
.endm

/* Goes to one of the labels if the lane has that task's exact permit. */
.macro TRY_EXACT_PERMIT counter, clock
	GET_CONTEXT
	adcq	%rax, %rax
	addq	TASK_serial(%r10), %rax
	xorq	LANE_permit(%r11), %rax
	cmpq	$EXACT, %rax
	je	\counter
	cmpq	$EXACT | CALLS_CLOCK, %rax
	je	\clock
.endm

/* Leaves where the record goes in \at. */
.macro CHECK_ROOM at, full
	movq	LANE_next(%r11), \at
	cmpq	LANE_limit(%r11), \at
	jae	\full
.endm

/*
 * The two ways to read the clock. Each leaves the step from the last item's count in %rax,
 * and spoils %rdx. The first overlooks a step's top 12 bits. To be misled, it must find a
 * lane idle for some multiple of 13 days, to within a quarter of a millisecond.
 */
.macro READ_COUNTER far, kept:vararg
	rdtsc
	subl	LANE_count(%r11), %eax
	sbbl	LANE_count + 4(%r11), %edx
	shldl	$HEAD_HIGH_SHIFT, %eax, %edx
	jnz	\far
.endm

.macro POP_REVERSED first, rest:vararg
.ifnb \rest
	POP_REVERSED \rest
.endif
	popq	%\first
.endm

/* Calls \function(lane). Of the registers that a call may spoil, it saves the \kept ones. */
.macro CALL_WITH_LANE function, kept:vararg
	.irp	register, \kept
	pushq	%\register
	.endr
	movq	%r11, %rdi
	call	\function
	POP_REVERSED \kept
.endm

.macro CALL_CLOCK far, kept:vararg
	CALL_WITH_LANE record_call_clock, r11, \kept

	subq	LANE_count(%r11), %rax
	cmpq	$HEAD_HIGH_MAX, %rax
	ja	\far
.endm

/*
 * Moves the lane's count on by the step in %rax, and makes a head of it in %eax. The
 * preempt depth is without our own level. Spoils %rdx.
 */
.macro MAKE_HEAD kind
	addq	%rax, LANE_count(%r11)
	shll	$HEAD_HIGH_SHIFT, %eax
	pushfq
	popq	%rdx
	andl	$X86_EFLAGS_IF, %edx
	leal	(\kind << HEAD_KIND_SHIFT | HEAD_LOW_MASK)(%rax, %rdx, IF_TO_HEAD), %eax
	addb	PREEMPT_COUNT, %al
.endm

.macro UNMAKE_HEAD
	shrl	$HEAD_HIGH_SHIFT, %eax
	subq	%rax, LANE_count(%r11)
.endm

/* ring_publish() and ring_release(). Spoils %rax. */
.macro PUBLISH words
	addq	$4 * \words, LANE_next(%r11)
	movq	LANE_page(%r11), %rax
	addl	$FILL_RECORD + \words, PAGE_fill(%rax)
	RELEASE_LANE
.endm

#endif /* _X86_TRACE_WRITE_H */
