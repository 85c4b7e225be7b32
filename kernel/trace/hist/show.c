// SPDX-License-Identifier: GPL-2.0
/*
 * An event's hist file. Hits go on meanwhile, so the sums are copied first: what is
 * shown is in order, and adds up to the total.
 */
#include <linux/ctype.h>
#include <linux/slab.h>
#include <linux/sort.h>
#include <linux/syscalls.h>

#include "histogram.h"

#define BAR		"####################"

/* No line is shorter. */
#define LINE_MIN	32

/* An entry, and its count of hits and its sums as they were. */
struct row {
	u64 *entry;
	u64 sums[SPEC_VALUES_MAX];
};

/**
 * struct report - one histogram on its way to text
 * @m: the text
 * @hist: the histogram
 * @table: its table
 * @totals: of each sum, over all rows
 * @highest: likewise
 */
struct report {
	struct seq_file *m;
	const struct histogram *hist;
	struct table *table;
	u64 totals[SPEC_VALUES_MAX];
	u64 highest[SPEC_VALUES_MAX];
};

static unsigned int sum_of(const struct histogram *hist, const struct hist_column *column)
{
	return column->place - hist->shape.given;
}

static int compare_column(const struct histogram *hist, unsigned int number, const struct row *a,
			  const struct row *b)
{
	const struct hist_column *column = &hist->columns[number];
	const u64 *x = a->entry + column->place, *y = b->entry + column->place;

	if (number >= hist->spec->key_count) {
		x = &a->sums[sum_of(hist, column)];
		y = &b->sums[sum_of(hist, column)];
	}
	if (column->slot.kind != VALUE_NUMBER)
		return memcmp(x, y, column->slot.words * sizeof(u64));
	if (*x == *y)
		return 0;
	return (column->slot.is_signed ? (s64)*x < (s64)*y : *x < *y) ? -1 : 1;
}

/* The keys break ties, so the same counts always read the same. */
static int compare_rows(const void *a, const void *b, const void *context)
{
	const struct histogram *hist = context;
	int order = 0;

	for (int i = 0; !order && i < hist->spec->sort_count; i++) {
		const struct spec_sort *sort = &hist->spec->sorts[i];

		order = sort->descending ? compare_column(hist, sort->column, b, a) :
					   compare_column(hist, sort->column, a, b);
	}
	for (int i = 0; !order && i < hist->spec->key_count; i++)
		order = compare_column(hist, i, a, b);
	return order;
}

/* Takes at most @room rows, and returns how many. An entry without a hit is still being made. */
static unsigned int collect(struct report *report, struct row *rows, unsigned int room)
{
	struct table *table = report->table;
	unsigned int count = 0;

	for (u32 bucket = 0; bucket < 2 * table->size; bucket++) {
		u64 *entry = table_entry(table, bucket);

		if (!entry || entry >= table->entries + (size_t)room * table->shape.entry ||
		    !atomic64_read(entry_sums(table, entry)))
			continue;
		rows[count].entry = entry;
		for (int i = 0; i <= report->hist->sum_count; i++) {
			u64 sum = atomic64_read(entry_sums(table, entry) + i);

			rows[count].sums[i] = sum;
			report->totals[i] += sum;
			report->highest[i] = max(report->highest[i], sum);
		}
		count++;
	}
	return count;
}

/* No string can end its line, and so none can forge another. */
static void show_string(struct seq_file *m, const void *words, size_t size, int width)
{
	const char *string = words;
	size_t start = m->count;

	for (size_t i = 0; i < size && string[i]; i++) {
		if (isascii(string[i]) && iscntrl(string[i]))
			seq_printf(m, "\\x%02x", string[i]);
		else
			seq_putc(m, string[i]);
	}
	seq_printf(m, "%*s", max(width - (int)(m->count - start), 0), "");
}

static void show_value(struct seq_file *m, const struct value_slot *slot, const u64 *words,
		       int string_width)
{
	const unsigned long *callers = (const unsigned long *)words;

	if (slot->kind == VALUE_NUMBER) {
		seq_printf(m, slot->is_signed ? " %10lld" : " %10llu", *words);
	} else if (slot->kind == VALUE_STRING) {
		seq_putc(m, ' ');
		show_string(m, words, slot->words * sizeof(u64), string_width);
	} else {
		seq_putc(m, '\n');
		for (int i = 0; i < HIST_STACK_DEPTH && callers[i]; i++)
			seq_printf(m, "         %pS\n", (void *)callers[i]);
	}
}

static const char *syscall_name(u64 number)
{
	struct event_system *system;
	struct event_type *type;
	unsigned long index;

	xa_for_each(&event_systems, index, system) {
		if (strcmp(system->name, "syscalls"))
			continue;
		for_each_event_of(type, system) {
			const struct syscall_metadata *syscall = type->call->data;

			if (is_syscall_trace_event(type->call) && syscall->syscall_nr == number)
				return syscall->name;
		}
	}
	return "unknown_syscall";
}

static void show_key(struct report *report, const struct hist_column *column, const u64 *entry)
{
	u64 value = entry[column->place];
	struct seq_file *m = report->m;

	seq_printf(m, "%s:", column->label);
	switch (column->modifier) {
	case MODIFIER_HEX:
		seq_printf(m, " %llx", value);
		break;
	case MODIFIER_SYM:
		seq_printf(m, " [%llx] %-45ps", value, (void *)(unsigned long)value);
		break;
	case MODIFIER_SYM_OFFSET:
		seq_printf(m, " [%llx] %-55pS", value, (void *)(unsigned long)value);
		break;
	case MODIFIER_SYSCALL:
		seq_printf(m, " %-30s[%3lld]", syscall_name(value), value);
		break;
	case MODIFIER_EXECNAME:
		seq_putc(m, ' ');
		show_string(m, value ? (const char *)(entry + report->hist->shape.key) : "<idle>",
			    TASK_COMM_LEN - 1, TASK_COMM_LEN);
		seq_printf(m, "[%10llu]", value);
		break;
	case MODIFIER_LOG2:
		seq_printf(m, " ~ 2^%-2llu", value);
		break;
	case MODIFIER_BUCKETS:
		seq_printf(m, " ~ %llu-%llu", value, value + min(column->width - 1, U64_MAX - value));
		break;
	default:
		show_value(m, &column->slot, entry + column->place, 50);
	}
}

static void show_keys(struct report *report, const u64 *entry)
{
	bool has_stack = false;

	for (int i = 0; i < report->hist->spec->key_count; i++) {
		seq_puts(report->m, i ? ", " : "{ ");
		show_key(report, &report->hist->columns[i], entry);
		has_stack |= report->hist->columns[i].slot.kind == VALUE_STACK;
	}
	seq_puts(report->m, has_stack ? "}" : " }");
}

/* So many of @parts is @value of @whole. Negative sums can make it more than all. */
static unsigned int share(u64 value, u64 whole, unsigned int parts)
{
	return whole ? mul_u64_u64_div_u64(min(value, whole), parts, whole) : 0;
}

static void show_sum(struct report *report, const struct hist_column *column, const struct row *row)
{
	unsigned int sum = sum_of(report->hist, column), part;
	struct seq_file *m = report->m;

	seq_printf(m, "%s%s:", column->label, column->modifier == MODIFIER_PERCENT ? " (%)" : "");
	if (column->modifier == MODIFIER_PERCENT) {
		part = share(row->sums[sum], report->totals[sum], 100 * 100);
		seq_printf(m, " %3u.%02u", part / 100, part % 100);
	} else if (column->modifier == MODIFIER_GRAPH) {
		part = share(row->sums[sum], report->highest[sum], strlen(BAR));
		seq_printf(m, " %-*.*s", (int)strlen(BAR), part, BAR);
	} else if (column->modifier == MODIFIER_HEX) {
		seq_printf(m, " %10llx", row->sums[sum]);
	} else {
		show_value(m, &column->slot, &row->sums[sum], 0);
	}
}

/* The reader can wait, since every write that it may meet is on another CPU. */
static bool read_cell(u64 *cell, u64 *copy, unsigned int words)
{
	enum cell_outcome outcome;

	while ((outcome = cell_read(cell, copy, words)) == CELL_BUSY)
		cond_resched();
	return outcome == CELL_READ;
}

static void show_record(struct report *report, unsigned int number, u64 *entry, u64 *copy)
{
	const struct spec_action *spec = &report->hist->spec->actions[number];
	const struct hist_action *action = &report->hist->actions[number];
	const struct value_slot *slot = action->parameters;
	u64 *record = entry + action->record;

	seq_printf(report->m, "\n\t%s: %10llu", spec->handler == ON_MAX ? "max" : "changed",
		   atomic64_read(table_counter(record)));
	if (spec->deed != DO_SAVE || !read_cell(record + 1, copy, action->saved.words))
		return;
	for (const struct term *term = spec->parameters; term; term = term->next, slot++) {
		seq_printf(report->m, "  %.*s:", SPAN(term->name));
		show_value(report->m, slot, copy + 1 + slot->at - action->saved.at, 32);
	}
}

static void show_row(struct report *report, const struct row *row, u64 *copy)
{
	const struct spec *spec = report->hist->spec;

	show_keys(report, row->entry);
	for (int i = spec->hides_hits; i < spec->value_count; i++) {
		seq_puts(report->m, i ? "  " : " ");
		show_sum(report, &report->hist->columns[spec->key_count + i], row);
	}
	for (int i = 0; i < spec->action_count; i++)
		if (spec->actions[i].handler != ON_MATCH && spec->actions[i].deed != DO_SNAPSHOT)
			show_record(report, i, row->entry, copy);
	seq_putc(report->m, '\n');
}

static void show_snapshot(struct report *report, unsigned int number)
{
	const struct spec_action *spec = &report->hist->spec->actions[number];
	u64 *record = report->table->shared + report->hist->actions[number].shared;
	u64 copy[CELL_WORDS(SNAPSHOT_WORDS)];

	if (spec->deed != DO_SNAPSHOT || !read_cell(record + 1, copy, SNAPSHOT_WORDS) || !copy[2])
		return;
	seq_puts(report->m, "\nSnapshot taken (see tracing/snapshot).  Details:\n");
	seq_printf(report->m, "\ttriggering value { %s($%.*s) }: %10llu", handler_names[spec->handler],
		   SPAN(spec->watched->name), copy[1]);
	seq_puts(report->m, "\ttriggered by event with key: ");
	show_keys(report, (const u64 *)(unsigned long)copy[2]);
	seq_putc(report->m, '\n');
}

/* Without the line end. */
void histogram_show_line(struct event_trigger *hook, struct seq_file *m)
{
	const struct histogram *hist = histogram_of(hook);

	seq_puts(m, hist->text);
	if (hist->spec->filter)
		seq_printf(m, " if %s", hist->spec->filter);
	seq_puts(m, READ_ONCE(hist->store->paused) ? " [paused]" : " [active]");
}

static int show_histogram(struct seq_file *m, struct histogram *hist)
{
	struct report report = { m, hist, store_table(hist->store) };
	unsigned int count = atomic_read(&report.table->taken);
	struct row *rows __free(kvfree) = NULL;
	u64 *copy __free(kfree) = NULL;

	/* All is done again with a larger buffer, so do not sort for one that cannot suffice. */
	if (m->size - m->count < count * LINE_MIN) {
		seq_commit(m, -1);
		return 0;
	}
	rows = kvmalloc_array(count, sizeof(*rows), GFP_KERNEL);
	copy = kmalloc_array(CELL_WORDS(hist->frame_words), sizeof(u64), GFP_KERNEL);
	if (!rows || !copy)
		return -ENOMEM;
	count = collect(&report, rows, count);
	sort_r(rows, count, sizeof(*rows), compare_rows, NULL, hist);

	seq_puts(m, "# event histogram\n#\n# trigger info: ");
	histogram_show_line(&hist->hook, m);
	seq_puts(m, "\n#\n\n");
	for (int i = 0; i < count && !seq_has_overflowed(m); i++) {
		show_row(&report, &rows[i], copy);
		cond_resched();
	}
	for (int i = 0; i < hist->spec->action_count; i++)
		show_snapshot(&report, i);
	seq_printf(m, "\nTotals:\n    Hits: %llu\n    Entries: %u\n    Dropped: %llu\n",
		   report.totals[0], count, atomic64_read(&report.table->dropped));
	return 0;
}

static int show(struct seq_file *m, const struct tracefs_place *place)
{
	const char *separator = "";
	struct event_file *file;
	struct histogram *hist;
	int err = 0;

	guard(mutex)(&event_mutex);
	if (!event_at(place))
		return -ENODEV;
	file = event_file_find(place->data, place->index);
	for_each_histogram(hist) {
		if (err || hist->file != file)
			continue;
		seq_puts(m, separator);
		separator = "\n\n";
		err = show_histogram(m, hist);
	}
	return err;
}

static void explain(struct status *status, const struct tracefs_place *place)
{
	struct event_file *file;
	struct histogram *hist;

	guard(mutex)(&event_mutex);
	file = event_file_find(place->data, place->index);
	for_each_histogram(hist)
		if (hist->file == file)
			status_loss(status, atomic64_read(&store_table(hist->store)->dropped),
				    "hits were dropped");
}

const struct control hist_control = { .show = show, .explain = explain };
