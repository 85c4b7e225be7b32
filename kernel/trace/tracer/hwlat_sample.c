// SPDX-License-Identifier: GPL-2.0
/*
 * One sample of the hwlat tracer: reading the clock again and again with interrupts
 * off. A step in it is time that went to firmware, a hypervisor or an NMI, and only
 * the last of these tells us.
 */
#include <linux/ftrace_irq.h>
#include <linux/kprobes.h>
#include <linux/timekeeping.h>
#include <linux/trace_clock.h>

#include "hwlat.h"

/* A clock that stands for so many passes is driven by the tick, and would stand for good. */
#define STILL_PASSES_MAX	1000000

/**
 * struct sample - what a CPU has seen, in nanoseconds
 * @inner: the longest step between the two readings of a pass
 * @outer: and between one pass and the next
 * @gaps: how many steps were over the threshold
 * @first: when the first of those began
 * @nmis: how many NMIs came
 * @nmi_time: how long they took together
 */
struct sample {
	u64 inner;
	u64 outer;
	unsigned int gaps;
	u64 first;
	unsigned int nmis;
	u64 nmi_time;
};

/* Changed only by the CPU's own task, so an NMI finds it the same as it enters and leaves. */
static DEFINE_PER_CPU(struct sample *, in_progress);

/* Keeps the reports of several CPUs in the order of their numbers, and guards the maximum. */
static DEFINE_RAW_SPINLOCK(report_lock);
static unsigned int reports;

/* An exception inside an NMI passes for another NMI, but takes no further time. */
static __always_inline struct sample *interrupted_sample(void)
{
	return in_nmi() == NMI_OFFSET ? raw_cpu_read(in_progress) : NULL;
}

/* A breakpoint comes through both of these before it is handled, so neither can have one. */
void ftrace_nmi_enter(void)
{
	struct sample *sample = interrupted_sample();

	if (sample) {
		sample->nmis++;
		sample->nmi_time -= trace_clock_local();
	}
}
NOKPROBE_SYMBOL(ftrace_nmi_enter);

void ftrace_nmi_exit(void)
{
	struct sample *sample = interrupted_sample();

	if (sample)
		sample->nmi_time += trace_clock_local();
}
NOKPROBE_SYMBOL(ftrace_nmi_exit);

static __always_inline void note_step(struct sample *sample, u64 *longest, u64 from, u64 to,
				      u64 thresh)
{
	s64 step = to - from;

	if (step <= 0)
		return;
	*longest = max_t(u64, *longest, step);
	if (step > thresh && !sample->gaps++)
		sample->first = from;
}

/* Every moment from the first reading to the last is in one step. */
static void spin(struct recorder *recorder, struct sample *sample, u64 width)
{
	u64 thresh = trace_thresh() ?: HWLAT_DEFAULT_THRESH;
	u64 start = trace_clock_local(), last = start;
	unsigned int still = 0;

	raw_cpu_write(in_progress, sample);
	barrier();
	do {
		u64 one = trace_clock_local();
		u64 two = trace_clock_local();

		note_step(sample, &sample->outer, last, one, thresh);
		note_step(sample, &sample->inner, one, two, thresh);
		still = two == last ? still + 1 : 0;
		last = two;
	} while (last - start < width && still < STILL_PASSES_MAX && recorder_is_recording(recorder));
	raw_cpu_write(in_progress, NULL);
	barrier();
}

static void report(struct trace_array *tr, const struct sample *sample)
{
	/* Only now, since asking for the date would have been a step of its own. */
	struct timespec64 date = ns_to_timespec64(ktime_get_real_ns() -
						  (trace_clock_local() - sample->first));
	u64 longest = max(sample->inner, sample->outer);
	struct record_write write;
	struct hwlat_entry *entry;

	lockdep_assert_held(&report_lock);
	entry = record_reserve(&tr->recorder, &write, ENTRY_HWLAT, sizeof(*entry));
	/* One that found no room counts all the same, but not one that came after the stop. */
	if (!entry && !recorder_is_recording(&tr->recorder))
		return;
	reports++;
	if (longest > max_latency(tr))
		max_latency_set(tr, longest);
	if (!entry)
		return;

	memset_after(entry, 0, common);
	entry->duration = div_u64(sample->inner, NSEC_PER_USEC);
	entry->outer_duration = div_u64(sample->outer, NSEC_PER_USEC);
	entry->nmi_total_ts = div_u64(sample->nmi_time, NSEC_PER_USEC);
	entry->tv_sec = date.tv_sec;
	entry->tv_nsec = date.tv_nsec;
	entry->nmi_count = sample->nmis;
	entry->seqnum = reports;
	entry->count = sample->gaps;
	record_commit(&write);
}

/**
 * hwlat_sample - watch this CPU, and report if there were gaps
 * @tr: where to report
 * @width: for how many nanoseconds; less if recording stops meanwhile
 *
 * Return: false, at once, if this CPU is not recording.
 */
bool hwlat_sample(struct trace_array *tr, u64 width)
{
	struct sample sample = {};

	guard(irq)();
	if (!recorder_is_recording(&tr->recorder))
		return false;
	spin(&tr->recorder, &sample, width);
	if (sample.gaps) {
		raw_spin_lock(&report_lock);
		report(tr, &sample);
		raw_spin_unlock(&report_lock);
	}
	return true;
}

/* No sample is in progress. */
void hwlat_samples_reset(struct trace_array *tr)
{
	reports = 0;
	max_latency_set(tr, 0);
}

static void render(struct printer *printer, struct seq_buf *text)
{
	const struct hwlat_entry *entry = (const void *)printer->record.entry;

	if (printer_has(printer, PRINT_RAW)) {
		seq_buf_printf(text, "%llu %llu %lld %09ld %u", entry->duration,
			       entry->outer_duration, entry->tv_sec, entry->tv_nsec, entry->seqnum);
		return;
	}
	seq_buf_printf(text, "#%-5u inner/outer(us): %4llu/%-5llu ts:%lld.%09ld count:%u",
		       entry->seqnum, entry->duration, entry->outer_duration, entry->tv_sec,
		       entry->tv_nsec, entry->count);
	if (entry->nmi_count)
		seq_buf_printf(text, " nmi-total:%llu nmi-count:%u", entry->nmi_total_ts,
			       entry->nmi_count);
}

void __init hwlat_samples_init(void)
{
	message_add_renderer(ENTRY_HWLAT, sizeof(struct hwlat_entry), render);
}
