// SPDX-License-Identifier: GPL-2.0
/*
 * A module that Linux calls once more as it frees the module's parameters.
 */
#include "command.h"

static traced void straggler_free(void *unused)
{
	pr_info("straggler: the last word\n");
	barrier();
}

static const struct kernel_param_ops late_ops = { .free = straggler_free };
module_param_cb(late, &late_ops, NULL, 0);

static traced void straggler_leave(void)
{
	barrier();
}

static void __exit straggler_exit(void)
{
	straggler_leave();
}
module_exit(straggler_exit);

MODULE_DESCRIPTION("Code that runs late in an unloading");
MODULE_LICENSE("GPL");
