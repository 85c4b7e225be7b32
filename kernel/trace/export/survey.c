// SPDX-License-Identifier: GPL-2.0
/*
 * Which tasks, events and addresses are in some records. A trace.dat that explains just
 * those is megabytes smaller, and can name the functions of a module that has gone.
 *
 * Names are looked up only afterwards: that calls functions which may be traced, and so
 * would overwrite the records that are waiting to be read.
 */
#include <linux/mm.h>
#include <linux/module.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <asm/sections.h>

#include "formats.h"

/* No more than a page, so that it lies in one module. */
#define STRETCH		SZ_1K

/**
 * struct stretch - the addresses that were met among STRETCH bytes
 * @era: the latest in which any was; a trace.dat has only one name for an address
 * @mixed: they are of several boots, and so get no name
 * @met: a bit for each
 */
struct stretch {
	u32 era;
	bool mixed;
	DECLARE_BITMAP(met, STRETCH);
};

struct survey *survey_new(void)
{
	struct survey *survey = kvzalloc(sizeof(*survey), GFP_KERNEL);

	if (survey)
		xa_init(&survey->addresses);
	return survey;
}

void survey_free(struct survey *survey)
{
	struct stretch *stretch;
	unsigned long index;

	if (!survey)
		return;
	xa_for_each(&survey->addresses, index, stretch)
		kfree(stretch);
	xa_destroy(&survey->addresses);
	kvfree(survey);
}

/*
 * Modules and generated code are within reach of a branch. On a 32-bit machine that must
 * not take in every value. Errnos are not addresses.
 */
static bool may_be_symbol(unsigned long value, u32 era)
{
	const unsigned long reach = IS_ENABLED(CONFIG_64BIT) ? SZ_2G : SZ_32M;

	if (value - (unsigned long)_stext + reach <= 2 * reach - 1)
		return !IS_ERR_VALUE(value);
	/* An earlier boot may have had its text anywhere there. */
	if (HAS_BASE)
		return era_is_past(era) && is_vmalloc_or_module_addr((void *)value);
	return !IS_ENABLED(CONFIG_64BIT) && is_module_address(value);
}

static int note_address(struct survey *survey, unsigned long address, u32 era)
{
	struct stretch *stretch;

	if (!may_be_symbol(address, era))
		return 0;
	stretch = xa_load(&survey->addresses, address / STRETCH);
	if (!stretch) {
		stretch = kzalloc(sizeof(*stretch), GFP_KERNEL);
		if (!stretch ||
		    xa_insert(&survey->addresses, address / STRETCH, stretch, GFP_KERNEL)) {
			kfree(stretch);
			return -ENOMEM;
		}
		stretch->era = era;
	}
	stretch->mixed |= era_boot(era) != era_boot(stretch->era);
	stretch->era = max(stretch->era, era);
	__set_bit(address % STRETCH, stretch->met);
	return 0;
}

/* Only an event's print format knows which fields are shown as symbols, so any may be. */
static int note_event(struct survey *survey, const struct record *record)
{
	const void *payload = record->entry;
	int err = 0;

	__set_bit(record->entry->type, survey->types);
	if (era_is_past(record->era)) {
		guard(event_reader)();
		if (event_type_of(record) != event_of_record(record->entry->type, U32_MAX))
			__set_bit(record->entry->type, survey->stale);
	}
	for (size_t at = sizeof(*record->entry); !err && at + sizeof(long) <= record->size; at++)
		err = note_address(survey, get_unaligned((const unsigned long *)(payload + at)),
				   record->era);
	return err;
}

static int note_record(struct survey *survey, const struct record *record)
{
	if (record->kind == RECORD_LOSS)
		return 0;
	if ((u32)record->task.pid < PID_MAX_LIMIT)
		__set_bit(record->task.pid, survey->pids.bits);
	if (record->kind == RECORD_EVENT)
		return note_event(survey, record);
	return note_address(survey, record->ip, record->era) ?:
	       record->kind == RECORD_RETURN ? 0 :
	       note_address(survey, record->parent, record->era);
}

/* Takes all of the cursor's records. Returns 0 or an error. */
int survey_records(struct survey *survey, struct record_cursor *cursor)
{
	const struct record *record;
	int err = 0;

	for (unsigned int n = 1; !err && (record = record_peek(cursor)); n++) {
		err = note_record(survey, record);
		record_take(cursor);
		if (n % SZ_4K)
			continue;
		if (fatal_signal_pending(current))
			return -EINTR;
		cond_resched();
	}
	return err;
}

/* Tools name an address by the nearest symbol below it, so one that has none must be its own. */
static unsigned long show_nameless(struct seq_file *m, unsigned long address)
{
	seq_printf(m, "%lx t 0x%lx\n", address, address);
	return address + 1;
}

/* Returns the address at which the symbol ends. */
static unsigned long show_symbol(struct seq_file *m, struct symbol_cache *cache,
				 unsigned long address, const struct stretch *stretch)
{
	const struct symbol *symbol = symbol_find(cache, address, stretch->era);

	if (!symbol->name || stretch->mixed)
		return show_nameless(m, address);
	seq_printf(m, "%lx t %s", address - symbol->offset, symbol->name);
	if (symbol->module)
		seq_printf(m, "\t[%s]", symbol->module);
	seq_putc(m, '\n');
	return max(address - symbol->offset + symbol->size, address + 1);
}

/* As /proc/kallsyms would, but without the kinds of symbol. Returns 0 or an error. */
int survey_show_symbols(struct survey *survey, struct seq_file *m)
{
	unsigned long index, bit, end = 0;
	struct symbol_cache cache = {};
	struct stretch *stretch;

	if (symbol_cache_init(&cache))
		return -ENOMEM;
	/* No address is asked for twice. */
	cache.grows = false;

	xa_for_each(&survey->addresses, index, stretch) {
		for_each_set_bit(bit, stretch->met, STRETCH)
			if (index * STRETCH + bit >= end && !seq_has_overflowed(m))
				end = show_symbol(m, &cache, index * STRETCH + bit, stretch);
		cond_resched();
	}
	/* Tools take a symbol to reach as far as the next, and the last one nowhere. */
	if (end)
		show_nameless(m, end);
	symbol_cache_destroy(&cache);
	return 0;
}

/* As saved_cmdlines would. Tools stop reading at a line that has no name. */
void survey_show_tasks(struct survey *survey, struct seq_file *m)
{
	char name[TASK_COMM_LEN];
	struct record_task task;

	for (unsigned long pid = 0; saved_tasks_next(&pid, &task); pid++) {
		text_task_name(name, task.comm);
		if (pid < PID_MAX_LIMIT && test_bit(pid, survey->pids.bits) && *skip_spaces(name))
			seq_printf(m, "%d %s\n", task.pid, name);
	}
}
