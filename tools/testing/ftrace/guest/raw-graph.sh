#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Calls and returns in raw pages have the depths and durations of the graph's text.
. "$FILES/lib.sh"

load subject
pin 0
trace_tree function_graph
for _ in $(seq 100); do
	run tree
done
put tracing_on 0
sed -nE 's/^[^|]* ([0-9]+)\.([0-9]{3}) us.*/\1\2/p' trace | sed 's/^0*\(.\)/\1/' > /tmp/short
"$FILES/rawread" 4096 per_cpu/cpu0/trace_pipe_raw drain > /tmp/raw || fail rawread

counts 1000 . /tmp/raw
same "the last tree" "$(tail -n 10 /tmp/raw | cut -d ' ' -f 4-6)" <<TREE
call subject_outer 0
call subject_inner 1
call subject_leaf 2
return subject_leaf 2
call subject_leaf 2
return subject_leaf 2
return subject_inner 1
call subject_fail 1
return subject_fail 1
return subject_outer 0
TREE
is "kinds of line" "$(cut -d ' ' -f 4-6 /tmp/raw | sort -u | wc -l)" 8

# From 10 ms on, the text leaves digits out.
at_least "durations" "$(wc -l < /tmp/short)" 400
same durations "$(awk '$4 == "return" && $8 < 10000000 { print $8 }' /tmp/raw)" < /tmp/short
