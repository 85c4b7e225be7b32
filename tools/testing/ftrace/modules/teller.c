// SPDX-License-Identifier: GPL-2.0
/*
 * Trace events that occur only when a test says so, and once as the module starts.
 */
#include <linux/slab.h>
#include <linux/string.h>
#include <linux/vmalloc.h>

#include "command.h"

#define CREATE_TRACE_POINTS
#include "teller.h"

static bool refuse;
module_param(refuse, bool, 0644);

static bool fail_init;
module_param(fail_init, bool, 0);

static const char * const words[] = { "zero", "one", "two", "three", "four", "five", "six" };

int teller_first_probe(void)
{
	return refuse ? -EIO : 0;
}

static traced void teller_tell(long n)
{
	trace_count(n, words[n % ARRAY_SIZE(words)], _RET_IP_);
}

static traced int teller_count(long last)
{
	for (long n = 1; n <= last; n++)
		teller_tell(n);
	return 0;
}

static traced int teller_one(long n)
{
	teller_tell(n);
	return 0;
}

static int pieces(long value)
{
	trace_pieces(value, (u16[]){ 0x0102, 0xa0b0 }, NULL);
	return 0;
}

static int pointers(long unused)
{
	char *heap = kstrdup("secret", GFP_KERNEL), *mapped = vzalloc(PAGE_SIZE);

	trace_pointer("in the module");
	trace_pointer(init_task.comm);
	trace_pointer(NULL);
	trace_pointer(heap);
	trace_pointer(mapped);
	kfree(heap);
	vfree(mapped);
	return 0;
}

static int forge(long unused)
{
	trace_text("first\nsched_switch: prev_comm=forged\n");
	return 0;
}

static int large(long length)
{
	char *text __free(kvfree) = kvzalloc(length + 1, GFP_KERNEL);

	if (!text)
		return -ENOMEM;
	memset(text, 'x', length);
	trace_text(text);
	return 0;
}

static const struct command commands[] = {
	{ "count", teller_count },
	{ "one", teller_one },
	{ "pieces", pieces },
	{ "pointers", pointers },
	{ "forge", forge },
	{ "large", large },
	{ }
};

static int __init teller_init(void)
{
	trace_text("starting");
	return fail_init ? -ENODEV : commands_add(commands);
}
module_init(teller_init);

static void __exit teller_exit(void)
{
	commands_remove();
}
module_exit(teller_exit);

MODULE_DESCRIPTION("Trace events for the tracer's tests");
MODULE_LICENSE("GPL");
