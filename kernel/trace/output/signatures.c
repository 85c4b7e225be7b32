// SPDX-License-Identifier: GPL-2.0
/*
 * A printer's cache of prototypes. Each is a copy, since a module may take its BTF
 * away at any time. A printer that must not sleep has none, and asks every time.
 */
#include <linux/hash.h>
#include <linux/slab.h>

#include "output.h"

#define CACHE_BITS	11

static_assert(RECORD_ARGS == ARGUMENT_REGISTERS);

/* Returns false if the names are too long. */
static bool copy_parameters(struct signature *signature, const struct prototype *prototype)
{
	struct parameter parameter;
	size_t used = 0, length;

	for_each_parameter(&parameter, prototype) {
		if (!parameter.type.size)
			continue;
		if (parameter.word >= RECORD_ARGS) {
			signature->more_follow = true;
			continue;
		}
		length = strlen(parameter.name);
		if (used + length > sizeof(signature->names))
			return false;
		memcpy(signature->names + used, parameter.name, length);
		used += length;
		signature->parameters[signature->count++] = (struct signature_value){
			parameter.type.style, parameter.type.size, parameter.word, length
		};
	}
	signature->more_follow |= parameter.more_follow;
	return true;
}

static noinline void look_up(struct printer *printer, struct signature *signature)
{
	const struct record *record = &printer->record;
	const struct symbol *symbol = symbol_find(&printer->symbols, record->ip, record->era);
	struct prototype prototype;
	struct value_type result;
	struct trace_quiet quiet;

	*signature = (struct signature){ record->ip, record->era, .result.style = VALUE_OTHER };

	/* Or else a reader of the pipe could make more records than it takes. */
	trace_quiet_begin(&quiet);
	rcu_read_lock();
	if (prototype_at(&prototype, symbol, record->ip, record->era)) {
		result = prototype_result(&prototype);
		signature->result = (struct signature_value){ result.style, result.size };
		signature->has_names = copy_parameters(signature, &prototype);
	}
	rcu_read_unlock();
	trace_quiet_end(&quiet);
}

/* That of the function in the printer's record. It is valid until the next call. */
const struct signature *signature_find(struct printer *printer)
{
	const struct record *record = &printer->record;
	struct signatures *cache = &printer->signatures;
	struct signature *signature = &cache->spare;

	if (unlikely(!cache->asked) && printer->symbols.grows) {
		cache->asked = true;
		if (!prototypes_load())
			cache->table = kvcalloc(1 << CACHE_BITS, sizeof(*signature),
						GFP_KERNEL | __GFP_NOWARN);
	}
	if (cache->table)
		signature = &cache->table[hash_32(record->ip, CACHE_BITS)];
	if (!cache->table || signature->ip != record->ip || signature->era != record->era)
		look_up(printer, signature);
	return signature;
}
