// SPDX-License-Identifier: GPL-2.0
/*
 * The table against a model: alone, with an NMI at every access, and on two threads.
 */
#include "check.h"
#include "hist/table.h"
#include "lines.h"

#define SIZE		128
#define KEYS_MAX	(2 * SIZE)
#define CELL_SIZE	4

/* Two words of key, one that is only given, and a count. */
static const struct table_shape shape = { .key = 2, .given = 3, .entry = 4 };

static struct table *table;
static unsigned int keys, depth;
static u64 salt, hits[KEYS_MAX], refused;
static __thread u64 latest;

/* Half of the keys differ from another only in their second word. */
static void make_key(u64 key[3], u64 number)
{
	key[0] = number / 2 * salt;
	key[1] = number % 2;
	key[2] = number;
}

static void hit(u64 number)
{
	u64 key[3], *entry;

	latest = number;
	make_key(key, number);
	entry = table_find(table, key) ?: table_add(table, key);
	if (entry)
		raw_atomic64_inc(table_counter(entry + shape.given));
	__sync_fetch_and_add(entry ? &hits[number] : &refused, 1);
}

static void begin(unsigned int key_count)
{
	table = table_new(&shape, SIZE);
	keys = key_count;
	salt = chance() | 1;
	refused = 0;
	latest = 0;
	memset(hits, 0, sizeof(hits));
}

/* Every hit is in the one entry of its key, or is counted as dropped. Returns the entries. */
static unsigned int finish(u64 total)
{
	unsigned int entries = 0, buckets = 0;

	for (u64 number = 0, key[3], *entry; number < keys; number++) {
		make_key(key, number);
		entry = table_find(table, key);
		CHECK_EQUAL(entry ? entry[shape.given] : 0, hits[number]);
		CHECK(!entry || entry[2] == number);
		entries += !!entry;
		total -= hits[number];
	}
	for (u32 bucket = 0; bucket < 2 * SIZE; bucket++)
		buckets += !!table_entry(table, bucket);
	CHECK_EQUAL(buckets, entries);
	CHECK_EQUAL(atomic_read(&table->dropped), refused);
	CHECK_EQUAL(total, refused);
	table_free(table);
	return entries;
}

static void holds_exactly_its_size(void)
{
	for (int round = 0; round < 50; round++) {
		begin(1 + below(KEYS_MAX));
		for (int i = 0; i < 3 * keys; i++)
			hit(i % keys);
		CHECK_EQUAL(refused, keys > SIZE ? 3 * (keys - SIZE) : 0);
		CHECK_EQUAL(finish(3 * keys), min_t(unsigned int, keys, SIZE));
	}
}

static u64 interrupts;

/* Often with the very key that is being added. */
static void interrupt_with_hit(void)
{
	u64 interrupted = latest;

	if (depth == 2 || !one_in(20))
		return;
	depth++;
	interrupts++;
	stepping(true);
	hit(one_in(2) ? interrupted : below(keys));
	stepping(false);
	latest = interrupted;
	depth--;
}

static void survives_interrupts(void)
{
	on_step(interrupt_with_hit);
	for (int round = 0; round < 200; round++) {
		begin(1 + below(KEYS_MAX));
		interrupts = 0;
		for (int i = 0; i < 300; i++) {
			u64 number = below(keys);

			stepping(true);
			hit(number);
			stepping(false);
		}
		CHECK(interrupts);
		finish(300 + interrupts);
	}
	on_step(NULL);
}

static pthread_barrier_t start;

static void *hit_all(void *unused)
{
	pthread_barrier_wait(&start);
	for (int i = 0; i < 4 * keys; i++)
		hit(i % keys);
	return NULL;
}

static void survives_another_cpu(void)
{
	pthread_barrier_init(&start, NULL, 2);
	for (int round = 0; round < 200; round++) {
		pthread_t other;

		begin(1 + below(KEYS_MAX));
		CHECK(!pthread_create(&other, NULL, hit_all, NULL));
		hit_all(NULL);
		pthread_join(other, NULL);
		/* A race wastes one entry at most. */
		CHECK(keys > SIZE / 2 || !refused);
		finish(8 * keys);
	}
}

static u64 cell[CELL_WORDS(CELL_SIZE)], written, consumed, outcomes[CELL_BUSY + 1];

/* All words of a value are the same, and each value is higher than the last. */
static void use_cell(bool write)
{
	u64 copy[CELL_WORDS(CELL_SIZE)];
	enum cell_outcome outcome;

	if (write) {
		if (!cell_begin(cell))
			return;
		written++;
		for (int i = 1; i <= CELL_SIZE; i++)
			WRITE_ONCE(cell[i], written);
		cell_end(cell);
		return;
	}
	outcome = cell_read(cell, copy, CELL_SIZE);
	outcomes[outcome]++;
	for (int i = 2; outcome == CELL_READ && i <= CELL_SIZE; i++)
		CHECK_EQUAL(copy[i], copy[1]);
	if (outcome == CELL_READ)
		cell_consume(cell, copy);
}

static void interrupt_with_cell(void)
{
	if (one_in(8))
		use_cell(one_in(2));
}

static void cells_are_never_torn(void)
{
	on_step(interrupt_with_cell);
	for (int round = 0; round < 3000; round++) {
		bool write = one_in(2);

		stepping(true);
		use_cell(write);
		stepping(false);
	}
	on_step(NULL);
	CHECK(outcomes[CELL_READ] && outcomes[CELL_UNSET] && outcomes[CELL_BUSY]);
}

static void a_value_is_consumed_once(void)
{
	u64 first[CELL_WORDS(CELL_SIZE)], second[CELL_WORDS(CELL_SIZE)];

	use_cell(true);
	CHECK_EQUAL(cell_read(cell, first, CELL_SIZE), CELL_READ);
	CHECK_EQUAL(cell_read(cell, second, CELL_SIZE), CELL_READ);
	consumed = cell_consume(cell, first);
	consumed += cell_consume(cell, second);
	CHECK_EQUAL(consumed, 1);
	CHECK_EQUAL(cell_read(cell, first, CELL_SIZE), CELL_UNSET);

	/* What was written since the reading stays. */
	use_cell(true);
	CHECK_EQUAL(cell_read(cell, first, CELL_SIZE), CELL_READ);
	use_cell(true);
	CHECK(cell_consume(cell, first));
	CHECK_EQUAL(cell_read(cell, second, CELL_SIZE), CELL_READ);
	CHECK_EQUAL(second[1], first[1] + 1);
}

int main(void)
{
	if (STEPPED) {
		RUN(survives_interrupts());
		RUN(cells_are_never_torn());
		return 0;
	}
	RUN(holds_exactly_its_size());
	RUN(survives_another_cpu());
	RUN(a_value_is_consumed_once());
	test_lines();
	return 0;
}
