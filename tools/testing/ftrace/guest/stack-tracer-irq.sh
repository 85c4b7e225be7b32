#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The stack tracer measures interrupt stacks too, and shows the deepest of all.
. "$FILES/lib.sh"

load subject
put stack_trace_filter subject_leaf
put /proc/sys/kernel/stack_tracer_enabled 1

run frames 2
run hardirq_frames 6
between stack_max_size "$(cat stack_max_size)" 4848 8000
counts 6 '\) +[0-9]+ +(8|9|10)[0-9]{2}   subject_frame\+' stack_trace
counts 1 ' subject_hardirq\+' stack_trace

# arm has stacks of 8 KB.
deeper=$((LONG == 8 ? 9 : 7))
run frames $deeper
counts $deeper ' subject_frame\+' stack_trace
lacks subject_hardirq stack_trace
