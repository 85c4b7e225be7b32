/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What all code that a call site calls has in common. On arrival the stack holds
 * the address after the site and, above it, the function's return address. The
 * function's arguments are live. %r10 and %r11 are free, and so is %rax, since
 * the kernel passes no vectors for it to count.
 */
#ifndef _ASM_X86_FTRACE_ENTRY_H
#define _ASM_X86_FTRACE_ENTRY_H

#include <linux/linkage.h>
#include <linux/objtool.h>

#include <asm/ftrace.h>
#include <asm/nospec-branch.h>
#include <asm/unwind_hints.h>

/*
 * All calls of entry code are direct, so it needs no ENDBR. Linux's accounting of call
 * depth does not see those that we patch in.
 */
.macro ENTRY_START name, called=1
	SYM_START(\name, SYM_L_GLOBAL, SYM_F_ALIGN)
	ANNOTATE_NOENDBR
.if \called
	CALL_DEPTH_ACCOUNT
.endif
.endm

.macro ENTRY_END name
	SYM_FUNC_END(\name)
	STACK_FRAME_NON_STANDARD_FP \name
.endm

/*
 * The traced function has not made its frame yet. These make it, and one for the
 * entry code, without touching a register or the flags:
 *
 *	return address			return address
 *	after the site		->	the caller's %rbp
 *					after the site
 *					the function's %rbp
 */
#ifdef CONFIG_UNWINDER_FRAME_POINTER

#define FRAMES_SIZE	16
#define FRAMES_SITE	8

.macro FRAMES_ENTER
	pushq	(%rsp)
	movq	%rbp, 8(%rsp)
	leaq	8(%rsp), %rbp
	pushq	%rbp
	movq	%rsp, %rbp
.endm

.macro FRAMES_LEAVE
	movq	16(%rsp), %rbp
	leaq	8(%rsp), %rsp
	popq	(%rsp)
.endm

#else

#define FRAMES_SIZE	0
#define FRAMES_SITE	0

.macro FRAMES_ENTER
.endm

.macro FRAMES_LEAVE
.endm

#endif /* CONFIG_UNWINDER_FRAME_POINTER */

/* From %rsp after FRAMES_ENTER to the function's return address. */
#define FRAMES_SLOT	(FRAMES_SIZE + 8)

#endif /* _ASM_X86_FTRACE_ENTRY_H */
