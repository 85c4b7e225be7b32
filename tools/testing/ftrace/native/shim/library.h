/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What histograms use of the kernel beyond kernel.h: strings, and more atomics.
 */
#ifndef _SHIM_LIBRARY_H
#define _SHIM_LIBRARY_H

#include <ctype.h>
#include <stdio.h>

#define SZ_32K		32768
#define GOLDEN_RATIO_64	0x61c8864680b583ebULL

#define ____cacheline_aligned_in_smp
#define DEFINE_FREE(...)

#define cpu_relax()		barrier()
#define ilog2(n)		(31 - __builtin_clz(n))

static inline u64 rol64(u64 word, int bits)
{
	return word << bits | word >> (64 - bits);
}

typedef struct {
	s64 counter;
} atomic64_t;

#define raw_cmpxchg				__sync_val_compare_and_swap
#define raw_atomic_cmpxchg			local_cmpxchg
#define raw_atomic64_cmpxchg			local_cmpxchg
#define raw_atomic64_read			atomic_read
#define raw_atomic64_inc			atomic_inc
#define raw_atomic64_read_acquire(v)		smp_load_acquire(&(v)->counter)
#define raw_atomic64_set_release(v, value)	smp_store_release(&(v)->counter, value)

static inline bool raw_atomic64_try_cmpxchg(atomic64_t *v, s64 *old, s64 new)
{
	s64 wanted = *old;

	*old = raw_atomic64_cmpxchg(v, wanted, new);
	return *old == wanted;
}

static inline int raw_atomic_fetch_add_unless(atomic_t *v, int more, int limit)
{
	int old;

	do {
		old = atomic_read(v);
	} while (old != limit && raw_atomic_cmpxchg(v, old, old + more) != old);
	return old;
}

#define kzalloc(size, ...)		shim_zalloc(size)

#define gfp_t	int

static inline char *kmemdup_nul(const char *text, size_t length, gfp_t gfp)
{
	char *copy = shim_zalloc(length + 1);

	return copy ? memcpy(copy, text, length) : NULL;
}

static inline char *kstrndup(const char *text, size_t most, gfp_t gfp)
{
	return kmemdup_nul(text, strnlen(text, most), gfp);
}

static inline char *skip_spaces(const char *text)
{
	while (isspace(*text))
		text++;
	return (char *)text;
}

static inline void strim(char *text)
{
	for (size_t end = strlen(text); end && isspace(text[end - 1]);)
		text[--end] = '\0';
}

static inline size_t str_has_prefix(const char *text, const char *prefix)
{
	return strncmp(text, prefix, strlen(prefix)) ? 0 : strlen(prefix);
}

static inline int kstrtou64(const char *text, int base, u64 *number)
{
	char *end;

	errno = 0;
	*number = strtoull(text, &end, base);
	return errno || *end || end == text ? -EINVAL : 0;
}

#define seq_buf_init(out, room, bytes)	(*(out) = (struct seq_buf){ room, bytes })
#define seq_buf_used(out)		((out)->len)
#define seq_buf_str(out)		((out)->buffer)
#define seq_buf_puts(out, text)		seq_buf_printf(out, "%s", text)
#define seq_buf_putc(out, c)		seq_buf_printf(out, "%c", c)
#define seq_buf_printf(out, ...) \
	seq_buf_wrote(out, snprintf((out)->buffer + (out)->len, (out)->size - (out)->len, __VA_ARGS__))

static inline void seq_buf_wrote(struct seq_buf *out, int length)
{
	out->len += length;
	assert(out->len < out->size);
}

static inline int match_string(const char * const *names, size_t count, const char *name)
{
	for (size_t n = 0; n < count; n++)
		if (!strcmp(names[n], name))
			return n;
	return -EINVAL;
}

#endif /* _SHIM_LIBRARY_H */
