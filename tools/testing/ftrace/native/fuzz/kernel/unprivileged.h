/* SPDX-License-Identifier: GPL-2.0 */
/* A process may not turn interrupts off, so these instructions assemble to nothing. */
#ifndef __ASSEMBLY__
asm(".macro cli\n.endm\n.macro sti\n.endm");
#endif
