#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The paths in callpath/folded: which there are, whose they are, and what did not fit.
# leak-scan: yes
. "$FILES/lib.sh"

# paths: without the times, and without the prefix of the functions.
paths() {
	lacks '^[^ ]*$|^ | .* | [0-9]*[^0-9]|;;' callpath/folded
	sed 's/ [0-9]*$//; s/subject_//g' callpath/folded | sort -u | words
}

# gives WANTED: the paths of one "run tree".
gives() {
	put callpath/folded
	run tree
	is paths "$(paths)" "$1"
}

ALL='t;outer t;outer;fail t;outer;inner t;outer;inner;leaf'

load subject
pin 0
name t
reads callpath/folded ''
trace_tree callpath
gives "$ALL"
reads callpath/stats 'paths: 5 calls without a path: 0 calls without a histogram: 0 calls too deep: 0'

# limited FILE VALUE DEFAULT WANTED
limited() {
	put "$1" "$2"
	gives "$4"
	put "$1" "$3"
}
limited set_ftrace_notrace subject_inner '' 't;outer t;outer;fail t;outer;leaf'
limited set_graph_function subject_inner '' 't;inner t;inner;leaf'
limited set_graph_notrace subject_inner '' 't;outer t;outer;fail'
limited max_graph_depth 2 0 't;outer t;outer;fail t;outer;inner'
limited set_ftrace_pid 1 '' ''
limited set_ftrace_pid $$ '' "$ALL"
limited set_ftrace_notrace_pid $$ '' ''
limited tracing_on 0 1 ''
limited tracing_cpumask 2 3 ''

limited callpath/max_paths 3 3 't;outer t;outer;[no_room] t;outer;inner t;outer;inner;[no_room]'
reads callpath/stats 'paths: 3 calls without a path: 3 calls without a histogram: 0 calls too deep: 0'
has '^lost: callpath/stats: 3 calls without a path$' status
has '^subject_leaf +2 ' callpath/latency
is "all the time" "$(awk '{ sum += $2 } END { printf "%.0f\n", sum }' callpath/folded)" \
	"$(awk '$1 == "subject_outer" { print $6 }' callpath/latency)"
put callpath/max_paths 1
name u
run tree
name t
run tree
is paths "$(paths)" '[no_room] u;[no_room]'
refuses EINVAL callpath/max_paths 0
put callpath/max_paths 1000

put set_ftrace_filter subject_recurse
run recurse 300
is "calls, hooked or not" "$(($(wc -l < callpath/folded) + $(sed -n 's/.*too deep: //p' callpath/stats)))" 300
has '^# [0-9]+ calls are missing' callpath/latency

# Any name makes one frame.
put set_ftrace_filter subject_leaf
put callpath/folded
for comm in 'a;b c' 'x\n9 \r' '\377\303"\134' '#[x]'; do
	# shellcheck disable=SC2059 # for its escapes
	name "$(printf "$comm")"
	run leaf
done
name t
is names "$(paths)" '\x23\x5bx];leaf \xff\xc3"\x5c;leaf a\x3bb\x20c;leaf x\x0a9\x20\x0d;leaf'

# An interrupt's paths begin at the task.
put set_ftrace_filter subject_leaf subject_hardirq subject_softirq vfs_write
put callpath/folded
run hardirq
run softirq
has '^t;\[hardirq\];subject_hardirq;subject_leaf [0-9]+$' callpath/folded
has '^[^;]+;\[softirq\];subject_softirq;subject_leaf [0-9]+$' callpath/folded

# The sums outlive the module and the tracer. Another module at the same address gets its own.
put set_ftrace_filter :mod:subject :mod:planter
put callpath/folded
run tree
unload subject
load planter
put /proc/planter fail 0
put current_tracer nop
has ';subject_outer;subject_inner;subject_leaf [0-9]+$' callpath/folded
has ';planter_root;planter_pointer;planter_int;planter_origin [0-9]+$' callpath/folded
lacks 'subject_.*planter_|planter_.*subject_' callpath/folded
put callpath/latency
reads callpath/folded ''
