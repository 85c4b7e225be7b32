// SPDX-License-Identifier: GPL-2.0
/*
 * Columns and headings that more than one layout has. Scripts cut these lines up
 * by position, so every space is interface.
 */
#include <linux/hex.h>
#include <linux/utsname.h>

#include "output.h"

#define DURATION_WIDTH	8

static __always_inline const struct symbol *find(struct printer *printer, unsigned long address)
{
	return symbol_find(&printer->symbols, address, printer->record.era);
}

static void print_module(struct seq_buf *text, const struct symbol *symbol)
{
	if (unlikely(symbol->module))
		seq_buf_printf(text, " [%s]", symbol->module);
}

/* An address in the printer's record, as the sym- options would have it. */
void print_symbol(struct printer *printer, struct seq_buf *text, unsigned long address)
{
	const struct symbol *symbol = find(printer, address);

	if (unlikely(!symbol->name)) {
		seq_buf_printf(text, address ? "0x%08lx" : "%lx", address);
	} else {
		text_bytes(text, symbol->name, symbol->name_length);
		if (unlikely(printer_has(printer, PRINT_SYM_OFFSET))) {
			seq_buf_printf(text, "+%#x/%#x", symbol->offset, symbol->size);
			print_module(text, symbol);
		}
	}
	if (unlikely(printer_has(printer, PRINT_SYM_ADDR)) && address)
		seq_buf_printf(text, " <%0*lx>", (int)(2 * sizeof(address)), address);
}

/* An address in the printer's record, as %ps would have it. */
void print_function_name(struct printer *printer, unsigned long address)
{
	const struct symbol *symbol = find(printer, address);

	if (unlikely(!symbol->name)) {
		seq_buf_printf(&printer->text, "0x%lx", address);
		return;
	}
	text_bytes(&printer->text, symbol->name, symbol->name_length);
	print_module(&printer->text, symbol);
}

/* One of four letters, by two flags. */
static __always_inline char letter(const char *four, u8 flags, u8 low, u8 high)
{
	return four[!!(flags & low) + 2 * !!(flags & high)];
}

static char depth_digit(unsigned int depth)
{
	return depth ? hex_asc_lo(depth) : '.';
}

/* The five letters that show the record's context. */
void put_flags(char at[FLAGS_WIDTH], const struct record *record)
{
	u8 flags = record->flags, preempt = record->preempt;

	at[0] = letter(".dbD", flags, RECORD_IRQS_OFF, RECORD_BH_OFF);
	at[1] = letter(".npN", flags, RECORD_NEED_RESCHED, RECORD_PREEMPT_RESCHED);
	at[2] = letter(flags & RECORD_NMI ? "zZzZ" : ".hsH", flags, RECORD_HARDIRQ, RECORD_SOFTIRQ);
	at[3] = depth_digit(preempt & RECORD_DEPTH_MAX);
	at[4] = depth_digit(preempt >> RECORD_MIGRATE_SHIFT);
}

void print_flags(struct printer *printer)
{
	char *at = text_take(&printer->text, FLAGS_WIDTH);

	if (at)
		put_flags(at, &printer->record);
}

/* Seconds, to the microsecond below. */
void print_seconds(struct seq_buf *text, u64 ns)
{
	u32 fraction = do_div(ns, NSEC_PER_SEC);

	text_decimal(text, ns, 5, ' ');
	text_char(text, '.');
	text_decimal(text, fraction / NSEC_PER_USEC, 6, '0');
}

static noinline void print_many_microseconds(struct seq_buf *text, u64 ns)
{
	u32 fraction = do_div(ns, NSEC_PER_USEC);
	size_t start = text->len, used;

	text_decimal(text, ns, 0, ' ');
	used = text->len - start;
	if (used < DURATION_WIDTH - 1) {
		text_char(text, '.');
		text_decimal(text, fraction, 3, '0');
		used = min_t(size_t, text->len - start, DURATION_WIDTH);
		text->len = start + used;
	}
	text_literal(text, " us ");
	text_spaces(text, DURATION_WIDTH - (int)used);
}

/* A duration, with as many of its three decimals as the column has room for. */
void print_microseconds(struct seq_buf *text, u64 ns)
{
	static const char shortest[] = "0.000 us    ";
	char *at;

	if (ns >= 10 * NSEC_PER_USEC) {
		print_many_microseconds(text, ns);
		return;
	}
	at = text_take(text, sizeof(shortest) - 1);
	if (at) {
		memcpy(at, shortest, sizeof(shortest) - 1);
		at[0] += (u32)ns / (u32)NSEC_PER_USEC;
		text_put_3_digits(at + 2, (u32)ns % (u32)NSEC_PER_USEC);
	}
}

/* Returns the length of the name. */
size_t shown_task_name(char name[TASK_COMM_LEN], const struct record_task *task)
{
	static const char idle[TASK_COMM_LEN] = "<idle>";

	return text_task_name(name, task->pid ? task->comm : idle);
}

/* The sign that draws the eye to a long time. */
char delay_mark(u64 ns)
{
	static const char marks[] = " +!#*@$";
	int rank = 0;

	for (u64 limit = 10 * NSEC_PER_USEC; ns > limit && marks[rank + 1]; limit *= 10)
		rank++;
	return marks[rank];
}

static unsigned long entries_written(const struct record_stats *totals)
{
	return totals->entries + record_stats_lost(totals);
}

void print_entry_counts(struct printer *printer)
{
	seq_buf_printf(&printer->text, "# entries-in-buffer/entries-written: %lu/%lu   #P:%u\n#\n",
		       printer->totals.entries, entries_written(&printer->totals),
		       num_online_cpus());
}

static const char *preemption_model(void)
{
	if (preempt_model_rt())
		return "preempt_rt";
	if (preempt_model_full())
		return "preempt";
	return preempt_model_voluntary() ? "desktop" : "server";
}

static void print_place(struct printer *printer, const char *label, unsigned long address)
{
	printer->record.era = printer->latency.era;
	seq_buf_printf(&printer->text, "#  => %-12s", label);
	print_symbol(printer, &printer->text, address);
	text_char(&printer->text, '\n');
}

/* Under a tracer that measures no latency, the fields that would describe one are empty. */
void print_latency_banner(struct printer *printer)
{
	const struct latency *latency = &printer->latency;
	struct seq_buf *text = &printer->text;
	char name[TASK_COMM_LEN];

	text_task_name(name, latency->comm);
	seq_buf_printf(text, "# %s latency trace v1.1.5 on %s\n", printer->tracer->name,
		       init_utsname()->release);
	seq_buf_puts(text, "# --------------------------------------------------------------------\n");
	seq_buf_printf(text, "# latency: %llu us, #%lu/%lu, CPU#%d | ",
		       div_u64(latency->ns, NSEC_PER_USEC), printer->totals.entries,
		       entries_written(&printer->totals), latency->cpu);
	seq_buf_printf(text, "(M:%s VP:0, KP:0, SP:0 HP:0 #P:%u)\n", preemption_model(),
		       num_online_cpus());
	seq_buf_puts(text, "#    -----------------\n");
	seq_buf_printf(text, "#    | task: %s-%d (uid:%u nice:%d policy:%u rt_prio:%u)\n", name,
		       latency->pid, latency->uid, latency->nice, latency->policy,
		       latency->rt_priority);
	seq_buf_puts(text, "#    -----------------\n");
	if (latency->began_at) {
		print_place(printer, "started at:", latency->began_at);
		print_place(printer, "ended at:", latency->ended_at);
		seq_buf_puts(text, "#\n");
	}
	seq_buf_puts(text, "#\n");
}
