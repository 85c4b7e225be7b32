#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A counted traceoff pays once each time that it stops the recording, though two CPUs race for it.
. "$FILES/lib.sh"

is_off() {
	read -r on < tracing_on && [ "$on" = 0 ]
}

# pays FILE: for 40 stops.
pays() {
	for _ in $(seq 40); do
		put tracing_on 1
		is_off || eventually is_off
	done
	has 'traceoff:count=960$' "$1"
}

load subject
for mask in 1 2; do
	taskset $mask sh -c 'while [ ! -e /tmp/stop ]; do echo leaf 1000 > /proc/subject; done' &
done

put tracing_on 0
put set_ftrace_filter subject_leaf:traceoff:1000
pays set_ftrace_filter
put set_ftrace_filter '!subject_leaf:traceoff:0'

define 'p:leaf subject_leaf'
put events/kprobes/leaf/trigger traceoff:1000
pays events/kprobes/leaf/trigger

# So does disable_hist.
is_paused() {
	grep -q paused events/sched/sched_process_exec/trigger
}

put events/sched/sched_process_exec/trigger hist:keys=pid:pause
put events/kprobes/leaf/trigger disable_hist:sched:sched_process_exec:1000
for _ in $(seq 10); do
	add events/sched/sched_process_exec/trigger hist:keys=pid:continue
	eventually is_paused
done
has '^disable_hist:.*:count=990$' events/kprobes/leaf/trigger
: > /tmp/stop
wait
