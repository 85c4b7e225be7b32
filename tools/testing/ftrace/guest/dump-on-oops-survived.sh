#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The sysctl can ask for the crashed CPU alone. Tracing works after an oops and its dump.
# warns: yes
# console: (BUG:|Unable to handle) kernel NULL pointer dereference
# console: Dumping ftrace buffer:
# console: us.: subject_bottom <-subject_middle
# console-not: on the other CPU
. "$FILES/lib.sh"

load subject
reads /proc/sys/kernel/ftrace_dump_on_oops 0
put /proc/sys/kernel/ftrace_dump_on_oops orig_cpu
put set_ftrace_filter subject_bottom subject_leaf
put current_tracer function
taskset 2 sh -c 'echo on the other CPU > trace_marker'
taskset 1 sh -c 'echo oops > /proc/subject' && fail "the task outlived its oops"

put tracing_on 1
put trace
run leaf 100
counts 100 subject_leaf
