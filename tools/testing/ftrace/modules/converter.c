// SPDX-License-Identifier: GPL-2.0
/*
 * Records each of many formats three times: as snprintf() has it, packed for the
 * reader to format, and formatted at once. The three lines must be the same.
 */
#include "command.h"

static char expected[512];

#define convert(fmt, ...)						\
	do {								\
		const char *variable = fmt "\n";			\
									\
		OPTIMIZER_HIDE_VAR(variable);				\
		snprintf(expected, sizeof(expected), variable, __VA_ARGS__);	\
		trace_puts(expected);					\
		trace_printk(fmt "\n", __VA_ARGS__);			\
		trace_printk(variable, __VA_ARGS__);			\
	} while (0)

static void convert_number(u64 wide)
{
	unsigned long word = wide;
	void *pointer = (void *)word;
	u32 n = wide;

	convert("%d %i %u %x %#x", n, n, n, n, n);
	convert("%ld %lu %lx %zu %zd %#zx", word, word, word, (size_t)word, (ssize_t)word,
		(size_t)word);
	convert("%d %lld %llu %d %#llx", n, wide, wide, n, wide);
	convert("[%1d] [%6d] [%06d] [%12u] [%#d] [%0d]", n, n, n, n, n, n);
	convert("[%4x] [%08x] [%#8x] [%#010x] [%#018llx] [%24lld]", n, n, n, n, wide, wide);
	convert("%X %#o %llX %lo", n, n, wide, word);
	convert("[%-6d] [%+d] [% d] [%.4d] [%0#8x]", n, n, n, n, n);
	convert("%u %hx [%*d]", n, (u16)n, 7, n);
	convert("%d%% 100%%%d", n, n);
	convert("[%99d] [%99d]", n, n);
	convert("%llx %llx %llx %llx %llx %llx %llx %llx %llx %llx %llx %llx %llx %llx %llx %llx",
		wide, wide, wide, wide, wide, wide, wide, wide, wide, wide, wide, wide, wide, wide,
		wide, wide);
	convert("%x %x %x %x %x %x %x %x %x %x %x %x %x %x %x %x and one more: %u",
		n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n, n);
	convert("[%100d] [%120llx]", n, wide);
	convert("%px %d [%20px]", pointer, n, pointer);
}

/* A string moves what follows it by any number of bytes, and at last past every buffer's end. */
static void convert_string(const char *string)
{
	convert("[%s]", string);
	convert("%s %d %s %llx", string, -1, "x", ~1ULL);
	convert("%s%s %u %s%s.", string, "z", 7, "", "end");
	convert("%c%s%c %u", 'a', string, 'z', 7);
	convert("[%8s] [%.3s] %d", string, "abcdef", 1);
}

static int run_numbers(long unused)
{
	static const u64 numbers[] = { 0, 1, 9, 10, 255, 99999, 100000, INT_MAX, 1U << 31, U32_MAX,
				       1ULL << 32, S64_MAX, S64_MIN, -100000LL, -10LL, -1LL };

	for (int i = 0; i < ARRAY_SIZE(numbers); i++)
		convert_number(numbers[i]);
	return 0;
}

static int run_strings(long longest)
{
	static char string[256];

	if (longest >= sizeof(string))
		return -E2BIG;
	for (int length = 0; length <= longest; length++) {
		string[length] = '\0';
		convert_string(string);
		string[length] = 'a' + length % 26;
	}
	return 0;
}

static int run_pointers(long unused)
{
	static const u8 mac[] = { 0, 0x11, 0x22, 0x33, 0x44, 0x55 };
	void *bad[] = { NULL, (void *)8, ERR_PTR(-EIO) };

	for (int i = 0; i < ARRAY_SIZE(bad); i++) {
		OPTIMIZER_HIDE_VAR(bad[i]);
		convert("%d %s %d", 1, (char *)bad[i], 2);
	}
	convert("%ps %s %pS %d", schedule, "and", schedule, 3);
	convert("%p %d", NULL, 4);
	convert("%d %pM %d %pe", 5, mac, 6, ERR_PTR(-EIO));
	return 0;
}

static const struct command commands[] = {
	{ "numbers",	run_numbers },
	{ "strings",	run_strings },
	{ "pointers",	run_pointers },
	{}
};

static int __init converter_init(void)
{
	return commands_add(commands);
}
module_init(converter_init);

static void __exit converter_exit(void)
{
	commands_remove();
}
module_exit(converter_exit);

MODULE_DESCRIPTION("Formats for the tracer's tests");
MODULE_LICENSE("GPL");
