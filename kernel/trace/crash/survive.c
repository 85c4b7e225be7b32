// SPDX-License-Identifier: GPL-2.0
/*
 * Making an instance in reserved memory, and naming the kernel's addresses of earlier
 * boots: by this kernel's symbols if it is the same build, and otherwise not at all.
 */
#define pr_fmt(fmt) "ftrace: " fmt

#include <linux/buildid.h>
#include <linux/ctype.h>
#include <linux/io.h>
#include <linux/kmsg_dump.h>
#include <linux/mm.h>
#include <linux/slab.h>
#include <linux/suspend.h>
#include <asm/ring_buffer.h>
#include <asm/sections.h>

#include "crash.h"
#include "survive.h"

extern const char __start_notes[], __stop_notes[];

LIST_HEAD(survivors);

struct survivor *survivor_of(const struct trace_array *tr)
{
	struct survivor *survivor;

	for_each_survivor(survivor)
		if (survivor->tr == tr)
			return survivor;
	return NULL;
}

static struct survivor *survivor_of_era(u32 era)
{
	struct survivor *survivor;

	for_each_survivor(survivor)
		if (era_boot(era) - survivor->store.first_past < survivor->store.boot_count)
			return survivor;
	return NULL;
}

static const struct store_boot *boot_of(const struct survivor *survivor, unsigned int past)
{
	return &survivor->store.boots[past - survivor->store.first_past];
}

/* A kernel without a build id is the same as no other. */
bool survivor_is_same_build(const struct survivor *survivor, unsigned int past)
{
	const u8 *ours = survivor->store.now.build_id;

	return memchr_inv(ours, 0, STORED_BUILD_ID_SIZE) &&
	       !memcmp(ours, boot_of(survivor, past)->build_id, STORED_BUILD_ID_SIZE);
}

static long moved_since(const struct survivor *survivor, unsigned int past)
{
	return survivor->store.now.base - boot_of(survivor, past)->base;
}

/* Where what the kernel's image had at @address in an earlier boot is now, or 0. */
unsigned long past_kernel_address(unsigned long address, u32 era)
{
	const struct survivor *survivor = survivor_of_era(era);

	if (!survivor || !survivor_is_same_build(survivor, era_boot(era)))
		return 0;
	address += moved_since(survivor, era_boot(era));
	return __is_kernel(address) ? address : 0;
}

static void look_up(struct symbol *symbol, char *name, unsigned long address, u32 era)
{
	const struct survivor *survivor = survivor_of_era(era);
	unsigned long now = past_kernel_address(address, era);

	if (now)
		symbol_look_up_now(symbol, name, now);
	else if (survivor)
		past_module_look_up(survivor, symbol, name, address, era);
}

/* Adds to the body of a note, up to the end of a word. */
void note_put(struct seq_buf *body, const void *bytes, size_t size)
{
	char *at = text_take(body, round_up(size, sizeof(u32)));

	if (at)
		memcpy_and_pad(at, round_up(size, sizeof(u32)), bytes, size, 0);
}

/* The first two lines are Linux's. The image moves as one, so they are always the same. */
static int show_last_boot(struct seq_file *m, const struct tracefs_place *place)
{
	const struct survivor *survivor = survivor_of(place->data);
	const struct store *store = &survivor->store;
	unsigned int last = store->first_past + store->boot_count - 1;
	bool has_past = READ_ONCE(store->recorder->has_past);
	bool same = has_past && survivor_is_same_build(survivor, last);
	long delta = same ? moved_since(survivor, last) : 0;

	seq_printf(m, "text delta:\t%ld\ndata delta:\t%ld\n", delta, delta);
	if (has_past && !same)
		seq_printf(m, "other build:\t%*phN\n", STORED_BUILD_ID_SIZE,
			   boot_of(survivor, last)->build_id);
	if (store->damaged)
		seq_printf(m, "damaged pages:\t%lu\n", store->damaged);
	if (store->homeless)
		seq_printf(m, "pages of absent CPUs:\t%lu\n", store->homeless);
	return 0;
}

static const struct control last_boot_control = { .show = show_last_boot };

static bool nth_file(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	if (n || !survivor_of(dir->data))
		return false;
	strscpy(child->name, "last_boot_info");
	child->mode = TRACEFS_READ;
	child->fops = &control_fops;
	child->place.arg = &last_boot_control;
	return true;
}

static struct tracefs_table files = { .child = nth_file };

static struct control_help help = {
	"Surviving a reset (in an instance made by trace_instance=<name>@<memory>)\n"
	"  last_boot_info         how far the kernel has moved since, and what could not be read\n"
};

/* An image would have the rings but not their pages, unless those are in the kernel's own RAM. */
static int on_sleep(struct notifier_block *block, unsigned long event, void *unused)
{
	struct survivor *survivor;

	for_each_survivor(survivor) {
		if (event == PM_HIBERNATION_PREPARE && !page_is_ram(PHYS_PFN(survivor->start))) {
			pr_err("no hibernation, since it would not save the memory of instance %s\n",
			       survivor->tr->name);
			return notifier_from_errno(-EBUSY);
		}
	}
	return NOTIFY_DONE;
}

static struct notifier_block sleep_watch = { .notifier_call = on_sleep };

/* On ARM a reset loses what is only in the caches. */
#define RESET_LOSES_CACHES	(IS_ENABLED(CONFIG_ARM) || IS_ENABLED(CONFIG_ARM64))

static void write_back(struct kmsg_dumper *dumper, struct kmsg_dump_detail *detail)
{
	struct survivor *survivor;

	for_each_survivor(survivor) {
		/* A later record might reach the memory in part, and spoil its page. */
		if (detail->reason != KMSG_DUMP_OOPS)
			recorder_pause(&survivor->tr->recorder);
		arch_ring_buffer_flush_range((unsigned long)survivor->store.memory,
					     (unsigned long)survivor->store.memory + survivor->size);
#ifdef CONFIG_OUTER_CACHE
		outer_clean_range(survivor->start, survivor->start + survivor->size);
#endif
	}
}

/* Dumpers run at an oops, and last before any kind of restart. */
static struct kmsg_dumper reset_watch = { .dump = write_back, .max_reason = KMSG_DUMP_SHUTDOWN };

/* So that a kernel without such an instance has none of this in its way. */
static void __init start_once(void)
{
	if (symbol_look_up_past)
		return;
	symbol_look_up_past = look_up;
	event_keeper = &past_event_keeper;
	control_add_instance_files(&files);
	control_add_help(&help);
	WARN_ON(past_modules_init() ?: register_pm_notifier(&sleep_watch));
	if (RESET_LOSES_CACHES && kmsg_dump_register(&reset_watch))
		pr_warn("without CONFIG_PRINTK, a restart may lose the newest records\n");
}

/* @where is a label of reserve_mem, or <address>:<size>. Each of these returns NULL or why not. */
static const char * __init find_memory(struct survivor *survivor, char *where)
{
	if (!isdigit(*where) || !strchr(where, ':')) {
		if (!reserve_mem_find_by_name(where, &survivor->start, &survivor->size))
			return "expected a label of reserve_mem, or <address>:<size>";
	} else {
		survivor->start = memparse(where, &where);
		if (*where == ':')
			survivor->size = memparse(where + 1, &where);
		if (*where || survivor->start + survivor->size <= survivor->start)
			return "expected <address>:<size>";
	}
	return survivor->start % STORED_PAGE_SIZE ? "the memory is not aligned to 4096 bytes" : NULL;
}

/* A slip of the finger must not hand the ring memory that the kernel uses. */
static const char * __init check_memory(const struct survivor *survivor)
{
	phys_addr_t start = survivor->start, end = start + survivor->size;
	const struct survivor *other;

	for_each_survivor(other)
		if (start < other->start + other->size && other->start < end)
			return "another instance has that memory";
	if (start < __pa_symbol(_end) && __pa_symbol(_stext) < end)
		return "the kernel lies in that memory";
	for (unsigned long pfn = PHYS_PFN(start); pfn < PFN_UP(end); pfn++)
		if (pfn_valid(pfn) && !PageReserved(pfn_to_page(pfn)))
			return "the memory is not reserved";
	return NULL;
}

/* The notes in the store make way for new ones, while readers need these at any time. */
static void __init copy_past_notes(struct survivor *survivor)
{
	struct stored_note *note;
	unsigned int count = 0;

	for_each_stored_note(note, &survivor->store)
		count += note->kind != STORED_BOOKS;
	survivor->past_notes = kvcalloc(count, sizeof(*survivor->past_notes), GFP_KERNEL);
	if (!survivor->past_notes)
		return;

	for_each_stored_note(note, &survivor->store) {
		note = note->kind != STORED_BOOKS ? kmemdup(note, note->size, GFP_KERNEL) : NULL;
		if (note)
			survivor->past_notes[survivor->past_note_count++] = note;
	}
}

/* The last of the checks, so that a mistake in the parameter never costs an instance. */
static const char * __init map_store(struct survivor *survivor)
{
	struct store *store = &survivor->store;

	store->first_past = 1 + list_count_nodes(&survivors) * STORE_BOOTS_MAX;
	if (store->first_past + STORE_BOOTS_MAX - 1 > ERA_BOOT_MAX)
		return "there are too many instances in reserved memory";
	store->pages = survivor->size / STORED_PAGE_SIZE;
	if (!store_is_large_enough(store))
		return "the memory is too small";

	static_assert(BUILD_ID_SIZE_MAX == STORED_BUILD_ID_SIZE);
	build_id_parse_buf(__start_notes, store->now.build_id, __stop_notes - __start_notes);
	store->now.base = (unsigned long)_stext;
	store->memory = memremap(survivor->start, survivor->size, MEMREMAP_WB);
	return store->memory ? NULL : "the memory cannot be mapped";
}

static const char * __init make_instance(struct survivor *survivor, const char *name)
{
	struct trace_array *tr;

	guard(mutex)(&instance_lock);
	tr = instance_create(name);
	if (IS_ERR(tr))
		return PTR_ERR(tr) == -EEXIST ? "the name is taken" : "out of memory";

	survivor->tr = tr;
	if (store_open(&survivor->store, &tr->recorder)) {
		store_close(&survivor->store);
		instance_remove(tr);
		return "out of memory";
	}

	/* Choosing the tracer in order to see its layout would clear the records. */
	tr->past_tracer = survivor->store.has_graph ? tracer_find("function_graph") : NULL;
	tr->past_tracer = tr->past_tracer ?: &nop_tracer;
	/* One for the caller, and one that keeps it from being removed. */
	atomic_add(2, &tr->users);
	return NULL;
}

/**
 * survivor_create - make an instance in reserved memory, with the records that are there
 * @name: its directory in instances/
 * @where: what follows the '@' in trace_instance
 *
 * Return: the instance, held until trace_array_put(); or NULL, and the log says why.
 */
struct trace_array * __init survivor_create(const char *name, char *where)
{
	struct survivor *survivor = kvzalloc(sizeof(*survivor), GFP_KERNEL);
	const char *why = !survivor ? "out of memory" :
			  find_memory(survivor, where) ?: check_memory(survivor) ?:
			  map_store(survivor) ?: make_instance(survivor, name);

	if (why) {
		pr_err("trace_instance=%s@%s: %s\n", name, where, why);
		if (survivor && survivor->store.memory)
			memunmap(survivor->store.memory);
		kvfree(survivor);
		return NULL;
	}

	mutex_init(&survivor->lock);
	copy_past_notes(survivor);
	list_add_tail(&survivor->link, &survivors);
	start_once();
	past_events_learn(survivor);

	pr_info("instance %s is at %pa, with records of %u earlier boots and %lu damaged pages\n",
		name, &survivor->start, survivor->store.boot_count, survivor->store.damaged);
	return survivor->tr;
}
