// SPDX-License-Identifier: GPL-2.0
/* Weak, empty stand-ins that let the kernel link while the layers are written. */
#include <linux/ftrace.h>
#include <linux/trace.h>
