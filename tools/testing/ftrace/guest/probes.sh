#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# kprobes, kretprobes and fprobes see every call, alone and beside each tracer.
# not-on: arm64 arm
. "$FILES/lib.sh"

# sees PROBE HOW ARGUMENTS RESULTS: the sums over 100 calls.
sees() {
	put trace
	put /proc/prober "$1" "$2"
	has '^subject_leaf \[subject\] \([12]\) R' enabled_functions
	run leaf 100
	put /proc/prober "$1" 0
	run leaf 10
	is "$1 beside $tracer" "$(parameter prober arguments) $(parameter prober results)" "$3 $4"
	[ "$tracer" = nop ] || counts 110 'subject_leaf( <-| \[subject\]\(\);)'
	put /sys/module/prober/parameters/arguments 0
	put /sys/module/prober/parameters/results 0
}

load subject
load prober
pin 0
put set_ftrace_filter subject_leaf
for tracer in nop function function_graph; do
	put current_tracer $tracer
	sees kprobe 1 4950 0
	sees kretprobe 1 0 5050
	sees fprobe 1 4950 5050
	sees fprobe 2 4950 5050
done
put current_tracer nop
reads enabled_functions ''
