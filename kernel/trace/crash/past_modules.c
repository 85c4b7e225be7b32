// SPDX-License-Identifier: GPL-2.0
/*
 * The modules of earlier boots.
 *
 * As a module comes, its place is stored, and the names of its functions. The place
 * stays while the module does. The names may have to make way for those of later
 * modules, and are then taken from the same module if this boot has loaded it.
 */
#include <linux/rculist.h>
#include <linux/slab.h>

#include "survive.h"

/* Small notes find room more easily, and a torn page takes fewer names with it. */
#define SYMBOLS_BODY_MAX	(SZ_1K - sizeof(struct stored_note))

#define FNV_PRIME		0x100000001b3ULL

/* A piece of text that is loaded now. */
struct loaded_text {
	struct list_head link;
	struct rcu_head rcu;
	unsigned long start;
	u64 fingerprint;
};

/* Readers use RCU. The lock nests outside those of the survivors. */
static LIST_HEAD(loaded_texts);
static DEFINE_MUTEX(loaded_lock);

static u64 mix(u64 hash, const void *bytes, size_t size)
{
	for (const u8 *byte = bytes; size--; byte++)
		hash = (hash ^ *byte) * FNV_PRIME;
	return hash;
}

/* No record points at the padding before a function, and its names would take half the room. */
static bool next_symbol(struct module *mod, const struct module_memory *memory,
			unsigned int *place, struct symbol *symbol)
{
	while (module_text_next_symbol(mod, memory, place, symbol))
		if (symbol->name_length < KSYM_NAME_LEN && !str_has_prefix(symbol->name, "__pfx_") &&
		    !str_has_prefix(symbol->name, "__cfi_"))
			return true;
	return false;
}

static u64 fingerprint_of(struct module *mod, const struct module_memory *memory)
{
	u64 hash = mix(memory->size, mod->name, strlen(mod->name) + 1);
	struct symbol symbol;

	for (unsigned int place = 0; next_symbol(mod, memory, &place, &symbol);) {
		struct stored_symbol stored = { symbol.offset, symbol.size };

		hash = mix(mix(hash, &stored, sizeof(stored)), symbol.name, symbol.name_length + 1);
	}
	return hash;
}

static void store_symbols(struct store *store, struct module *mod,
			  const struct module_memory *memory, u64 fingerprint)
{
	static char buffer[SYMBOLS_BODY_MAX];
	struct stored_note *note;
	struct symbol symbol;
	struct seq_buf body;

	lockdep_assert_held(&loaded_lock);
	/* Some of an earlier load's may be missing. */
	for_each_stored_note(note, store)
		if (note->kind == STORED_SYMBOLS && note->key == fingerprint)
			store_note_drop(store, note);

	seq_buf_init(&body, buffer, sizeof(buffer));
	for (unsigned int place = 0; next_symbol(mod, memory, &place, &symbol);) {
		struct stored_symbol stored = { symbol.offset, symbol.size };

		if (seq_buf_buffer_left(&body) <= sizeof(stored) + symbol.name_length + sizeof(u32)) {
			store_note_add(store, STORED_SYMBOLS, fingerprint, buffer, body.len);
			seq_buf_clear(&body);
			cond_resched();
		}
		note_put(&body, &stored, sizeof(stored));
		note_put(&body, symbol.name, symbol.name_length + 1);
	}
	if (body.len)
		store_note_add(store, STORED_SYMBOLS, fingerprint, buffer, body.len);
}

static void text_comes(struct module *mod, enum mod_mem_type type)
{
	const struct module_memory *memory = &mod->mem[type];
	struct stored_text text = {
		.fingerprint = fingerprint_of(mod, memory),
		.size = memory->size,
		.first_era = READ_ONCE(module_era),
		.last_era = STORED_ERA_OPEN,
		.is_init = type == MOD_INIT_TEXT,
	};
	struct loaded_text *loaded;
	struct survivor *survivor;

	if (!text.size)
		return;
	strscpy(text.module, mod->name);

	for_each_survivor(survivor) {
		struct stored_note *note;

		guard(mutex)(&survivor->lock);
		note = store_note_add(&survivor->store, STORED_TEXT, (unsigned long)memory->base,
				      &text, sizeof(text));
		if (!note)
			continue;
		store_note_pin(&survivor->store, note, true);
		store_symbols(&survivor->store, mod, memory, text.fingerprint);
	}

	loaded = kmalloc(sizeof(*loaded), GFP_KERNEL);
	if (loaded) {
		loaded->start = (unsigned long)memory->base;
		loaded->fingerprint = text.fingerprint;
		list_add_rcu(&loaded->link, &loaded_texts);
	}
}

static void text_goes(struct module *mod, enum mod_mem_type type)
{
	unsigned long start = (unsigned long)mod->mem[type].base;
	struct loaded_text *loaded, *next;
	struct survivor *survivor;
	struct stored_note *note;

	list_for_each_entry_safe(loaded, next, &loaded_texts, link) {
		if (loaded->start == start) {
			list_del_rcu(&loaded->link);
			kfree_rcu(loaded, rcu);
		}
	}

	for_each_survivor(survivor) {
		struct store *store = &survivor->store;

		guard(mutex)(&survivor->lock);
		for_each_stored_note(note, store) {
			if (note->kind != STORED_TEXT || note->key != start ||
			    !store_note_is_pinned(store, note))
				continue;
			((struct stored_text *)note->body)->last_era = READ_ONCE(module_era);
			store_note_changed(store, note);
			store_note_pin(store, note, false);
		}
	}
}

static int on_module(struct notifier_block *block, unsigned long state, void *data)
{
	guard(mutex)(&loaded_lock);
	if (state == MODULE_STATE_COMING) {
		text_comes(data, MOD_INIT_TEXT);
		text_comes(data, MOD_TEXT);
		return NOTIFY_OK;
	}

	text_goes(data, MOD_INIT_TEXT);
	if (state == MODULE_STATE_GOING)
		text_goes(data, MOD_TEXT);
	return NOTIFY_OK;
}

/* Right after the module era has advanced. */
static struct notifier_block module_watch = {
	.notifier_call = on_module,
	.priority = INT_MAX - 1,
};

int __init past_modules_init(void)
{
	return register_module_notifier(&module_watch);
}

static const struct stored_note *find_text(const struct survivor *survivor, unsigned long address,
					   u32 era)
{
	u32 boot = survivor->store.boots[era_boot(era) - survivor->store.first_past].number;

	era = era_within_boot(era);
	for (unsigned int n = 0; era != ERA_WITHIN_BOOT_MAX && n < survivor->past_note_count; n++) {
		const struct stored_note *note = survivor->past_notes[n];
		const struct stored_text *text = (const void *)note->body;

		if (note->kind == STORED_TEXT && note->boot == boot &&
		    address - note->key < text->size && text->first_era <= era &&
		    era <= text->last_era)
			return note;
	}
	return NULL;
}

static void find_in_note(const struct stored_note *note, u32 offset, struct symbol *symbol)
{
	struct store_reader reader = store_reader(note);

	while (reader.left && !symbol->name) {
		const struct stored_symbol *stored = store_read(&reader, sizeof(*stored));
		const char *name = store_read_string(&reader);

		if (offset - stored->offset < stored->size) {
			symbol->name = name;
			symbol->offset = offset - stored->offset;
			symbol->size = stored->size;
		}
	}
}

/* As symbol_look_up_past(), for an address outside the kernel's image. */
void past_module_look_up(const struct survivor *survivor, struct symbol *symbol, char *name,
			 unsigned long address, u32 era)
{
	const struct stored_note *place = find_text(survivor, address, era);
	const struct stored_text *text;
	struct loaded_text *loaded;
	u32 offset;

	if (!place)
		return;
	text = (const void *)place->body;
	offset = address - place->key;

	for (unsigned int n = 0; n < survivor->past_note_count && !symbol->name; n++) {
		const struct stored_note *note = survivor->past_notes[n];

		if (note->kind == STORED_SYMBOLS && note->key == text->fingerprint)
			find_in_note(note, offset, symbol);
	}
	list_for_each_entry_rcu(loaded, &loaded_texts, link)
		if (!symbol->name && loaded->fingerprint == text->fingerprint)
			symbol_look_up_now(symbol, name, loaded->start + offset);

	if (symbol->name) {
		symbol->module = text->module;
		return;
	}
	/* Enough for addr2line. */
	snprintf(name, KSYM_NAME_LEN, "[%s]%s+%#x", text->module, text->is_init ? ".init" : "", offset);
	*symbol = (struct symbol){ .name = name };
}
