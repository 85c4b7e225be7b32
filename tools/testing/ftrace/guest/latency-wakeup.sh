# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The wakeup tracers find a task that a known hog holds up, also across a migration.
# flavours: default debug latency
. "$FILES/lib.sh"

NORMAL=0 FIFO=1 DEADLINE=6

# finds POLICY PRIO HEADING: the scheduler may run another task in between, and then it tries again.
finds() {
	put /proc/staller policy "$1"
	catches hold 100 \
		"^  tester-$$ +0d.{4} +[0-9]{6,}us.: +$$:120:R ==> \[000\] +$victim: *$2:R victim$"
	has "^#    \| task: victim-$victim \(uid:0 $3\)$"
	has "^# latency: $(cat tracing_max_latency) us, #9/9, CPU#0 "
	lacks 'started at'
	is "calls" "$(stalled)" '0:work 0:step 0:step'
	has "^  tester-$$ +0d.{4} +0us.: +$$:120:R   \+ \[000\] +$victim: *$2:R victim$"
	counts 2 ': <stack trace>$'
	counts 2 '^ => hold_victim$'
}

# ignores POLICY
ignores() {
	put /proc/staller policy "$1"
	put trace
	put tracing_max_latency 0
	put tracing_on 1
	put /proc/staller hold 50
	put tracing_on 0
	lacks 'task: victim-'
}

pin 0
name tester
load staller
victim=$(pidof victim)
put set_ftrace_filter 'staller_*'

put current_tracer wakeup
finds $NORMAL 100 'nice:-20 policy:0 rt_prio:0'
finds $FIFO 1 'nice:-20 policy:1 rt_prio:98'

put current_tracer wakeup_dl
ignores $FIFO
finds $DEADLINE 255 'nice:-20 policy:6 rt_prio:0'

put current_tracer wakeup_rt
ignores $NORMAL
finds $DEADLINE 255 'nice:-20 policy:6 rt_prio:0'
finds $FIFO 1 'nice:-20 policy:1 rt_prio:98'

# The calls are those of the CPU on which it waits, and events show the move.
put events/sched/sched_migrate_task/enable 1
catches move 100 "^     hog-.* ==> \[001\] +$victim:  1:R victim$"
has "^#    \| task: victim-$victim "
has '^# latency: .* CPU#1 '
is "calls" "$(stalled)" '0:work 0:step 0:step 1:work 1:step 1:step'
counts 1 "sched_migrate_task: comm=victim pid=$victim prio=1 orig_cpu=0 dest_cpu=1$"
has ":  0:R   \+ \[000\] +$victim:  1:R victim$"

# Nothing of that report is left in the next.
catches hold 100 "^#    \| task: victim-$victim "
is "calls" "$(stalled)" '0:work 0:step 0:step'
lacks 'hog-'
