// SPDX-License-Identifier: GPL-2.0
/*
 * Fetching arguments. Memory that cannot be read gives 0, or a string of size 0.
 *
 * A uprobe's task may sleep, so its pages are brought in. All others can be in any
 * context.
 */
#include <linux/ptrace.h>
#include <linux/uaccess.h>

#include "args.h"

/* One payload in the making. @used is where the next string goes. */
struct fetch {
	const struct probe_hit *hit;
	bool may_sleep;
	void *payload;
	size_t used;
};

static bool is_user_address(unsigned long address)
{
	return IS_ENABLED(CONFIG_ARCH_HAS_NON_OVERLAPPING_ADDRESS_SPACE) && address < TASK_SIZE;
}

static bool read_memory(const struct fetch *f, void *to, unsigned long address, size_t size,
			bool from_user)
{
	if (f->may_sleep)
		return !copy_from_user(to, (const void __user *)address, size);
	if (from_user || is_user_address(address))
		return !copy_from_user_nofault(to, (const void __user *)address, size);
	return !copy_from_kernel_nofault(to, (const void *)address, size);
}

static u64 read_number(const struct fetch *f, unsigned long address, size_t size, bool from_user)
{
	union { u8 b; u16 w; u32 l; u64 q; } value;

	if (!read_memory(f, &value, address, size, from_user))
		return 0;
	return size == 8 ? value.q : size == 4 ? value.l : size == 2 ? value.w : value.b;
}

static __always_inline unsigned long function_argument(struct pt_regs *regs, unsigned int n)
{
#ifdef CONFIG_HAVE_FUNCTION_ARG_ACCESS_API
	return regs_get_kernel_argument(regs, n);
#else
	return 0;
#endif
}

/* Takes, as a function begins, what its return probe will want. */
void probe_save_arguments(const struct probe_args *args, struct pt_regs *regs,
			  unsigned long *saved)
{
	for (unsigned int i = 0; i < args->saved_count; i++)
		saved[i] = function_argument(regs, args->saved[i]);
}

static unsigned long stack_of(const struct fetch *f)
{
	struct pt_regs *regs = f->hit->regs;

	if (f->hit->stack || !regs)
		return f->hit->stack ?: (unsigned long)f->hit;
#ifdef CONFIG_HAVE_REGS_AND_STACK_ACCESS_API
	if (!f->may_sleep)
		return kernel_stack_pointer(regs);
#endif
	return user_stack_pointer(regs);
}

/* A field that is no number stands for its address. */
static u64 field_value(const struct trace_event_field *field, const void *payload)
{
	size_t size;

	if (field->kind == TRACE_FIELD_PLAIN && field_is_number(field))
		return field_number(field, payload);
	return (unsigned long)field_bytes(field, payload, &size);
}

static __always_inline u64 source_value(const struct fetch *f, const struct probe_arg *arg)
{
	const struct probe_hit *hit = f->hit;

	switch (arg->source) {
	case FROM_ARGUMENT:
		return function_argument(hit->regs, arg->operand);
#ifdef CONFIG_HAVE_REGS_AND_STACK_ACCESS_API
	case FROM_REGISTER:
		return regs_get_register(hit->regs, arg->operand);
#endif
	case FROM_SAVED:
		return hit->saved[arg->operand];
	case FROM_RESULT:
		return regs_return_value(hit->regs);
	case FROM_STACK:
		return stack_of(f);
	case FROM_STACK_WORD:
		return read_number(f, stack_of(f) + arg->operand * sizeof(long), sizeof(long), false);
	case FROM_FILE:
		return hit->file_start;
	case FROM_FIELD:
		return field_value(arg->field, hit->payload);
	case FROM_COMM:
		return (unsigned long)current->comm;
	case FROM_LITERAL:
		return (unsigned long)arg->string;
	}
	return READ_ONCE(arg->operand);
}

static __always_inline void put_number(const struct probe_arg *arg, void *to, u64 value)
{
	if (arg->bit_width) {
		value = value >> arg->bit_offset & GENMASK_ULL(arg->bit_width - 1, 0);
		if (arg->bits_are_signed)
			value = sign_extend64(value, arg->bit_width - 1);
	}

	if (arg->column.size == sizeof(u64))
		put_unaligned(value, (u64 *)to);
	else if (arg->column.size == sizeof(u32))
		put_unaligned(value, (u32 *)to);
	else if (arg->column.size == sizeof(u16))
		put_unaligned(value, (u16 *)to);
	else
		*(u8 *)to = value;
}

/* Returns the size with the NUL, which it has even if cut short, or else at most 0. */
static long copy_string(const struct fetch *f, const struct probe_arg *arg, char *to,
			unsigned long address, long room)
{
	bool from_user = arg->from_user & FROM_USER_STRING;
	long length;

	if (arg->column.style == STYLE_SYMBOL_STRING)
		return room < KSYM_SYMBOL_LEN ? 0 : sprint_symbol(to, address) + 1;
	if (!from_user && !is_user_address(address))
		return strncpy_from_kernel_nofault(to, (const void *)address, room);
	if (!f->may_sleep)
		return strncpy_from_user_nofault(to, (const void __user *)address, room);

	length = strncpy_from_user(to, (const char __user *)address, room - 1);
	if (length < 0)
		return length;
	to[length] = '\0';
	return length + 1;
}

static void put_string(struct fetch *f, const struct probe_arg *arg, void *to,
		       unsigned long address)
{
	long room = PROBE_PAYLOAD_MAX - f->used, size = 0;
	char *string = f->payload + f->used;

	if (room > 1)
		size = max(copy_string(f, arg, string, address, room), 0L);
	/* Tools take no notice of the size. So a failure points at a NUL too. */
	if (!size && room)
		*string = '\0';
	put_unaligned(size << 16 | (f->used - !room), (u32 *)to);
	f->used += size ?: !!room;
}

static noinline void fetch_from_memory(struct fetch *f, const struct probe_arg *arg,
				       unsigned long address)
{
	const struct probe_column *column = &arg->column;
	bool is_text = probe_column_is_text(column), from_user;
	size_t size = is_text ? sizeof(long) : arg->read_size ?: column->size;
	void *to = f->payload + column->offset;
	unsigned int last = arg->loads - 1;
	bool ok = true;

	for (unsigned int i = 0; ok && i < last; i++)
		ok = read_memory(f, &address, address + arg->offsets[i], sizeof(address),
				 arg->from_user & BIT(i));
	address += arg->offsets[last];
	from_user = arg->from_user & BIT(last);

	/* A string lies at the address, but an array of strings is one of pointers. */
	if (column->style == STYLE_STRING && !column->count) {
		put_string(f, arg, to, ok ? address : 0);
		return;
	}
	for (unsigned int i = 0; i < probe_column_elements(column); i++, to += column->size) {
		u64 value = ok ? read_number(f, address + i * size, size, from_user) : 0;

		if (is_text)
			put_string(f, arg, to, value);
		else
			put_number(arg, to, value);
	}
}

/* Fetches @arg and all that follow it. */
static noinline size_t fetch_rest(const struct probe_args *args, const struct probe_hit *hit,
				  void *payload, const struct probe_arg *arg)
{
	struct fetch f = { hit, args->place & PLACE_USER, payload, args->size };

	for (; arg < args->list + args->count; arg++) {
		u64 value = source_value(&f, arg);

		if (arg->loads)
			fetch_from_memory(&f, arg, value);
		else if (probe_column_is_text(&arg->column))
			put_string(&f, arg, payload + arg->column.offset, value);
		else
			put_number(arg, payload + arg->column.offset, value);
	}
	return f.used;
}

/* @payload has PROBE_PAYLOAD_MAX bytes if there are strings. Returns how many are used. */
size_t probe_fetch(const struct probe_args *args, const struct probe_hit *hit, void *payload)
{
	unsigned long *addresses = payload + sizeof(struct trace_entry);
	const struct probe_arg *arg = args->list;

	if (!args->fields)
		addresses[0] = hit->ip;
	if (args->place & PLACE_RETURN)
		addresses[1] = hit->caller;

	/* The commonest kind calls nothing, and so has no registers to save. */
	for (unsigned int left = args->count; left; left--, arg++) {
		if (arg->source != FROM_ARGUMENT || arg->operand >= RECORD_ARGS_KNOWN || arg->loads ||
		    probe_column_is_text(&arg->column))
			return fetch_rest(args, hit, payload, arg);
		put_number(arg, payload + arg->column.offset, function_argument(hit->regs, arg->operand));
	}
	return args->size;
}
