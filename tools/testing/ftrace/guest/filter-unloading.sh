#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A module's code may run after its exit function, when its sites have gone from the lists.
. "$FILES/lib.sh"

for tracer in function function_graph; do
	put set_ftrace_filter
	put current_tracer nop
	load straggler
	put set_ftrace_filter :mod:straggler
	put current_tracer $tracer
	dmesg -c > /dev/null
	unload straggler
	dmesg > /tmp/log
	counts 1 'straggler: the last word' /tmp/log
	has straggler_leave
done
