#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Linux's samples of direct calls work alone on a site and beside each tracer.
# flavours: default debug distro
# not-on: arm
. "$FILES/lib.sh"

says() {
	sleep 0.05
	grep -qE "$1" trace
}

put set_ftrace_filter wake_up_process handle_mm_fault
for tracer in nop function function_graph; do
	put current_tracer $tracer
	load ftrace-direct
	has '^wake_up_process \([12]\) .* D ' enabled_functions
	has 'direct-->my_tramp' enabled_functions
	eventually says 'waking up .*-[0-9]'
	[ $tracer = nop ] || has 'wake_up_process( <-|\()'
	unload ftrace_direct

	# Four arguments reach the trampoline, and then the function.
	load ftrace-direct-too
	eventually says 'handle mm fault vma=.* address=[0-9a-f]+ flags='
	unload ftrace_direct_too

	put trace
	sleep 0.1
	lacks 'waking up|handle mm fault'
done
put current_tracer nop

# The tracer comes and goes under the direct call.
load ftrace-direct
for tracer in function function_graph nop; do
	put current_tracer $tracer
	eventually says 'waking up .*-[0-9]'
done
unload ftrace_direct

load ftrace-direct-modify
eventually says 'my direct func1'
eventually says 'my direct func2'
unload ftrace_direct_modify
reads enabled_functions ''
