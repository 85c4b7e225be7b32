// SPDX-License-Identifier: GPL-2.0
/*
 * The history of module text. Records outlive modules, and the next module is
 * often loaded at the same address, so kallsyms alone would name calls that never
 * happened. Each piece of text is noted with the eras in which it was there, and
 * its names are saved when it goes.
 */
#include <linux/module.h>
#include <linux/mutex.h>
#include <linux/rculist.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "base.h"

/* Above this the oldest names are forgotten, and their records show addresses. */
#define SAVED_NAMES_MAX	SZ_4M

struct saved_symbol {
	u32 offset;
	u32 size;
	const char *name;
};

struct saved_names {
	size_t bytes;
	u32 last_era;
	char module[MODULE_NAME_LEN];
	unsigned int count;
	struct saved_symbol symbols[];	/* and then their names */
};

/**
 * struct text - a module's code, or its init code
 * @link: in texts, in the order of loading
 * @rcu: for freeing
 * @start: its address
 * @size: its size
 * @first_era: the era that its loading began
 * @saved: NULL while it is there
 */
struct text {
	struct list_head link;
	struct rcu_head rcu;
	unsigned long start;
	unsigned long size;
	u32 first_era;
	struct saved_names *saved;
};

/* Readers use RCU, since a crash dump is one. */
static LIST_HEAD(texts);
static DEFINE_MUTEX(texts_lock);
static size_t saved_bytes;
static bool keep_names;

/* Until something is traced, no record can ask for a name. */
void module_history_keep_names(void)
{
	WRITE_ONCE(keep_names, true);
}

static bool holds(const struct text *text, unsigned long address)
{
	return address - text->start < text->size;
}

static void free_text(struct rcu_head *rcu)
{
	struct text *text = container_of(rcu, struct text, rcu);

	kvfree(text->saved);
	kfree(text);
}

static void forget_text(struct text *text)
{
	if (text->saved)
		saved_bytes -= text->saved->bytes;
	list_del_rcu(&text->link);
	call_rcu(&text->rcu, free_text);
}

static void add_text(const struct module_memory *memory)
{
	struct text *text = memory->size ? kzalloc(sizeof(*text), GFP_KERNEL) : NULL;

	if (!text)
		return;
	text->start = (unsigned long)memory->base;
	text->size = memory->size;
	text->first_era = module_era;
	list_add_tail_rcu(&text->link, &texts);
}

/**
 * module_text_next_symbol - go through the symbols in a piece of a module's text
 * @mod: the module, for which a notifier is running
 * @text: the piece
 * @place: 0 at first
 * @symbol: takes the next, with its own offset in @text
 *
 * Return: false if there are no more.
 */
bool module_text_next_symbol(struct module *mod, const struct module_memory *text,
			     unsigned int *place, struct symbol *symbol)
{
	/* Only the loader, which is calling us or has finished, changes the table. */
	const struct mod_kallsyms *table = rcu_dereference_protected(mod->kallsyms, true);

	while (*place < table->num_symtab) {
		const Elf_Sym *sym = &table->symtab[(*place)++];
		unsigned long offset = kallsyms_symbol_value(sym) - (unsigned long)text->base;
		const char *name = table->strtab + sym->st_name;

		if (sym->st_size && offset < text->size) {
			*symbol = (struct symbol){ name, mod->name, strlen(name), offset, sym->st_size };
			return true;
		}
	}
	return false;
}

static struct saved_names *save_names(struct module *mod, const struct module_memory *text)
{
	struct saved_names *saved;
	size_t count = 0, bytes = 0;
	struct symbol symbol;
	char *names;

	for (unsigned int place = 0; module_text_next_symbol(mod, text, &place, &symbol); count++)
		bytes += symbol.name_length + 1;

	bytes += struct_size(saved, symbols, count);
	saved = kvzalloc(bytes, GFP_KERNEL);
	if (!saved)
		return NULL;
	saved->bytes = bytes;
	saved->last_era = module_era;
	strscpy(saved->module, mod->name);

	names = (char *)&saved->symbols[count];
	for (unsigned int place = 0; module_text_next_symbol(mod, text, &place, &symbol);) {
		saved->symbols[saved->count++] =
			(struct saved_symbol){ symbol.offset, symbol.size, names };
		memcpy(names, symbol.name, symbol.name_length);
		names += symbol.name_length + 1;
	}
	return saved;
}

static void retire_text(struct module *mod, enum mod_mem_type type)
{
	struct saved_names *saved;
	struct text *text, *next;

	list_for_each_entry_safe(text, next, &texts, link) {
		if (text->saved || text->start != (unsigned long)mod->mem[type].base)
			continue;
		saved = READ_ONCE(keep_names) ? save_names(mod, &mod->mem[type]) : NULL;
		if (!saved) {
			forget_text(text);
			continue;
		}
		saved_bytes += saved->bytes;
		/* Pairs with module_history_correct(). */
		smp_store_release(&text->saved, saved);
	}

	list_for_each_entry_safe(text, next, &texts, link)
		if (text->saved && saved_bytes > SAVED_NAMES_MAX)
			forget_text(text);
}

static int on_module(struct notifier_block *block, unsigned long state, void *data)
{
	struct module *mod = data;

	guard(mutex)(&texts_lock);
	if (state == MODULE_STATE_COMING) {
		WRITE_ONCE(module_era, module_era + 1);
		trace_epoch_advance();
		add_text(&mod->mem[MOD_TEXT]);
		add_text(&mod->mem[MOD_INIT_TEXT]);
		return NOTIFY_OK;
	}

	retire_text(mod, MOD_INIT_TEXT);
	if (state == MODULE_STATE_GOING)
		retire_text(mod, MOD_TEXT);
	return NOTIFY_OK;
}

static void find_saved(const struct saved_names *saved, u32 offset, struct symbol *symbol)
{
	for (unsigned int i = 0; i < saved->count; i++) {
		const struct saved_symbol *sym = &saved->symbols[i];

		if (offset - sym->offset < sym->size) {
			symbol->name = sym->name;
			symbol->module = saved->module;
			symbol->offset = offset - sym->offset;
			symbol->size = sym->size;
			return;
		}
	}
}

static bool is_after(u32 era, u32 other)
{
	return (s32)(era - other) > 0;
}

/**
 * module_history_correct - turn what lies at an address into what lay there
 * @address: from a record
 * @era: the record's
 * @symbol: what kallsyms says now
 *
 * Context: an RCU read section, which began before kallsyms was asked, and for
 * the rest of which the names in @symbol stay valid.
 */
void module_history_correct(unsigned long address, u32 era, struct symbol *symbol)
{
	bool replaced = false;
	struct text *text;

	list_for_each_entry_rcu(text, &texts, link) {
		/* Pairs with retire_text(). */
		const struct saved_names *saved = smp_load_acquire(&text->saved);

		if (!holds(text, address))
			continue;
		if (is_after(text->first_era, era)) {
			replaced = true;
		} else if (!saved) {
			return;
		} else if (!is_after(era, saved->last_era)) {
			*symbol = (struct symbol){};
			find_saved(saved, address - text->start, symbol);
			return;
		}
	}
	if (replaced)
		*symbol = (struct symbol){};
}

/* Ahead of the notifiers that may run a coming module's code. */
static struct notifier_block module_watch = {
	.notifier_call = on_module,
	.priority = INT_MAX,
};

int __init module_history_init(void)
{
	return register_module_notifier(&module_watch);
}
