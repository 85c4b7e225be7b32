#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Mistakes on the command line leave a kernel that boots and traces.
# append: ftrace=no_such trace_clock=no_such trace_options=no_such,sym-addr ftrace_filter=no_such,vfs_write
. "$FILES/lib.sh"

reads current_tracer nop
has '\[local\]' trace_clock
reads options/sym-addr 1
reads set_ftrace_filter vfs_write
put current_tracer function
writes 10
counts 10 ' dd-.*: vfs_write '
