#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Two CPUs write at once: each keeps all of its own, and "trace" merges them by time.
. "$FILES/lib.sh"

load subject
put set_ftrace_filter subject_leaf
put current_tracer function
taskset 1 sh -c 'echo leaf 3000 > /proc/subject' &
taskset 2 sh -c 'echo leaf 2000 > /proc/subject'
wait

counts 3000 '\[000\] .*: subject_leaf <-run_leaf$'
counts 2000 '\[001\] .*: subject_leaf <-run_leaf$'
has '^# entries-in-buffer/entries-written: 5000/5000 +#P:2$'
in_time_order
counts 3000 '^[^#]' per_cpu/cpu0/trace
counts 2000 '^[^#]' per_cpu/cpu1/trace
is entries "$(cpu_stat 0 entries) $(cpu_stat 1 entries)" "3000 2000"

put per_cpu/cpu0/trace
counts 0 '\[000\]'
counts 2000 '\[001\]'
put trace
counts 0 '^[^#]'
has 'entries-written: 0/0 '
