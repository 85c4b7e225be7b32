/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Instances that survive a reset. The store keeps their records. These files keep
 * what the addresses and ids in those records stood for, and answer for them later.
 */
#ifndef _TRACE_CRASH_SURVIVE_H
#define _TRACE_CRASH_SURVIVE_H

#include "../event/event.h"
#include "../store/store.h"

/**
 * struct survivor - an instance in reserved memory; never freed
 * @link: in survivors
 * @tr: the instance
 * @start: the physical address of the memory
 * @size: and its size
 * @past_notes: copies of the texts, symbols and events that were found; they never change
 * @past_note_count: how many
 * @lock: for the notes in @store; nests inside event_mutex
 * @store: the memory
 */
struct survivor {
	struct list_head link;
	struct trace_array *tr;
	phys_addr_t start;
	phys_addr_t size;
	const struct stored_note **past_notes;
	unsigned int past_note_count;
	struct mutex lock;
	struct store store;
};

/* survive.c */

/* Complete before a second CPU runs, or a module is loaded. */
extern struct list_head survivors;

#define for_each_survivor(survivor) \
	list_for_each_entry(survivor, &survivors, link)

struct survivor *survivor_of(const struct trace_array *tr);
bool survivor_is_same_build(const struct survivor *survivor, unsigned int past);
unsigned long past_kernel_address(unsigned long address, u32 era);
void note_put(struct seq_buf *body, const void *bytes, size_t size);

/* past_events.c */

extern const struct event_keeper past_event_keeper;

void past_events_learn(struct survivor *survivor);

/* past_modules.c */

#if defined(CONFIG_MODULES) && defined(CONFIG_KALLSYMS)
int past_modules_init(void);
void past_module_look_up(const struct survivor *survivor, struct symbol *symbol, char *name,
			 unsigned long address, u32 era);
#else
static inline int past_modules_init(void) { return 0; }
static inline void past_module_look_up(const struct survivor *survivor, struct symbol *symbol,
				       char *name, unsigned long address, u32 era) { }
#endif

#endif /* _TRACE_CRASH_SURVIVE_H */
