#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Durations are true, carry their marks, and leave out sleep when asked to.
. "$FILES/lib.sh"

duration() {
	awk -v name="$1" '$0 ~ name { for (i = 2; i < NF; i++) if ($i == "us") print int($(i - 1)) }' trace
}

load subject
pin 0
put set_ftrace_filter subject_spin subject_sleep
put current_tracer function_graph
run spin 20
run sleep 300
between "20 ms of work" "$(duration subject_spin)" 15000 1000000
between "300 ms of sleep" "$(duration subject_sleep)" 250000 2000000
has '\) [*@] [0-9.]{8} us \|  subject_spin'
has '\) [@$] [0-9. ]+ us +\|  subject_sleep'
put options/funcgraph-overhead 0
counts 2 '^ 0\)   [0-9]'

put options/sleep-time 0
put trace
run sleep 1000
between "sleep without sleep-time" "$(duration subject_sleep)" 0 500000

# Five seconds fit no 32-bit count of nanoseconds or cycles.
put options/sleep-time 1
put trace
run sleep 5000
between "5 s of sleep" "$(duration subject_sleep)" 4500000 8000000

put trace
put tracing_thresh 200000
reads tracing_thresh 200000
run spin 1
run sleep 400
run spin 1
counts 1 '\|  .*subject_'
between "the call above tracing_thresh" "$(duration subject_sleep)" 350000 2000000
put tracing_thresh 0
run spin 1
counts 1 'subject_spin'

# With a second probe on the switch, a traced function runs both, and returns before the sleep.
# Without static calls that function is part of the scheduler.
on x86_64 || exit 0
put set_ftrace_filter __traceiter_sched_switch
put options/sleep-time 0
put events/sched/sched_switch/enable 1
put trace
run sleep 10
put tracing_on 0
has '__traceiter_sched_switch'
lacks '\) \$ '
