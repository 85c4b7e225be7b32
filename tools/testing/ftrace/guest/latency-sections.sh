# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# irqsoff, preemptoff and preemptirqsoff each keep their own kind of section, and all of it.
# flavours: debug latency
. "$FILES/lib.sh"

WORK='0:work 0:step 0:step'

pin 0
name tester
load staller
put set_ftrace_filter 'staller_*'

put current_tracer irqsoff
catches irqs 100 '^#  => (started|ended) at: +(stall_irqs|command_write)$'
us=$(cat tracing_max_latency)
has '^# irqsoff latency trace v1\.1\.5 on '
has "^# latency: $us us, #7/7, CPU#0 \| \(M:preempt VP:0, KP:0, SP:0 HP:0 #P:2\)$"
has "^#    \| task: tester-$$ \(uid:0 nice:0 policy:0 rt_prio:0\)$"
is "calls" "$(stalled)" "$WORK"
same "the section" "$(records | sed -E 's/^.{20}(.).{4} +[0-9]+us.: /\1 /; s/ <-.*//' | head -n 8)" <<EOF
d stall_irqs
d staller_work
d staller_step
d staller_step
d stall_irqs
d tracer_hardirqs_on
d <stack trace>
 => stall_irqs
EOF
has '^ => vfs_write$'
has ' 0us.: stall_irqs <-'

# An NMI does not hide the next one.
catches after_nmi 100 ': staller_work <-'

# Of two that overlap, it sees one.
put tracing_max_latency 0
put tracing_on 1
put /proc/staller both 100
put tracing_on 0
lacks ' 0\..{4} +[0-9]+us.: staller_work '

put current_tracer preemptoff
is "the worst under a new tracer" "$(cat tracing_max_latency)" 0
catches preemption 100 '^#  => started at: stall_preemption$'
has '^#  => ended at:   stall_preemption$'
has ' 0\...1\. +[0-9]+us.: staller_work <-stall_preemption$'
has ': tracer_preempt_on <-stall_preemption$'
is "calls" "$(stalled)" "$WORK"

put current_tracer preemptirqsoff
catches both 100 '^#  => ended at:   stall_both$'
is "calls" "$(stalled)" "$WORK $WORK"
catches irqs 100 ': stall_irqs <-'
catches preemption 100 ': stall_preemption <-'

# Two instances time different kinds at once.
mkdir instances/other
put instances/other/set_ftrace_filter 'staller_*'
put instances/other/current_tracer preemptoff
catches preemption 100 ': stall_preemption <-' instances/other
is "calls in the instance" "$(stalled instances/other/trace)" "$WORK"
put instances/other/tracing_on 1
catches irqs 200 ': stall_irqs <-'
lacks ': stall_irqs <-' instances/other/trace
rmdir instances/other || fail "cannot remove the instance"

# Return hooks do not hide where the section was.
put set_ftrace_filter 'staller_*' 'preempt_count_*'
put options/display-graph 1
catches preemption 100 '^#  => started at: stall_preemption$'
has '^#  => ended at:   stall_preemption$'
has '\| +staller_work \[staller\]\(\) \{$'
lacks return_to_handler
