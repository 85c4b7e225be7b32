// SPDX-License-Identifier: GPL-2.0
/*
 * The values that BTF has a type for:
 *
 *	value = ( parameter | "$arg" number | "$retval" ) { ( "->" | "." ) member }
 *
 * They become the same sources and loads as any other, so a probe needs no BTF once it
 * is defined.
 */
#include <linux/btf.h>
#include <linux/module.h>

#include "parser.h"

/* In place of an argument's word. */
#define RESULT_WORD	(-1)

/* How deep structs and unions without a name may nest. */
#define NESTING_MAX	16

/**
 * struct spot - where the value so far is
 * @word: the argument that it is in, or RESULT_WORD, as long as nothing is loaded
 * @bit: how far it is from the start of that, or from the address of the last load
 * @width: of a bitfield, or 0
 */
struct spot {
	int word;
	unsigned int bit;
	unsigned int width;
};

static int ask_btf(struct probe_function *function, bool is_tracepoint)
{
	char name[KSYM_NAME_LEN], module[MODULE_NAME_LEN], *owner = NULL;

	if (is_tracepoint) {
		snprintf(name, sizeof(name), "__probestub_%s", function->name);
		return prototype_get(&function->prototype, NULL, name);
	}
	if (!function->address)
		return function->name ? prototype_get(&function->prototype, NULL, function->name) :
					-ENOENT;

	scoped_guard(preempt) {
		if (!kallsyms_lookup(function->address, NULL, NULL, &owner, name))
			return -ENOENT;
		strscpy(module, owner ?: "vmlinux");
	}
	/* Of several names for one address, BTF may have only the one that the user gave. */
	return prototype_get(&function->prototype, module, function->name ?: name);
}

static const struct prototype *prototype_of(struct probe_function *function, unsigned int place)
{
	if (!function->asked)
		function->err = ask_btf(function, place & PLACE_TRACEPOINT);
	function->asked = true;
	return function->err ? NULL : &function->prototype;
}

unsigned int probe_function_parameters(struct probe_function *function, unsigned int place)
{
	return prototype_of(function, place) ? btf_vlen(function->prototype.type) : 0;
}

void probe_function_release(struct probe_function *function)
{
	if (function->asked && !function->err)
		btf_put(function->prototype.btf);
	function->asked = false;
}

static bool has_prototype(struct parser *p)
{
	return prototype_of(p->function, p->args->place);
}

static int need_prototype(struct parser *p, const char *at)
{
	int err = parser_need_arguments(p, at);

	if (err || has_prototype(p))
		return err;
	if (p->function->err == -ENOMEM)
		return -ENOMEM;
	return refuse(p, p->function->err == -ENOTUNIQ ?
			 "Several functions have this name, and BTF does not say which is which" :
			 "This needs one function that is loaded, and that BTF describes", at);
}

/* A tracepoint's function has a first parameter that is not the tracepoint's. */
static unsigned int hidden_parameters(struct parser *p)
{
	return place_has(p, PLACE_TRACEPOINT);
}

#define for_each_own_parameter(parameter, p) \
	for_each_parameter(parameter, &(p)->function->prototype) \
		if ((parameter)->number > hidden_parameters(p))

static bool is_called(const char *name, const char *text, size_t length)
{
	return !strncmp(name, text, length) && !name[length];
}

/* The N if @text begins with a whole $argN, or else 0. */
static unsigned int argument_number(const char *text)
{
	size_t prefix = str_has_prefix(text, "$arg"), length = identifier_length(text + prefix);
	char digits[8] = "";
	unsigned int number;

	if (!prefix || length >= sizeof(digits))
		return 0;
	memcpy(digits, text + prefix, length);
	return kstrtouint(digits, 10, &number) ? 0 : number;
}

static bool find_parameter(struct parser *p, const char *text, struct parameter *parameter)
{
	unsigned int number = argument_number(text);

	for_each_own_parameter(parameter, p)
		if (number ? parameter->number == number + hidden_parameters(p) :
			     is_called(parameter->name, text, identifier_length(text)))
			return true;
	return false;
}

static struct value_type type_of(struct parser *p, u32 id)
{
	return value_type_of(p->function->prototype.btf, id);
}

/* What a pointer points to. A struct that was only declared there may be defined elsewhere. */
static struct value_type target_of(struct parser *p, const struct value_type *pointer)
{
	struct value_type target = type_of(p, pointer->btf_type->type), found = target;
	const struct btf *btf = p->function->prototype.btf;
	const char *name = btf_name_by_offset(btf, target.btf_type->name_off);

	if (!btf_type_is_fwd(target.btf_type))
		return target;
	for (u32 id = 1, end = btf_nr_types(btf); id < end; id++) {
		const struct btf_type *type = btf_type_by_id(btf, id);

		if (!btf_is_composite(type) || strcmp(btf_name_by_offset(btf, type->name_off), name))
			continue;
		if (found.style == VALUE_STRUCT)
			return target;
		found = type_of(p, id);
	}
	return found;
}

/* Moves @spot and the parser's type to the member that @text begins with, if there is one. */
static bool find_member(struct parser *p, const struct btf_type *type, const char *text,
			struct spot *spot, unsigned int nesting)
{
	const struct btf_member *member;
	unsigned int i;

	for_each_member(i, type, member) {
		const char *name = btf_name_by_offset(p->function->prototype.btf, member->name_off);
		struct value_type inner = type_of(p, member->type);

		if (*name && is_called(name, text, identifier_length(text))) {
			p->type = inner;
			spot->width = btf_member_bitfield_size(type, i);
		} else if (*name || inner.style != VALUE_STRUCT || nesting == NESTING_MAX ||
			   !find_member(p, inner.btf_type, text, spot, nesting + 1)) {
			continue;
		}
		spot->bit += btf_member_bit_offset(type, i);
		return true;
	}
	return false;
}

/* A number, a pointer, or a struct that can pass for a number, as kuid_t does. */
static bool is_number(const struct value_type *type)
{
	return value_is_scalar(type) ||
	       (type->style == VALUE_STRUCT && type->size <= sizeof(long) && is_power_of_2(type->size));
}

/* Has the argument fetch what is at @spot. */
static int settle(struct parser *p, const struct spot *spot, const char *at)
{
	unsigned int bits = p->type.size * BITS_PER_BYTE, skipped = spot->bit;
	struct probe_arg *arg = p->arg;

	if (!arg->loads) {
		skipped = round_down(spot->bit, BITS_PER_LONG);
		if (!is_number(&p->type) || spot->bit - skipped + (spot->width ?: bits) > BITS_PER_LONG)
			return refuse(p, "This is not one word; name a member", at);
	} else if (spot->width) {
		arg->read_size = p->type.size;
		skipped = round_down(spot->bit, bits);
		/* A packed struct lets it straddle two of its type. */
		if (spot->bit - skipped + spot->width > bits) {
			arg->read_size = sizeof(u64);
			skipped = round_down(spot->bit, BITS_PER_BYTE);
		}
		if (spot->bit - skipped + spot->width > BITS_PER_TYPE(u64))
			return refuse(p, "This bitfield is spread over more than 8 bytes", at);
	} else {
		arg->read_size = value_is_scalar(&p->type) ? p->type.size : 0;
	}

	if (arg->read_size || !arg->loads) {
		arg->bit_offset = spot->bit - skipped;
		arg->bit_width = spot->width ?: bits % BITS_PER_TYPE(u64);
		arg->bits_are_signed = p->type.style == VALUE_SIGNED;
		p->is_part = spot->width || arg->bit_offset;
	}

	if (arg->loads) {
		arg->offsets[arg->loads - 1] += skipped / BITS_PER_BYTE;
		return 0;
	}
	if (spot->word == RESULT_WORD)
		return set_source(p, FROM_RESULT, 0);
	return parser_take_argument(p, spot->word + skipped / BITS_PER_LONG, at);
}

/* Follows the pointer at @spot, for the @member that is named next. */
static int follow(struct parser *p, struct spot *spot, const char *member)
{
	struct value_type target = p->type.style == VALUE_POINTER ? target_of(p, &p->type) : p->type;
	int err;

	if (p->type.style == VALUE_STRUCT)
		return refuse(p, "This is in a struct, and not behind a pointer; write a dot", member);
	if (target.style != VALUE_STRUCT)
		return refuse(p, "What stands before -> points to no struct that BTF describes", member);
	err = settle(p, spot, member) ?: parser_add_load(p, 0, false, member);
	p->type = target;
	spot->bit = 0;
	return err;
}

/* @text has a head, of the parser's type and at @word, and then perhaps members. */
static int parse_members(struct parser *p, const char *text, int word)
{
	const char *at = text + (*text == '$');
	struct spot spot = { word };
	int err = 0;

	while (*(at += identifier_length(at))) {
		size_t arrow = str_has_prefix(at, "->");

		if (!arrow && *at != '.')
			return refuse(p, "Expected -> or a dot, and a member", at);
		at += arrow ?: 1;
		if (arrow)
			err = follow(p, &spot, at);
		else if (p->type.style != VALUE_STRUCT)
			err = refuse(p, "What stands before the dot is no struct; a pointer takes ->", at);
		if (err)
			return err;
		if (!find_member(p, p->type.btf_type, at, &spot, 0))
			return refuse(p, "The struct has no such member", at);
		p->is_named = true;
	}
	return settle(p, &spot, text);
}

int typed_parse_parameter(struct parser *p, const char *text)
{
	int err = need_prototype(p, text);
	struct parameter parameter;

	if (err)
		return err;
	if (!find_parameter(p, text, &parameter))
		return refuse(p, "The function has no such argument", text);
	p->type = parameter.type;
	p->is_named = true;
	return parse_members(p, text, parameter.word - hidden_parameters(p));
}

int typed_parse_result(struct parser *p, const char *text)
{
	bool is_bare = !text[strlen("$retval")];
	struct value_type result;

	if (!has_prototype(p))
		return is_bare ? set_source(p, FROM_RESULT, 0) : need_prototype(p, text);
	result = prototype_result(&p->function->prototype);
	if (result.style == VALUE_VOID)
		return refuse(p, "The function returns nothing", text);
	if (is_bare && !is_number(&result))
		return set_source(p, FROM_RESULT, 0);
	if (result.style == VALUE_OTHER)
		return refuse(p, "The result is not in one register", text);
	p->type = result;
	return parse_members(p, text, RESULT_WORD);
}

/* Whether @type is an array of characters, or points to some. */
static bool is_text(struct parser *p, const struct value_type *type)
{
	struct value_type element;

	if (type->style != VALUE_POINTER && type->style != VALUE_ARRAY)
		return false;
	element = type_of(p, type->style == VALUE_ARRAY ? btf_array(type->btf_type)->type :
							  type->btf_type->type);
	return element.size == 1 && (element.style == VALUE_SIGNED || element.style == VALUE_UNSIGNED);
}

/* For the type string, whose text lies at the last load's address. */
int typed_reach_string(struct parser *p)
{
	if (!p->is_named)
		return 0;
	if (!is_text(p, &p->type))
		return refuse(p, "A string needs a char * or a char []; write +0(...) around this",
			      p->value);
	if (p->type.style == VALUE_POINTER && p->arg->loads)
		return parser_add_load(p, 0, false, p->value);
	return 0;
}

/* For a value that has a type, in an argument that names none. */
int typed_choose_style(struct parser *p)
{
	const struct value_type *type = &p->type;

	if (type->style == VALUE_ARRAY && is_text(p, type))
		return set_style(p, STYLE_STRING, sizeof(u32));
	if (!is_number(type))
		return refuse(p, "This is no number; name a member, or give a type", p->value);
	if (type->style == VALUE_POINTER || type->style == VALUE_STRUCT)
		return set_style(p, STYLE_HEX, type->size);
	return set_style(p, type->style == VALUE_SIGNED ? STYLE_SIGNED : STYLE_UNSIGNED, type->size);
}

/* Adds @parameter as if its name, and then @type, stood in place of @word. */
static int add_by_name(struct parser *p, const struct parameter *parameter, const char *type,
		       const char *word)
{
	struct parser inner = { p->command, p->args, p->function, .stands_for = word };
	char text[PROBE_ARG_TEXT_MAX + 2];

	snprintf(text, sizeof(text), "%s%s", parameter->name, type);
	return parser_add(&inner, text);
}

static int add_all(struct parser *p, const char *word)
{
	int err = need_prototype(p, word);
	struct parameter parameter;

	if (err)
		return err;
	if (p->function->was_expanded)
		return refuse(p, "A probe can have $arg* only once", word);
	p->function->was_expanded = true;
	for_each_own_parameter(&parameter, p)
		if (!err && is_number(&parameter.type))
			err = add_by_name(p, &parameter, "", word);
	return err;
}

/* Whether $argN with @type, which a kernel without BTF takes, means the same by name. */
static bool suits_name(struct parser *p, const struct parameter *parameter, const char *type)
{
	return parameter->word == parameter->number - 1 && is_number(&parameter->type) &&
	       !parser_name_is_taken(p, parameter->name) &&
	       (!strstr(type, "string") || is_text(p, &parameter->type));
}

/* As parser_add(), but $arg* and a $argN that stands alone become names. */
int typed_add(struct parser *p, char *word)
{
	unsigned int number = argument_number(word);
	struct parameter parameter;
	const char *type;

	if (!strcmp(word, "$arg*"))
		return add_all(p, word);
	type = number ? word + 1 + identifier_length(word + 1) : NULL;
	if (!type || (*type && *type != ':') || !has_prototype(p))
		return parser_add(p, word);

	if (find_parameter(p, word, &parameter)) {
		if (suits_name(p, &parameter, type))
			return add_by_name(p, &parameter, type, word);
	} else if (!parameter.more_follow &&
		   number + hidden_parameters(p) > parameter.registers + parameter.stack) {
		return refuse(p, "The function has no such argument", word);
	}
	return parser_add(p, word);
}
