#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Calls too deep for the shadow stack are shown as lost, and the graph stays whole.
. "$FILES/lib.sh"

load subject
pin 0
put set_ftrace_filter subject_recurse
put current_tracer function_graph
put options/funcgraph-overrun 1

run recurse 40
counts 39 '\{$'
counts 39 '\}$'
counts 1 '\|  {79}subject_recurse \[subject\]\(\);$'
lacks 'Overruns: [1-9]'

put trace
run recurse 300
opened=$(count '\{$')
counts "$opened" '\} /\* subject_recurse \[subject\] \*/$'
overruns=$(sed -n 's/^ (Overruns: \(.*\))$/\1/p' trace | tail -n 1)
is "calls shown or counted" $((opened + overruns)) 300
counts 1 "^CPU:0 \[LOST $((2 * overruns)) EVENTS\]$"
