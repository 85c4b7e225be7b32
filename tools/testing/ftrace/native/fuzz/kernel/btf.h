/* SPDX-License-Identifier: GPL-2.0 */
/* Linux declares BTF's functions only under this option, which must not change other headers. */
#include <linux/bpfptr.h>
#include <linux/bsearch.h>
#include <linux/btf_ids.h>

#define CONFIG_BPF_SYSCALL	1
#include <linux/btf.h>
#undef CONFIG_BPF_SYSCALL

/* What the compiler has made of described.c. */
extern const struct btf_header described;
