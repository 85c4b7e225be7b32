#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The same as nmi-inside-graph, under a clock that entry code must call.
# timeout: 600
# flavours: default debug distro
# not-on: arm64 arm
. "$FILES/lib.sh"

load nester
pin 0
put set_ftrace_filter 'nester_task*' nester_nmi
put trace_clock boot
put current_tracer function_graph
put options/funcgraph-tail 1
put /proc/nester calls 1
writes=$(parameter nester writes)
nmis=$(parameter nester nmis)
at_least "NMIs inside the tracer" "$(parameter nester nested)" 30

cat trace > /tmp/trace
counts "$writes" 'nester_task \[nester\]\(\) \{$' /tmp/trace
counts "$writes" '\} /\* nester_task \[nester\] \*/$' /tmp/trace
counts "$writes" 'nester_task_leaf \[nester\]\(\)' /tmp/trace
counts "$(count 'nester_task_leaf.*\{$' /tmp/trace)" '\} /\* nester_task_leaf ' /tmp/trace
counts "$nmis" 'nester_nmi \[nester\]\(\);$' /tmp/trace
