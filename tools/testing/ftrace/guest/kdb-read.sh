#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# kdb shows the trace, records nothing in any instance meanwhile, and leaves each
# switch as it was. kdb-read.py types the commands.
# flavours: debug
# append: kgdboc=ttyS0
. "$FILES/lib.sh"

debug() {
	put /proc/sysrq-trigger g
}

load subject
pin 0
debug

mkdir instances/on instances/off
for instance in . instances/on instances/off; do
	put $instance/set_ftrace_filter subject_leaf 'kdb_*' kgdb_nmicallback
	put $instance/current_tracer function
done
put instances/off/tracing_on 0
put instances/on/trace_marker in an instance
run leaf 1200
# The clock may count only ticks, and yet must put the two CPUs in order.
sleep 0.05
taskset 2 sh -c 'echo on the other CPU > trace_marker'
sleep 0.05
printf 'first\nsecond %0300d\n' 7 > /tmp/marker
cat /tmp/marker > trace_marker
debug

is "the switches" "$(cat tracing_on instances/on/tracing_on instances/off/tracing_on | words)" '1 1 0'
run leaf 34
for instance in . instances/on; do
	counts 1234 ': subject_leaf <-run_leaf$' $instance/trace
	lacks ': (kdb|kgdb)_' $instance/trace
done
is "the instance that was off" "$(records instances/off/trace)" ''

put options/func-args 1
put trace
run leaf 2
debug

trace_tree function_graph
run tree
debug

put options/funcgraph-args 1
put options/funcgraph-retaddr 1
put options/funcgraph-retval 1
put trace
run tree
put tracing_on 0
debug
reads tracing_on 0

put options/func-args 0
put current_tracer function
put buffer_size_kb 8
put tracing_on 1
run leaf 20000
debug
