// SPDX-License-Identifier: GPL-2.0
/*
 * The recorder's controls, used between writes.
 */
#include "model.h"

static void write_functions(int count)
{
	while (count--)
		write_function();
}

static void check_holds(bool snapshot, unsigned long records, unsigned long lost)
{
	struct record_reader *reader = record_reader_open(&model.recorder, 0, snapshot);
	struct history history = history_new();

	while (history_take(&history, &reader->cursor))
		;
	check_history(&history, SETTLED);
	CHECK_EQUAL(history_records(&history), records);
	CHECK_EQUAL(history_lost(&history), lost);
	history_free(&history);
	record_reader_close(reader);
}

/* One loss: before the newest records, or after the oldest. */
static void overflows(bool overwrite)
{
	struct history history = history_new();
	struct record_reader *reader;

	model_begin(16, overwrite);
	write_functions(10000);
	reader = record_reader_open(&model.recorder, 0, false);
	while (history_take(&history, &reader->cursor))
		;
	check_history(&history, FROM_START | SETTLED | WHOLE);
	CHECK_EQUAL(history_records(&history), history.count - 1);
	CHECK_EQUAL(history.at[overwrite ? 0 : history.count - 1].record.kind, RECORD_LOSS);
	CHECK_EQUAL(model.refused, overwrite ? 0 : history_lost(&history));
	check_stats(0);
	record_reader_close(reader);
	history_free(&history);
	model_end();
}

static void stops_and_counts_nothing(void)
{
	struct recorder *recorder = &model.recorder;

	model_begin(16, true);
	write_functions(1);
	recorder_switch(recorder, false);
	write_functions(2);
	recorder_pause(recorder);
	recorder_switch(recorder, true);
	write_functions(4);
	recorder_resume(recorder);
	write_functions(8);
	recorder_set_cpumask(recorder, cpumask_of(1));
	write_functions(16);
	check_holds(false, 1 + 8, 0);
	model_end();
}

static void clears(bool overwrite)
{
	model_begin(16, overwrite);
	write_functions(10000);
	recorder_clear(&model.recorder, 1, false);
	check_stats(0);
	recorder_clear(&model.recorder, 0, false);
	check_holds(false, 0, 0);
	write_functions(700);
	check_holds(false, 700, 0);
	model_end();
}

static void swaps_snapshots(void)
{
	struct recorder *recorder = &model.recorder;

	model_begin(64, true);
	CHECK(!recorder_snapshot(recorder, RECORD_ALL_CPUS));
	CHECK_EQUAL(recorder_keep_snapshot(recorder, true), 0);
	for (int n = 1000; n < 1004; n++) {
		write_functions(n);
		CHECK(recorder_snapshot(recorder, RECORD_ALL_CPUS));
		check_holds(true, n, 0);
		check_holds(false, 0, 0);
	}
	CHECK_EQUAL(recorder_keep_snapshot(recorder, false), 0);
	check_holds(true, 0, 0);
	model_end();
}

static void a_failed_change_changes_nothing(void)
{
	struct recorder *recorder = &model.recorder;
	int err;

	model_begin(16, true);
	write_functions(700);
	for (long after = 0; (shim_fail_after = after), (err = recorder_resize(recorder, -1, 32));
	     after++) {
		CHECK_EQUAL(err, -ENOMEM);
		CHECK_EQUAL(recorder_kb(recorder, 1), 16);
		CHECK_EQUAL(ring_size(model_ring()), 4);
	}
	for (long after = 0; (shim_fail_after = after), recorder_keep_snapshot(recorder, true);
	     after++)
		CHECK(!recorder->has_snapshot);
	shim_fail_after = -1;
	check_holds(false, 700, 0);
	for (long after = 0; (shim_fail_after = after), recorder_set_subbuf_size(recorder, 8192);
	     after++) {
		shim_fail_after = -1;
		check_holds(false, 700, 0);
	}
	shim_fail_after = -1;
	CHECK_EQUAL(recorder_kb(recorder, 0), 32);
	CHECK_EQUAL(ring_size(model_ring()), 4);
	model_end();
}

static void mappings_and_snapshots_exclude_each_other(void)
{
	struct recorder *recorder = &model.recorder;

	model_begin(16, true);
	CHECK_EQUAL(recorder_map(recorder, 1), 0);
	CHECK_EQUAL(recorder_arm_snapshot(recorder), -EBUSY);
	CHECK_EQUAL(recorder_keep_snapshot(recorder, true), -EBUSY);
	CHECK_EQUAL(recorder_resize(recorder, RECORD_ALL_CPUS, 32), -EBUSY);
	CHECK_EQUAL(recorder_resize(recorder, 1, 32), -EBUSY);
	CHECK_EQUAL(recorder_resize(recorder, 0, 32), 0);
	recorder_unmap(recorder, 1);
	CHECK_EQUAL(recorder_arm_snapshot(recorder), 0);
	CHECK_EQUAL(recorder_map(recorder, 0), -EBUSY);
	recorder_disarm_snapshot(recorder);
	CHECK_EQUAL(recorder_map(recorder, 0), 0);
	model_end();
}

static void wakes_when_there_is_enough(unsigned int percent)
{
	struct recorder *recorder = &model.recorder;
	wait_queue_head_t *waiters;

	model_begin(40, false);
	waiters = recorder_waiters(recorder, 0);
	write_functions(1);
	recorder_clear(recorder, 0, false);
	CHECK(!recorder_poll(recorder, 0, false, percent));
	do {
		CHECK_EQUAL(model.refused, 0);
		write_functions(1);
	} while (!atomic_read(waiters));
	CHECK_EQUAL(local_read(&model_ring()->head), percent / 10);
	CHECK(recorder_poll(recorder, 0, false, percent));
	write_functions(1000);
	CHECK_EQUAL(atomic_read(waiters), 1);
	model_end();
}

static void wakes_for_a_loss(void)
{
	model_begin(40, true);
	CHECK(!recorder_poll(&model.recorder, 0, false, 0));
	write_event(PAGE_SIZE);
	CHECK_EQUAL(atomic_read(recorder_waiters(&model.recorder, 0)), 1);
	model_end();
}

void test_settings(void)
{
	RUN(overflows(true));
	RUN(overflows(false));
	RUN(stops_and_counts_nothing());
	RUN(clears(true));
	RUN(clears(false));
	RUN(swaps_snapshots());
	RUN(a_failed_change_changes_nothing());
	RUN(mappings_and_snapshots_exclude_each_other());
	RUN(wakes_when_there_is_enough(0));
	RUN(wakes_when_there_is_enough(50));
	RUN(wakes_when_there_is_enough(100));
	RUN(wakes_for_a_loss());
}
