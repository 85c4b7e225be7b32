#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_json and trace_dat end, stay valid and count what they miss, whatever writers do
# meanwhile. The checks are in exports-losses.py.
# needs: trace-cmd
. "$FILES/lib.sh"

# overtaken NAME MORE: of 6000 events some are read, and then MORE are written.
overtaken() {
	put trace
	tell count 6000
	exec 5< trace_json 6< trace_dat
	dd bs=1000 count=20 status=none <&5 > /tmp/json
	dd bs=1000 count=20 status=none <&6 > /tmp/dat
	tell count "$2"
	cat <&5 >> /tmp/json
	cat <&6 >> /tmp/dat
	exec 5<&- 6<&-
	send "$1.json" /tmp/json
	send "$1.dat" /tmp/dat
}

pin 0
load teller
put buffer_size_kb 600
put set_event teller:count
overtaken partly 4500
overtaken wholly 20000

put options/pause-on-trace 1
overtaken paused 20000
put options/pause-on-trace 0

put buffer_size_kb 16
put options/overwrite 0
put trace
tell count 6000
send full.json trace_json
send full.dat trace_dat
put options/overwrite 1
put set_event

# The reader's own calls are recorded, and so are a task's that keeps changing its CPU.
put buffer_size_kb 32
"$FILES/workload" migrate 1000000000 &
put current_tracer function_graph
cat trace_json > /tmp/json || fail "cannot read trace_json"
cat trace_dat > /tmp/dat || fail "cannot read trace_dat"
put current_tracer nop
kill $!
wait
send busy.json /tmp/json
send busy.dat /tmp/dat

# More tasks than trace_json follows at a time, each with a call that never returns.
put buffer_size_kb 600
put set_ftrace_filter "${SYS}exit_group"
put current_tracer function_graph
"$FILES/workload" fork 1100 || fail "cannot fork"
put tracing_on 0
send crowd.json trace_json
