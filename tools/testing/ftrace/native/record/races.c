// SPDX-License-Identifier: GPL-2.0
/*
 * Writers inside writers, and readers beside them: in steps, where the seed
 * decides every interleaving, and then with signals and a second thread.
 */
#include "model.h"

#define PASSES_MAX	64

/* Two consumers share one history, since between them they see each record once. */
static struct record_reader *consumers[2];
static struct history consumed;

/* Each is what one look at the buffer found. */
static struct history passes[PASSES_MAX];
static unsigned int pass_count;

static unsigned int nesting;

static void begin(unsigned long kb, bool overwrite)
{
	model_begin(kb, overwrite);
	model.event_max = one_in(2) ? 200 : 3000;
	consumed = history_new();
	pass_count = 0;
	for (int n = 0; n < ARRAY_SIZE(consumers); n++)
		consumers[n] = record_reader_open(&model.recorder, 0, false);
}

static void consume(unsigned int most)
{
	struct record_reader *reader = consumers[one_in(8)];

	record_reader_follow(reader);
	if (one_in(3))
		history_take_page(&consumed, &reader->cursor, PAGE_SIZE);
	while (most-- && history_take(&consumed, &reader->cursor))
		;
	record_reader_consume(reader);
}

static void look(void)
{
	struct record_reader *reader;

	if (pass_count == PASSES_MAX)
		return;
	reader = record_reader_open(&model.recorder, 0, false);
	passes[pass_count] = history_new();
	/* A loss is told as early as it is known, so a consumer may have one from further on. */
	if (history_lost(&consumed))
		history_add(&passes[pass_count],
			    &(struct record){ .kind = RECORD_LOSS, .lost = history_lost(&consumed) });
	while (history_take(&passes[pass_count], &reader->cursor))
		;
	pass_count++;
	record_reader_close(reader);
}

static void end(unsigned int expect)
{
	if (expect & WHOLE)
		check_stats(history_records(&consumed));
	consume(UINT_MAX);
	check_history(&consumed, expect | SETTLED | NESTED);
	while (pass_count) {
		check_history(&passes[--pass_count], NESTED);
		history_free(&passes[pass_count]);
	}
	for (int n = 0; n < ARRAY_SIZE(consumers); n++)
		record_reader_close(consumers[n]);
	history_free(&consumed);
	model_end();
}

static void write_nested(bool stepped, int count)
{
	enter_interrupt();
	__sync_fetch_and_add(&nesting, 1);
	stepping(stepped);
	while (count--)
		write_anything();
	stepping(false);
	__sync_fetch_and_sub(&nesting, 1);
}

static void write_in_steps(int count)
{
	while (count--) {
		if (one_in(3))
			change_context();
		stepping(true);
		if (one_in(30))
			write_event(PAGE_SIZE);
		else
			write_anything();
		stepping(false);
	}
}

static void inside_a_write(void)
{
	unsigned int which = below(600);

	/* The last is now and then enough to go round the whole ring. */
	if (which < 3 && nesting < RING_LANES + 2)
		write_nested(true, 1);
	else if (which < 4)
		write_nested(false, one_in(20) ? 100 : 1);

	shim.cpu = 1;
	if (one_in(100))
		consume(below(20));
	if (one_in(5000))
		look();
}

static void interrupts_the_writer_anywhere(bool overwrite)
{
	unsigned long too_deep = 0;

	on_step(inside_a_write);
	for (int round = 0; round < 60; round++) {
		begin(4 + below(16), overwrite);
		write_in_steps(100);
		too_deep += local_read(&model_ring()->too_deep);
		end(FROM_START | WHOLE);
	}
	CHECK(too_deep);
}

/* Often enough to meet the few steps between a lane's claim and its notes. */
static void inside_a_loss(void)
{
	if (!nesting && one_in(30))
		write_nested(false, 1);
}

static void counts_losses_between_tasks(void)
{
	on_step(inside_a_loss);
	begin(32768, true);
	for (int n = 0; n < 10000; n++) {
		change_context();
		/* Holds lane 0, so that the interrupts take lane 1. */
		ring_claim(model_ring());
		stepping(true);
		write_event(PAGE_SIZE);
		stepping(false);
		ring_release(model_ring()->lanes);
	}
	end(FROM_START | WHOLE);
}

static void inside_a_call(void)
{
	if (one_in(300) && nesting < RING_LANES - 1)
		write_nested(true, 1);
}

static void graphs_balance_around_interrupts(void)
{
	on_step(inside_a_call);
	begin(32768, true);
	/* The first call has none before it to be corrected by. */
	write_call(NULL);
	stepping(true);
	for (int n = 0; n < 3000; n++)
		write_anything();
	stepping(false);
	CHECK_EQUAL(model.deepest, BIT(RING_LANES) - 1);
	/* By one reader, since the correction rests on the records before. */
	record_reader_follow(consumers[0]);
	while (one_in(10) ? history_take_page(&consumed, &consumers[0]->cursor, PAGE_SIZE) :
			    history_take(&consumed, &consumers[0]->cursor))
		;
	record_reader_consume(consumers[0]);
	CHECK_EQUAL(history_lost(&consumed), 0);
	check_balanced(&consumed);
	end(FROM_START | WHOLE);
}

static int steps_to_sleep;

static void inside_a_turn(void)
{
	shim.cpu = 1;
	if (!--steps_to_sleep)
		CHECK(!recorder_poll(&model.recorder, 0, false, 0));
}

/* A reader goes to sleep at each step with which entry code turns a page. */
static void wakes_a_reader_after_a_turn(void)
{
	int step = 0;

	on_step(inside_a_turn);
	do {
		struct record_buffer *buffer;

		begin(16, true);
		model.odd = UINT_MAX;
		write_function();
		consume(UINT_MAX);
		buffer = container_of(model_ring(), typeof(*buffer), ring);
		record_permit(&model.recorder, buffer, trace_who(), 0);

		steps_to_sleep = ++step;
		ring_claim(model_ring());
		stepping(true);
		record_turn_page(buffer->lanes);
		stepping(false);
		ring_release(model_ring()->lanes);

		write_function();
		CHECK_EQUAL(atomic_read(recorder_waiters(&model.recorder, 0)), steps_to_sleep <= 0);
		end(FROM_START | WHOLE);
	} while (steps_to_sleep <= 0);
}

static void write_some_nested(void)
{
	if (one_in(3)) {
		ring_claim(model_ring());
		write_nested(false, 1);
		ring_release(model_ring()->lanes);
	} else {
		write_anything();
	}
}

static void inside_a_read(void)
{
	shim.cpu = 0;
	if (one_in(1000))
		for (int n = below(one_in(10) ? 100 : 10); n; n--)
			write_some_nested();
}

static void overtakes_the_reader_anywhere(bool overwrite)
{
	on_step(inside_a_read);
	for (int round = 0; round < 60; round++) {
		begin(4 + below(16), overwrite);
		shim.cpu = 1;
		stepping(true);
		for (int n = 0; n < 100; n++) {
			consume(below(40));
			if (one_in(30))
				look();
		}
		stepping(false);
		end(FROM_START | WHOLE);
	}
}

enum { LEAVE_ALONE, RESIZE, CLEAR };

static bool writer_done;

/* The count of writes lay between these at the last clearing. */
static unsigned long cleared_least, cleared_most;
static size_t consumed_before_clearing;

static void on_tick(void)
{
	if (nesting > RING_LANES || READ_ONCE(writer_done))
		return;
	write_nested(false, below(3));
	nesting++;
	write_event(sizeof(struct trace_entry));
	nesting--;
}

/* The timer alone seldom gets past the second lane. */
static void provoke_tick(void)
{
	if (one_in(nesting ? 3 : 100))
		raise(TIMER_SIGNAL);
}

static struct history since_clearing(void)
{
	return (struct history){ consumed.at + consumed_before_clearing,
				 consumed.count - consumed_before_clearing };
}

/* Clearing waits for no writer, so each of these is kept or not, whatever its neighbours are. */
static unsigned long written_while_clearing(void)
{
	return cleared_most - cleared_least;
}

static bool is_past_clearing(void)
{
	struct history since = since_clearing();

	return history_records(&since) >= written_while_clearing();
}

static void *reader_thread(void *disturb)
{
	shim.cpu = 1;
	while (!READ_ONCE(writer_done)) {
		consume(below(3000));
		if (one_in(100) && is_past_clearing())
			look();
		if ((long)disturb == CLEAR && one_in(30)) {
			cleared_least = READ_ONCE(model.ended);
			recorder_clear(&model.recorder, 0, false);
			cleared_most = READ_ONCE(model.begun);
			consumed_before_clearing = consumed.count;
		}
	}
	return NULL;
}

static void *resizer_thread(void *unused)
{
	shim.cpu = 1;
	while (!READ_ONCE(writer_done))
		CHECK_EQUAL(recorder_resize(&model.recorder, 0, 4 + below(200)), 0);
	return NULL;
}

static void check_since_clearing(void)
{
	unsigned long told, doubtful = written_while_clearing();
	struct history since;
	size_t count = 0;

	consume(UINT_MAX);
	since = since_clearing();
	told = history_records(&since) + history_lost(&since);
	CHECK(told >= model.ended - cleared_most && told <= model.ended - cleared_least);

	for (size_t n = 0; n < since.count; n++) {
		if (doubtful && since.at[n].record.kind != RECORD_LOSS)
			doubtful--;
		else
			since.at[count++] = since.at[n];
	}
	since.count = count;
	check_history(&since, SETTLED | NESTED);
	consumed.count = 0;
}

static void runs_beside_a_reader(bool overwrite, long disturb)
{
	pthread_t reader, resizer;

	begin(64, overwrite);
	model.event_max = 200;
	model.inside_event = provoke_tick;
	writer_done = false;
	cleared_least = 0;
	cleared_most = 0;
	consumed_before_clearing = 0;
	shim_take_cross_calls(true);
	pthread_create(&reader, NULL, reader_thread, (void *)disturb);
	if (disturb == RESIZE)
		pthread_create(&resizer, NULL, resizer_thread, NULL);

	on_timer(on_tick, 50000);
	while (READ_ONCE(model.ended) < (SANITIZED ? 60000 : 300000))
		write_anything();
	WRITE_ONCE(writer_done, true);
	on_timer(NULL, 0);

	pthread_join(reader, NULL);
	if (disturb == RESIZE)
		pthread_join(resizer, NULL);
	shim_take_cross_calls(false);
	CHECK(local_read(&model_ring()->too_deep) || !overwrite);
	if (disturb == CLEAR)
		check_since_clearing();
	end(disturb == CLEAR ? 0 : FROM_START | WHOLE);
}

void test_races(void)
{
	if (STEPPED) {
		RUN(interrupts_the_writer_anywhere(true));
		RUN(interrupts_the_writer_anywhere(false));
		RUN(overtakes_the_reader_anywhere(true));
		RUN(overtakes_the_reader_anywhere(false));
		RUN(counts_losses_between_tasks());
		RUN(graphs_balance_around_interrupts());
		RUN(wakes_a_reader_after_a_turn());
		return;
	}
	RUN(runs_beside_a_reader(true, LEAVE_ALONE));
	RUN(runs_beside_a_reader(false, LEAVE_ALONE));
	RUN(runs_beside_a_reader(true, RESIZE));
	RUN(runs_beside_a_reader(false, RESIZE));
	RUN(runs_beside_a_reader(true, CLEAR));
	RUN(runs_beside_a_reader(false, CLEAR));
}
