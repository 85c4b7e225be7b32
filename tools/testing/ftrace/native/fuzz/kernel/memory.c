// SPDX-License-Identifier: GPL-2.0
/*
 * Allocation, counted; and the memory that a probe or a filter may read.
 */
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "fuzz.h"

/* More is refused. A fuzzer soon finds the largest histogram, and would crawl. */
#define BLOCK_MAX	SZ_2M

bool starved;
long blocks_in_use;
unsigned long allocations, failing_allocation;
unsigned int reads;

kmem_buckets kmalloc_caches[NR_KMALLOC_TYPES];

void *__kmalloc_noprof(size_t size, gfp_t flags)
{
	if (!size)
		return ZERO_SIZE_PTR;
	if (++allocations == failing_allocation || size > BLOCK_MAX) {
		starved = true;
		return NULL;
	}
	blocks_in_use++;
	return flags & __GFP_ZERO ? calloc(1, size) : memset(malloc(size), 0xa5, size);
}

void kfree(const void *block)
{
	if (!ZERO_OR_NULL_PTR(block)) {
		blocks_in_use--;
		free((void *)block);
	}
}

void *__kmalloc_cache_noprof(struct kmem_cache *cache, gfp_t flags, size_t size)
{
	return __kmalloc_noprof(size, flags);
}

void *__kmalloc_large_noprof(size_t size, gfp_t flags)
{
	return __kmalloc_noprof(size, flags);
}

void *__kvmalloc_node_noprof(DECL_BUCKET_PARAMS(size, b), gfp_t flags, int node)
{
	return __kmalloc_noprof(size, flags);
}

void *__kmalloc_node_track_caller_noprof(DECL_BUCKET_PARAMS(size, b), gfp_t flags, int node,
					 unsigned long caller)
{
	return __kmalloc_noprof(size, flags);
}

void __percpu *pcpu_alloc_noprof(size_t size, size_t align, bool reserved, gfp_t gfp)
{
	return __kmalloc_noprof(size, __GFP_ZERO);
}

void kvfree(const void *block) __alias(kfree);
void free_percpu(void __percpu *block) __alias(kfree);

void kvfree_call_rcu(struct rcu_head *head, void *block)
{
	kfree(block);
}

void *kmemdup_noprof(const void *from, size_t size, gfp_t gfp)
{
	void *to = kmalloc(size, gfp);

	return ZERO_OR_NULL_PTR(to) ? to : memcpy(to, from, size);
}

void *kvmemdup(const void *from, size_t size, gfp_t gfp) __alias(kmemdup_noprof);

void *kmemdup_array(const void *from, size_t count, size_t size, gfp_t gfp)
{
	return kmemdup(from, count * size, gfp);
}

char *kmemdup_nul(const char *from, size_t length, gfp_t gfp)
{
	char *to = kzalloc(length + 1, gfp);

	return to ? memcpy(to, from, length) : NULL;
}

char *kstrndup(const char *from, size_t most, gfp_t gfp)
{
	return from ? kmemdup_nul(from, strnlen(from, most), gfp) : NULL;
}

char *kstrdup(const char *from, gfp_t gfp)
{
	return kstrndup(from, INT_MAX, gfp);
}

/* An xarray's nodes come and go with the ids that have been used, so they are not counted. */

struct kmem_cache *radix_tree_node_cachep;

void *kmem_cache_alloc_lru_noprof(struct kmem_cache *cache, struct list_lru *lru, gfp_t gfp)
{
	struct xa_node *node = calloc(1, sizeof(*node));

	INIT_LIST_HEAD(&node->private_list);
	return node;
}

/* An xarray reads a node after it has given it up, as RCU allows. */
void radix_tree_node_rcu_free(struct rcu_head *head)
{
	static void *waiting[16];
	static unsigned int next;

	free(waiting[next]);
	waiting[next] = container_of(head, struct xa_node, rcu_head);
	next = (next + 1) % ARRAY_SIZE(waiting);
}

/* Answers depend on how many reads there have been, so that no address bears on a run. */

long copy_from_kernel_nofault(void *to, const void *from, size_t size)
{
	memset(to, ++reads, size);
	return reads % 7 ? 0 : -EFAULT;
}

long copy_from_user_nofault(void *to, const void __user *from, size_t size)
{
	return copy_from_kernel_nofault(to, NULL, size);
}

unsigned long _copy_from_user(void *to, const void __user *from, unsigned long size)
{
	return copy_from_kernel_nofault(to, NULL, size) ? size : 0;
}

long strncpy_from_user(char *to, const char __user *from, long room)
{
	static const long lengths[] = { 3, 0, 2000, -EFAULT, 5000 };
	long length = min(lengths[reads++ % ARRAY_SIZE(lengths)], room);

	if (length >= 0)
		memset(memset(to, 0, min(length + 1, room)), 'a', length);
	return length;
}

long strncpy_from_kernel_nofault(char *to, const void *from, long room)
{
	long length = strncpy_from_user(to, NULL, room - 1);

	if (length < 0)
		return length;
	to[length] = '\0';
	return length + 1;
}

long strncpy_from_user_nofault(char *to, const void __user *from, long room)
{
	return strncpy_from_kernel_nofault(to, NULL, room);
}
