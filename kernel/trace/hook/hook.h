/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Call sites, sets of them, and the callbacks that are attached to them.
 *
 * Each stretch of text has a table of its sites, which come and go with it. Every
 * site has a number, so a set is a bitmap. When a callback or a set changes, only
 * the sites that it concerns are looked at, and each is aimed at the cheapest entry
 * code that serves its callbacks.
 *
 * Callers on the traced path have preemption disabled, which keeps tables, sets
 * and ops alive. Everything else runs under hook_lock.
 *
 * Lock order: the direct-call lock, hook_lock, text_mutex.
 */
#ifndef _TRACE_HOOK_H
#define _TRACE_HOOK_H

#include <linux/ftrace.h>
#include <linux/mutex.h>
#include <linux/rbtree_latch.h>
#include <linux/sysctl.h>

#include "../base/base.h"

extern struct mutex hook_lock;

/* Idle code has sites where RCU is not watching, and so keeps nothing alive. Those call nobody. */
#define SITES_OUTSIDE_RCU	(!IS_ENABLED(CONFIG_ARCH_WANTS_NO_INSTR))

/* What pointers to code have in their lowest bit. */
#define CODE_BIT		IS_ENABLED(CONFIG_THUMB2_KERNEL)

/* sites.c */

enum {
	SITE_AIMED	= BIT(0),	/* it is a call now */
	SITE_REGS	= BIT(1),	/* these three: what some callback of it is */
	SITE_IPMODIFY	= BIT(2),
	SITE_DIRECT	= BIT(3),
	SITE_WAS_AIMED	= BIT(4),	/* these two: at any time since boot */
	SITE_WAS_CHANGED = BIT(5),
	SITE_BROKEN	= BIT(6),	/* it held foreign bytes, and is left alone */
	SITE_BEHIND	= BIT(7),	/* a debugger's breakpoint kept it from being aimed */
};

/**
 * struct site - the place at which a function can be hooked
 * @offset: from the start of its text
 * @users: how many callbacks it has
 * @flags: SITE_*
 * @sole: the callback, if it has just one
 * @frame: from arch_site_frame()
 */
struct site {
	u32 offset;
	u32 users : 24;
	u32 flags : 8;
	struct ftrace_ops *sole;
#ifdef FTRACE_SITE_HAS_FRAME
	u32 frame;
#endif
};

/* Text is cut into buckets of this many bytes, to find a site in a step or two. */
#define SITE_BUCKET_SHIFT	9

/**
 * struct site_table - the sites in one stretch of text
 * @start: its address
 * @size: its size
 * @buckets: for each, the index of the first site in or after it
 * @first: the number of its first site
 * @count: how many it has
 * @module: whose text it is, or NULL for the kernel's
 * @live: its sites may be patched, and users may see them
 * @names: see names.c; NULL until somebody needs them
 * @link: in site_tables, by number; the debugger walks that with no lock
 * @node: in a tree, by address
 * @rcu: for freeing
 * @sites: by address, and then one whose offset is beyond all
 */
struct site_table {
	unsigned long start;
	unsigned long size;
	u32 *buckets;
	u32 first;
	u32 count;
	struct module *module;
	bool live;
	struct site_names *names;
	struct list_head link;
	struct latch_tree_node node;
	struct rcu_head rcu;
	struct site sites[];
};

extern struct list_head site_tables;
extern struct site_table *kernel_sites;

#define for_each_site_table(table) \
	list_for_each_entry(table, &site_tables, link) \
		if ((table)->live)

#define for_each_site_in(site, table) \
	for (site = (table)->sites; site < (table)->sites + (table)->count; site++)

#define for_each_site(site, table) \
	for_each_site_table(table) \
		for_each_site_in(site, table)

struct site_table *site_table_add(unsigned long start, unsigned long size, struct module *module,
				  const unsigned long *addresses, unsigned int count);
void site_table_remove(struct site_table *table);
struct site_table *site_table_find(unsigned long address);
struct site *site_of_function(struct site_table *table, unsigned long function);
u32 site_numbers_end(void);

static __always_inline struct site_table *site_table_at(unsigned long address)
{
	struct site_table *table = READ_ONCE(kernel_sites);

	return likely(address - table->start < table->size) ? table : site_table_find(address);
}

/* The first site at or after @address, which is in @table's text. */
static __always_inline struct site *site_from(struct site_table *table, unsigned long address)
{
	u32 offset = address - table->start;
	struct site *site = &table->sites[table->buckets[offset >> SITE_BUCKET_SHIFT]];

	while (site->offset < offset)
		site++;
	return site;
}

static __always_inline unsigned long site_address(const struct site_table *table,
						  const struct site *site)
{
	return table->start + site->offset;
}

static __always_inline u32 site_number(const struct site_table *table, const struct site *site)
{
	return table->first + (site - table->sites);
}

/* The number of the site at @ip, from which a callback is being called. */
static __always_inline u32 site_number_at(unsigned long ip)
{
	struct site_table *table = site_table_at(ip);

	return site_number(table, site_from(table, ip));
}

/* What unwinders find of the call at @ip. */
static __always_inline unsigned long site_return_address(unsigned long ip)
{
	return ip + MCOUNT_INSN_SIZE + CODE_BIT;
}

#ifdef FTRACE_SITE_HAS_FRAME
#define SITES_HAVE_FRAMES	true

static __always_inline u32 site_frame_at(unsigned long ip)
{
	return site_from(site_table_at(ip), ip)->frame;
}
#else
#define SITES_HAVE_FRAMES	false
#endif

/* names.c */

int site_names_load(void);
const char *site_name(const struct site_table *table, const struct site *site);
struct site *site_next_named(struct site_table *table, struct site *after, const char *name);
struct site *site_next_matching(struct site_table *table, struct site *after, const char *glob);
void site_show(struct seq_file *m, const struct site_table *table, const struct site *site);
void site_names_free(struct site_table *table);

/* sets.c */

/* The words of a bitmap that are not known to be zero. */
struct site_bits {
	struct rcu_head rcu;
	u32 first_word;
	u32 words;
	unsigned long map[];
};

/* A pattern for a module that is yet to be loaded. */
struct site_wish {
	struct list_head link;
	char pattern[];
};

/**
 * struct site_set - what a struct ftrace_hash really is
 * @hash: has the number of sites
 * @bits: by site number
 * @wishes: what it is to gain when modules come
 * @orphaned: if it is empty, that is not what its user asked for
 * @link: among the sets in force
 * @rcu: for freeing
 *
 * A set is edited as a draft, under hook_lock throughout, and then put in force.
 */
struct site_set {
	struct ftrace_hash hash;
	struct site_bits __rcu *bits;
	struct list_head wishes;
	bool orphaned;
	struct list_head link;
	struct rcu_head rcu;
};

extern struct list_head site_sets;

struct site_set *site_set_draft(const struct site_set *from);
void site_set_assign(struct site_set *draft, u32 number, bool member);
void site_set_subtract(struct site_set *draft, const struct site_set *others);
int site_set_wish(struct site_set *draft, const char *pattern);
struct site_set *site_set_finish(struct site_set *draft);
void site_set_adopt(struct site_set *set, struct site_set *draft);
void site_set_free(struct site_set *set);
void site_sets_forget(const struct site_table *table);

DEFINE_FREE(site_set, struct site_set *, site_set_free(_T))

/* The set at @place, or NULL. */
static __always_inline struct site_set *site_set_at(struct ftrace_hash __rcu *const *place)
{
	static_assert(!offsetof(struct site_set, hash));
	return (struct site_set *)rcu_dereference_raw_check(*place);
}

/* The members among sites @word * BITS_PER_LONG and after. */
static __always_inline unsigned long site_set_word(const struct site_set *set, u32 word)
{
	const struct site_bits *bits = rcu_dereference_raw_check(set->bits);

	word -= bits->first_word;
	return word < bits->words ? READ_ONCE(bits->map[word]) : 0;
}

static __always_inline bool site_set_has(const struct site_set *set, u32 number)
{
	return site_set_word(set, BIT_WORD(number)) & BIT_MASK(number);
}

/* The same as site_set_word(), for a whole selection. */
static __always_inline unsigned long selection_word(const struct ftrace_ops_hash *selection,
						    u32 word)
{
	const struct site_set *filter = site_set_at(&selection->filter_hash);
	const struct site_set *excluded = site_set_at(&selection->notrace_hash);

	return (filter ? site_set_word(filter, word) : ~0UL) &
	       (excluded ? ~site_set_word(excluded, word) : ~0UL);
}

static __always_inline bool ops_selects(const struct ftrace_ops *ops, u32 number)
{
	return selection_word(ops->func_hash, BIT_WORD(number)) & BIT_MASK(number);
}

/* patterns.c */

int site_set_edit(struct site_set *draft, const char *pattern, const char **cause);
void site_sets_grant_wishes(struct module *module);

/* patch.c */

/* Those that are registered. RCU protects the list too. */
extern struct list_head hook_users;

/* kernel.ftrace_enabled: while it is 0, every site is idle. */
extern int hooks_enabled;

void hook_update(const struct ftrace_ops_hash *now, const struct ftrace_ops_hash *before);
void hook_update_for(struct ftrace_ops *ops, int users);
void hook_update_table(struct site_table *table);
void hook_leave_table(struct site_table *table);
bool hook_is_behind(void);
void hook_catch_up(void);
unsigned long site_target(const struct site *site);

/* ops.c */

/* The top instance's set_ftrace_filter and set_ftrace_notrace. */
extern struct ftrace_ops_hash global_selection;

int hook_attach(struct ftrace_ops *ops);
int hook_detach(struct ftrace_ops *ops);
int hook_install(struct ftrace_hash __rcu **place, struct site_set *draft);
void hook_set_entry(struct ftrace_ops *ops, void (*entry)(void));
int hook_switch_sysctl(const struct ctl_table *table, int write, void *buffer, size_t *length,
		       loff_t *position, int (*set)(bool on));
bool hook_overlap(const struct ftrace_ops_hash *a, const struct ftrace_ops_hash *b);

/* direct.c */

#ifdef CONFIG_DYNAMIC_FTRACE_WITH_DIRECT_CALLS
int hook_attach_ipmodify(struct ftrace_ops *ops);
int hook_detach_ipmodify(struct ftrace_ops *ops);
#else
#define hook_attach_ipmodify	hook_attach
#define hook_detach_ipmodify	hook_detach
#endif

#endif /* _TRACE_HOOK_H */
