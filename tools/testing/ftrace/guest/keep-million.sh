#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# One failure among a million successes survives in 64 KB, though it slept and changed CPU.
# timeout: 240
. "$FILES/lib.sh"

load planter
pin 0
put buffer_size_kb 64
put set_ftrace_filter 'planter_*'
put set_graph_function planter_root
put set_graph_keep error
put options/funcgraph-abstime 1
put current_tracer function_graph
put /proc/planter among 1000000
put tracing_on 0

counts 1 'planter_root.*\{'
has 'planter_origin.* /\* origin of -ENOENT \*/$'
is "records lost" "$(($(cpu_stat 1 overrun) + $(cpu_stat 1 'dropped events')))" 0

# Each line has its own CPU and time, though all are in the buffer of the last CPU.
is "records of CPU 0" "$(cpu_stat 0 entries)" 0
has '\| +0\) .*planter_delay'
has '\| +1\) .*planter_origin\>.*\('
microseconds() {
	awk -v name="$1" '$0 ~ name { printf "%.0f\n", $1 * 1000000 }' trace
}
at_least "the sleep" $(($(microseconds planter_wander) - $(microseconds planter_delay))) 19000

at_least "the sleep in trace_json, in microseconds" \
	"$(sed -nE '/"name":"planter_delay/s/.*"dur":([0-9]+).*/\1/p' trace_json)" 19000
between "its end" "$(sed -nE '/"name":"planter_wander/s/.*"ts":([0-9]+).*/\1/p' trace_json)" \
	$(($(microseconds planter_wander) - 1)) $(($(microseconds planter_wander) + 1))

# Raw pages have the calls, the true durations and the verdict, and their time never goes back.
"$FILES/rawread" 4096 per_cpu/cpu1/trace_pipe_raw drain > /tmp/raw || fail rawread
is calls "$(awk '$4 == "call" { print $5 ":" $6 }' /tmp/raw | sed 's/planter_//' | words)" \
	'root:0 handled:1 pointer:1 int:2 delay:3 wander:3 origin:3 void:1 handled:1 report:1 void:1'
counts 11 ' return ' /tmp/raw
has 'ENOENT began in planter_origin' /tmp/raw
at_least "the raw sleep" "$(awk '$4 == "return" && $5 == "planter_delay" { print $8 }' /tmp/raw)" 19000000
is "raw times" "$(cut -d ' ' -f 3 /tmp/raw | sort -u | wc -l)" 1
