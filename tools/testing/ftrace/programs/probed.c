// SPDX-License-Identifier: GPL-2.0
/*
 * probed COUNT: calls a function that many times.
 * probed:       prints the offsets in this file of that function and of its text.
 */
#include <stdio.h>
#include <stdlib.h>

extern char __executable_start[];

/* A page to itself, which nothing but a probe brings in. */
static const char greeting[4096] __attribute__((aligned(4096))) = "hello";

/* Linux cannot probe Thumb instructions in a program. */
#ifdef __arm__
#pragma GCC target("arm")
#endif

static __attribute__((noipa)) long target(long number, const char *text)
{
	return number * 2;
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		printf("%#tx %#tx\n", (char *)target - __executable_start,
		       greeting - __executable_start);
		return 0;
	}
	for (long i = 1; i <= atol(argv[1]); i++)
		if (target(i, greeting) != i * 2)
			return 1;
	return 0;
}
