#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Linux's samples of one direct call on several sites work beside function_graph.
# flavours: debug distro arm64
. "$FILES/lib.sh"

says() {
	sleep 0.05
	grep -q "$1" trace
}

put set_ftrace_filter schedule
put current_tracer function_graph

load ftrace-direct-multi
counts 2 '^(schedule|wake_up_process) .* D ' enabled_functions
put trace
sleep 0.2
put tracing_on 0
has '/\* ip ffff[0-9a-f]{12} \*/'
has '\|  +schedule\(\)'
unload ftrace_direct_multi

put current_tracer nop
put buffer_size_kb 64
put tracing_on 1
load ftrace-direct-multi-modify
eventually says 'my direct func1 ip'
eventually says 'my direct func2 ip'
unload ftrace_direct_multi_modify
reads enabled_functions ''
