// SPDX-License-Identifier: GPL-2.0
/*
 * Packing the arguments of a constant format without reading it. That is done once,
 * when the format becomes known, and leaves a plan to be found by the format's address.
 */
#include <linux/hash.h>
#include <linux/slab.h>

#include "conversion.h"

#define BUCKET_BITS	8

enum step { STEP_END, STEP_WORD, STEP_DOUBLE_WORD, STEP_STRING, STEP_NONE, STEP_UNKNOWN };

#define STEP_BITS	2
#define STEP_MASK	(BIT(STEP_BITS) - 1)

/* @steps has one for each argument, the first in the lowest bits. */
struct plan {
	const char *fmt;
	const struct plan *next;
	u32 steps;
};

/* Plans last for ever, as their formats do. They are added under instance_lock. */
static const struct plan *buckets[1 << BUCKET_BITS];

static __always_inline const struct plan **bucket_of(const char *fmt)
{
	return &buckets[hash_32((unsigned long)fmt, BUCKET_BITS)];
}

static __always_inline const struct plan *plan_find(const char *fmt)
{
	const struct plan *plan = READ_ONCE(*bucket_of(fmt));

	while (plan && plan->fmt != fmt)
		plan = plan->next;
	return plan;
}

/* @rest is what follows the letter. */
static enum step step_for(const struct conversion *conv, const char *rest)
{
	switch (conv->letter) {
	case 'd':
	case 'i':
	case 'o':
	case 'u':
	case 'x':
	case 'X':
		return conv->wide ? STEP_DOUBLE_WORD : STEP_WORD;
	case 'p':
		/* Most other kinds are stored as text. */
		if (isalnum(*rest) && !strchr("sSx", *rest))
			return STEP_UNKNOWN;
		return BITS_PER_LONG == 64 ? STEP_DOUBLE_WORD : STEP_WORD;
	case 's':
		return STEP_STRING;
	case '%':
		return STEP_NONE;
	default:
		return STEP_UNKNOWN;
	}
}

/* Returns false if @fmt has too many conversions, or one that is not plain. */
static bool find_steps(const char *fmt, u32 *steps)
{
	unsigned int shift = 0;

	*steps = 0;
	while ((fmt = strchr(fmt, '%'))) {
		struct conversion conv;
		enum step step;

		/* Flags, width and precision are for the reader, unless they are arguments. */
		fmt += 1 + strspn(fmt + 1, "-+ #.0123456789");
		fmt = conversion_parse(&conv, fmt);
		step = step_for(&conv, fmt);
		if (step == STEP_NONE)
			continue;
		if (step == STEP_UNKNOWN || shift == BITS_PER_TYPE(*steps))
			return false;
		*steps |= (u32)step << shift;
		shift += STEP_BITS;
	}
	return true;
}

/* @fmt is never freed. Without a plan, as for want of memory, it is only slower. */
void plan_add(const char *fmt)
{
	struct plan *plan;
	u32 steps;

	lockdep_assert_held(&instance_lock);
	if (plan_find(fmt) || !find_steps(fmt, &steps) || !steps)
		return;
	plan = kmalloc(sizeof(*plan), GFP_KERNEL);
	if (!plan)
		return;
	*plan = (struct plan){ fmt, *bucket_of(fmt), steps };
	/* Pairs with the dependency in plan_find(): who sees the plan sees it whole. */
	smp_store_release(bucket_of(fmt), plan);
}

/* As vbin_printf(), for bstr_printf() to read. Returns the bytes stored. */
int plan_pack(u32 *words, size_t size, const char *fmt, va_list args)
{
	/* Whatever begins before @end has room. */
	char *at = (char *)words, *end = at + size - sizeof(u64);
	const struct plan *plan = plan_find(fmt);

	if (unlikely(!plan))
		return -1;

	for (u32 steps = plan->steps; steps; steps >>= STEP_BITS) {
		if (unlikely(at >= end))
			return -1;
		if ((steps & STEP_MASK) == STEP_WORD) {
			*(u32 *)at = va_arg(args, u32);
			at += sizeof(u32);
		} else if ((steps & STEP_MASK) == STEP_DOUBLE_WORD) {
			put_unaligned(va_arg(args, u64), (u64 *)at);
			at += sizeof(u64);
		} else {
			at = conversion_copy(at, end, va_arg(args, const char *));
			if (!at)
				return -1;
			/* Raw readers see the padding, so it must not be what the stack held. */
			put_unaligned(0, (u32 *)at);
			/* Only a string follows another with none. */
			if ((steps >> STEP_BITS & STEP_MASK) != STEP_STRING)
				at = PTR_ALIGN(at, sizeof(u32));
		}
	}
	return at - (char *)words;
}
