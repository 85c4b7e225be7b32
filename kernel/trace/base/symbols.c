// SPDX-License-Identifier: GPL-2.0
/*
 * A trace names the same few thousand addresses over and over, and kallsyms takes
 * thousands of instructions for each. The cache starts small. When it is full it
 * starts afresh, at twice the size if it may.
 */
#include <linux/module.h>
#include <linux/slab.h>

#include "base.h"

#define FIRST_BITS	8
#define LAST_BITS	15
#define NAME_BYTES	16	/* for each slot, half of which stay empty */

u32 module_era;
void (*symbol_look_up_past)(struct symbol *symbol, char *name, unsigned long address, u32 era);

static int allocate(struct symbol_cache *cache, unsigned int bits)
{
	struct symbol_slot *slots;

	slots = kvcalloc(1 << bits, sizeof(*slots) + NAME_BYTES, GFP_KERNEL | __GFP_NOWARN);
	if (!slots)
		return -ENOMEM;
	kvfree(cache->slots);
	*cache = (struct symbol_cache){ .slots = slots, .bits = bits, .grows = true };
	seq_buf_init(&cache->names, (char *)&slots[1 << bits], NAME_BYTES << bits);
	return 0;
}

/* @cache is zeroed. */
int symbol_cache_init(struct symbol_cache *cache)
{
	return allocate(cache, FIRST_BITS);
}

void symbol_cache_destroy(struct symbol_cache *cache)
{
	kvfree(cache->slots);
}

void symbol_cache_forget(struct symbol_cache *cache)
{
	memset(cache->slots, 0, sizeof(*cache->slots) << cache->bits);
	seq_buf_clear(&cache->names);
	cache->used = 0;
}

/* What kallsyms says, but for the name's length. The caller has disabled preemption. */
void symbol_look_up_now(struct symbol *symbol, char *name, unsigned long address)
{
	unsigned long size = 0, offset = 0;
	char *module = NULL;

	symbol->name = kallsyms_lookup(address, &size, &offset, &module, name);
	symbol->module = module;
	symbol->offset = offset;
	symbol->size = size;
}

/* Fills in a zeroed @symbol, with its names at the end of @names. */
static void look_up(struct symbol *symbol, struct seq_buf *names, unsigned long address, u32 era)
{
	char *name = names->buffer + names->len, *module;

	/* Together they keep a module, and what is saved of one, from being freed. */
	guard(rcu)();
	guard(preempt)();

	if (!era_is_past(era)) {
		symbol_look_up_now(symbol, name, address);
		module_history_correct(address, era, symbol);
	} else if (symbol_look_up_past) {
		symbol_look_up_past(symbol, name, address, era);
	}
	if (!symbol->name)
		return;

	symbol->name_length = strnlen(symbol->name, KSYM_NAME_LEN - 1);
	symbol->name = memmove(name, symbol->name, symbol->name_length);
	name[symbol->name_length] = '\0';
	names->len += symbol->name_length + 1;

	if (symbol->module) {
		module = names->buffer + names->len;
		strscpy(module, symbol->module, SYMBOL_NAMES_MIN - KSYM_NAME_LEN);
		symbol->module = module;
		names->len += strlen(module) + 1;
	}
}

/* For symbol_find(), which has not found it. */
const struct symbol *symbol_add(struct symbol_cache *cache, unsigned long address, u32 era)
{
	struct symbol_slot *slot;

	if (cache->used >= 1 << (cache->bits - 1) ||
	    seq_buf_buffer_left(&cache->names) < SYMBOL_NAMES_MIN) {
		if (!cache->grows || cache->bits == LAST_BITS || allocate(cache, cache->bits + 1))
			symbol_cache_forget(cache);
	}

	slot = symbol_slot_for(cache, address, era);
	slot->address = address;
	slot->era = era;
	look_up(&slot->symbol, &cache->names, address, era);
	cache->used++;
	return &slot->symbol;
}
