#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A CPU's records outlive its going offline, and a CPU that comes late is traced.
# append: maxcpus=1
. "$FILES/lib.sh"

online() {
	put /sys/devices/system/cpu/cpu1/online "$1"
}

on_cpu1() {
	taskset 2 sh -c "echo $* > /proc/subject" || fail "cannot run on CPU 1"
}

load subject
put set_ftrace_filter subject_leaf
put current_tracer function
online 1
on_cpu1 leaf 100
online 0
counts 100 '\[001\].*subject_leaf'
has '#P:1$'
online 1
on_cpu1 leaf 50
counts 150 '\[001\].*subject_leaf' per_cpu/cpu1/trace

# Sites are patched and the buffer grows while the CPU is away.
online 0
put buffer_size_kb 4000
trace_tree function_graph
online 1
put trace
on_cpu1 leaf 30000
is entries "$(cpu_stat 1 entries)" 60000

# The idle task leaves hooked calls that never return.
put set_ftrace_filter
for _ in 1 2 3; do
	online 0
	online 1
done
put set_ftrace_filter subject_outer subject_fail
put trace
on_cpu1 tree
is graph "$(graph per_cpu/cpu1/trace | grep -A2 subject_outer | words)" \
	'subject_outer() { subject_fail(); }'
