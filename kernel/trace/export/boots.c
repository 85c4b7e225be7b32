// SPDX-License-Identifier: GPL-2.0
/*
 * Most clocks begin anew with each boot, but other programs know only one line of time.
 * So a boot that would not come after the one before it is shifted until it does. That is
 * by whole seconds, which leaves the times of the trace file easy to recognise.
 */
#include <linux/sched/signal.h>
#include <linux/sort.h>

#include "formats.h"

/* In place of a second, for a clock that only counts. */
#define COUNTS_STEP	1000

struct boot_span *boots_find(struct boots *boots, unsigned int past)
{
	for (unsigned int n = boots->count; n--;)
		if (boots->list[n].past == past)
			return &boots->list[n];
	return NULL;
}

static void note_record(struct boots *boots, const struct record *record)
{
	struct boot_span *boot = boots_find(boots, era_boot(record->era));

	if (!boot) {
		if (boots->count == ARRAY_SIZE(boots->list))
			return;
		boot = &boots->list[boots->count++];
		*boot = (struct boot_span){ era_boot(record->era), U64_MAX };
	}
	boot->first = min3(boot->first, record->time,
			   record->kind == RECORD_RETURN ? record->calltime : record_true_time(record));
	boot->last = max(boot->last, record->time);
}

static int note_cpu(struct boots *boots, struct recorder *recorder, int cpu)
{
	struct record_reader *reader = record_reader_open(recorder, cpu, false);
	const struct record *record;

	if (!reader)
		return -ENOMEM;
	for (unsigned int n = 1; (record = record_peek(&reader->cursor)); n++) {
		if (record->kind != RECORD_LOSS)
			note_record(boots, record);
		record_take(&reader->cursor);
		if (n % SZ_4K == 0)
			cond_resched();
	}
	record_reader_close(reader);
	return fatal_signal_pending(current) ? -EINTR : 0;
}

static int by_age(const void *left, const void *right)
{
	const struct boot_span *a = left, *b = right;

	return record_boot_before(b->past, a->past) - record_boot_before(a->past, b->past);
}

/* Fills in zeroed @boots, for a stream that is attached and has read nothing. */
int boots_survey(struct boots *boots, struct recorder *recorder)
{
	u32 step = READ_ONCE(recorder->timebase)->in_ns ? NSEC_PER_SEC : COUNTS_STEP;
	int cpu, err = 0;

	if (!READ_ONCE(recorder->has_past))
		return 0;
	for_each_possible_cpu(cpu)
		err = err ?: note_cpu(boots, recorder, cpu);
	sort(boots->list, boots->count, sizeof(*boots->list), by_age, NULL);

	for (struct boot_span *boot = boots->list + 1; boot < boots->list + boots->count; boot++) {
		/* With a margin, since trace_json moves equal times apart. */
		u64 vacant = boot[-1].last + boot[-1].shift + step / 1000;

		if (boot->first < vacant)
			boot->shift = DIV_ROUND_UP_ULL(vacant - boot->first, step) * step;
	}
	return err;
}
