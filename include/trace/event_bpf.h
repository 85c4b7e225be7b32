/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Raw tracepoints: a BPF program is handed a tracepoint's arguments as an array of
 * words, and no payload is made. This is what the first reading emits for them.
 */
#ifndef _TRACE_EVENT_BPF_H
#define _TRACE_EVENT_BPF_H

#ifdef CONFIG_BPF_EVENTS

#include <linux/args.h>
#include <linux/tracepoint-defs.h>
#include <linux/unaligned.h>

/* __TE_MAP(use, x, y) gives use(x), use(y). */
#define __TE_MAP(use, ...)	CONCATENATE(__TE_MAP, COUNT_ARGS(__VA_ARGS__))(use, __VA_ARGS__)
#define __TE_MAP1(use, x)	use(x)
#define __TE_MAP2(use, x, ...)	use(x), __TE_MAP1(use, __VA_ARGS__)
#define __TE_MAP3(use, x, ...)	use(x), __TE_MAP2(use, __VA_ARGS__)
#define __TE_MAP4(use, x, ...)	use(x), __TE_MAP3(use, __VA_ARGS__)
#define __TE_MAP5(use, x, ...)	use(x), __TE_MAP4(use, __VA_ARGS__)
#define __TE_MAP6(use, x, ...)	use(x), __TE_MAP5(use, __VA_ARGS__)
#define __TE_MAP7(use, x, ...)	use(x), __TE_MAP6(use, __VA_ARGS__)
#define __TE_MAP8(use, x, ...)	use(x), __TE_MAP7(use, __VA_ARGS__)
#define __TE_MAP9(use, x, ...)	use(x), __TE_MAP8(use, __VA_ARGS__)
#define __TE_MAP10(use, x, ...)	use(x), __TE_MAP9(use, __VA_ARGS__)
#define __TE_MAP11(use, x, ...)	use(x), __TE_MAP10(use, __VA_ARGS__)
#define __TE_MAP12(use, x, ...)	use(x), __TE_MAP11(use, __VA_ARGS__)

/* bpf_trace.c has a function for each number of words. */
#define __TE_RUNNER(...)	CONCATENATE(bpf_trace_run, COUNT_ARGS(__VA_ARGS__))
#define __TE_PARAMETER(name)	u64 name
#define __TE_DECLARE_RUNNER(...) \
	void __TE_RUNNER(__VA_ARGS__)(struct bpf_raw_tp_link *link, \
				      __TE_MAP(__TE_PARAMETER, __VA_ARGS__))

struct bpf_raw_tp_link;

__TE_DECLARE_RUNNER(a);
__TE_DECLARE_RUNNER(a, b);
__TE_DECLARE_RUNNER(a, b, c);
__TE_DECLARE_RUNNER(a, b, c, d);
__TE_DECLARE_RUNNER(a, b, c, d, e);
__TE_DECLARE_RUNNER(a, b, c, d, e, f);
__TE_DECLARE_RUNNER(a, b, c, d, e, f, g);
__TE_DECLARE_RUNNER(a, b, c, d, e, f, g, h);
__TE_DECLARE_RUNNER(a, b, c, d, e, f, g, h, i);
__TE_DECLARE_RUNNER(a, b, c, d, e, f, g, h, i, j);
__TE_DECLARE_RUNNER(a, b, c, d, e, f, g, h, i, j, k);
__TE_DECLARE_RUNNER(a, b, c, d, e, f, g, h, i, j, k, l);

/* The bits of an argument, which may be a small struct and so cannot be cast. No sign is kept. */
static __always_inline u64 trace_bpf_word(const void *value, size_t size)
{
	if (size == sizeof(u64))
		return get_unaligned((const u64 *)value);
	if (size == sizeof(u32))
		return get_unaligned((const u32 *)value);
	return size == sizeof(u16) ? get_unaligned((const u16 *)value) : *(const u8 *)value;
}

#define __TE_WORD(argument) ({ \
	__auto_type __bits = (argument); \
	static_assert(sizeof(__bits) <= sizeof(u64), "pass " #argument " by its address"); \
	trace_bpf_word((__force const void *)&__bits, sizeof(__bits)); \
})

/* The verifier finds this function's parameters in BTF, and reads their names. */
#define __TE_BPF_CLASS(class, params, values) \
	static notrace __maybe_unused void __bpf_trace_##class(void *__data, PARAMS params) \
	{ \
		__TE_RUNNER values(__data, __TE_APPLY(__TE_MAP, __TE_WORD, PARAMS values)); \
	}
#define __TE_APPLY(macro, ...)	macro(__VA_ARGS__)

/*
 * A program names its tracepoint by the typedef, which gets into BTF only if something
 * has that type. It may write to @writable bytes behind the first argument.
 */
#define __TE_BPF_POINT(class, point, params, values, writable) \
	typedef void (*btf_trace_##point)(void *__data, PARAMS params); \
	static btf_trace_##point __bpf_typed_##point __used __section(".discard.btf_trace"); \
	static struct bpf_raw_event_map __bpf_point_##point __used \
	__section("__bpf_raw_tp_map") = { \
		&__tracepoint_##point, __bpf_trace_##class, COUNT_ARGS values, writable \
	};

#else

#define __TE_BPF_CLASS(class, params, values)
#define __TE_BPF_POINT(class, point, params, values, writable)

#endif /* CONFIG_BPF_EVENTS */
#endif /* _TRACE_EVENT_BPF_H */
