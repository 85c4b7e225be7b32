#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# latency-format and verbose, column for column, and the marks for long delays.
. "$FILES/lib.sh"

load subject
pin 0
name tester
put set_ftrace_filter subject_leaf subject_sleep
put current_tracer function
run sleep 200
run sleep 1100
run leaf
put trace_options latency-format

# Each line of the heading ends in $, to show its trailing spaces.
same heading "$(sed -n "s/ on $(uname -r)\$/ on RELEASE/; s/CPU#[01] /CPU#N /; /^#/s/\$/\$/p" trace)" <<'EOF'
# tracer: function$
#$
# function latency trace v1.1.5 on RELEASE$
# --------------------------------------------------------------------$
# latency: 0 us, #3/3, CPU#N | (M:preempt VP:0, KP:0, SP:0 HP:0 #P:2)$
#    -----------------$
#    | task: -0 (uid:0 nice:0 policy:0 rt_prio:0)$
#    -----------------$
#$
#                    _------=> CPU#            $
#                   / _-----=> irqs-off/BH-disabled$
#                  | / _----=> need-resched    $
#                  || / _---=> hardirq/softirq $
#                  ||| / _--=> preempt-depth   $
#                  |||| / _-=> migrate-disable $
#                  ||||| /     delay           $
#  cmd     pid     |||||| time  |   caller     $
#     \   /        ||||||  \    |    /       $
EOF
who="^  tester-$(printf %-7d $$)   0\.[.Nnp]\.\.\."
counts 1 "$who [ 0-9]{4,}us@: subject_sleep <-command_write\$"
counts 1 "$who [0-9]{6,}us\\\$: subject_sleep <-command_write\$"
counts 1 "$who [0-9]{7}us : subject_leaf <-run_leaf\$"

put trace_options verbose
lacks 'cmd +pid'
who="^          tester $(printf %7d $$)   0 [0-9]+ 00000000"
counts 1 "$who 00000001 \[[0-9a-f]{8}\] [0-9]+\.[0-9]{3}ms \(\+1[0-9]{3}\.[0-9]{3}ms\): subject_sleep <-"
counts 1 "$who 00000002 \[[0-9a-f]{8}\] [0-9]{4}\.[0-9]{3}ms \(\+0\.000ms\): subject_leaf <-run_leaf\$"
