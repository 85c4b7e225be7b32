#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The graph tracer's text, column for column, under each option that changes it.
. "$FILES/lib.sh"

# The trace, with every duration as "  D.DDD us" and every time as zero.
shown() {
	sed -E 's/[ +!#*@$] ([0-9]\.[0-9]{3} us    |[0-9]{2}\.[0-9]{3} us   |[0-9]{3}\.[0-9]{3} us  |[0-9.]{8} us )\|/  D.DDD us    |/
		s/^[ 0-9]{5}\.[0-9]{6} \|/    0.000000 |/' trace
}

# with OPTION <<EOF: the trace after its first two lines, while OPTION is turned over.
with() {
	put trace_options "$1"
	same "$1" "$(shown | tail -n +3)"
	case $1 in
	no*) put trace_options "${1#no}" ;;
	*) put trace_options "no$1" ;;
	esac
}

load subject
pin 1
name tester
trace_tree function_graph
run tree
same trace "$(shown)" <<'EOF'
# tracer: function_graph
#
# CPU  DURATION                  FUNCTION CALLS
# |     |   |                     |   |   |   |
 1)               |  subject_outer [subject]() {
 1)               |    subject_inner [subject]() {
 1)   D.DDD us    |      subject_leaf [subject]();
 1)   D.DDD us    |      subject_leaf [subject]();
 1)   D.DDD us    |    }
 1)   D.DDD us    |    subject_fail [subject]();
 1)   D.DDD us    |  }
EOF

put set_ftrace_filter subject_outer subject_fail
put trace
run tree
with nofuncgraph-cpu <<'EOF'
#  DURATION                  FUNCTION CALLS
#   |   |                     |   |   |   |
              |  subject_outer [subject]() {
  D.DDD us    |    subject_fail [subject]();
  D.DDD us    |  }
EOF
with nofuncgraph-duration <<'EOF'
# CPU               FUNCTION CALLS
# |                 |   |   |   |
 1) subject_outer [subject]() {
 1)   subject_fail [subject]();
 1) }
EOF
with funcgraph-abstime <<'EOF'
#     TIME        CPU  DURATION                  FUNCTION CALLS
#      |          |     |   |                     |   |   |   |
    0.000000 |   1)               |  subject_outer [subject]() {
    0.000000 |   1)   D.DDD us    |    subject_fail [subject]();
    0.000000 |   1)   D.DDD us    |  }
EOF
with funcgraph-tail <<'EOF'
# CPU  DURATION                  FUNCTION CALLS
# |     |   |                     |   |   |   |
 1)               |  subject_outer [subject]() {
 1)   D.DDD us    |    subject_fail [subject]();
 1)   D.DDD us    |  } /* subject_outer [subject] */
EOF
with funcgraph-overrun <<'EOF'
# CPU  DURATION                  FUNCTION CALLS
# |     |   |                     |   |   |   |
 1)               |  subject_outer [subject]() {
 1)   D.DDD us    |    subject_fail [subject]();
 1)   D.DDD us    |  }
 (Overruns: 0)
EOF
with nocontext-info <<'EOF'
subject_outer [subject]() {
  subject_fail [subject]();
}
EOF

# The task is centred in 14 columns.
task=tester-$$
task=$(printf "%$(((14 + ${#task}) / 2))s" "$task")
task=$(printf %-14s "$task")
with funcgraph-proc <<EOF
# CPU  TASK/PID         DURATION                  FUNCTION CALLS
# |     |    |           |   |                     |   |   |   |
 1) $task |               |  subject_outer [subject]() {
 1) $task |   D.DDD us    |    subject_fail [subject]();
 1) $task |   D.DDD us    |  }
EOF

put trace_options latency-format
has '^# function_graph latency trace v1\.1\.5 on '
same latency-format "$(shown | tail -n 10 | sed -E 's/ +$//; s/^ 1\)  \.[.Nnp]\.[.1]\./ 1)  ...../')" <<'EOF'
#      _-----=> irqs-off
#     / _----=> need-resched
#    | / _---=> hardirq/softirq
#    || / _--=> preempt-depth
#    ||| /
# CPU||||     DURATION                  FUNCTION CALLS
# |  ||||      |   |                     |   |   |   |
 1)  ..... |               |  subject_outer [subject]() {
 1)  ..... |   D.DDD us    |    subject_fail [subject]();
 1)  ..... |   D.DDD us    |  }
EOF
put trace_options nolatency-format

put trace
run namesake
sh -c 'printf other > /proc/self/comm; echo namesake > /proc/subject'
same "a switch of task" "$(shown | tail -n +5 | sed -E 's/^ 1\) .{14} => .{14}$/ 1) SWITCH/')" <<'EOF'
 1)   D.DDD us    |  subject_fail [subject]();
 ------------------------------------------
 1) SWITCH
 ------------------------------------------

 1)   D.DDD us    |  subject_fail [subject]();
EOF
has "^ 1\) $task => +other-[0-9]+ +\$"
