/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Small tools that every layer may use. They know nothing of buffers or files.
 */
#ifndef _TRACE_BASE_H
#define _TRACE_BASE_H

#include <linux/atomic.h>
#include <linux/bitops.h>
#include <linux/hash.h>
#include <linux/irqflags.h>
#include <linux/kallsyms.h>
#include <linux/math64.h>
#include <linux/percpu.h>
#include <linux/preempt.h>
#include <linux/sched.h>
#include <linux/seq_buf.h>
#include <linux/seq_file.h>
#include <linux/string.h>
#include <linux/threads.h>
#include <linux/unaligned.h>
#include <linux/wordpart.h>

/* epoch.c: what lets a writer check many rare changes with one comparison. */

extern atomic_t trace_epoch;

/* If set, runs after each advance, in its context. For those who do not look at the epoch. */
extern void (*trace_epoch_advanced)(void);

void trace_epoch_advance(void);

/* The current task's serial number, which is even, in the high half. */
static __always_inline u64 trace_serial(void)
{
	return (u64)READ_ONCE(current->trace_recursion) << (64 - BITS_PER_LONG);
}

/**
 * trace_who - a key for the current task under the current settings
 *
 * Whatever was decided for one key holds for as long as the key is the same.
 * Read it before the settings, with a barrier that pairs with the one in
 * trace_epoch_advance(). It is never 0.
 *
 * Return: the task's serial number in the high half, the epoch in the low.
 */
static __always_inline u64 trace_who(void)
{
	return trace_serial() | (u32)raw_atomic_read(&trace_epoch);
}

/*
 * A quiet section is the tracer's own work, which calls functions that may be
 * traced. Tracers ignore calls from the context that is quiet. Interrupts are off
 * in it, since preempt_count() is late in showing that one has come. So the only
 * other context is an NMI.
 */
DECLARE_PER_CPU(u8, trace_quiet_context);

struct trace_quiet {
	unsigned long irqs;
	u8 outer;
};

static __always_inline u8 trace_quiet_level(void)
{
	return in_nmi() ? 2 : 1;
}

static __always_inline void trace_quiet_begin(struct trace_quiet *quiet)
{
	raw_local_irq_save(quiet->irqs);
	quiet->outer = raw_cpu_read(trace_quiet_context);
	raw_cpu_write(trace_quiet_context, trace_quiet_level());
	barrier();
}

static __always_inline void trace_quiet_end(struct trace_quiet *quiet)
{
	barrier();
	raw_cpu_write(trace_quiet_context, quiet->outer);
	raw_local_irq_restore(quiet->irqs);
}

static __always_inline bool trace_is_quiet(void)
{
	u8 context = raw_cpu_read(trace_quiet_context);

	return unlikely(context) && context == trace_quiet_level();
}

/*
 * Of several writers that find a counted switch to be due, one is to turn it and pay for
 * that. It passes the turnstile and looks again. The others go on, since an NMI cannot wait.
 */
struct turnstile {
	atomic_t taken;
};

static __always_inline bool turnstile_enter(struct turnstile *turnstile)
{
	return !raw_atomic_xchg(&turnstile->taken, 1);
}

static __always_inline void turnstile_leave(struct turnstile *turnstile)
{
	/* Pairs with turnstile_enter(): who comes next sees the switch turned. */
	raw_atomic_set_release(&turnstile->taken, 0);
}

/* timebase.c: the clocks that a buffer can run on. */

/* Turns what a clock counts into what users see. */
struct clock_scale {
	u64 offset;
	u32 mult;
	u32 shift;
};

#ifdef CONFIG_TRACE_COUNTER
#include <asm/trace_counter.h>
#else
#define arch_trace_counter()		0
#define arch_trace_counter_as_local	NULL
#define arch_trace_counter_works()	false
#endif

/**
 * struct timebase - a choice of trace_clock
 * @name: as users write it
 * @read: the count; see timebase_read()
 * @shift: low bits of the count that only keep records in order
 * @in_ns: users see nanoseconds, and not a bare number
 * @is_traced: @read reaches the clocksource's driver, or other code that may be traced
 * @counter_scale: if set and true, the count is the CPU's counter, so scaled
 */
struct timebase {
	const char *name;
	u64 (*read)(void);
	unsigned int shift;
	bool in_ns;
	bool is_traced;
	bool (*counter_scale)(struct clock_scale *scale);
};

/* The first is the default; a NULL name ends them. */
extern const struct timebase timebases[];

const struct timebase *timebase_find(const char *name);
bool timebase_scale(const struct timebase *base, struct clock_scale *scale);

/* Safe in any context, with preemption disabled. */
static __always_inline u64 timebase_read(const struct timebase *base)
{
	struct trace_quiet quiet;
	u64 count;

	if (!base->is_traced)
		return base->read();
	trace_quiet_begin(&quiet);
	count = base->read();
	trace_quiet_end(&quiet);
	return count;
}

static __always_inline u64 clock_scale_span(const struct clock_scale *scale, u64 counts)
{
	/* The mask spares the code for a longer shift. */
	return mul_u64_u32_shr(counts, scale->mult, scale->shift & 63);
}

static __always_inline u64 clock_scale_time(const struct clock_scale *scale, u64 count)
{
	return scale->offset + clock_scale_span(scale, count);
}

/* text.c: formatting by hand, where vsnprintf() would be most of a reader's time. */

/* Takes @length bytes at the end of @text. Returns NULL, as overflow, if they are not there. */
static __always_inline char *text_take(struct seq_buf *text, size_t length)
{
	char *at = text->buffer + text->len;

	if (unlikely(text->len + length >= text->size)) {
		seq_buf_set_overflow(text);
		return NULL;
	}
	text->len += length;
	return at;
}

static __always_inline void text_bytes(struct seq_buf *text, const char *bytes, size_t length)
{
	char *at = text_take(text, length);

	if (at)
		memcpy(at, bytes, length);
}

#define text_literal(text, literal)	text_bytes(text, "" literal, sizeof(literal) - 1)

static __always_inline void text_char(struct seq_buf *text, char c)
{
	text_bytes(text, &c, 1);
}

/* Whole words are quicker than memset(), where the buffer has room for the excess. */
static __always_inline void text_spaces(struct seq_buf *text, int count)
{
	char *at = count > 0 ? text_take(text, count) : NULL;

	if (at && likely(text->len + sizeof(long) <= text->size)) {
		for (int done = 0; done < count; done += sizeof(long))
			put_unaligned(REPEAT_BYTE(' '), (unsigned long *)(at + done));
	} else if (at) {
		memset(at, ' ', count);
	}
}

/* Stores @value, which is less than 1000, with zeros before it. */
static __always_inline void text_put_3_digits(char *at, u32 value)
{
	/* Both divisions are exact in this range. */
	u32 hundreds = value * 41 >> 12, tens = value * 205 >> 11;

	at[0] = '0' + hundreds;
	at[1] = '0' + tens - 10 * hundreds;
	at[2] = '0' + value - 10 * tens;
}

void text_decimal(struct seq_buf *text, u64 value, int width, char pad);
void text_escaped(struct seq_buf *text, const char *bytes, size_t length);
size_t text_task_name(char name[TASK_COMM_LEN], const char comm[TASK_COMM_LEN]);

/* words.c: what users write, split at white space, without comments. */

/* The longest word: a symbol, a module and a command. */
#define WORD_MAX	(KSYM_NAME_LEN + 255)

/**
 * struct words - a place in a text
 * @at: what is left
 * @end: the end of the text, which need not be a NUL
 * @start: where the latest word stands in the text
 * @word: a copy of it
 */
struct words {
	const char *at;
	const char *end;
	const char *start;
	char word[WORD_MAX + 1];
};

void words_init(struct words *words, const char *text, size_t length);
int words_next(struct words *words);
size_t words_finished(const char *text, size_t length, size_t *carry);

/* pids.c, comms.c: sets of tasks. */

struct pid_set {
	DECLARE_BITMAP(bits, PID_MAX_LIMIT);
};

/**
 * struct comm_set - names of tasks; constant while a filter has it
 * @verdict: the trace_who() last asked about, less 1 if its task did not match
 * @size: how much of @globs is in use
 * @globs: one after another, each with its NUL
 */
struct comm_set {
	u64 __percpu *verdict;
	unsigned int size;
	char globs[4000];
};

#define for_each_comm(glob, set) \
	for (const char *glob = (set)->globs; glob < (set)->globs + (set)->size; \
	     glob += strlen(glob) + 1)

/**
 * struct pid_filter - which tasks to trace
 * @only: these, or all if NULL
 * @never: but not these
 * @comms: and, unless it is NULL, only those so named; not the filter's own
 * @heirs: or that descend from one so named
 * @follows: children are followed
 *
 * A set that exits have emptied is not NULL, so it does not come to mean all.
 */
struct pid_filter {
	struct pid_set __rcu *only;
	struct pid_set __rcu *never;
	struct comm_set __rcu *comms;
	struct pid_set __rcu *heirs;
	bool follows;
};

struct comm_set *comm_set_new(void);
void comm_set_free(struct comm_set *set);
bool comm_filter_admits_task(struct pid_filter *filter, const struct task_struct *task);
bool comm_filter_admits(struct pid_filter *filter, pid_t pid);

/* Whether it admits every task. */
static __always_inline bool pid_filter_is_empty(struct pid_filter *filter)
{
	return !((unsigned long)rcu_access_pointer(filter->only) |
		 (unsigned long)rcu_access_pointer(filter->never) |
		 (unsigned long)rcu_access_pointer(filter->comms));
}

/* Preemption is disabled. */
static __always_inline bool pid_filter_admits(struct pid_filter *filter, pid_t pid)
{
	struct pid_set *only, *never;

	if (likely(pid_filter_is_empty(filter)))
		return true;
	only = rcu_dereference_raw_check(filter->only);
	never = rcu_dereference_raw_check(filter->never);
	return (!only || test_bit(pid, only->bits)) && (!never || !test_bit(pid, never->bits)) &&
	       (!rcu_access_pointer(filter->comms) || comm_filter_admits(filter, pid));
}

struct pid_set *pid_set_new(void);
void pid_set_install(struct pid_set __rcu **place, struct pid_set *set, bool replace);
int pid_filter_follow_forks(struct pid_filter *filter, bool follow);
int pid_filter_expect_comms(struct pid_filter *filter);
void pid_filter_set_comms(struct pid_filter *filter, struct comm_set *set, bool replace);
void pid_filter_destroy(struct pid_filter *filter);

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

#include "btf.h"

/* errors.c: why writes were refused. */

#define ERROR_LOG_ENTRIES	8

/* Zeroed, it is empty. */
struct error_log {
	char *entries[ERROR_LOG_ENTRIES];
	unsigned int next;
};

void error_log_add(struct error_log *log, const char *where, const char *cause,
		   const char *text, size_t length, size_t caret);
void error_log_show(struct error_log *log, struct seq_file *m);
unsigned int error_log_count(struct error_log *log);
void error_log_clear(struct error_log *log);

#endif /* _TRACE_BASE_H */
