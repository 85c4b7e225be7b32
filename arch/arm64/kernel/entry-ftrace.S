/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The code that call sites call. On arrival x30 has the address after the site, and x9
 * the function's return address, which is not signed yet. x0 to x8 are live. The other
 * registers that a call may spoil are free.
 */
#include <linux/linkage.h>

#include <asm/asm-offsets.h>
#include <asm/assembler.h>
#include <asm/ftrace.h>

#define FREGS_LINK	(FREGS_PC - 8)

	.text

/* Makes a struct __arch_ftrace_regs. */
.macro SAVE
	stp	x0, x1, [sp, #-FREGS_SIZE]!
	stp	x2, x3, [sp, #FREGS_X2]
	stp	x4, x5, [sp, #FREGS_X4]
	stp	x6, x7, [sp, #FREGS_X6]
	stp	x8, xzr, [sp, #FREGS_X8]
	stp	x29, x9, [sp, #FREGS_FP]
	add	x29, sp, #FREGS_FP
	stp	x29, x30, [sp, #FREGS_LINK]
	add	x29, sp, #FREGS_LINK
.endm

/* Leaves the return address in x30, where to go on in x10, and any direct call in x17. */
.macro RESTORE
	ldp	x29, x30, [sp, #FREGS_FP]
	ldr	x10, [sp, #FREGS_PC]
	ldp	x8, x17, [sp, #FREGS_X8]
	ldp	x6, x7, [sp, #FREGS_X6]
	ldp	x4, x5, [sp, #FREGS_X4]
	ldp	x2, x3, [sp, #FREGS_X2]
	ldp	x0, x1, [sp], #FREGS_SIZE
.endm

/* The general entry code, which serves any callbacks. A RET needs no BTI where it lands. */
SYM_FUNC_START(ftrace_caller)
	SAVE
.Lgeneral:
	ldr	x0, [sp, #FREGS_PC]
	sub	x0, x0, #MCOUNT_INSN_SIZE
	ldr	x1, [sp, #FREGS_LR]
	mov	x2, sp
	bl	arch_ftrace_ops_list_func
	RESTORE
	cbnz	x17, 1f
	ret	x10

1:	mov	x9, x30
	mov	x30, x10
	br	x17
SYM_FUNC_END(ftrace_caller)

/* Calls \function(site, slot). With \arguments it passes the first two as well. */
.macro OWN_ENTRY name, function, may_decline=0, arguments=0
SYM_FUNC_START(\name)
	SAVE
.if \arguments
	mov	x2, x0
	mov	x3, x1
.endif
	sub	x0, x30, #MCOUNT_INSN_SIZE
	add	x1, sp, #FREGS_LR
	bl	\function
.if \may_decline
	tbz	w0, #0, .Lgeneral
.endif
	RESTORE
	ret	x10
SYM_FUNC_END(\name)
.endm

#ifdef CONFIG_FTRACE_FAST_ENTRIES
OWN_ENTRY ftrace_function_entry, function_shortcut, may_decline=1
#ifdef CONFIG_FUNCTION_GRAPH_TRACER
OWN_ENTRY ftrace_graph_entry, graph_shortcut, may_decline=1
OWN_ENTRY ftrace_keep_entry, keep_call, arguments=1
OWN_ENTRY ftrace_callpath_entry, callpath_call
#endif
#ifdef CONFIG_FUNCTION_PROFILER
OWN_ENTRY ftrace_profile_entry, profile_call
#endif
#ifdef CONFIG_STACK_TRACER
OWN_ENTRY ftrace_stack_entry, stack_tracer_call
#endif
#endif /* CONFIG_FTRACE_FAST_ENTRIES */

#ifdef CONFIG_FUNCTION_GRAPH_TRACER
/*
 * Where hooked calls return to, with the result in x0 and x1. The slot is in a frame
 * record, as it was on entry, so the key below it is the caller's frame pointer.
 */
SYM_CODE_START(return_to_handler)
	stp	x0, x1, [sp, #-32]!
	stp	x29, x30, [sp, #16]
	add	x29, sp, #16
	mov	x1, x0
	add	x0, sp, #24
	bl	return_shortcut
	ldp	x29, x30, [sp, #16]
	ldp	x0, x1, [sp], #32
	ret
SYM_CODE_END(return_to_handler)
#endif
