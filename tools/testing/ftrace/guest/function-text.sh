#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The function tracer's text, column for column, under each option that changes it.
. "$FILES/lib.sh"

# The trace, with its pid as 12345, its times as zero and its offsets and addresses as X.
# The need-resched flag is left out, since a wake-up may come at any time.
shown() {
	sed -E "s/-$(printf %-7d $$)/-12345  /; s/\(($(printf %7d $$)|-{7})\)/(   TGID)/
		s/ [ 0-9]{4}[0-9]\.[0-9]{6}:/     0.000000:/
		s/\] \.[Nnp]/] ../
		s/0x[0-9a-f]+/0xX/g; s/<[0-9a-f]{$((2 * LONG))}>/<X>/g" trace
}

# with OPTION LINES <<EOF: the last LINES lines while OPTION is turned over.
with() {
	put trace_options "$1"
	same "$1" "$(shown | tail -n "$2")"
	case $1 in
	no*) put trace_options "${1#no}" ;;
	*) put trace_options "no$1" ;;
	esac
}

load subject
pin 1
name tester
trace_tree function
run tree
same trace "$(shown)" <<'EOF'
# tracer: function
#
# entries-in-buffer/entries-written: 5/5   #P:2
#
#                                _-----=> irqs-off/BH-disabled
#                               / _----=> need-resched
#                              | / _---=> hardirq/softirq
#                              || / _--=> preempt-depth
#                              ||| / _-=> migrate-disable
#                              |||| /     delay
#           TASK-PID     CPU#  |||||  TIMESTAMP  FUNCTION
#              | |         |   |||||     |         |
          tester-12345   [001] .....     0.000000: subject_outer <-run_tree
          tester-12345   [001] .....     0.000000: subject_inner <-subject_outer
          tester-12345   [001] .....     0.000000: subject_leaf <-subject_inner
          tester-12345   [001] .....     0.000000: subject_leaf <-subject_inner
          tester-12345   [001] .....     0.000000: subject_fail <-subject_outer
EOF

put trace
run leaf
put trace_marker hello

with noprint-parent 2 <<'EOF'
          tester-12345   [001] .....     0.000000: subject_leaf
          tester-12345   [001] .....     0.000000: tracing_mark_write: hello
EOF
with sym-offset 2 <<'EOF'
          tester-12345   [001] .....     0.000000: subject_leaf+0xX/0xX [subject] <-run_leaf+0xX/0xX [subject]
          tester-12345   [001] .....     0.000000: tracing_mark_write+0xX/0xX: hello
EOF
with sym-addr 2 <<'EOF'
          tester-12345   [001] .....     0.000000: subject_leaf <X> <-run_leaf <X>
          tester-12345   [001] .....     0.000000: tracing_mark_write <X>: hello
EOF
with printk-msg-only 2 <<'EOF'
          tester-12345   [001] .....     0.000000: subject_leaf <-run_leaf
hello
EOF
with nocontext-info 99 <<'EOF'
# tracer: function
#
subject_leaf <-run_leaf
tracing_mark_write: hello
EOF
with noirq-info 99 <<'EOF'
# tracer: function
#
# entries-in-buffer/entries-written: 2/2   #P:2
#
#           TASK-PID     CPU#     TIMESTAMP  FUNCTION
#              | |         |         |         |
          tester-12345   [001]      0.000000: subject_leaf <-run_leaf
          tester-12345   [001]      0.000000: tracing_mark_write: hello
EOF

put trace_options record-tgid
put trace
run leaf
with record-tgid 9 <<'EOF'
#                                          _-----=> irqs-off/BH-disabled
#                                         / _----=> need-resched
#                                        | / _---=> hardirq/softirq
#                                        || / _--=> preempt-depth
#                                        ||| / _-=> migrate-disable
#                                        |||| /     delay
#           TASK-PID       TGID    CPU#  |||||  TIMESTAMP  FUNCTION
#              | |           |       |   |||||     |         |
          tester-12345   (   TGID) [001] .....     0.000000: subject_leaf <-run_leaf
EOF
