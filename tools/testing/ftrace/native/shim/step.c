// SPDX-License-Identifier: GPL-2.0
/*
 * With -fsanitize=thread, GCC reports every access to memory to a library. This
 * file stands in for that library, and makes each a step. There is one thread.
 */
#include "check.h"

#define ACCESS(name)			\
	void __tsan_##name(void *at)	\
	{				\
		step();			\
	}

#define ACCESSES(size)	ACCESS(read##size) ACCESS(write##size)

ACCESSES(1) ACCESSES(2) ACCESSES(4) ACCESSES(8) ACCESSES(16) ACCESSES(_range)

#define UPDATE(bits, name, new)							\
	u##bits __tsan_atomic##bits##_##name(u##bits * at, u##bits value)	\
	{									\
		u##bits old;							\
										\
		step();								\
		old = *at;							\
		*at = (new);							\
		return old;							\
	}

#define ATOMICS(bits)								\
	UPDATE(bits, store, value)						\
	UPDATE(bits, exchange, value)						\
	UPDATE(bits, fetch_add, old + value)					\
	UPDATE(bits, fetch_sub, old - value)					\
	UPDATE(bits, fetch_or, old | value)					\
	UPDATE(bits, fetch_and, old & value)					\
	u##bits __tsan_atomic##bits##_load(const u##bits * at)			\
	{									\
		step();								\
		return *at;							\
	}

ATOMICS(8) ATOMICS(16) ATOMICS(32) ATOMICS(64)

#define COMPARE_EXCHANGE(bits)							\
	bool __tsan_atomic##bits##_compare_exchange_strong(u##bits * at, u##bits * old,	\
							   u##bits new)		\
	{									\
		step();								\
		if (*at != *old) {						\
			*old = *at;						\
			return false;						\
		}								\
		*at = new;							\
		return true;							\
	}

COMPARE_EXCHANGE(32) COMPARE_EXCHANGE(64)

void __tsan_init(void) { }
void __tsan_func_entry(void) { }
void __tsan_func_exit(void) { }
void __tsan_atomic_signal_fence(void) { }
void __tsan_atomic_thread_fence(void) { }

/* A copy can be torn. */
void *stepped_memcpy(void *to, const void *from, size_t size)
{
	size_t part = below(size + 1);

	step();
	memcpy(to, from, part);
	step();
	memcpy(to + part, from + part, size - part);
	return to;
}
