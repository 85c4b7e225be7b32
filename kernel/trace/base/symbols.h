/* SPDX-License-Identifier: GPL-2.0 */
/* The names of addresses, as they were when a record was written. */
#ifndef _TRACE_BASE_SYMBOLS_H
#define _TRACE_BASE_SYMBOLS_H

#include <linux/hash.h>

/* modules.c: what lay where, since the addresses of modules are used again. */

/* Advances whenever a module is loaded. With an address, it names one piece of code for good. */
extern u32 module_era;

/*
 * A record that has survived a reset has an era with the top bit set. Below that are
 * a number for its boot, from 1 on, and the era that it had there.
 */
#define ERA_PAST		0x80000000U
#define ERA_BOOT_SHIFT		20
#define ERA_BOOT_MAX		((ERA_PAST >> ERA_BOOT_SHIFT) - 1)

/* Stands for itself and for all later ones. */
#define ERA_WITHIN_BOOT_MAX	((1U << ERA_BOOT_SHIFT) - 1)

static __always_inline bool era_is_past(u32 era)
{
	return unlikely(era & ERA_PAST);
}

/* The number of the earlier boot, or 0 for this one. */
static __always_inline unsigned int era_boot(u32 era)
{
	return era_is_past(era) ? era >> ERA_BOOT_SHIFT & ERA_BOOT_MAX : 0;
}

static inline u32 era_of_past(unsigned int boot, u32 era)
{
	return ERA_PAST | boot << ERA_BOOT_SHIFT | min(era, ERA_WITHIN_BOOT_MAX);
}

static inline u32 era_within_boot(u32 era)
{
	return era & ERA_WITHIN_BOOT_MAX;
}

/**
 * struct symbol - where an address lies
 * @name: the function or object, or NULL if that is not known
 * @module: its module, or NULL
 * @name_length: of @name
 * @offset: of the address in it
 * @size: its size
 */
struct symbol {
	const char *name;
	const char *module;
	unsigned int name_length;
	u32 offset;
	u32 size;
};

struct module;
struct module_memory;

#if defined(CONFIG_MODULES) && defined(CONFIG_KALLSYMS)
int module_history_init(void);
bool module_text_next_symbol(struct module *mod, const struct module_memory *text,
			     unsigned int *place, struct symbol *symbol);
void module_history_keep_names(void);
void module_history_correct(unsigned long address, u32 era, struct symbol *symbol);
#else
static inline int module_history_init(void) { return 0; }
static inline void module_history_keep_names(void) { }
static inline void module_history_correct(unsigned long address, u32 era, struct symbol *symbol) { }
#endif

/* symbols.c: a reader's cache of names. */

/* The least room for names: one as long as can be, with its module. */
#define SYMBOL_NAMES_MIN	(KSYM_NAME_LEN + 64)

struct symbol_slot {
	unsigned long address;
	u32 era;
	struct symbol symbol;
};

/**
 * struct symbol_cache - addresses that one reader has met
 * @slots: a hash table of 1 << @bits
 * @names: the text that they point into
 * @bits: see @slots
 * @used: how many slots are taken
 * @grows: the memory is the cache's own, and a look-up may sleep to get more
 */
struct symbol_cache {
	struct symbol_slot *slots;
	struct seq_buf names;
	unsigned int bits;
	unsigned int used;
	bool grows;
};

/*
 * Set once there can be an era of an earlier boot. It fills in a zeroed @symbol, in any
 * context, under RCU and with preemption disabled. @name has KSYM_NAME_LEN bytes for it.
 */
extern void (*symbol_look_up_past)(struct symbol *symbol, char *name, unsigned long address,
				   u32 era);

void symbol_look_up_now(struct symbol *symbol, char *name, unsigned long address);
int symbol_cache_init(struct symbol_cache *cache);
void symbol_cache_destroy(struct symbol_cache *cache);
void symbol_cache_forget(struct symbol_cache *cache);
const struct symbol *symbol_add(struct symbol_cache *cache, unsigned long address, u32 era);

/* The slot that holds the address, or else the empty one that would. */
static __always_inline struct symbol_slot *symbol_slot_for(struct symbol_cache *cache,
							   unsigned long address, u32 era)
{
	for (u32 at = hash_32(address, cache->bits);; at = (at + 1) & ((1 << cache->bits) - 1)) {
		struct symbol_slot *slot = &cache->slots[at];

		if (!slot->address || (slot->address == address && slot->era == era))
			return slot;
	}
}

/* What lay at @address in @era. The answer is valid until the next call. */
static __always_inline const struct symbol *symbol_find(struct symbol_cache *cache,
							unsigned long address, u32 era)
{
	struct symbol_slot *slot;

	if (__is_kernel_text(address) && !era_is_past(era))
		era = 0;

	/* Address 0 finds an empty slot, which is the right answer. */
	slot = symbol_slot_for(cache, address, era);
	return likely(slot->address == address) ? &slot->symbol : symbol_add(cache, address, era);
}

#endif /* _TRACE_BASE_SYMBOLS_H */
