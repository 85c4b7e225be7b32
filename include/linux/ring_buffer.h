/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The trace buffer is private to kernel/trace/. Much of the kernel reaches
 * these headers only by way of this one.
 */
#ifndef _LINUX_RING_BUFFER_H
#define _LINUX_RING_BUFFER_H

#include <linux/mm.h>
#include <linux/poll.h>
#include <linux/seq_file.h>

#endif /* _LINUX_RING_BUFFER_H */
