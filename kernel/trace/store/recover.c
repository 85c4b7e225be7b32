// SPDX-License-Identifier: GPL-2.0
/*
 * Making rings of what earlier boots have left.
 *
 * Each CPU gets an equal number of pages: its own good ones, wherever they lie, and
 * then any that nobody has. Of a good page only the scratch area and the seal are
 * written, so a reset in the middle of all this loses nothing.
 */
#include <linux/slab.h>
#include <linux/sort.h>

#include "store.h"

/* Closed pages that a ring has at least. */
#define QUEUE_MIN	2

/**
 * struct found - a good page with unread records
 * @page: the page
 * @since: the number of its first record, less that of its lane's first unread one
 * @summary: what it holds
 */
struct found {
	struct stored_page *page;
	long since;
	struct store_summary summary;
};

/**
 * struct recovery - the work in progress
 * @store: on what
 * @quota: the pages of each CPU
 * @buffers: by CPU, until the recorder has them
 * @found: in the order of by_place()
 * @count: how many
 * @taken: by page, whether it stays as it is
 * @rings: for each CPU in turn, @quota pages as ring_init_kept() wants them
 * @next_free: no page before this is free
 * @clock: the name of the clock of the records, or NULL
 */
struct recovery {
	struct store *store;
	unsigned long quota;
	struct record_buffer **buffers;
	struct found *found;
	unsigned long count;
	bool *taken;
	struct ring_page **rings;
	unsigned long next_free;
	const char *clock;
};

static struct ring * __init ring_of(struct recovery *work, unsigned int cpu)
{
	return &work->buffers[cpu]->ring;
}

/* What &ring_page.past is for the boot with that number, or 0 if none of its pages is left. */
unsigned int store_past_of(const struct store *store, u32 boot)
{
	for (unsigned int n = 0; n < store->boot_count; n++)
		if (store->boots[n].number == boot)
			return store->first_past + n;
	return 0;
}

/* Returns false if the page disagrees with the others of its boot. */
static bool __init add_boot(struct store *store, const struct stored_page *page)
{
	struct store_boot *boots = store->boots;
	unsigned int at = 0;

	while (at < store->boot_count && boots[at].number < page->boot)
		at++;
	if (at < store->boot_count && boots[at].number == page->boot)
		return boots[at].base == page->base &&
		       !memcmp(boots[at].build_id, page->build_id, sizeof(page->build_id));

	if (store->boot_count < STORE_BOOTS_MAX)
		memmove(boots + at + 1, boots + at, (store->boot_count++ - at) * sizeof(*boots));
	else if (at)
		memmove(boots, boots + 1, --at * sizeof(*boots));
	else
		return true;
	boots[at].number = page->boot;
	boots[at].base = page->base;
	memcpy(boots[at].build_id, page->build_id, sizeof(page->build_id));
	return true;
}

static void __init follow_boot(struct store *store, u32 boot)
{
	store->now.number = max(store->now.number, boot + 1);
}

static void __init look_at(struct recovery *work, struct stored_page *page)
{
	struct found *found = &work->found[work->count];
	struct store *store = work->store;
	enum store_verdict verdict = store_check_page(store, page, &found->summary);

	store->damaged += verdict == STORE_DAMAGED;
	if (verdict != STORE_GOOD)
		return;
	follow_boot(store, page->boot);
	if (page->cpu >= nr_cpu_ids || !work->buffers[page->cpu]) {
		store->homeless++;
		return;
	}

	found->page = page;
	found->since = (unsigned long)page->first -
		       ring_of(work, page->cpu)->books.unread.number[page->lane];
	if (found->since <= -(long)found->summary.records)
		return;
	/* A ring can compare only numbers that are near each other. */
	if (found->since < LONG_MAX / 2 && add_boot(store, page))
		work->count++;
	else
		store->damaged++;
}

static int __init by_place(const void *left, const void *right)
{
	const struct found *a = left, *b = right;

	if (a->page->cpu != b->page->cpu)
		return a->page->cpu < b->page->cpu ? -1 : 1;
	if (a->page->lane != b->page->lane)
		return a->page->lane - b->page->lane;
	return (a->since > b->since) - (a->since < b->since);
}

static bool __init can_follow(const struct found *before, const struct found *found)
{
	return before->page->cpu != found->page->cpu || before->page->lane != found->page->lane ||
	       (before->since + before->summary.records <= found->since &&
		before->page->boot <= found->page->boot);
}

static void __init find_pages(struct recovery *work)
{
	struct store *store = work->store;
	unsigned long kept = 0;

	for (unsigned long n = store_note_pages(store); n < store->pages; n++)
		look_at(work, store_page(store, n));
	sort(work->found, work->count, sizeof(*work->found), by_place, NULL);

	for (struct found *found = work->found; found < work->found + work->count; found++) {
		if (kept && !can_follow(&work->found[kept - 1], found))
			store->damaged++;
		else if (store_past_of(store, found->page->boot))
			work->found[kept++] = *found;
	}
	work->count = kept;
}

static void __init raise_horizon(struct ring_keeper *keeper, unsigned int past, u64 horizon)
{
	if (horizon && (past != keeper->horizon_past ? past > keeper->horizon_past :
						       horizon > keeper->horizon)) {
		keeper->horizon_past = past;
		keeper->horizon = horizon;
	}
}

static struct ring_page * __init take(struct recovery *work, const struct found *found)
{
	struct stored_page *stored = found->page;
	struct ring_page *page = store_ring_page(stored);
	struct ring *ring = ring_of(work, stored->cpu);
	struct store *store = work->store;

	work->taken[stored - store_page(store, 0)] = true;
	memset(stored->scratch, 0, sizeof(stored->scratch));
	page->first = stored->first;
	page->level = stored->lane;
	page->past = store_past_of(store, stored->boot);
	store_page_close(page);

	if (stored->generation == ring->books.generation)
		raise_horizon(&store->cpus[stored->cpu].keeper, page->past, stored->horizon);
	if (ring_before(local_read(&ring->dropped), found->summary.missed))
		local_set(&ring->dropped, found->summary.missed);
	if (found->summary.graph_records && found->since + found->summary.graph_records > 0)
		store->has_graph = true;
	return page;
}

static bool __init ends_later(const struct found *a, const struct found *b)
{
	return a->page->boot != b->page->boot ? a->page->boot > b->page->boot :
						a->summary.end > b->summary.end;
}

/*
 * Fills a CPU's @pages from their end: with each lane's newest, then with the others as
 * they were closed. Its found pages begin at @next. Returns where the next CPU's do.
 */
static struct found * __init arrange(struct recovery *work, unsigned int cpu, struct found *next,
				     struct ring_page **pages)
{
	struct found *start[RING_LANES], *end[RING_LANES];
	unsigned long closed = work->quota - RING_LANES;

	for (int lane = 0; lane < RING_LANES; lane++) {
		start[lane] = next;
		while (next < work->found + work->count && next->page->cpu == cpu &&
		       next->page->lane == lane)
			next++;
		end[lane] = next;
		if (end[lane] != start[lane])
			pages[closed + lane] = take(work, --end[lane]);
	}

	while (closed) {
		struct found **latest = NULL;

		for (int lane = 0; lane < RING_LANES; lane++)
			if (end[lane] != start[lane] &&
			    (!latest || ends_later(end[lane] - 1, *latest - 1)))
				latest = &end[lane];
		if (!latest)
			break;
		pages[--closed] = take(work, --*latest);
	}
	return next;
}

static void __init wipe_the_rest(struct recovery *work)
{
	struct store *store = work->store;
	struct stored_note *note;

	for (unsigned long n = store_note_pages(store); n < store->pages; n++)
		if (!work->taken[n])
			memset(store_page(store, n), 0, offsetof(struct stored_page, words));

	/* Symbols belong to no boot, but to any text that has their fingerprint. */
	for_each_stored_note(note, store)
		if (note->kind == STORED_SYMBOLS ? !store->boot_count :
		    note->kind == STORED_BOOKS ? !store_note_is_pinned(store, note) :
						 !store_past_of(store, note->boot))
			store_note_drop(store, note);
}

static int __init make_ring(struct recovery *work, unsigned int id, struct ring_page **pages)
{
	struct store_cpu *cpu = &work->store->cpus[id];
	struct ring *ring = ring_of(work, id);

	for (unsigned long n = 0; n < work->quota; n++) {
		long lane = n - (work->quota - RING_LANES);

		if (pages[n])
			continue;
		while (work->taken[work->next_free])
			work->next_free++;
		pages[n] = store_ring_page(store_page(work->store, work->next_free++));
		if (lane < 0)
			continue;
		pages[n]->level = lane;
		pages[n]->first = ring->books.unread.number[lane];
		store_page_begin(cpu, pages[n]);
	}
	return store_cpu_start(cpu, &ring->books) ?:
	       ring_init_kept(ring, pages, work->quota, STORE_RING_PAGE_SIZE, &cpu->keeper);
}

static int __init prepare(struct recovery *work)
{
	struct store *store = work->store;
	struct stored_note *note;
	int id;

	store->cpus = kvcalloc(nr_cpu_ids, sizeof(*store->cpus), GFP_KERNEL);
	work->buffers = kvcalloc(nr_cpu_ids, sizeof(*work->buffers), GFP_KERNEL);
	work->found = kvcalloc(store->pages, sizeof(*work->found), GFP_KERNEL);
	work->taken = kvcalloc(store->pages, sizeof(*work->taken), GFP_KERNEL);
	work->rings = kvcalloc(store->pages, sizeof(*work->rings), GFP_KERNEL);
	if (!store->cpus || !work->buffers || !work->found || !work->taken || !work->rings ||
	    store_notes_init(store))
		return -ENOMEM;

	for_each_stored_note(note, store)
		follow_boot(store, note->boot);

	for_each_possible_cpu(id) {
		struct ring *ring;

		work->buffers[id] = kzalloc_node(sizeof(**work->buffers), GFP_KERNEL, cpu_to_node(id));
		if (!work->buffers[id])
			return -ENOMEM;
		ring = ring_of(work, id);
		ring->node = cpu_to_node(id);
		store->cpus[id] = (struct store_cpu){ .store = store, .id = id };
		work->clock = store_books_read(&store->cpus[id], &ring->books) ?: work->clock;
		local_set(&ring->dropped, ring->books.unread.missed);
	}
	return 0;
}

static int __init recover(struct recovery *work)
{
	struct store *store = work->store;
	struct ring_page **pages = work->rings;
	struct found *next = work->found;
	int id, err = 0;

	find_pages(work);
	/* Memory that was never ours is not damaged. */
	if (!store->now.number)
		store->damaged = 0;
	/* The records to come must be on the same clock as those that are there. */
	if (work->count && work->clock && timebase_find(work->clock))
		store->recorder->timebase = timebase_find(work->clock);

	for_each_possible_cpu(id) {
		next = arrange(work, id, next, pages);
		pages += work->quota;
	}
	wipe_the_rest(work);

	pages = work->rings;
	for_each_possible_cpu(id) {
		err = err ?: make_ring(work, id, pages);
		pages += work->quota;
	}
	return err;
}

/* Needs only @store->pages. */
bool __init store_is_large_enough(const struct store *store)
{
	return store->pages >= store_note_pages(store) + num_possible_cpus() * (RING_LANES + QUEUE_MIN);
}

/**
 * store_open - put a recorder's buffers in reserved memory, with the records that are there
 * @store: zeroed but for its first four members. It goes to store_close() in any case.
 * @recorder: one that nobody has used yet
 *
 * Return: 0, -ENOSPC if the memory is too small, or -ENOMEM.
 */
int __init store_open(struct store *store, struct recorder *recorder)
{
	struct recovery work = { .store = store, .next_free = store_note_pages(store) };
	int id, err;

	if (!store_is_large_enough(store))
		return -ENOSPC;
	work.quota = (store->pages - work.next_free) / num_possible_cpus();
	store->recorder = recorder;

	err = prepare(&work) ?: recover(&work);
	for_each_possible_cpu(id) {
		if (!err) {
			recorder_keep(recorder, id, work.buffers[id]);
		} else if (work.buffers && work.buffers[id]) {
			ring_destroy(ring_of(&work, id));
			kfree(work.buffers[id]);
		}
	}
	recorder->has_past = !err && work.count;

	kvfree(work.rings);
	kvfree(work.taken);
	kvfree(work.found);
	kvfree(work.buffers);
	return err;
}

/* Once the recorder is gone. The memory stays as it is. */
void store_close(struct store *store)
{
	kvfree(store->marks);
	kvfree(store->cpus);
}
