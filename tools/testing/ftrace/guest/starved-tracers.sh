#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each allocation fails in turn, as one tracer takes over from another or changes its way.
# The old one goes on, with its results, and nothing leaks.
# flavours: debug
# append: trace_buf_size=16k
# leak-scan: yes
# timeout: 400
. "$FILES/lib.sh"
. "$FILES/starving.sh"

# The tracer stays with its results. Recording is off, so that they can be compared.
# leaves OLD NEW COMMAND
leaves() {
	again="echo nop > current_tracer; echo $1 > current_tracer; echo 1 > tracing_on
		$3; echo 0 > tracing_on"
	eval "$again"
	changes current_tracer "$2" -u "$again" -k trace -k tracing_max_latency -k snapshot \
		-w tracing_thresh -w trace_options
}

load staller
put hwlat_detector/width 1000
put set_ftrace_filter "$TREE staller_*"
put options/sleep-time 0

leaves wakeup function_graph 'echo hold 5 > /proc/staller'
leaves irqsoff wakeup 'echo irqs 5 > /proc/staller'
leaves wakeup wakeup_rt 'echo hold 5 > /proc/staller'
leaves preemptoff hwlat 'echo preemption 5 > /proc/staller'
leaves function wakeup_dl 'echo tree > /proc/subject; echo 1 > snapshot'
leaves hwlat preemptirqsoff 'echo 7 > tracing_max_latency'
leaves irqsoff callpath 'echo irqs 5 > /proc/staller'
put hwlat_detector/mode per-cpu
leaves function hwlat 'echo tree > /proc/subject'
changes hwlat_detector/mode none
changes hwlat_detector/mode per-cpu

put current_tracer irqsoff
changes options/display-graph 1 -k trace
leaves function_graph irqsoff 'echo tree > /proc/subject'
leaves irqsoff function_graph 'echo irqs 5 > /proc/staller'

put tracing_on 1
put set_graph_function subject_fail
changes set_graph_keep error -r .
changes current_tracer callpath -r .
changes callpath/max_paths 100
changes current_tracer function_graph -w callpath/max_paths
changes set_graph_keep '' -r .

# Two listeners to switches, of which the second may fail.
again='echo 1 > options/sleep-time; echo nop > current_tracer; echo 0 > function_profile_enabled
	echo 1 > function_profile_enabled; echo function_graph > current_tracer'
eval "$again"
changes options/sleep-time 0 -r . -u "$again"

again='echo 0 > function_profile_enabled; echo 1 > function_profile_enabled
	echo tree > /proc/subject; echo 0 > function_profile_enabled'
eval "$again"
changes function_profile_enabled 1 -k trace_stat/function0 -u "$again"
put reset 1
reads enabled_functions ''
