// SPDX-License-Identifier: GPL-2.0
/*
 * BTF's types as values, and where x86-64 passes those to a function.
 */
#include <linux/btf.h>

#include "base.h"

/* A larger struct is passed on the stack, and returned through a hidden first argument. */
#define IN_REGISTERS_MAX	(2 * sizeof(long))

struct value_type value_type_of(const struct btf *btf, u32 id)
{
	const struct btf_type *type = btf_type_skip_modifiers(btf, id, NULL);
	struct value_type value = { type, VALUE_OTHER };

	if (btf_type_is_void(type)) {
		value.style = VALUE_VOID;
	} else if (btf_is_ptr(type)) {
		value = (struct value_type){ type, VALUE_POINTER, sizeof(long) };
	} else if (btf_is_array(type)) {
		value.style = VALUE_ARRAY;
	} else if (btf_is_composite(type)) {
		value = (struct value_type){ type, VALUE_STRUCT, type->size };
	} else if (btf_type_is_small_int(type)) {
		value.style = btf_int_encoding(type) & BTF_INT_BOOL ? VALUE_BOOL :
			      btf_type_is_signed_int(type) ? VALUE_SIGNED : VALUE_UNSIGNED;
		value.size = type->size;
	} else if (btf_is_any_enum(type)) {
		/* Older BTF calls every enum unsigned, and so hides the error codes in an int's. */
		value.style = btf_type_kflag(type) || type->size == sizeof(int) ? VALUE_SIGNED :
										  VALUE_UNSIGNED;
		value.size = type->size;
	}
	return value;
}

/* A struct with a member out of line goes by way of memory, however small it is. */
static bool goes_in_registers(const struct btf *btf, const struct value_type *type)
{
	const struct btf_member *member;
	unsigned int i;

	if (type->style != VALUE_STRUCT)
		return true;
	if (type->size > IN_REGISTERS_MAX)
		return false;
	for_each_member(i, type->btf_type, member) {
		struct value_type inner = value_type_of(btf, member->type);

		if (value_is_scalar(&inner) && !btf_member_bitfield_size(type->btf_type, i) &&
		    btf_member_bit_offset(type->btf_type, i) & (inner.size * BITS_PER_BYTE - 1))
			return false;
	}
	return true;
}

/* What comes back in the result register. For a larger value the style is VALUE_OTHER. */
struct value_type prototype_result(const struct prototype *prototype)
{
	struct value_type result = value_type_of(prototype->btf, prototype->type->type);

	if (result.size > sizeof(long) || !goes_in_registers(prototype->btf, &result))
		result.style = VALUE_OTHER;
	return result;
}

/* Moves @parameter, which is zeroed at first, to the next. Returns false at the end. */
bool parameter_next(struct parameter *parameter, const struct prototype *prototype)
{
	const struct btf_param *param = btf_params(prototype->type) + parameter->number;
	const struct btf *btf = prototype->btf;
	struct value_type *type = &parameter->type;
	unsigned int words;

	if (parameter->number == btf_vlen(prototype->type))
		return false;
	if (!parameter->number++) {
		*type = value_type_of(btf, prototype->type->type);
		parameter->registers = !goes_in_registers(btf, type);
	}

	parameter->name = btf_name_by_offset(btf, param->name_off);
	*type = value_type_of(btf, param->type);
	/* "..." is a void. Behind a type that is not known, no place is. */
	if (!*parameter->name || (!value_is_scalar(type) && type->style != VALUE_STRUCT)) {
		parameter->more_follow = true;
		return false;
	}

	words = DIV_ROUND_UP(type->size, sizeof(long));
	if (parameter->registers + words <= ARGUMENT_REGISTERS && goes_in_registers(btf, type)) {
		parameter->word = parameter->registers;
		parameter->registers += words;
	} else {
		parameter->word = ARGUMENT_REGISTERS + parameter->stack;
		parameter->stack += words;
	}
	return true;
}
