#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A filter that an unloaded module leaves empty selects nothing, not everything.
. "$FILES/lib.sh"

load speaker
load subject
put set_ftrace_filter speaker_family
put current_tracer function
unload speaker
reads set_ftrace_filter ''
reads enabled_functions ''
run tree
counts 0 '^[^#]'

put current_tracer nop
put current_tracer function
is "functions hooked after a restart" "$(count . enabled_functions)" 0
add set_ftrace_filter subject_fail
put trace
run tree
is calls "$(called)" subject_fail

load speaker
put set_graph_function speaker_family
trace_tree function_graph
unload speaker
reads set_graph_function ''
run tree
counts 0 '^[^#]'

# Emptied on purpose, it selects everything.
put set_graph_function
run tree
counts 2 subject_leaf
