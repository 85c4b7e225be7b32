#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Hooked returns hide no frame from the stack tracer.
. "$FILES/lib.sh"

load subject
put set_ftrace_filter subject_frame subject_leaf
put current_tracer function_graph
put stack_trace_filter subject_leaf
put /proc/sys/kernel/stack_tracer_enabled 1
run frames 6

# subject_frame() has 800 bytes of its own; KASAN adds guard zones.
counts 6 '\) +[0-9]+ +(8|9|10)[0-9]{2}   subject_frame\+' stack_trace
lacks return_to_handler stack_trace
