// SPDX-License-Identifier: GPL-2.0
/*
 * Rewriting call sites.
 */
#include <linux/ftrace.h>
#include <linux/memory.h>
#include <linux/unaligned.h>

#include <asm/nops.h>
#include <asm/text-patching.h>

#include "../../../kernel/trace/hook/arch.h"

/* Linux builds this file for the system call events too. */
#ifdef CONFIG_FUNCTION_TRACER

/* The five bytes of a site that calls @target, or with 0 is idle, from the lowest on. */
static __always_inline u64 instruction_for(unsigned long site, unsigned long target)
{
	static const u8 nop[sizeof(u64)] = { BYTES_NOP5 };
	u32 displacement = target - (site + CALL_INSN_SIZE);

	return target ? (u64)displacement << 8 | CALL_INSN_OPCODE : get_unaligned_le64(nop);
}

static __always_inline u64 instruction_at(unsigned long site)
{
	return (u64)get_unaligned_le32((u8 *)site + 1) << 8 | *(u8 *)site;
}

static __always_inline bool holds(unsigned long site, unsigned long target)
{
	return instruction_at(site) == instruction_for(site, target);
}

/* objtool, where it lists the sites, has made them NOPs already. */
unsigned long arch_site_prepare(struct module *mod, unsigned long site)
{
	if (holds(site, (unsigned long)__fentry__))
		text_poke_early((void *)site, x86_nops[MCOUNT_INSN_SIZE], MCOUNT_INSN_SIZE);
	return holds(site, 0) ? site : 0;
}

void arch_sites_begin(void)
{
	mutex_lock(&text_mutex);
}

/* While booting, one CPU runs, and its text is still writable. */
bool __ref arch_site_aim(struct module *mod, unsigned long site, bool was_aimed,
			 unsigned long target)
{
	u64 insn = instruction_for(site, target);

	if (was_aimed ? *(u8 *)site != CALL_INSN_OPCODE : !holds(site, 0))
		return false;
	if (instruction_at(site) == insn)
		return true;

	if (system_state == SYSTEM_BOOTING)
		text_poke_early((void *)site, &insn, MCOUNT_INSN_SIZE);
	else
		text_poke_queue((void *)site, &insn, MCOUNT_INSN_SIZE, NULL);
	return true;
}

void arch_sites_end(void)
{
	text_poke_finish();
	mutex_unlock(&text_mutex);
}

#endif /* CONFIG_FUNCTION_TRACER */
