#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With the whole kernel traced and the settings changing, each kept tree is whole.
# leak-scan: yes
# flavours: default debug distro
. "$FILES/lib.sh"

put buffer_size_kb 4096
put set_graph_keep 'error || duration > 100ms'
put current_tracer function_graph
mkdir instances/paths
put instances/paths/set_ftrace_filter '*sched*' '*exit*' '*irq*' '*_sys_*'
put instances/paths/current_tracer callpath

for job in exec signal migrate; do
	"$FILES/workload" $job 5 &
	put trace_clock mono
	put instances/paths/callpath/folded
	put options/sleep-time 0
	put instances/paths/options/sleep-time 0
	put trace_clock local
	put options/sleep-time 1
	wait $! || fail "workload $job"
done
has ';schedule[; ]' instances/paths/callpath/folded
rmdir instances/paths

put set_graph_keep error
put trace
"$FILES/workload" signal 5 &
"$FILES/workload" exec 2 || fail "workload exec"
wait $! || fail "workload signal"
put tracing_on 0
graph > /tmp/graph
put current_tracer nop

at_least trees "$(count 'began in' /tmp/graph)" 5
is origins "$(count 'origin of' /tmp/graph)" "$(count 'began in' /tmp/graph)"
is "lines out of place" "$(awk '{ match($0, /^ */); if ($1 == "}") depth--
	wrong += RLENGTH != 2 * depth; if ($NF == "{") depth++ } END { print wrong + depth }' /tmp/graph)" 0
