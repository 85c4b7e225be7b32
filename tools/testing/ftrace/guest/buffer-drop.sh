#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Without "overwrite" a full buffer refuses new records, and counts them exactly.
. "$FILES/lib.sh"

load subject
pin 0
put buffer_size_kb 16
put options/overwrite 0
run say 10000

kept=$(cpu_stat 0 entries)
between "records kept" "$kept" 100 5000
is "dropped events" "$(cpu_stat 0 'dropped events')" $((10000 - kept))
is overrun "$(cpu_stat 0 overrun)" 0
is records "$(numbered said)" "1-$kept"

# Reading makes room.
put tracing_on 0
until "$FILES/pipeio" read trace_pipe > /tmp/part && grep -q EAGAIN /tmp/part; do
	[ -s /tmp/part ] || break
	cat /tmp/part >> /tmp/pipe
done
is "records read" "$(numbered said /tmp/pipe)" "1-$kept"
is "read events" "$(cpu_stat 0 'read events')" "$kept"
is entries "$(cpu_stat 0 entries)" 0
put tracing_on 1
run say 50
is "records after reading" "$(numbered said)" 1-50

put set_ftrace_filter subject_leaf
put current_tracer function
run leaf 10000
kept=$(count subject_leaf)
is "calls dropped" "$(cpu_stat 0 'dropped events')" $((10000 - kept))
