/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The kernel's dialect of C: types, attributes, arithmetic, atomics and barriers.
 */
#ifndef _SHIM_LANGUAGE_H
#define _SHIM_LANGUAGE_H

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef unsigned long long u64;
typedef int s32;
typedef long long s64;

#define BITS_PER_LONG	(__SIZEOF_LONG__ * 8)
#define U8_MAX		UINT8_MAX
#define U16_MAX		UINT16_MAX
#define U32_MAX		UINT32_MAX
#define U64_MAX		UINT64_MAX

#define __force
#define __init
#define __percpu
#define __rcu
#define __aligned(bytes)	__attribute__((__aligned__(bytes)))
#define __read_mostly
#define __ro_after_init
#define __uninitialized
#define __cacheline_aligned_in_smp
#define __alias(symbol)		__attribute__((__alias__(#symbol)))
#define __cleanup(function)	__attribute__((__cleanup__(function)))
#define __maybe_unused		__attribute__((__unused__))
#define __packed		__attribute__((__packed__))
#define __used			__attribute__((__used__))
#define noinline		__attribute__((__noinline__))

#undef static_assert
#define static_assert(condition)	_Static_assert(condition, #condition)

/* Defined as 1, the option's value is shorter than its name. */
#define SHIM_LENGTH(text)	sizeof(#text)
#define IS_ENABLED(option)	(SHIM_LENGTH(option) == sizeof("1"))

#define ___PASTE(a, b)		a##b
#define __PASTE(a, b)		___PASTE(a, b)
#define likely(x)		__builtin_expect(!!(x), 1)
#define unlikely(x)		__builtin_expect(!!(x), 0)

#define ARRAY_SIZE(array)	(sizeof(array) / sizeof(*(array)))
#define cpu_to_le64		htole64
#define div_u64(n, d)		((n) / (u32)(d))
#define div64_u64(n, d)		((n) / (d))
#define BIT(n)			(1UL << (n))
#define DIV_ROUND_UP(n, d)	(((n) + (d) - 1) / (d))
#define round_up(n, step)	((((n) - 1) | ((step) - 1)) + 1)
#define min(a, b)		({ __auto_type _a = (a); __auto_type _b = (b); _a < _b ? _a : _b; })
#define max(a, b)		({ __auto_type _c = (a); __auto_type _d = (b); _c > _d ? _c : _d; })
#define min_t(type, a, b)	min((type)(a), (type)(b))
#define max_t(type, a, b)	max((type)(a), (type)(b))
#define swap(a, b)		({ __auto_type _e = (a); (a) = (b); (b) = _e; })

#define container_of(ptr, type, field)	((type *)((char *)(ptr) - offsetof(type, field)))
#define struct_size_t(type, field, n)	(sizeof(type) + (n) * sizeof(*((type *)0)->field))
#define struct_size(ptr, field, n)	struct_size_t(typeof(*(ptr)), field, n)
#define DECLARE_BITMAP(name, bits)	unsigned long name[DIV_ROUND_UP(bits, BITS_PER_LONG)]
#define test_bit(n, map)		((map)[(n) / BITS_PER_LONG] >> (n) % BITS_PER_LONG & 1)

#define SHIM_UNALIGNED(ptr)		(((struct { typeof(*(ptr)) x; } __packed *)(ptr))->x)
#define get_unaligned(ptr)		SHIM_UNALIGNED(ptr)
#define put_unaligned(value, ptr)	(SHIM_UNALIGNED(ptr) = (value))

static inline unsigned long roundup_pow_of_two(unsigned long n)
{
	return n == 1 ? 1 : 1UL << (BITS_PER_LONG - __builtin_clzl(n - 1));
}

static inline u64 mul_u64_u32_shr(u64 a, u32 mult, unsigned int shift)
{
	u64 low = (a & U32_MAX) * mult, high = (a >> 32) * mult;

	return (low >> shift) + (high << (32 - shift));
}

#define barrier()			__atomic_signal_fence(__ATOMIC_SEQ_CST)
#define READ_ONCE(x)			__atomic_load_n(&(x), __ATOMIC_RELAXED)
#define WRITE_ONCE(x, value)		__atomic_store_n(&(x), value, __ATOMIC_RELAXED)
#define smp_load_acquire(p)		__atomic_load_n(p, __ATOMIC_ACQUIRE)
#define smp_store_release(p, value)	__atomic_store_n(p, value, __ATOMIC_RELEASE)
#define smp_rmb()			__atomic_thread_fence(__ATOMIC_ACQUIRE)
#define smp_wmb()			__atomic_thread_fence(__ATOMIC_RELEASE)

typedef struct {
	int counter;
} atomic_t;

typedef struct {
	long counter;
} local_t;

#define ATOMIC_INIT(n)			{ n }
#define atomic_read(v)			READ_ONCE((v)->counter)
#define atomic_set(v, n)		WRITE_ONCE((v)->counter, n)
#define atomic_inc(v)			raw_atomic_add(1, v)
#define atomic_dec(v)			raw_atomic_add(-1, v)
#define raw_atomic_read			atomic_read
#define raw_atomic_add(n, v)		__sync_add_and_fetch(&(v)->counter, n)
#define raw_atomic_xchg(v, n)		__atomic_exchange_n(&(v)->counter, n, __ATOMIC_SEQ_CST)
#define raw_atomic_set_release(v, n)	smp_store_release(&(v)->counter, n)
#define raw_atomic_sub(n, v)		raw_atomic_add(-(n), v)
#define raw_atomic_add_return		raw_atomic_add
#define raw_atomic_or(bits, v)		__sync_or_and_fetch(&(v)->counter, bits)
#define raw_atomic_andnot(bits, v)	__sync_and_and_fetch(&(v)->counter, ~(bits))
#define atomic_inc_unless_negative(v)	(atomic_read(v) >= 0 && (atomic_inc(v), true))
#define atomic_dec_unless_positive(v)	(atomic_read(v) <= 0 && (atomic_dec(v), true))
#define atomic_inc_not_zero(v)		(atomic_read(v) && (atomic_inc(v), true))
#define local_read			atomic_read
#define local_set			atomic_set
#define local_inc			atomic_inc
#define local_cmpxchg(v, old, new)	__sync_val_compare_and_swap(&(v)->counter, old, new)

#endif /* _SHIM_LANGUAGE_H */
