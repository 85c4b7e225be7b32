#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# status says why nothing is recorded, what is set, and what was lost.
. "$FILES/lib.sh"

# verdict LINE...: the lines of status that are about recording.
verdict() {
	is status "$(grep -E '^(recording|why|but): ' status)" "$(printf '%s\n' "$@")"
}

silent() {
	verdict 'recording: no' "why: $1"
}

lost() {
	is losses "$(sed -n 's/^lost: //p' status)" "$1"
}

load subject
load teller
pin 0
silent 'there is no tracer, and no event is enabled'
trace_tree function
verdict 'recording: yes'

put tracing_on 0
silent 'tracing_on is 0'
put tracing_on 1

put options/pause-on-trace 1
exec 5< trace
silent 'trace is open, and pause-on-trace is set'
exec 5<&-

put tracing_cpumask 0
silent 'tracing_cpumask has no CPU that is online'
put tracing_cpumask 1

put /proc/sys/kernel/ftrace_enabled 0
silent 'the sysctl kernel.ftrace_enabled is 0, so no function is traced'
put /proc/sys/kernel/ftrace_enabled 1

put set_ftrace_notrace 'subject_*'
silent 'set_ftrace_filter and set_ftrace_notrace leave no function'
put set_ftrace_notrace

put set_graph_function vfs_read
verdict 'recording: yes'
put current_tracer function_graph
silent 'set_graph_function has no function that the filters leave'
put set_graph_function subject_outer
verdict 'recording: yes'

put set_ftrace_pid 30000
silent 'set_ftrace_pid matches no task'
put set_event teller:count
verdict 'recording: yes' 'but: set_ftrace_pid matches no task'
put set_ftrace_pid 2
put set_event_pid 30000
verdict 'recording: yes' 'but: set_event_pid matches no task'
put set_event
put set_ftrace_notrace_pid 2
silent 'set_ftrace_notrace_pid leaves no task'
put set_ftrace_notrace_pid
put set_trace_comm 'swapper/*'
silent 'no task is in both set_ftrace_pid and set_trace_comm'
put set_ftrace_pid
verdict 'recording: yes'
put set_trace_comm nobody
silent 'set_trace_comm matches no task at present, for functions'

# Commands and triggers can write records by themselves.
put reset 1
put set_ftrace_filter subject_leaf:stacktrace
verdict 'recording: yes'
put reset 1
put events/teller/count/trigger stacktrace
verdict 'recording: yes'

# A filter that has lost its functions reads as empty, and is not the default.
put reset 1
load speaker
put set_ftrace_filter speaker_family
put current_tracer function
unload speaker
same status "$(cat status)" <<'END'
recording: no
why: set_ftrace_filter and set_ftrace_notrace leave no function
set: current_tracer = function
set: set_ftrace_filter = (nothing)
END

put reset 1
put trace_clock mono
put per_cpu/cpu1/buffer_size_kb 8
put set_event_pid "$(seq 100)"
put events/teller/count/trigger "traceon${NL}hist:keys=n:size=128"
refuses EINVAL tracing_on x
same settings "$(grep -E '^(set|errors): ' status | sort)" <<END
errors: 1 in error_log
set: buffer_size_kb = X
set: events/teller/count/trigger = hist:keys=n:vals=hitcount:sort=hitcount:size=128 [active]
set: events/teller/count/trigger = traceon:unlimited
set: per_cpu/cpu1/buffer_size_kb = 8
set: set_event_pid = $(seq -s ', ' 32) and 68 more
set: trace_clock = mono
END

put set_event_pid
lost ''
tell count 1000
lost 'events/teller/count/hist: 872 hits were dropped'

put reset 1
put buffer_size_kb 16
put set_ftrace_filter subject_leaf
put current_tracer function
run leaf 10000
lost "per_cpu/cpu0/stats: $((10000 - $(count subject_leaf))) records were overwritten"
verdict 'recording: yes'

put trace
put options/overwrite 0
run leaf 10000
lost "per_cpu/cpu0/stats: $((10000 - $(count subject_leaf))) records were dropped"
verdict 'recording: yes' 'but: the buffer of CPU 0 is full, and overwrite is off'
put tracing_cpumask 1
silent 'the buffer of CPU 0 is full, and overwrite is off'
put trace
verdict 'recording: yes'

# A probe that follows one call at a time misses those inside it.
put reset 1
define 'r1:deep subject_recurse'
put set_event deep
run recurse 5
missed=$(awk '{ print $3 }' kprobe_profile)
at_least "missed returns" "$missed" 4
lost "dynamic_events: $missed hits of kprobes/deep were missed"
