#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Stack dumps see through hooked returns: on the console, in the trace and in /proc.
# flavours: default debug distro
. "$FILES/lib.sh"

# With frame pointers there are no tail calls, so the command's own function shows too.
CHAIN='subject_bottom subject_middle subject_top (run_[a-z_]+ )?'
CHAIN="${CHAIN}command_write proc_reg_write vfs_write ksys_write"

load subject
pin 0
put set_ftrace_filter :mod:subject
add set_ftrace_filter proc_reg_write vfs_write ksys_write
put current_tracer function_graph

dmesg -c > /dev/null
run dump_stack
dmesg | sed -nE 's/^(\[[^]]*\] ?)*(.* from)? ([a-z0-9_]+)\+0x.*/\3/p' | words > /tmp/frames
has " $CHAIN " /tmp/frames
lacks return_to_handler /tmp/frames

run trace_stack
sed -n 's/^ => //p' trace | words > /tmp/frames
has "$CHAIN " /tmp/frames
lacks return_to_handler /tmp/frames

# Linux on arm unwinds no other task for /proc.
! on arm || exit 0
echo sleep 100000 > /proc/subject &
eventually grep -q subject_sleep /proc/$!/stack
sed -E 's/^[^ ]* ([^+]*)\+.*/\1/' /proc/$!/stack | words > /tmp/frames
kill $!
has 'subject_sleep command_write proc_reg_write vfs_write ksys_write ' /tmp/frames
