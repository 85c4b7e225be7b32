// SPDX-License-Identifier: GPL-2.0
/*
 * Rewriting call sites.
 */
#include <linux/ftrace.h>
#include <linux/memory.h>

#include <asm/nops.h>
#include <asm/text-patching.h>

#include "../../../kernel/trace/hook/arch.h"

/* Linux builds this file for the system call events too. */
#ifdef CONFIG_FUNCTION_TRACER

static const void *instruction_for(unsigned long site, unsigned long target)
{
	if (!target)
		return x86_nops[MCOUNT_INSN_SIZE];
	return text_gen_insn(CALL_INSN_OPCODE, (void *)site, (void *)target);
}

static bool holds(unsigned long site, unsigned long target)
{
	return !memcmp((void *)site, instruction_for(site, target), MCOUNT_INSN_SIZE);
}

/* objtool, where it lists the sites, has made them NOPs already. */
bool arch_site_prepare(unsigned long site)
{
	if (holds(site, (unsigned long)__fentry__))
		text_poke_early((void *)site, instruction_for(site, 0), MCOUNT_INSN_SIZE);
	return holds(site, 0);
}

void arch_sites_begin(void)
{
	mutex_lock(&text_mutex);
}

/* While booting, one CPU runs, and its text is still writable. */
bool __ref arch_site_aim(unsigned long site, bool was_aimed, unsigned long target)
{
	if (was_aimed ? *(u8 *)site != CALL_INSN_OPCODE : !holds(site, 0))
		return false;
	if (holds(site, target))
		return true;

	if (system_state == SYSTEM_BOOTING)
		text_poke_early((void *)site, instruction_for(site, target), MCOUNT_INSN_SIZE);
	else
		text_poke_queue((void *)site, instruction_for(site, target), MCOUNT_INSN_SIZE, NULL);
	return true;
}

void arch_sites_end(void)
{
	text_poke_finish();
	mutex_unlock(&text_mutex);
}

#endif /* CONFIG_FUNCTION_TRACER */
