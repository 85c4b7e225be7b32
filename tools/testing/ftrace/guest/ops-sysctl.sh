#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# kernel.ftrace_enabled silences every callback, unless one is permanent.
. "$FILES/lib.sh"

SYSCTL=/proc/sys/kernel/ftrace_enabled

load subject
load callbacks
reads $SYSCTL 1
put set_ftrace_filter subject_leaf
put current_tracer function
put /proc/callbacks count 1

run leaf 1
put $SYSCTL 0
run leaf 10
refuses EBUSY /proc/callbacks permanent 1
add set_ftrace_filter subject_fail
put $SYSCTL 1
run leaf 100
run namesake
counts 101 subject_leaf
counts 1 subject_fail
is callbacks "$(parameter callbacks hits)" 101

put /proc/callbacks permanent 1
refuses EBUSY $SYSCTL 0
reads $SYSCTL 1
put /proc/callbacks permanent 0

put current_tracer function_graph
put $SYSCTL 0
run leaf 10
put $SYSCTL 1
run leaf 3
counts 3 subject_leaf
