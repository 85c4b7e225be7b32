// SPDX-License-Identifier: GPL-2.0
/*
 * Each member of the trace_printk() family, and the calls that reach an instance.
 */
#include <linux/trace.h>

#include "command.h"

/* The compiler cannot see through these, so they take the paths that format at once. */
static const char *plain = "plain at run time\n";
static const char *format = "format at run time %d %s\n";

static traced __printf(1, 2) void speaker_list(const char *fmt, ...)
{
	va_list args;

	va_start(args, fmt);
	ftrace_vprintk(fmt, args);
	va_end(args);
}

static traced void speaker_constant_list(int unused, ...)
{
	va_list args;

	va_start(args, unused);
	ftrace_vprintk("constant list %d %s\n", args);
	va_end(args);
}

static traced int speaker_family(long unused)
{
	static const u8 mac[] = { 0, 0x11, 0x22, 0x33, 0x44, 0x55 };
	char changing[] = "before";

	OPTIMIZER_HIDE_VAR(plain);
	OPTIMIZER_HIDE_VAR(format);

	trace_printk("constant\n");
	trace_puts("puts 100%d\n");
	trace_puts(plain);
	trace_printk(format, 1, "one");
	speaker_list("list %d %s\n", 2, "two");
	speaker_constant_list(0, 3, "three");
	trace_printk("numbers %d %u %lld %#llx %c %hhd %hd %zu 100%%\n", -1, UINT_MAX, LLONG_MIN,
		     0x123456789abcdefULL, 'c', (s8)-2, (s16)-3, (size_t)4);
	trace_printk("widths [%5d] [%-5d] [%05d] [%*d] [%.*s]\n", 1, 2, 3, 4, 4, 2, "abc");
	trace_printk("pointers %ps %pM\n", schedule, mac);
	trace_printk("copied %s\n", changing);
	strscpy(changing, "after");
	barrier_data(changing);
	return 0;
}

static struct trace_array *instance;

static int run_get(long unused)
{
	instance = trace_array_get_by_name("speaker", NULL);
	return instance ? trace_array_init_printk(instance) : -ENOMEM;
}

static traced int speaker_private(long times)
{
	for (long i = 1; i <= times; i++)
		trace_array_printk(instance, _THIS_IP_, "private %ld\n", i);
	return 0;
}

static int run_put(long unused)
{
	trace_array_put(instance);
	return 0;
}

static int run_destroy(long unused)
{
	return trace_array_destroy(instance);
}

/* subject.ko has a function of the same name. */
static traced int namesake(long unused)
{
	barrier();
	return 0;
}

static const struct command commands[] = {
	{ "family",	speaker_family },
	{ "get",	run_get },
	{ "private",	speaker_private },
	{ "put",	run_put },
	{ "destroy",	run_destroy },
	{ "namesake",	namesake },
	{}
};

static traced int speaker_start(void)
{
	return commands_add(commands);
}

static int __init speaker_init(void)
{
	return speaker_start();
}
module_init(speaker_init);

static void __exit speaker_exit(void)
{
	commands_remove();
}
module_exit(speaker_exit);

MODULE_DESCRIPTION("Messages for the tracer's tests");
MODULE_LICENSE("GPL");
