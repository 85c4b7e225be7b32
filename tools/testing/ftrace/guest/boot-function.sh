#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Boot itself is traced, with the filters, options, clock and size on the command line.
# append: ftrace=function ftrace_filter=do_one_initcall,vfs_*read ftrace_notrace=vfs_read
# append: trace_options=sym-offset,noirq-info trace_clock=global trace_buf_size=3M alloc_snapshot
. "$FILES/lib.sh"

reads current_tracer function
has '^do_one_initcall$' set_ftrace_filter
has '^vfs_iter_read$' set_ftrace_filter
reads set_ftrace_notrace vfs_read
has '\[global\]' trace_clock
between buffer_size_kb "$(cat buffer_size_kb)" 3072 3076
has 'Snapshot is allocated' snapshot

at_least initcalls "$(count '^ +swapper/0-1 +\[00[01]\] +[0-9.]+: do_one_initcall\+0x')" 100
lacks ': vfs_read'
