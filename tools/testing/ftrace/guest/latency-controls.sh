# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# What the tracers that keep the worst have in common: thresholds, options, the snapshot.
# flavours: default debug latency
# leak-scan: yes
. "$FILES/lib.sh"

VICTIM='^#    \| task: victim-'
WORK='0:work 0:step 0:step'

# hold MS: with whatever limits are set.
hold() {
	put tracing_on 1
	put /proc/staller hold "$1"
	put tracing_on 0
}

# A more urgent task that wakes meanwhile is followed in the victim's place.
replaces_worse() {
	hold 50
	[ "$(cat tracing_max_latency)" -lt 1000000000 ]
}

forced() {
	cat options/overwrite options/latency-format options/pause-on-trace | words
}

pin 0
load staller
put set_ftrace_filter 'staller_*'

# The snapshot has one user at a time.
put events/sched/sched_process_fork/trigger snapshot
refuses EBUSY current_tracer wakeup_rt
has 'snapshot' error_log
reads current_tracer nop
put events/sched/sched_process_fork/trigger '!snapshot'
put tracing_on 0
put options/overwrite 0
put current_tracer wakeup_rt
is "forced options" "$(forced)" '1 1 1'
refuses EINVAL options/overwrite 0
for command in 0 1 2; do
	refuses EBUSY snapshot $command
done
cat snapshot 2> /tmp/said && fail "the snapshot can be read"
has 'Device or resource busy' /tmp/said
refuses EBUSY events/sched/sched_process_fork/trigger snapshot
refuses EBUSY set_ftrace_filter staller_work:snapshot
same "an empty report" "$(cat trace)" <<EOF
# tracer: wakeup_rt
#
EOF

# Only a worse delay replaces the report, and none while recording is off or the report is open.
catches hold 50 "$VICTIM"
put tracing_max_latency 1000000000
cat trace > /tmp/before
hold 60
reads tracing_max_latency 1000000000
put tracing_max_latency 0
put /proc/staller hold 60
hold 60 < trace
reads tracing_max_latency 0
same "the report" "$(cat trace)" < /tmp/before
is "calls on CPU 0" "$(stalled per_cpu/cpu0/trace)" "$WORK"
is "steps in the export" "$(grep -o '"staller_step' trace_json | wc -l)" 2
put trace
lacks victim

# Under a threshold, the latest that reaches it.
put tracing_thresh 1000000000
hold 10
reads tracing_max_latency 0
put tracing_thresh 40000
put tracing_max_latency 1000000000
eventually replaces_worse
between "the latest" "$(cat tracing_max_latency)" 40000 999999999
has '^# latency: '

# A graph is whole all the same.
put options/display-graph 1
reads tracing_max_latency 0
lacks '^# latency: '
catches hold 50 "$VICTIM"
has '^#   REL TIME      CPU  TASK/PID       \|\|\|\|     DURATION  '
same "the graph" "$(graph | grep -A 3 staller_work)" <<EOF
staller_work() {
  staller_step();
  staller_step();
}
EOF
has '^ +[0-9]+ us \|   0\) +sh-[0-9]+ +\|  .{5} \| .* us +\|  \}$'
put options/display-graph 0
put tracing_thresh 0

put options/function-trace 0
catches hold 50 "$VICTIM"
is "calls" "$(stalled)" ''
reads enabled_functions ''
put options/function-trace 1
catches hold 50 "$VICTIM"
is "calls" "$(stalled)" "$WORK"

put set_ftrace_pid 1
catches hold 50 "$VICTIM"
is "calls" "$(stalled)" ''
put set_ftrace_pid

put tracing_cpumask 2
put trace
put tracing_max_latency 0
hold 10
lacks "$VICTIM"
put tracing_cpumask 3

# Another clock takes the slower way to the same report.
put trace_clock global
catches hold 50 "$VICTIM"
is "calls" "$(stalled)" "$WORK"
put trace_clock local
reads tracing_max_latency 0

# The snapshot is no setting of the user's here, and reset gives all back.
lacks '^set: snapshot' status
put reset 1
lacks '^set: ' status
put set_ftrace_filter 'staller_*'
put options/overwrite 0
put current_tracer wakeup_rt

# An instance has its own report, beside the function tracer.
put current_tracer function
is "restored options" "$(forced)" '0 0 0'
has 'Snapshot is freed' snapshot
mkdir instances/other
put instances/other/set_ftrace_filter staller_work
put instances/other/current_tracer wakeup_rt
put tracing_on 1
catches hold 50 "$VICTIM" instances/other
is "calls in the instance" "$(stalled instances/other/trace)" 0:work
has 'staller_outside <-'
reads tracing_max_latency 0
rmdir instances/other || fail "cannot remove the instance"
