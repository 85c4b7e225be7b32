/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The code that call sites call. On arrival lr has the address after the site, and the
 * top of the stack the function's own lr, to be popped. Only ip and the flags are free.
 *
 * That word is the slot of kernel/trace/return/return.h. Most prologues have saved lr
 * already, so a change to the slot is copied to where ftrace_find_return() says.
 */
#include <linux/linkage.h>

#include <asm/asm-offsets.h>
#include <asm/assembler.h>
#include <asm/ftrace.h>
#include <asm/unwind.h>

#define LR_TO_SITE	(MCOUNT_INSN_SIZE + IS_ENABLED(CONFIG_THUMB2_KERNEL))
#define HOOKS_RETURNS	IS_ENABLED(CONFIG_FUNCTION_GRAPH_TRACER)

#ifdef CONFIG_THUMB2_KERNEL
#define FRAME_REGISTER	r7
#else
#define FRAME_REGISTER	fp
#endif

#ifndef CONFIG_UNWINDER_FRAME_POINTER
#define RECORD_SIZE	0
#elif defined(CONFIG_CC_IS_CLANG)
#define RECORD_SIZE	8
#else
#define RECORD_SIZE	16
#endif

/* A frame record as the compiler makes them, for a frame that has \size bytes so far. */
.macro RECORD_PUSH size
.if RECORD_SIZE == 16
	add	ip, sp, #\size
	push	{fp, ip, lr, pc}
	add	fp, sp, #12
.elseif RECORD_SIZE == 8
	push	{fp, lr}
	mov	fp, sp
.endif
.endm

.macro RECORD_POP
.if RECORD_SIZE
	ldr	fp, [sp], #RECORD_SIZE
.endif
.endm

	.text

/* Runs only until boot, or a module's loading, has made the sites idle. */
ENTRY(__gnu_mcount_nc)
UNWIND(	.fnstart			)
UNWIND(	.cantunwind			)
	mov	ip, lr
	pop	{lr}
	ret	ip
UNWIND(	.fnend				)
ENDPROC(__gnu_mcount_nc)

/* The general entry code, which serves any callbacks. Below the slot: the key, and a pt_regs. */
#define GENERAL_SIZE	(PT_REGS_SIZE + 8)
#define GENERAL_SLOT	(RECORD_SIZE + GENERAL_SIZE - 4)

ENTRY(ftrace_caller)
ENTRY(ftrace_regs_caller)
UNWIND(	.fnstart			)
UNWIND(	.save	{r0 - pc}		)
	sub	sp, sp, #GENERAL_SIZE - 4
	stmia	sp, {r0 - r12}
	str	r0, [sp, #S_OLD_R0]
	add	r0, sp, #GENERAL_SIZE
	ldr	r1, [r0, #-4]
	mrs	r2, cpsr
	str	r0, [sp, #S_SP]
	str	r1, [sp, #S_LR]
	str	lr, [sp, #S_PC]
	str	r2, [sp, #S_PSR]
	mov	r2, FRAME_REGISTER
	RECORD_PUSH GENERAL_SIZE
	sub	r4, lr, #LR_TO_SITE
.if HOOKS_RETURNS
	mov	r0, r4
	add	r1, sp, #GENERAL_SLOT
	bl	ftrace_find_return
	mov	r5, r0
.endif
	mov	r0, r4
	ldr	r1, [sp, #GENERAL_SLOT]
	add	r2, sp, #RECORD_SIZE
	bl	arch_ftrace_ops_list_func

	ldr	lr, [sp, #GENERAL_SLOT]
.if HOOKS_RETURNS
	str	lr, [r5]
.endif
	RECORD_POP
	ldr	ip, [sp, #S_PC]
	ldmia	sp, {r0 - r11}
	add	sp, sp, #GENERAL_SIZE
	ret	ip
UNWIND(	.fnend				)
ENDPROC(ftrace_regs_caller)
ENDPROC(ftrace_caller)

#ifdef CONFIG_FTRACE_FAST_ENTRIES

/* Calls \function(site, slot). Below the slot: the key, lr, and r0 to r4. */
#define FAST_SIZE	32
#define FAST_SLOT	(RECORD_SIZE + FAST_SIZE - 4)

.macro FAST_ENTRY name, function, hooks
ENTRY(\name)
UNWIND(	.fnstart			)
UNWIND(	.save	{lr}			)
UNWIND(	.pad	#4			)
UNWIND(	.save	{r0 - r4, pc}		)
	sub	sp, sp, #4
	push	{r0 - r4, lr}
.if \hooks
	mov	r2, FRAME_REGISTER
.endif
	RECORD_PUSH FAST_SIZE
	sub	r0, lr, #LR_TO_SITE
	add	r1, sp, #FAST_SLOT
.if \hooks
	bl	ftrace_find_return
	mov	r4, r0
	ldr	r0, [sp, #FAST_SLOT - 8]
	sub	r0, r0, #LR_TO_SITE
	add	r1, sp, #FAST_SLOT
.endif
	bl	\function
	RECORD_POP
	cmp	r0, #0
	beq	.Ldeclined\@
	ldr	lr, [sp, #FAST_SIZE - 4]
.if \hooks
	str	lr, [r4]
.endif
	pop	{r0 - r4, ip}
	add	sp, sp, #8
	ret	ip

.Ldeclined\@:
	pop	{r0 - r4, lr}
	add	sp, sp, #4
	b	ftrace_caller
UNWIND(	.fnend				)
ENDPROC(\name)
.endm

FAST_ENTRY ftrace_function_entry, function_shortcut, hooks=0
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
FAST_ENTRY ftrace_graph_entry, graph_shortcut, hooks=1
#endif

#endif /* CONFIG_FTRACE_FAST_ENTRIES */

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
/* Where hooked calls return to, with the result in r0 and r1. It makes a key and a slot. */
ENTRY(return_to_handler)
UNWIND(	.fnstart			)
UNWIND(	.cantunwind			)
#ifdef CONFIG_UNWINDER_FRAME_POINTER
	mov	r2, fp
#else
	mov	r2, sp
#endif
	mov_l	lr, return_to_handler
	push	{r0 - r2, lr}
UNWIND(	.fnend				)

UNWIND(	.fnstart			)
UNWIND(	.save	{r0 - r2, lr}		)
	RECORD_PUSH 16
	mov	r1, r0
	add	r0, sp, #RECORD_SIZE + 12
	bl	return_shortcut
	RECORD_POP
	pop	{r0 - r2, pc}
UNWIND(	.fnend				)
ENDPROC(return_to_handler)
#endif

/* For init text that is too far from the rest. */
	.section .init.text, "ax", %progbits
ENTRY(ftrace_init_veneer)
	mov_l	ip, ftrace_caller
	ret	ip
ENDPROC(ftrace_init_veneer)
