// SPDX-License-Identifier: GPL-2.0
/*
 * The types of described.c, in place of the kernel's BTF.
 */
#include "fuzz.h"

#define TYPES_MAX	256

asm(".section .rodata; .balign 8; described: .incbin \"described.btf\"; .previous");

static const struct btf_type *types[TYPES_MAX] = { &(struct btf_type){} };
static u32 count = 1;

static size_t size_behind(const struct btf_type *type)
{
	switch (btf_kind(type)) {
	case BTF_KIND_INT:
		return sizeof(u32);
	case BTF_KIND_ARRAY:
		return sizeof(struct btf_array);
	case BTF_KIND_STRUCT:
	case BTF_KIND_UNION:
	case BTF_KIND_ENUM64:
		return btf_vlen(type) * sizeof(struct btf_member);
	case BTF_KIND_ENUM:
	case BTF_KIND_FUNC_PROTO:
		return btf_vlen(type) * sizeof(struct btf_param);
	}
	return 0;
}

static void __attribute__((constructor)) find_types(void)
{
	const void *at = (const void *)&described + described.hdr_len + described.type_off;

	for (const void *end = at + described.type_len; at < end; count++) {
		types[count] = at;
		at += sizeof(struct btf_type) + size_behind(at);
	}
}

u32 btf_nr_types(const struct btf *btf)
{
	return count;
}

const struct btf_type *btf_type_by_id(const struct btf *btf, u32 id)
{
	REQUIRE(btf && id < count);
	return types[id];
}

const char *btf_name_by_offset(const struct btf *btf, u32 offset)
{
	REQUIRE(btf && offset < described.str_len);
	return (const char *)&described + described.hdr_len + described.str_off + offset;
}

bool btf_type_is_void(const struct btf_type *type)
{
	return type == types[0];
}

const struct btf_type *btf_type_skip_modifiers(const struct btf *btf, u32 id, u32 *result)
{
	const struct btf_type *type = btf_type_by_id(btf, id);

	while (btf_kind(type) >= BTF_KIND_TYPEDEF && btf_kind(type) <= BTF_KIND_RESTRICT)
		type = btf_type_by_id(btf, type->type);
	return type;
}

/* Each reference is a block, so that one too many or too few shows. */
int prototype_get(struct prototype *prototype, const char *module, const char *name)
{
	struct btf *btf = (void *)&described;

	if (!strcmp(name, "twin"))
		return -ENOTUNIQ;
	for (u32 id = 1; id < count; id++) {
		if (btf_type_is_func(types[id]) &&
		    !strcmp(btf_name_by_offset(btf, types[id]->name_off), name)) {
			prototype->type = types[types[id]->type];
			prototype->btf = kmalloc(1, GFP_KERNEL);
			return prototype->btf ? 0 : -ENOMEM;
		}
	}
	return -ENOENT;
}

void btf_put(struct btf *btf)
{
	kfree(btf);
}
