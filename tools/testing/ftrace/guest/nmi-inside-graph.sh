#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# An NMI lands on each instruction of a traced call and return, and is traced too: under
# the counter, and under a clock that entry code must call.
# timeout: 600
# flavours: default debug distro
# not-on: arm64 arm
. "$FILES/lib.sh"

pin 0
# Stepping through a timekeeper's clock can take longer than a tick, and it then starts over.
for clock in local perf; do
	load nester
	put set_ftrace_filter 'nester_task*' nester_nmi
	put trace_clock $clock
	put current_tracer function_graph
	put options/funcgraph-tail 1
	sweep calls 1 30

	cat trace > /tmp/trace
	counts "$writes" 'nester_task \[nester\]\(\) \{$' /tmp/trace
	counts "$writes" '\} /\* nester_task \[nester\] \*/$' /tmp/trace
	counts "$writes" 'nester_task_leaf \[nester\]\(\)' /tmp/trace
	counts "$(count 'nester_task_leaf.*\{$' /tmp/trace)" '\} /\* nester_task_leaf ' /tmp/trace
	counts "$nmis" 'nester_nmi \[nester\]\(\);$' /tmp/trace
	put current_tracer nop
	unload nester
done
