/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _ASM_ARM_RING_BUFFER_H
#define _ASM_ARM_RING_BUFFER_H

#include <asm/cacheflush.h>

/* Takes a trace out of the inner caches. An outer cache is cleaned by physical address. */
#define arch_ring_buffer_flush_range(start, end) \
	__cpuc_flush_dcache_area((void *)(start), (end) - (start))

#endif /* _ASM_ARM_RING_BUFFER_H */
