#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each instance has its own tracer, filters, pids, clock, options and buffer.
# leak-scan: yes
. "$FILES/lib.sh"

load subject
pin 0
mkdir instances/a instances/b instances/c || fail "cannot make instances"
mkdir instances/a 2> /dev/null && fail "made an instance twice"
reads instances/a/current_tracer nop

put instances/a/set_ftrace_filter subject_leaf
put instances/a/current_tracer function
put instances/a/trace_clock counter
put instances/a/options/print-parent 0
put instances/b/set_ftrace_filter subject_outer subject_fail
put instances/b/current_tracer function_graph
put instances/c/set_ftrace_filter subject_outer subject_inner subject_leaf
put instances/c/current_tracer function_graph
trace_tree function
run tree

is top "$(called)" "$TREE"
is a "$(bodies instances/a/trace | words)" 'subject_leaf subject_leaf'
is b "$(graph instances/b/trace | words)" 'subject_outer() { subject_fail(); }'
is c "$(graph instances/c/trace | words)" \
	'subject_outer() { subject_inner() { subject_leaf(); subject_leaf(); } }'
has '^subject_leaf \[subject\] \(3\)' enabled_functions
has '\[local\]' trace_clock
has '\[local\]' instances/b/trace_clock

put instances/a/tracing_on 0
put instances/b/set_ftrace_pid 1
put instances/c/trace
run tree
counts 10 '^[^#]'
counts 2 '^[^#]' instances/a/trace
counts 1 subject_fail instances/b/trace
counts 2 subject_leaf instances/c/trace

put instances/c/trace_marker only here
counts 1 'only here' instances/c/trace
lacks 'only here'
size=$(cat buffer_size_kb)
put instances/b/buffer_size_kb 64
between "b's size" "$(cat instances/b/buffer_size_kb)" 64 68
reads buffer_size_kb "$size"

exec 5< instances/a/trace
rmdir instances/a 2> /tmp/said && fail "removed an instance in use"
has 'busy' /tmp/said
exec 5<&-
rmdir instances/a instances/b instances/c || fail "cannot remove instances that trace"
is instances "$(ls instances)" ''
has '^subject_leaf \[subject\] \(1\)' enabled_functions
put trace
run tree
is "top, alone again" "$(called)" "$TREE"

mkdir instances/a
reads instances/a/set_ftrace_filter '#### all functions enabled ####'
counts 0 '^[^#]' instances/a/trace
