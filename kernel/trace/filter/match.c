// SPDX-License-Identifier: GPL-2.0
/*
 * Testing a payload. Safe in any context, with preemption disabled.
 */
#include <linux/glob.h>
#include <linux/uaccess.h>

#include <asm/tlb.h>

#include "program.h"

/* Task, softirq, interrupt and NMI. Whoever interrupts leaves @used as it was. */
struct string_copies {
	unsigned int used;
	char strings[4][FILTER_STRING_MAX];
};

static DEFINE_PER_CPU(struct string_copies, string_copies);

static __always_inline u64 number_of(const struct filter_test *test, const void *payload)
{
	if (unlikely(test->subject == SUBJECT_CPU))
		return raw_smp_processor_id();
	return field_number(&test->field, payload);
}

/* @string has a NUL. */
static bool string_holds(const struct filter_test *test, const char *string)
{
	if (test->kind == TEST_GLOB)
		return glob_match(test->string, string) != test->negated;
	return !strcmp(test->string, string) != test->negated;
}

/* For a string that may be unreadable or lack a NUL within @size bytes. */
static bool copy_holds(const struct filter_test *test, const char *string, size_t size)
{
	struct string_copies *copies = raw_cpu_ptr(&string_copies);
	unsigned int slot = READ_ONCE(copies->used);
	bool holds;
	char *copy;
	long length;

	if (slot == ARRAY_SIZE(copies->strings))
		return false;
	WRITE_ONCE(copies->used, slot + 1);
	barrier();

	copy = copies->strings[slot];
	size = min_t(size_t, size, FILTER_STRING_MAX - 1);
	if (test->subject == SUBJECT_USER_STRING) {
		const char __user *from = (__force const char __user *)string;

		length = nmi_uaccess_okay() ? strncpy_from_user_nofault(copy, from, size + 1) : -1;
	} else if (test->subject == SUBJECT_KERNEL_STRING) {
		length = strncpy_from_kernel_nofault(copy, string, size + 1);
	} else {
		memcpy(copy, string, size);
		copy[size] = '\0';
		length = size;
	}
	holds = length >= 0 && string_holds(test, copy);

	barrier();
	WRITE_ONCE(copies->used, slot);
	return holds;
}

static bool test_string(const struct filter_test *test, const void *payload)
{
	const char *string = current->comm;
	size_t size = TASK_COMM_LEN;

	if (test->subject >= SUBJECT_KERNEL_STRING)
		return copy_holds(test, (char *)(long)number_of(test, payload), SIZE_MAX);

	if (test->subject == SUBJECT_FIELD)
		string = field_bytes(&test->field, payload, &size);
	/* An array of no fixed length is the tracer's own, and has its NUL. */
	if (!test->field.size || memchr(string, '\0', size))
		return string_holds(test, string);
	return copy_holds(test, string, size);
}

static bool test_cpus(const struct filter_test *test, const void *payload)
{
	const unsigned long *bits;
	size_t size;
	u64 cpu;

	if (field_is_located(&test->field)) {
		bits = field_bytes(&test->field, payload, &size);
		size = min_t(size_t, size * BITS_PER_BYTE, nr_cpu_ids);
		if (test->kind == TEST_CPUS_MEET)
			return bitmap_intersects(bits, cpumask_bits(test->cpus), size);
		return bitmap_equal(bits, cpumask_bits(test->cpus), size);
	}

	cpu = number_of(test, payload);
	return cpu < nr_cpu_ids && cpumask_test_cpu(cpu, test->cpus) &&
	       (test->kind == TEST_CPUS_MEET || cpumask_weight(test->cpus) == 1);
}

/* Kept apart, so that the loop over numbers saves few registers. */
static noinline bool test_other(const struct filter_test *test, const void *payload)
{
	if (test->kind == TEST_STRING || test->kind == TEST_GLOB)
		return test_string(test, payload);
	return test_cpus(test, payload);
}

/* Whether its first test, of a number that is not a common field, is enough to reject @payload. */
bool filter_rejects_at_once(const struct event_filter *filter, const void *payload)
{
	const struct filter_test *test = filter->tests;

	return test->kind == TEST_RANGE && test->subject == SUBJECT_FIELD && !filter->reads_common &&
	       test->next[field_number(&test->field, payload) - test->low <= test->span] ==
	       VERDICT_REJECT;
}

bool filter_match_preds(struct event_filter *filter, const void *payload)
{
	unsigned int next = 0;

	do {
		const struct filter_test *test = &filter->tests[next];
		bool holds;

		/* Or the compiler would work the address out anew for each member. */
		OPTIMIZER_HIDE_VAR(test);
		if (likely(test->kind == TEST_RANGE))
			holds = number_of(test, payload) - test->low <= test->span;
		else if (test->kind == TEST_BITS)
			holds = number_of(test, payload) & test->bits;
		else
			holds = test_other(test, payload);
		next = test->next[holds];
	} while (next < VERDICT_REJECT);

	return next == VERDICT_ACCEPT;
}
