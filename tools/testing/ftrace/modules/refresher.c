// SPDX-License-Identifier: GPL-2.0
/*
 * Makes up for a race in QEMU, when its CPUs have a thread each. It drops its translations
 * of some code just before it stores there, and another CPU may translate the old bytes
 * in between. If that store is the last of a patch, the int3 that it replaced lives on.
 *
 * A fault in the patching also ends in a trap where there is no int3, and must not be
 * hidden. So the instruction is first just tried again. No real CPU would trap twice, and
 * only then is QEMU made to look anew. A trap that does not come again is warned of.
 */
#include <linux/kdebug.h>
#include <linux/module.h>
#include <asm/text-patching.h>

/* The latest trap without an int3, the CPUs that have had it, and whether one has twice. */
static unsigned long suspect, trapped_cpus;
static bool is_stale;

static unsigned int stale_count, unexplained;

/* A store that changes nothing, even if the byte is being patched. Interrupts are off. */
static __always_inline void touch(u8 *byte)
{
	unsigned long cr0 = native_read_cr0();

	asm volatile("mov %1, %%cr0; lock orb $0, (%0); mov %2, %%cr0"
		     : : "r" (byte), "r" (cr0 & ~X86_CR0_WP), "r" (cr0) : "memory", "cc");
}

static notrace int on_trap(struct notifier_block *block, unsigned long why, void *data)
{
	struct pt_regs *regs = ((struct die_args *)data)->regs;
	unsigned long at;

	if (why != DIE_INT3 || user_mode(regs))
		return NOTIFY_DONE;
	at = regs->ip - INT3_INSN_SIZE;
	if (READ_ONCE(*(u8 *)at) == INT3_INSN_OPCODE)
		return NOTIFY_DONE;

	if (xchg(&suspect, at) != at) {
		trapped_cpus = 0;
		is_stale = false;
		unexplained++;
	}
	if (test_and_set_bit(raw_smp_processor_id(), &trapped_cpus)) {
		if (!xchg(&is_stale, true)) {
			unexplained--;
			stale_count++;
		}
		touch((u8 *)at);
	}
	regs->ip = at;
	return NOTIFY_STOP;
}

static struct notifier_block trap_watch = { .notifier_call = on_trap, .priority = INT_MIN };

static notrace int __init refresher_init(void)
{
	return register_die_notifier(&trap_watch);
}
module_init(refresher_init);

static notrace void __exit refresher_exit(void)
{
	unregister_die_notifier(&trap_watch);
	WARN(unexplained, "%u traps came where there was no int3; the latest trap was at %pS\n",
	     unexplained, (void *)suspect);
	pr_info("refresher: QEMU ran %u stale breakpoints\n", stale_count);
}
module_exit(refresher_exit);

MODULE_DESCRIPTION("Drops QEMU's stale translations of patched code");
MODULE_LICENSE("GPL");
