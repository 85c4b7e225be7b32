#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A real oops dumps the trace on the console, and its stack shows no hooked return.
# append: ftrace_dump_on_oops oops=panic
# dies: yes
# console: (BUG:|Unable to handle) kernel NULL pointer dereference
# console: (RIP:|pc :|PC is at) .*subject_bottom\+
# console: ^(\[[^]]*\] ?)*( +[^ ].* from)? subject_middle\+0x
# console: ^(\[[^]]*\] ?)*( +[^ ].* from)? subject_top\+0x
# console: ^(\[[^]]*\] ?)*( +[^ ].* from)? command_write\+0x
# console: ^(\[[^]]*\] ?)*( +[^ ].* from)? vfs_write\+0x
# console-not: ^(\[[^]]*\] ?)*( +[^ ].* from)? return_to_handler\+0x
# console: Dumping ftrace buffer:
# console: \|  /\* on the other CPU \*/
# console: \|    subject_top \[subject\]\(\) \{
# console: \|      subject_middle \[subject\]\(\) \{
# console: Kernel panic
. "$FILES/lib.sh"

load subject
reads /proc/sys/kernel/ftrace_dump_on_oops 1
pin 0
put set_ftrace_filter proc_reg_write subject_top subject_middle subject_bottom
put current_tracer function_graph
taskset 2 sh -c 'echo on the other CPU > trace_marker'
run oops
fail "there was no oops"
