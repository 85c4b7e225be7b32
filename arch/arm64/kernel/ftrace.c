// SPDX-License-Identifier: GPL-2.0
/*
 * Rewriting call sites. The architecture lets a NOP and a BL take each other's place
 * while other CPUs run them.
 */
#include <linux/ftrace.h>
#include <linux/module.h>
#include <linux/sizes.h>
#include <linux/smp.h>

#include <asm/cacheflush.h>
#include <asm/insn.h>
#include <asm/patching.h>
#include <asm/sections.h>

#include "../../../kernel/trace/hook/arch.h"

static u32 instruction_at(unsigned long address)
{
	return le32_to_cpup((__le32 *)address);
}

/* A module's text is still writable. So is the kernel's alias, until the other CPUs are up. */
unsigned long arch_site_prepare(struct module *mod, unsigned long listed)
{
	unsigned long first = listed, site;

	if (aarch64_insn_is_bti(instruction_at(first)))
		first += AARCH64_INSN_SIZE;
	site = first + AARCH64_INSN_SIZE;
	if (instruction_at(first) != aarch64_insn_gen_nop() ||
	    instruction_at(site) != aarch64_insn_gen_nop())
		return 0;

	*(__le32 *)(mod ? (void *)first : lm_alias(first)) =
		cpu_to_le32(aarch64_insn_gen_move_reg(AARCH64_INSN_REG_9, AARCH64_INSN_REG_LR,
						      AARCH64_INSN_VARIANT_64BIT));
	caches_clean_inval_pou(first, site);
	return site;
}

static bool reaches(unsigned long site, unsigned long target)
{
	return target - site + SZ_128M < SZ_256M;
}

/* Each piece of the kernel's entry code gets a PLT entry when it is first wanted, for good. */
static unsigned long plt_for(struct module *mod, unsigned long site, unsigned long target)
{
#ifdef CONFIG_MODULES
	struct plt_entry *plts = within_module_init(site, mod) ? mod->arch.init_ftrace_trampolines :
								 mod->arch.ftrace_trampolines;

	for (int i = 0; __is_kernel_text(target) && i < NR_FTRACE_PLTS; i++) {
		struct plt_entry wanted = get_plt_entry(target, &plts[i]);

		if (!plts[i].br)
			aarch64_insn_copy(&plts[i], &wanted, sizeof(wanted));
		if (!memcmp(&plts[i], &wanted, sizeof(wanted)))
			return (unsigned long)&plts[i];
	}
	return (unsigned long)&plts[FTRACE_PLT_IDX];
#else
	return FTRACE_ADDR;
#endif
}

static u32 instruction_for(struct module *mod, unsigned long site, unsigned long target)
{
	if (!target)
		return aarch64_insn_gen_nop();
	if (!reaches(site, target))
		target = mod ? plt_for(mod, site, target) : FTRACE_ADDR;
	return aarch64_insn_gen_branch_imm(site, target, AARCH64_INSN_BRANCH_LINK);
}

void arch_sites_begin(void)
{
}

bool arch_site_aim(struct module *mod, unsigned long site, bool was_aimed, unsigned long target)
{
	u32 old = instruction_at(site), new = instruction_for(mod, site, target);

	if (was_aimed ? !aarch64_insn_is_bl(old) : old != aarch64_insn_gen_nop())
		return false;
	return old == new || !aarch64_insn_patch_text_nosync((void *)site, new);
}

/* The interrupt makes each CPU drop the instructions that it has fetched. */
void arch_sites_end(void)
{
	kick_all_cpus_sync();
}
