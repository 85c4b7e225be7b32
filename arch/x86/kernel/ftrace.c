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

/* Not text_gen_insn(), whose one buffer would be shared with every module that is loading. */
static union text_poke_insn instruction_for(unsigned long site, unsigned long target)
{
	union text_poke_insn insn;

	if (target)
		__text_gen_insn(&insn, CALL_INSN_OPCODE, (void *)site, (void *)target, CALL_INSN_SIZE);
	else
		memcpy(&insn, x86_nops[MCOUNT_INSN_SIZE], MCOUNT_INSN_SIZE);
	return insn;
}

static bool holds(unsigned long site, unsigned long target)
{
	union text_poke_insn insn = instruction_for(site, target);

	return !memcmp((void *)site, &insn, MCOUNT_INSN_SIZE);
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
	union text_poke_insn insn = instruction_for(site, target);

	if (was_aimed ? *(u8 *)site != CALL_INSN_OPCODE : !holds(site, 0))
		return false;
	if (holds(site, target))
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
