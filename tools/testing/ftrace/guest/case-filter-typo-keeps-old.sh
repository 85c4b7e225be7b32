#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A mistyped filter leaves the old one in force: the tracer does not widen to every function.
. "$FILES/lib.sh"

put set_ftrace_filter vfs_read
put current_tracer function
refuses EINVAL set_ftrace_filter vfs_raed
reads set_ftrace_filter vfs_read
counts 1 . enabled_functions
