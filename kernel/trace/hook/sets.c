// SPDX-License-Identifier: GPL-2.0
/*
 * Sets of sites. A draft has a bit for every site. A set in force keeps only the
 * words between its first member and its last, since most hold one function.
 */
#include <linux/slab.h>

#include "hook.h"

/* Those in force, which must follow modules as they come and go. */
LIST_HEAD(site_sets);

static struct site_bits *bits_of(const struct site_set *set)
{
	return rcu_dereference_protected(set->bits, lockdep_is_held(&hook_lock));
}

static struct site_bits *copy_bits(const struct site_set *from, u32 first_word, u32 words)
{
	struct site_bits *bits = kvzalloc(struct_size(bits, map, words), GFP_KERNEL);

	if (!bits)
		return NULL;
	bits->first_word = first_word;
	bits->words = words;
	for (u32 i = 0; from && i < words; i++)
		bits->map[i] = site_set_word(from, first_word + i);
	return bits;
}

/* Returns a draft that is a copy of @from, or empty if that is NULL; or NULL. */
struct site_set *site_set_draft(const struct site_set *from)
{
	struct site_set *draft __free(site_set) = kzalloc(sizeof(*draft), GFP_KERNEL);
	struct site_wish *wish;

	if (!draft)
		return NULL;
	INIT_LIST_HEAD(&draft->wishes);
	INIT_LIST_HEAD(&draft->link);
	RCU_INIT_POINTER(draft->bits, copy_bits(from, 0, BITS_TO_LONGS(site_numbers_end())));
	if (!bits_of(draft))
		return NULL;

	if (from) {
		draft->hash = from->hash;
		draft->orphaned = !from->hash.count && list_empty(&from->wishes);
		list_for_each_entry(wish, &from->wishes, link)
			if (site_set_wish(draft, wish->pattern))
				return NULL;
	}
	return_ptr(draft);
}

/* A set in force can lose a member in this way too. */
void site_set_assign(struct site_set *draft, u32 number, bool member)
{
	unsigned long *map = bits_of(draft)->map;

	number -= bits_of(draft)->first_word * BITS_PER_LONG;
	draft->hash.count += member - test_bit(number, map);
	__assign_bit(number, map, member);
}

/* Takes the members of @others out of @draft. */
void site_set_subtract(struct site_set *draft, const struct site_set *others)
{
	struct site_bits *bits = bits_of(draft);

	for (u32 word = 0; word < bits->words; word++)
		bits->map[word] &= ~site_set_word(others, word);
	draft->hash.count = bitmap_weight(bits->map, bits->words * BITS_PER_LONG);
	draft->orphaned = false;
}

/* Keeps @pattern until a module comes that it is about. */
int site_set_wish(struct site_set *draft, const char *pattern)
{
	struct site_wish *wish = kmalloc(struct_size(wish, pattern, strlen(pattern) + 1), GFP_KERNEL);

	if (!wish)
		return -ENOMEM;
	memcpy(wish->pattern, pattern, strlen(pattern) + 1);
	list_add_tail(&wish->link, &draft->wishes);
	return 0;
}

/* If there is no memory for it, the draft's own bitmap serves as well. */
static void trim(struct site_set *draft)
{
	struct site_bits *wide = bits_of(draft), *narrow;
	u32 first = 0, end = wide->words;

	while (first < end && !wide->map[first])
		first++;
	while (first < end && !wide->map[end - 1])
		end--;

	narrow = copy_bits(draft, wide->first_word + first, end - first);
	if (narrow) {
		RCU_INIT_POINTER(draft->bits, narrow);
		kvfree(wide);
	}
}

/*
 * Ends the editing, after which the set follows modules and so outlasts hook_lock.
 * Returns it, or NULL for one that was emptied on purpose.
 */
struct site_set *site_set_finish(struct site_set *draft)
{
	if (!draft || (!draft->hash.count && list_empty(&draft->wishes) && !draft->orphaned)) {
		site_set_free(draft);
		return NULL;
	}
	/* From here on it can become empty only by accident. */
	draft->orphaned = true;
	trim(draft);
	list_move(&draft->link, &site_sets);
	return draft;
}

/* Gives @set, which stays in force, the members of @draft, which is then only fit to be freed. */
void site_set_adopt(struct site_set *set, struct site_set *draft)
{
	struct site_bits *old = bits_of(set);

	trim(draft);
	rcu_assign_pointer(set->bits, bits_of(draft));
	RCU_INIT_POINTER(draft->bits, old);
	set->hash = draft->hash;
}

/* For a draft, or a set that only calls already in progress can still see; or NULL. */
void site_set_free(struct site_set *set)
{
	struct site_wish *wish, *next;

	if (!set)
		return;
	list_del(&set->link);
	list_for_each_entry_safe(wish, next, &set->wishes, link)
		kfree(wish);
	kvfree_rcu(bits_of(set), rcu);
	kvfree_rcu(set, rcu);
}

/* The numbers of @table's sites will be given to others. */
void site_sets_forget(const struct site_table *table)
{
	struct site_set *set;

	list_for_each_entry(set, &site_sets, link) {
		struct site_bits *bits = bits_of(set);
		unsigned long base = bits->first_word * BITS_PER_LONG;
		unsigned long first = max_t(unsigned long, table->first, base);
		unsigned long end = min_t(unsigned long, table->first + table->count,
					  base + bits->words * BITS_PER_LONG);

		for (unsigned long number = first; number < end; number++)
			set->hash.count -= test_and_clear_bit(number - base, bits->map);
	}
}
