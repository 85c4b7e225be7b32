// SPDX-License-Identifier: GPL-2.0
/*
 * The files in trace_stat/: one CPU's profile, the most time first.
 */
#include <linux/slab.h>
#include <linux/sort.h>

#include "profile.h"

#define NAME_WIDTH	30

/* A copy, since the CPU may be counting on. */
struct row {
	unsigned long ip;
	u32 era;
	u64 calls;
	u64 returns;
	u64 ns;
	u64 squares;
};

static int by_time(const void *left, const void *right)
{
	const struct row *a = left, *b = right;

	if (a->ns != b->ns)
		return a->ns < b->ns ? 1 : -1;
	return (a->ip > b->ip) - (a->ip < b->ip);
}

static unsigned int copy_rows(struct row *rows, struct profile *profile)
{
	unsigned int count = 0;

	for (int i = 0; i < ARRAY_SIZE(profile->tallies); i++) {
		struct tally *tally = &profile->tallies[i];

		if (READ_ONCE(tally->ip))
			rows[count++] = (struct row){
				tally->ip, tally->era, local64_read(&tally->calls),
				local64_read(&tally->returns), local64_read(&tally->ns),
				local64_read(&tally->squares),
			};
	}
	sort(rows, count, sizeof(*rows), by_time, NULL);
	return count;
}

/* The sample variance, in thousandths of a square microsecond. */
static u64 variance(const struct row *row)
{
	u64 of_mean;

	if (row->returns < 2)
		return 0;
	of_mean = mul_u64_u64_div_u64(row->ns, row->ns, row->returns << SQUARE_SHIFT);
	return mul_u64_u64_div_u64(row->squares - min(of_mean, row->squares), 1 << SQUARE_SHIFT,
				   (row->returns - 1) * NSEC_PER_USEC);
}

static void show_duration(struct seq_file *m, u64 ns)
{
	DECLARE_SEQ_BUF(text, 48);

	print_microseconds(&text, ns);
	seq_printf(m, "    %s", seq_buf_str(&text));
}

static void show_row(struct seq_file *m, const struct row *row, struct symbol_cache *symbols)
{
	const struct symbol *symbol = symbol_find(symbols, row->ip, row->era);

	/* A long name moves the columns, and is not cut: it could then pass for another. */
	if (symbol->name)
		seq_printf(m, "  %-*s", NAME_WIDTH, symbol->name);
	else
		seq_printf(m, "  0x%-*lx", NAME_WIDTH - 2, row->ip);
	seq_printf(m, "  %10llu", row->calls);
	show_duration(m, row->ns);
	show_duration(m, row->returns ? div64_u64(row->ns, row->returns) : 0);
	if (row->squares < S64_MAX)
		show_duration(m, variance(row));
	else
		seq_puts(m, "    overflow");
	seq_putc(m, '\n');
}

static int show_profile(struct seq_file *m, const struct tracefs_place *place)
{
	struct profile *profile = per_cpu(cpu_profile, place->index);
	struct row *rows __free(kvfree) = NULL;
	struct symbol_cache symbols = {};
	unsigned int count;

	seq_puts(m, "  Function                               Hit    Time            Avg             s^2\n"
		    "  --------                               ---    ----            ---             ---\n");
	if (!profile)
		return 0;

	rows = kvmalloc_array(ARRAY_SIZE(profile->tallies), sizeof(*rows), GFP_KERNEL);
	if (!rows || symbol_cache_init(&symbols))
		return -ENOMEM;
	count = copy_rows(rows, profile);
	for (unsigned int i = 0; i < count && !seq_has_overflowed(m); i++)
		show_row(m, &rows[i], &symbols);
	symbol_cache_destroy(&symbols);

	if (local64_read(&profile->others.calls))
		seq_printf(m, "# %llu calls are missing: there were too many functions\n",
			   (u64)local64_read(&profile->others.calls));
	return 0;
}

static void explain_profile(struct status *status, const struct tracefs_place *place)
{
	struct profile *profile = per_cpu(cpu_profile, place->index);

	if (profile)
		status_loss(status, local64_read(&profile->others.calls), "calls found no room");
}

static const struct control profile_control = { .show = show_profile, .explain = explain_profile };

static bool nth_profile(const struct tracefs_place *dir, unsigned int n, struct tracefs_child *child)
{
	if (n >= nr_cpu_ids)
		return false;
	if (cpu_possible(n))
		sprintf(child->name, "function%u", n);
	child->mode = TRACEFS_READ;
	child->fops = &control_fops;
	child->place.arg = &profile_control;
	child->place.index = n;
	return true;
}

struct tracefs_table profile_stat_table = { .child = nth_profile };
