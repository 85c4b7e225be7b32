#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The flags column tells the context of each call.
. "$FILES/lib.sh"

# flags COMMAND NUMBER WANTED: of the one call of subject_leaf, but for need-resched.
flags() {
	put trace
	run "$1" "$2"
	counts 1 '^[^#]'
	has "\] $3 +[0-9.]+: subject_leaf <-"
}

load subject
put set_ftrace_filter subject_leaf
put current_tracer function

flags leaf 1 '\..\.\.\.'
flags preempt_off 1 '\..\.1\.'
flags preempt_off 11 '\..\.b\.'
flags irqs_off 1 'd.\.\.\.'
flags bh_off 1 'b.\.\.\.'
flags migrate_off 1 '\..\.\.1'
flags hardirq 1 'd.h[.1]\.'
flags softirq 1 '\..s.\.'

put trace
run leaf 1000
run hardirq 1000
run softirq 1000
counts 1000 '\] ..\... .*subject_leaf'
counts 1000 '\] ..h.. .*subject_leaf'
counts 1000 '\] ..s.. .*subject_leaf'
in_time_order
