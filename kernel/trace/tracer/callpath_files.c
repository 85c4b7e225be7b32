// SPDX-License-Identifier: GPL-2.0
/*
 * callpath/folded and callpath/latency. The tracer may be counting on meanwhile.
 */
#include <linux/slab.h>
#include <linux/sort.h>

#include "callpath.h"

#define NAME_WIDTH	32
#define BAR_WIDTH	32

/* No path is longer: a frame for each call, a task's name and an interrupt. */
#define PATH_LENGTH_MAX	(DEPTH_MASK + 2)

/* A function that has been called. @octaves has a bit for each that some CPU has of it. */
struct row {
	u32 function;
	u64 total;
	u64 octaves;
};

/**
 * struct view - an open file
 * @sums: what it shows, or NULL
 * @count: of the paths or the @rows, as the file was opened
 * @rows: for the latencies, the most time first
 * @symbols: names of addresses
 * @chain: the path being shown, from its end
 * @counts: the calls of the function being shown
 * @longest: and the longest of them in each octave
 */
struct view {
	struct callpath_sums *sums;
	u32 count;
	struct row *rows;
	struct symbol_cache symbols;
	u32 chain[PATH_LENGTH_MAX];
	u64 counts[BIT(OCTAVE_BITS)][STEPS];
	u64 longest[BIT(OCTAVE_BITS)];
};

static void show_function(struct seq_file *m, const struct call_path *path, int width)
{
	struct view *view = m->private;
	const struct symbol *symbol = symbol_find(&view->symbols, path->ip, path->era);

	if (!symbol->name)
		seq_printf(m, "0x%-*lx", max(width - 2, 0), path->ip);
	else if (width)
		seq_printf(m, "%-*s", width, symbol->name);
	else
		seq_write(m, symbol->name, symbol->name_length);
}

/* What tools would split at or take for a comment is escaped, and what would pass for ours. */
static void show_task(struct seq_file *m, const char *name)
{
	if (!*name)
		seq_puts(m, "[unnamed]");
	for (const unsigned char *c = name; *c; c++) {
		if (*c <= ' ' || *c > '~' || strchr(";\\#[", *c))
			seq_printf(m, "\\x%02x", *c);
		else
			seq_putc(m, *c);
	}
}

static void show_path(struct seq_file *m, u32 number)
{
	static const char * const contexts[PATH_CONTEXTS] = {
		[1] = "[softirq]", [2] = "[hardirq]", [3] = "[nmi]"
	};
	struct view *view = m->private;
	const struct call_path *paths = view->sums->paths.paths;
	int length = 0;

	for (; paths[number].parent != PARENT_NONE && length < PATH_LENGTH_MAX; length++) {
		view->chain[length] = number;
		number = READ_ONCE(paths[number].parent) & ~PARENT_RETIRED;
	}

	show_task(m, paths[number].task);
	while (length--) {
		const struct call_path *path = &paths[view->chain[length]];

		seq_putc(m, ';');
		if (path->ip < PATH_CONTEXTS)
			seq_puts(m, contexts[path->ip]);
		else
			show_function(m, path, 0);
	}
}

static int show_folded(struct seq_file *m, void *position)
{
	struct callpath_sums *sums = ((struct view *)m->private)->sums;
	u32 number = *(loff_t *)position;
	s64 self = 0, beyond = atomic64_read(&sums->paths.paths[number].beyond);
	int cpu;

	for_each_possible_cpu(cpu)
		self += local64_read(&per_cpu_ptr(sums->cpus, cpu)->self[number]);
	/* Pairs with the cmpxchg() that links a path, which comes before it gets any time. */
	smp_rmb();

	/* An NMI, or a CPU whose clock is behind, can leave a path with less than none. */
	if (self > 0) {
		show_path(m, number);
		seq_put_decimal_ull(m, " ", self);
		seq_putc(m, '\n');
	}
	if (beyond > 0) {
		if (number != NO_ROOM) {
			show_path(m, number);
			seq_putc(m, ';');
		}
		seq_printf(m, "[no_room] %lld\n", beyond);
	}
	return 0;
}

/* Adds up the CPUs' histograms of @row. Returns the number of its calls. */
static u64 gather(struct view *view, const struct row *row)
{
	u64 calls = 0;
	int cpu;

	memset(view->counts, 0, sizeof(view->counts));
	memset(view->longest, 0, sizeof(view->longest));
	for (u64 left = row->octaves; left; left &= left - 1) {
		unsigned int order = __ffs64(left);

		for_each_possible_cpu(cpu) {
			struct octave *octave = octave_find(view->sums, per_cpu_ptr(view->sums->cpus, cpu),
							    octave_key(row->function, order), false);

			for (int step = 0; octave && step < STEPS; step++) {
				u64 count = local64_read(&octave->counts[step]);

				view->counts[order][step] += count;
				calls += count;
			}
			if (octave)
				view->longest[order] = max(view->longest[order], READ_ONCE(octave->max));
		}
	}
	return calls;
}

static u64 calls_in(const struct view *view, unsigned int order)
{
	u64 calls = 0;

	for (int step = 0; step < STEPS; step++)
		calls += view->counts[order][step];
	return calls;
}

/* The time of the call that is @rank-th from the shortest: the middle of its step, unless known. */
static u64 time_at(const struct view *view, u64 rank)
{
	unsigned int order = STEP_BITS, step = 0;

	while (rank > calls_in(view, order))
		rank -= calls_in(view, order++);
	if (rank == calls_in(view, order))
		return view->longest[order];

	while (rank > view->counts[order][step])
		rank -= view->counts[order][step++];
	return min((u64)(2 * (STEPS + step) + 1) << (order - STEP_BITS) >> 1, view->longest[order]);
}

static void show_histogram(struct seq_file *m, const struct row *row)
{
	static const char bar[BAR_WIDTH + 1] = { [0 ... BAR_WIDTH - 1] = '@' };
	unsigned int first = __ffs64(row->octaves), last = fls64(row->octaves) - 1;
	struct view *view = m->private;
	u64 most = 1;

	for (unsigned int order = first; order <= last; order++)
		most = max(most, calls_in(view, order));
	for (unsigned int order = first; order <= last; order++) {
		u64 calls = calls_in(view, order);

		seq_printf(m, "  %13llu .. %-13llu %10llu |%-*.*s|\n",
			   order > STEP_BITS ? BIT_ULL(order) : 0, GENMASK_ULL(order, 0), calls, BAR_WIDTH,
			   (int)DIV64_U64_ROUND_UP(calls * BAR_WIDTH, most), bar);
	}
}

static void show_heading(struct seq_file *m)
{
	struct callpath_sums *sums = ((struct view *)m->private)->sums;
	u64 lost = callpath_sums_lost(sums, LOSS_NO_HISTOGRAM) + callpath_sums_lost(sums, LOSS_TOO_DEEP);

	if (lost)
		seq_printf(m, "# %llu calls are missing; see callpath/stats\n", lost);
	seq_printf(m, "%-*s %10s %12s %12s %12s %14s\n", NAME_WIDTH, "# function", "count",
		   "median_ns", "p99_ns", "max_ns", "total_ns");
}

/* The row of NO_ROOM is the first, and stands for the heading. */
static int show_latency(struct seq_file *m, void *position)
{
	struct view *view = m->private;
	const struct row *row = &view->rows[*(loff_t *)position];
	u64 calls = gather(view, row);

	if (row->function == NO_ROOM)
		show_heading(m);
	if (!calls)
		return 0;

	show_function(m, &view->sums->functions.paths[row->function], NAME_WIDTH);
	seq_printf(m, " %10llu %12llu %12llu %12llu %14llu\n", calls, time_at(view, calls - calls / 2),
		   time_at(view, calls - div_u64(calls, 100)), time_at(view, calls), row->total);
	show_histogram(m, row);
	return 0;
}

static int by_time(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	if (a->total != b->total)
		return a->total < b->total ? 1 : -1;
	return a->function - b->function;
}

static int make_rows(struct view *view)
{
	struct callpath_sums *sums = view->sums;
	int cpu;

	view->count = atomic_read(&sums->functions.used);
	view->rows = kvcalloc(view->count, sizeof(*view->rows), GFP_KERNEL);
	if (!view->rows)
		return -ENOMEM;

	for (u32 function = 0; function < view->count; function++)
		view->rows[function].function = function;
	for_each_possible_cpu(cpu) {
		struct octave *octaves = per_cpu_ptr(sums->cpus, cpu)->octaves;

		for (struct octave *octave = octaves; octave < octaves + sums->octaves; octave++) {
			u32 key = READ_ONCE(octave->key), function = key >> OCTAVE_BITS;

			if (key && function < view->count) {
				view->rows[function].total += local64_read(&octave->total);
				view->rows[function].octaves |= BIT_ULL(key % BIT(OCTAVE_BITS));
			}
		}
		cond_resched();
	}
	sort(view->rows + 1, view->count - 1, sizeof(*view->rows), by_time, NULL);
	return 0;
}

static void *start(struct seq_file *m, loff_t *position)
{
	return *position < ((struct view *)m->private)->count ? position : NULL;
}

static void *next(struct seq_file *m, void *row, loff_t *position)
{
	++*position;
	cond_resched();
	return start(m, position);
}

static void stop(struct seq_file *m, void *row)
{
}

const struct seq_operations callpath_folded_ops = { start, stop, next, show_folded };
const struct seq_operations callpath_latency_ops = { start, stop, next, show_latency };

int callpath_view_release(struct inode *inode, struct file *file)
{
	struct view *view = ((struct seq_file *)file->private_data)->private;

	callpath_sums_put(view->sums);
	symbol_cache_destroy(&view->symbols);
	kvfree(view->rows);
	return seq_release_private(inode, file);
}

/* Has @file show @sums, with one of the two @ops. It is empty if they are NULL. */
int callpath_view_open(struct file *file, const struct seq_operations *ops,
		       struct callpath_sums *sums)
{
	struct view *view = __seq_open_private(file, ops, sizeof(*view));
	int err;

	if (!view || !sums)
		return view ? 0 : -ENOMEM;

	kref_get(&sums->users);
	view->sums = sums;
	view->count = atomic_read(&sums->paths.used);
	err = symbol_cache_init(&view->symbols) ?: ops == &callpath_latency_ops ? make_rows(view) : 0;
	if (err)
		callpath_view_release(file_inode(file), file);
	return err;
}
