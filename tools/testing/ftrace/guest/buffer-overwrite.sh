#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A full buffer loses its oldest records, and counts them exactly.
. "$FILES/lib.sh"

load subject
pin 0
put buffer_size_kb 16
reads options/overwrite 1
run say 10000

kept=$(cpu_stat 0 entries)
lost=$((10000 - kept))
between "records kept" "$kept" 100 5000
is overrun "$(cpu_stat 0 overrun)" $lost
is "dropped events" "$(cpu_stat 0 'dropped events')" 0
is records "$(numbered said)" "$((lost + 1))-10000"
has "entries-written: $kept/10000 "

# CPU 1's history starts later, and the text says where.
taskset 2 sh -c 'echo late > trace_marker'
counts 1 '^##### CPU 1 buffer started ####$'
put options/annotate 0
lacks 'buffer started'

"$FILES/pipeio" read per_cpu/cpu0/trace_pipe > /tmp/pipe
is "first line of the pipe" "$(head -n 1 /tmp/pipe)" "CPU:0 [LOST $lost EVENTS]"

for tracer in function function_graph; do
	put set_ftrace_filter subject_leaf
	put current_tracer $tracer
	run leaf 10000
	at_least "$tracer overrun" "$(cpu_stat 0 overrun)" 1
	is "$tracer records" $(($(cpu_stat 0 entries) + $(cpu_stat 0 overrun))) \
		"$([ $tracer = function ] && echo 10000 || echo 20000)"
done
