// SPDX-License-Identifier: GPL-2.0
/*
 * A pstore back end that counts the calls it is given to keep.
 */
#include <linux/module.h>
#include <linux/pstore.h>

#include "subject.h"

static unsigned int leaves, others;
module_param(leaves, uint, 0444);
MODULE_PARM_DESC(leaves, "Calls of subject_leaf()");
module_param(others, uint, 0444);
MODULE_PARM_DESC(others, "Calls of other functions");

static notrace int keep(struct pstore_record *record)
{
	const struct pstore_ftrace_record *call = (const void *)record->buf;

	if (call->ip - (unsigned long)subject_leaf <= 8)
		leaves++;
	else
		others++;
	return 0;
}

static ssize_t read_nothing(struct pstore_record *record)
{
	return 0;
}

static struct pstore_info backend = {
	.owner = THIS_MODULE,
	.name = KBUILD_MODNAME,
	.flags = PSTORE_FLAGS_FTRACE,
	.read = read_nothing,
	.write = keep,
};

static int __init keeper_init(void)
{
	return pstore_register(&backend);
}
module_init(keeper_init);

static void __exit keeper_exit(void)
{
	pstore_unregister(&backend);
}
module_exit(keeper_exit);

MODULE_DESCRIPTION("A pstore back end for function records");
MODULE_LICENSE("GPL");
