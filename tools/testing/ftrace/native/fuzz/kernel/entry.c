// SPDX-License-Identifier: GPL-2.0
/*
 * libFuzzer's way in. Each input runs twice: as it is, and with one allocation failing.
 */
#include <linux/jhash.h>

#include "fuzz.h"

void fuzz_failed(const char *what, const char *file, int line)
{
	dprintf(2, "FAIL: %s:%d: %s%s\n", file, line, what, starved ? ", short of memory" : "");
	if (refusals)
		dprintf(2, "The last write was refused: %s\n", last_cause);
	abort();
}

void require_same(const char *got, const char *wanted)
{
	if (!starved && strcmp(got, wanted)) {
		dprintf(2, "got:\n%s\nwanted:\n%s\n", got, wanted);
		fuzz_failed("they differ", __FILE__, __LINE__);
	}
}

void __weak fuzz_prepare(void)
{
}

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	fuzz_prepare();
	return 0;
}

static void run(const char *text, size_t length, unsigned long failing)
{
	long before = blocks_in_use;

	allocations = 0;
	failing_allocation = failing;
	starved = false;
	reads = 0;
	fuzz(text, length);
	REQUIRE(blocks_in_use == before);
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	char *text = memcpy(calloc(size + 1, 1), data, size);

	run(text, size, 0);
	if (allocations)
		run(text, size, 1 + jhash(data, size, 0) % allocations);
	free(text);
	return 0;
}
