/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What BTF says of a function. A part of base.h.
 *
 * BTF knows a function by its name alone. Where that may mean other code than the
 * code in question, there is no answer, and callers make do with plain words.
 */
#ifndef _TRACE_BASE_BTF_H
#define _TRACE_BASE_BTF_H

struct btf;
struct btf_type;

/* A function's @type, and the @btf in which the types that it refers to are. */
struct prototype {
	struct btf *btf;
	const struct btf_type *type;
};

/* prototypes.c */

#ifdef CONFIG_TRACE_BTF
int prototypes_init(void);
int prototypes_load(void);
#else
static inline int prototypes_load(void) { return -ENOENT; }
#endif

bool prototype_at(struct prototype *prototype, const struct symbol *symbol, unsigned long address,
		  u32 era);
int prototype_get(struct prototype *prototype, const char *module, const char *name);

/* types.c: these neither sleep nor lock. */

enum value_style {
	VALUE_VOID,
	VALUE_SIGNED,
	VALUE_UNSIGNED,
	VALUE_BOOL,
	VALUE_POINTER,
	VALUE_STRUCT,	/* or union */
	VALUE_ARRAY,
	VALUE_OTHER,
};

/* A type without its typedefs and qualifiers. An array's @size is not known. */
struct value_type {
	const struct btf_type *btf_type;
	enum value_style style;
	u32 size;
};

static inline bool value_is_scalar(const struct value_type *type)
{
	return type->style >= VALUE_SIGNED && type->style <= VALUE_POINTER;
}

/* Words from this one on are on the stack. */
#define ARGUMENT_REGISTERS	6

/**
 * struct parameter - one of a function's parameters, and a place among them
 * @name: as in the source
 * @type: likewise
 * @word: where it begins, as regs_get_kernel_argument() counts
 * @number: from 1
 * @more_follow: at the end: the function may have further arguments, which cannot be told
 * @registers: how many are taken
 * @stack: and how many words there
 */
struct parameter {
	const char *name;
	struct value_type type;
	unsigned int word;
	unsigned int number;
	bool more_follow;
	unsigned int registers;
	unsigned int stack;
};

#define for_each_parameter(each, prototype) \
	for (*(each) = (struct parameter){}; parameter_next(each, prototype);)

bool parameter_next(struct parameter *parameter, const struct prototype *prototype);
struct value_type prototype_result(const struct prototype *prototype);
struct value_type value_type_of(const struct btf *btf, u32 id);

#endif /* _TRACE_BASE_BTF_H */
