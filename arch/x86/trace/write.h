/* SPDX-License-Identifier: GPL-2.0 */
/*
 * kernel/trace/record/short.h, in steps that have next to no registers to save.
 * Throughout, %r10 is the current task and %r11 its CPU's buffer.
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

/* What takes the interrupt flag to its place in a head. */
#define IF_TO_HEAD	(HEAD_IRQS_ON >> X86_EFLAGS_IF_BIT)

.macro PREEMPT_OFF
	incl	PREEMPT_COUNT
	movq	PER_CPU_VAR(pcpu_hot + HOT_task), %r10
.endm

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

/* Claims the lane of the recorder that \entry is lent to, or goes to \busy. */
.macro CLAIM_LANE entry, busy
	movq	\entry + ENTRY_cpus(%rip), %r11
#ifdef CONFIG_SMP
	movq	%gs:CPU_live(%r11), %r11
#else
	movq	CPU_live(%r11), %r11
#endif
	btsl	$0, LANE_busy(%r11)
	jc	\busy
.endm

.macro RELEASE_LANE
	movl	$0, LANE_busy(%r11)
.endm

/* Leaves trace_who() in %rax. */
.macro CHECK_WHO other
	movl	trace_epoch(%rip), %eax
	orq	TASK_serial(%r10), %rax
	cmpq	LANE_who(%r11), %rax
	jne	\other
.endm

/* Makes context_key() in %rax. */
.macro CHECK_CONTEXT other
	movl	PREEMPT_COUNT, %eax
#ifdef CONFIG_SMP
	movb	TASK_migration_disabled(%r10), %al
#else
	movb	$0, %al
#endif
	btl	$TASK_NEED_RESCHED_BIT, TASK_flags(%r10)
	adcq	%rax, %rax
	cmpq	LANE_context(%r11), %rax
	jne	\other
.endm

/* Leaves where the record goes in \at. */
.macro CHECK_ROOM at, full
	movq	LANE_next(%r11), \at
	cmpq	LANE_limit(%r11), \at
	jae	\full
.endm

/* Leaves the count in %rdx, and its step from the last item's in %rax. */
.macro READ_CLOCK far
	rdtsc
	shlq	$32, %rdx
	addq	%rax, %rdx
	movq	%rdx, %rax
	subq	LANE_count(%r11), %rax
	cmpq	$HEAD_HIGH_MAX, %rax
	ja	\far
.endm

/* Makes a head in %eax of what READ_CLOCK left. The preempt depth is without our own level. */
.macro MAKE_HEAD kind
	movq	%rdx, LANE_count(%r11)
	shll	$HEAD_HIGH_SHIFT, %eax
	pushfq
	popq	%rdx
	andl	$X86_EFLAGS_IF, %edx
	leal	(\kind << HEAD_KIND_SHIFT | HEAD_LOW_MASK)(%rax, %rdx, IF_TO_HEAD), %eax
	addb	PREEMPT_COUNT, %al
.endm

/* ring_publish() and ring_release(). Spoils %rax. */
.macro PUBLISH words
	addq	$4 * \words, LANE_next(%r11)
	movq	LANE_page(%r11), %rax
	addl	$FILL_RECORD + \words, PAGE_fill(%rax)
	RELEASE_LANE
.endm

#endif /* _X86_TRACE_WRITE_H */
