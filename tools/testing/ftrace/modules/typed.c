// SPDX-License-Identifier: GPL-2.0
/*
 * Functions with every sort of argument and result, for the tests of BTF.
 */
#include "command.h"

/* Nothing is left out of a call, and no caller relies on what the function leaves alone. */
#define typed	traced __used __attribute__((__noipa__))

struct small {
	short low;
	short high;
};

struct pair {
	long first;
	const char *second;
};

struct large {
	long words[3];
};

struct crooked {
	char tag;
	int value;
} __packed;

struct shape {
	int id;
	char label[8];
	const char *name;
	unsigned int ready:1, mode:5;
	int tilt:4;
	union {
		u16 narrow;
		struct {
			u8 red, green;
		};
	};
	struct small corner;
	u32 sides[3];
	struct shape *next;
	struct {
		u8 pad:7;
		u16 across:12;
	} __packed tight;
};

static struct shape shapes[] = {
	{ -7, "square", "first", 1, 21, -3, { 0x0201 }, { 4, -5 }, { 10, 20, 30 }, shapes + 1,
	  { 0x7f, 0xabc } },
	{ 8, "circle", "second" },
};

static typed int typed_numbers(int minus, u8 byte, bool yes, size_t count, unsigned long mask,
			       void *pointer)
{
	return minus;
}

static typed void typed_nothing(void)
{
	barrier();
}

static typed u32 typed_structs(struct small small, struct large large, struct pair pair,
			       struct crooked crooked, int last)
{
	return -2;
}

/* The pair finds one register left, and leaves it to the argument behind it. */
static typed struct large typed_spill(int a, int b, int c, int d, struct pair pair, int e, int f)
{
	return (struct large){ { a } };
}

static typed s8 typed_varying(const char *format, ...)
{
	return -100;
}

static typed struct shape *typed_shape(struct shape *shape, const char *text)
{
	return shape->next;
}

/* subject.ko has a function of the same name, with other parameters. */
static typed void namesake(int mine)
{
	barrier();
}

static int run_calls(long unused)
{
	/* What a register holds above a narrow value is anything. */
	int (*numbers)(long, long, long, long, long, long) = (void *)typed_numbers;
	const struct pair pair = { -9, (void *)0x50 };

	OPTIMIZER_HIDE_VAR(numbers);
	numbers(0x1234fffffffe, 0x7701, 0x7701, 777, 1UL << 40, 0x7ffd5c2e1b40);
	typed_nothing();
	typed_structs((struct small){ 1, -2 }, (struct large){ { 3, 4, 5 } }, pair,
		      (struct crooked){ 6, 7 }, 8);
	typed_spill(1, 2, 3, 4, pair, 5, 6);
	typed_varying((void *)0x60, 1);
	namesake(9);
	barrier();
	return 0;
}

static int run_shape(long unused)
{
	return typed_shape(shapes, "hello") == shapes + 1 ? 0 : -EDOM;
}

static const struct command commands[] = {
	{ "calls",	run_calls },
	{ "shape",	run_shape },
	{}
};

static int __init typed_init(void)
{
	namesake(10);
	return commands_add(commands);
}
module_init(typed_init);

static void __exit typed_exit(void)
{
	commands_remove();
}
module_exit(typed_exit);

MODULE_DESCRIPTION("Functions of many types for the tracer's tests");
MODULE_LICENSE("GPL");
