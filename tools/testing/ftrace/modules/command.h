/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Lets a test drive a module: "echo NAME [NUMBER] > /proc/MODULE" runs one of the
 * module's commands in the writer's task, and the write fails if the command does.
 */
#ifndef _TEST_COMMAND_H
#define _TEST_COMMAND_H

#include <linux/module.h>
#include <linux/proc_fs.h>
#include <linux/uaccess.h>

/* A function that keeps its name and its arguments, and is really called. */
#ifdef CONFIG_CC_IS_CLANG
#define traced noinline __used
#else
#define traced noinline __noclone
#endif

struct command {
	const char *name;
	int (*run)(long number);
};

static notrace ssize_t command_write(struct file *file, const char __user *from, size_t size,
				     loff_t *pos)
{
	const struct command *command = pde_data(file_inode(file));
	char line[64] = "", name[32];
	long number = 1;

	if (size >= sizeof(line))
		return -E2BIG;
	if (copy_from_user(line, from, size))
		return -EFAULT;
	if (sscanf(line, "%31s %ld", name, &number) < 1)
		return -EINVAL;

	for (; command->name; command++)
		if (!strcmp(command->name, name))
			return command->run(number) ?: size;
	return -ENOENT;
}

static const struct proc_ops command_ops = {
	.proc_write = command_write,
};

/* @commands ends with an empty entry. */
static inline int commands_add(const struct command *commands)
{
	if (!proc_create_data(KBUILD_MODNAME, 0200, NULL, &command_ops, (void *)commands))
		return -ENOMEM;
	return 0;
}

static inline void commands_remove(void)
{
	remove_proc_entry(KBUILD_MODNAME, NULL);
}

#endif /* _TEST_COMMAND_H */
