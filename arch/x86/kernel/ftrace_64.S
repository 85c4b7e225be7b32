/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The general entry code, which serves any callbacks. It lays a struct pt_regs
 * out on the stack, and obeys what they leave in it: the registers, and in
 * orig_ax the target of a direct call.
 */
#include <linux/export.h>

#include <asm/ftrace_entry.h>
#include <asm/ptrace-abi.h>
#include <asm/segment.h>

	.text

/* Runs only until boot, or a module's loading, has made the sites NOPs. */
SYM_FUNC_START(__fentry__)
	CALL_DEPTH_ACCOUNT
	RET
SYM_FUNC_END(__fentry__)
EXPORT_SYMBOL(__fentry__)

/* \move takes a register and its place in the struct. */
.macro FOR_ARGUMENTS move
	\move	%rax, RAX
	\move	%rdi, RDI
	\move	%rsi, RSI
	\move	%rdx, RDX
	\move	%rcx, RCX
	\move	%r8, R8
	\move	%r9, R9
.endm

.macro FOR_OTHERS move
	\move	%rbx, RBX
	\move	%r10, R10
	\move	%r11, R11
	\move	%r12, R12
	\move	%r13, R13
	\move	%r14, R14
	\move	%r15, R15
.endm

.macro SAVE register, place
	movq	\register, \place(%rsp)
.endm

.macro LOAD register, place
	movq	\place(%rsp), \register
.endm

/* A zero in cs says that only the arguments and the frame pointer were saved. */
.macro GENERAL_ENTRY name, all, called=1
ENTRY_START \name, \called
	FRAMES_ENTER
	leaq	-FRAME_SIZE(%rsp), %rsp
	FOR_ARGUMENTS SAVE
#ifdef CONFIG_UNWINDER_FRAME_POINTER
	movq	FRAME_SIZE + FRAMES_SIZE(%rsp), %rax
	SAVE	%rax, RBP
#else
	SAVE	%rbp, RBP
#endif
.if \all
	FOR_OTHERS SAVE
	pushfq
	popq	%rax
	SAVE	%rax, EFLAGS
	SAVE	$__KERNEL_DS, SS
	SAVE	$__KERNEL_CS, CS
.else
	SAVE	$0, CS
.endif
	SAVE	$0, ORIG_RAX
	movq	FRAME_SIZE + FRAMES_SITE(%rsp), %rdi
	leaq	FRAME_SIZE + FRAMES_SLOT(%rsp), %rsi
	SAVE	%rdi, RIP
	SAVE	%rsi, RSP

	subq	$MCOUNT_INSN_SIZE, %rdi
	movq	(%rsi), %rsi
	movq	%rsp, %rdx
	call	arch_ftrace_ops_list_func

#ifdef CONFIG_UNWINDER_FRAME_POINTER
	LOAD	%rax, RBP
	movq	%rax, FRAME_SIZE + FRAMES_SIZE(%rsp)
#else
	LOAD	%rbp, RBP
#endif
.if \all
	FOR_OTHERS LOAD
.endif
	FOR_ARGUMENTS LOAD
	cmpq	$0, ORIG_RAX(%rsp)
	jnz	1f
.if \all
	pushq	EFLAGS(%rsp)
	popfq
.endif
	leaq	FRAME_SIZE(%rsp), %rsp
	FRAMES_LEAVE
	RET

1:	LOAD	%r11, ORIG_RAX
	addq	$FRAME_SIZE, %rsp
	FRAMES_LEAVE
	call	ftrace_go_direct
	ud2
ENTRY_END \name
.endm

GENERAL_ENTRY ftrace_caller, 0
GENERAL_ENTRY ftrace_regs_caller, 1

#ifdef CONFIG_FTRACE_FAST_ENTRIES
/* For other entry code that gives up, and has accounted for the call already. */
GENERAL_ENTRY ftrace_fallback, 0, called=0
#endif

/*
 * Jumps to %r11, where there may be no ENDBR. A call and a return keep the CPU's
 * own stack of return addresses in step.
 */
SYM_FUNC_START_LOCAL(ftrace_go_direct)
	movq	%r11, (%rsp)
	RET
SYM_FUNC_END(ftrace_go_direct)
