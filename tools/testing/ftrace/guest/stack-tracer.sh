#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# The stack tracer keeps the deepest stack, and charges each frame to its function.
. "$FILES/lib.sh"

load subject
reads stack_max_size 0
has 'Stack tracer disabled' stack_trace
put stack_trace_filter subject_leaf
lists stack_trace_filter subject_leaf
put /proc/sys/kernel/stack_tracer_enabled 1

run frames 2
two=$(cat stack_max_size)
run frames 6
six=$(cat stack_max_size)
run frames 3
reads stack_max_size "$six"

# subject_frame() has 800 bytes of its own; KASAN adds guard zones.
frame=$(((six - two) / 4))
between "a frame" $frame 808 1100
counts 6 "^ +[0-9]+\) +[0-9]+ +$frame   subject_frame\+0x[0-9a-f]+/0x[0-9a-f]+ \[subject\]\$" stack_trace
entries=$(count '^ +[0-9]+\)' stack_trace)
same heading "$(head -n 2 stack_trace)" <<EOF
        Depth    Size   Location    ($entries entries)
        -----    ----   --------
EOF
has "^  0\) $(printf %8d "$six") [ 0-9]{7}   subject_leaf\+" stack_trace
is "sum of the frames" "$(awk '/^ +[0-9]+\)/ { sum += $3 } END { print sum }' stack_trace)" "$six"

put stack_max_size 0
run frames 2
reads stack_max_size "$two"

put /proc/sys/kernel/stack_tracer_enabled 0
reads enabled_functions ''
run frames 8
reads stack_max_size "$two"
