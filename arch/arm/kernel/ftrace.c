// SPDX-License-Identifier: GPL-2.0
/*
 * Rewriting call sites, and finding where their functions keep the return address.
 *
 * An idle site drops the word that was pushed for it. No CPU may run such an instruction
 * as it changes, so sites are rewritten in batches, with the machine stopped.
 */
#include <linux/ftrace.h>
#include <linux/kprobes.h>
#include <linux/module.h>
#include <linux/sched/task_stack.h>
#include <linux/stop_machine.h>

#include <asm/cacheflush.h>
#include <asm/insn.h>
#include <asm/opcodes.h>
#include <asm/patch.h>
#include <asm/sections.h>
#include <asm/stacktrace.h>

#include "../../../kernel/trace/hook/arch.h"
#include "../../../kernel/trace/hook/hook.h"

#ifdef CONFIG_THUMB2_KERNEL
#define IDLE		0xf10d0d04	/* add.w sp, sp, #4 */
#define CALL_MASK	0xf800d000
#define CALL		0xf000d000

static u32 instruction_at(unsigned long site)
{
	const u16 *half = (const u16 *)site;

	return __opcode_thumb32_compose(__mem_to_opcode_thumb16(half[0]),
					__mem_to_opcode_thumb16(half[1]));
}
#else
#define IDLE		0xe28dd004	/* add sp, sp, #4 */
#define CALL_MASK	0xff000000
#define CALL		0xeb000000

static u32 instruction_at(unsigned long site)
{
	return __mem_to_opcode_arm(*(const u32 *)site);
}
#endif

/* Under hook_lock. */
static struct {
	unsigned int count;
	struct {
		void *site;
		u32 instruction;
	} changes[1024];
} batch;

/* What leads from @site to the general entry code, where that is out of its reach. */
static unsigned long __ref detour(struct module *mod, unsigned long site)
{
#ifdef CONFIG_ARM_MODULE_PLTS
	if (mod)
		return get_module_plt(mod, site, FTRACE_ADDR);
#endif
	return is_kernel_inittext(site) ? (unsigned long)ftrace_init_veneer : FTRACE_ADDR;
}

/* Returns 0 if no entry code is in reach. */
static u32 call_for(struct module *mod, unsigned long site, unsigned long target)
{
	return arm_gen_branch_link(site, target, false) ?:
	       arm_gen_branch_link(site, FTRACE_ADDR, false) ?:
	       arm_gen_branch_link(site, detour(mod, site), false);
}

/* The text is still writable, which a module's first use of its PLT needs too. */
unsigned long arch_site_prepare(struct module *mod, unsigned long site)
{
	if ((instruction_at(site) & CALL_MASK) != CALL || !call_for(mod, site, FTRACE_ADDR))
		return 0;
	if (mod && !arm_gen_branch_link(site, FTRACE_ADDR, false))
		flush_icache_range(detour(mod, site), detour(mod, site) + MCOUNT_INSN_SIZE);
	__patch_text_early((void *)site, IDLE);
	return site;
}

static int write_batch(void *unused)
{
	for (unsigned int i = 0; i < batch.count; i++)
		__patch_text(batch.changes[i].site, batch.changes[i].instruction);
	return 0;
}

void arch_sites_begin(void)
{
}

bool arch_site_aim(struct module *mod, unsigned long site, bool was_aimed, unsigned long target)
{
	u32 old = instruction_at(site), new = target ? call_for(mod, site, target) : IDLE;

	if (was_aimed ? (old & CALL_MASK) != CALL : old != IDLE)
		return false;
	if (old == new)
		return true;

	batch.changes[batch.count].site = (void *)site;
	batch.changes[batch.count].instruction = new;
	if (++batch.count == ARRAY_SIZE(batch.changes))
		arch_sites_end();
	return true;
}

void arch_sites_end(void)
{
	if (batch.count)
		stop_machine(write_batch, NULL, NULL);
	batch.count = 0;
}

#ifdef FTRACE_SITE_HAS_FRAME

/**
 * union site_frame - a function's frame as it is at the site
 * @size: the words up to the caller's stack
 * @lr: how many words below that lr is saved, or 0 if it is not
 * @from_fp: @size counts from the frame pointer, and not from the stack pointer
 * @known: always set
 * @word: all of these
 */
union site_frame {
	struct {
		u16 size;
		u8 lr;
		u8 from_fp : 1;
		u8 known : 1;
	};
	u32 word;
};

/*
 * Unwinds a frame that is made up, at the far end of this stack, twice: what differs
 * between the results has come from the frame pointer or from lr itself.
 */
u32 arch_site_frame(unsigned long site)
{
	unsigned long sp = (unsigned long)task_stack_page(current) + 16, fp = sp + 64;
	struct stackframe one = { .pc = site, .sp = sp, .fp = fp, .lr = 2 };
	struct stackframe two = { .pc = site, .sp = sp, .fp = fp + 8, .lr = 4 };
	union site_frame frame = { .known = true };

	if (unwind_frame(&one) || unwind_frame(&two))
		return 0;
	frame.from_fp = one.sp != two.sp;
	frame.size = (one.sp - (frame.from_fp ? fp : sp)) / sizeof(long);
	if (one.lr != 2 || two.lr != 4)
		frame.lr = (unsigned long *)one.sp - one.lr_addr;
	return frame.word;
}

/* Sets the key below @slot, which is the caller's stack pointer. */
unsigned long *ftrace_find_return(unsigned long site, unsigned long *slot, unsigned long fp)
{
	union site_frame frame;
	unsigned long *caller;

	preempt_disable_notrace();
	frame.word = site_frame_at(site);
	/* What the entry code calls next sees to a resched that is due. */
	preempt_enable_no_resched_notrace();

	caller = (frame.from_fp ? (unsigned long *)fp : slot + 1) + frame.size;
	slot[-1] = (unsigned long)caller;
	return frame.lr ? caller - frame.lr : slot;
}
NOKPROBE_SYMBOL(ftrace_find_return);

#elif defined(CONFIG_FUNCTION_GRAPH_TRACER)

/* Sets the key below @slot, which is the caller's frame pointer. */
unsigned long *ftrace_find_return(unsigned long site, unsigned long *slot, unsigned long fp)
{
	unsigned long *record = (unsigned long *)fp;

	slot[-1] = record[IS_ENABLED(CONFIG_CC_IS_CLANG) ? 0 : -3];
	return &record[IS_ENABLED(CONFIG_CC_IS_CLANG) ? 1 : -1];
}
NOKPROBE_SYMBOL(ftrace_find_return);

#endif
