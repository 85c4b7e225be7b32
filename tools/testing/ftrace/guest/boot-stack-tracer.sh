#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The stack tracer runs from boot, with its filter from the command line.
# append: stacktrace stacktrace_filter=vfs_write
. "$FILES/lib.sh"

reads /proc/sys/kernel/stack_tracer_enabled 1
reads stack_trace_filter vfs_write
counts 1 . enabled_functions
writes 1
at_least stack_max_size "$(cat stack_max_size)" 100
has '^  0\) .* vfs_write\+' stack_trace
