// SPDX-License-Identifier: GPL-2.0
/*
 * Finding a function in BTF. Linux searches all types for a name, and takes locks to
 * find a module's. A crash dump can afford neither, so the kernel and each module get
 * a hash table, from the time that somebody first asks for them.
 *
 * BTF may have one function of a name where the code has several. So a table is
 * checked against the symbols, and answers only for a name that means one function.
 */
#include <linux/bpf.h>
#include <linux/btf.h>
#include <linux/jhash.h>
#include <linux/module.h>
#include <linux/rculist.h>
#include <linux/sizes.h>
#include <linux/slab.h>

#include "base.h"

/* A slot is empty, or has a type's id and these. */
#define HAS_SYMBOL	BIT(30)
#define IN_DOUBT	BIT(31)

static_assert(BTF_MAX_TYPE < HAS_SYMBOL);

/*
 * A clone, such as name.isra.0, lends its function's name to BTF too. One that is far
 * from the function of that name is from another file, and so from another function.
 */
#define CLONE_REACH	SZ_64K

/* The functions of the kernel, or of one module. */
struct unit {
	struct list_head link;
	struct rcu_head rcu;
	struct btf *btf;
	u32 mask;
	u32 slots[];
};

/* Readers use RCU. The kernel's is the first, and stays. */
static LIST_HEAD(units);
static DEFINE_MUTEX(units_lock);
static bool can_load, is_wanted;

static u32 id_in(u32 slot)
{
	return slot & (HAS_SYMBOL - 1);
}

static const char *name_of(const struct btf *btf, u32 id)
{
	return btf_name_by_offset(btf, btf_type_by_id(btf, id)->name_off);
}

/* The slot that holds the name, or else the empty one that would. */
static u32 *slot_for(struct unit *unit, const char *name, size_t length)
{
	for (u32 at = jhash(name, length, 0);; at++) {
		u32 *slot = &unit->slots[at & unit->mask];
		const char *other;

		if (!*slot)
			return slot;
		other = name_of(unit->btf, id_in(*slot));
		if (!strncmp(other, name, length) && !other[length])
			return slot;
	}
}

/* @places: by slot, the low half of the address of the first symbol with that name. */
struct survey {
	struct unit *unit;
	u32 *places;
};

static int note_symbol(void *data, const char *name, unsigned long address)
{
	const char *suffix = strchrnul(name, '.');
	struct survey *survey = data;
	u32 *slot, *place;

	/* A cold part lies anywhere, and its function has a symbol too. */
	if (strstr(suffix, ".cold"))
		return 0;
	slot = slot_for(survey->unit, name, suffix - name);
	if (!*slot || !(__is_kernel_text(address) || is_kernel_inittext(address) ||
			is_module_text_address(address)))
		return 0;

	place = &survey->places[slot - survey->unit->slots];
	if (!*place)
		*place = address;
	if (abs((s32)(address - *place)) > CLONE_REACH || (!*suffix && *slot & HAS_SYMBOL))
		*slot |= IN_DOUBT;
	if (!*suffix)
		*slot |= HAS_SYMBOL;
	return 0;
}

/* A module's types are numbered on from the kernel's. */
#define for_each_function(id, btf) \
	for (u32 id = btf_nr_types(btf_base_btf(btf)), end = btf_nr_types(btf); id < end; id++) \
		if (btf_type_is_func(btf_type_by_id(btf, id)))

static int add_unit(struct btf *btf)
{
	struct survey survey;
	struct unit *unit;
	size_t slots = 1;

	for_each_function(id, btf)
		slots += 2;
	slots = roundup_pow_of_two(slots);
	unit = kvzalloc(struct_size(unit, slots, slots), GFP_KERNEL);
	survey = (struct survey){ unit, kvcalloc(slots, sizeof(u32), GFP_KERNEL) };
	if (!unit || !survey.places) {
		kvfree(survey.places);
		kvfree(unit);
		return -ENOMEM;
	}

	unit->btf = btf;
	unit->mask = slots - 1;
	for_each_function(id, btf) {
		const char *name = name_of(btf, id);
		u32 *slot = slot_for(unit, name, strlen(name));

		*slot |= *slot ? IN_DOUBT : id;
		cond_resched();
	}
	if (btf_is_module(btf))
		module_kallsyms_on_each_symbol(btf_get_name(btf), note_symbol, &survey);
	else
		kallsyms_on_each_symbol(note_symbol, &survey);
	kvfree(survey.places);

	btf_get(btf);
	list_add_tail_rcu(&unit->link, &units);
	return 0;
}

static struct unit *find_unit(const char *module)
{
	struct unit *unit;

	list_for_each_entry_rcu(unit, &units, link, lockdep_is_held(&units_lock))
		if (!strcmp(btf_get_name(unit->btf), module))
			return unit;
	return NULL;
}

/* Takes a reference to the BTF of a module that has no unit, from *@id on. */
static struct btf *next_new_module(int *id)
{
	struct btf *btf;

	spin_lock_bh(&btf_idr_lock);
	while ((btf = idr_get_next(&btf_idr, id))) {
		++*id;
		if (btf_is_module(btf) && !find_unit(btf_get_name(btf))) {
			btf_get(btf);
			break;
		}
	}
	spin_unlock_bh(&btf_idr_lock);
	return btf;
}

/* Linux takes a module's BTF off its list as the module goes, whoever still holds it. */
static bool has_gone(const struct btf *btf)
{
	guard(rcu)();
	return btf_is_module(btf) && idr_find(&btf_idr, btf_obj_id(btf)) != btf;
}

/* A module for which there is no memory goes without, until the next time. */
static void follow_modules(void)
{
	struct unit *unit, *next;
	struct btf *btf;
	int id = 0;

	list_for_each_entry_safe(unit, next, &units, link) {
		if (has_gone(unit->btf)) {
			list_del_rcu(&unit->link);
			/* This, too, frees only after a grace period. */
			btf_put(unit->btf);
			kvfree_rcu(unit, rcu);
		}
	}
	while ((btf = next_new_module(&id))) {
		add_unit(btf);
		btf_put(btf);
	}
}

/**
 * prototypes_load - have prototype_at() give answers from now on
 *
 * Context: may sleep. Early in boot it only notes the wish.
 * Return: 0, or why there are no prototypes.
 */
int prototypes_load(void)
{
	struct btf *btf;
	int err;

	if (!can_load) {
		is_wanted = true;
		return -EAGAIN;
	}
	btf = bpf_get_btf_vmlinux();
	if (IS_ERR(btf))
		return PTR_ERR(btf);

	guard(mutex)(&units_lock);
	if (!list_empty(&units))
		return 0;
	err = add_unit(btf);
	if (!err)
		follow_modules();
	return err;
}

static int find_in(struct unit *unit, const char *name, struct prototype *prototype)
{
	u32 slot = unit ? *slot_for(unit, name, strlen(name)) : 0;

	if (!(slot & HAS_SYMBOL))
		return -ENOENT;
	if (slot & IN_DOUBT)
		return -ENOTUNIQ;
	prototype->btf = unit->btf;
	prototype->type = btf_type_by_id(unit->btf, btf_type_by_id(unit->btf, id_in(slot))->type);
	return 0;
}

/**
 * prototype_at - find the prototype of a function in a record
 * @prototype: the answer
 * @symbol: what symbol_find() says of the other two
 * @address: in the function
 * @era: the record's
 *
 * Context: any, in an RCU read section, for the rest of which the answer is valid.
 * Return: whether there is one.
 */
bool prototype_at(struct prototype *prototype, const struct symbol *symbol, unsigned long address,
		  u32 era)
{
	struct symbol then = *symbol;

	/* Of an earlier boot, only the kernel is known to be the same: it has no names otherwise. */
	if (symbol->module && era_is_past(era))
		return false;
	/* A module that has gone may be back with other types. History then has its own name. */
	if (symbol->module)
		module_history_correct(address, era, &then);
	return symbol->name && then.name == symbol->name &&
	       !find_in(find_unit(symbol->module ?: "vmlinux"), symbol->name, prototype);
}

/**
 * prototype_get - find a prototype by name
 * @prototype: the answer, whose &prototype.btf the caller must btf_put()
 * @module: a module, "vmlinux", or NULL for any
 * @name: the function
 *
 * Context: may sleep.
 * Return: 0, -ENOTUNIQ if several functions may have the name, or another error.
 */
int prototype_get(struct prototype *prototype, const char *module, const char *name)
{
	int err = prototypes_load(), found = -ENOENT;
	struct unit *unit;

	if (err)
		return err;

	guard(mutex)(&units_lock);
	list_for_each_entry(unit, &units, link) {
		if (module && strcmp(btf_get_name(unit->btf), module))
			continue;
		err = find_in(unit, name, prototype);
		if (err != -ENOENT)
			found = found == -ENOENT ? err : -ENOTUNIQ;
	}
	if (!found)
		btf_get(prototype->btf);
	return found;
}

static int on_module(struct notifier_block *block, unsigned long state, void *module)
{
	guard(mutex)(&units_lock);
	if (!list_empty(&units))
		follow_modules();
	return NOTIFY_OK;
}

/* After BTF's own. */
static struct notifier_block module_watch = { .notifier_call = on_module, .priority = -1 };

int __init prototypes_init(void)
{
	int err = register_module_notifier(&module_watch);

	can_load = !err;
	if (is_wanted)
		prototypes_load();
	return err;
}
