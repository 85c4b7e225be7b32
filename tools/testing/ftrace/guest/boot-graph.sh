#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Boot is traced as a graph, with the graph's own filters on the command line.
# append: ftrace=function_graph ftrace_graph_filter=proc_create_single_data
# append: ftrace_graph_notrace=proc_register ftrace_graph_max_depth=2
# timeout: 300
. "$FILES/lib.sh"

reads current_tracer function_graph
reads set_graph_function proc_create_single_data
reads set_graph_notrace proc_register
reads max_graph_depth 2

put tracing_on 0
graph > /tmp/graph
put current_tracer nop
at_least roots "$(count '^proc_create_single_data\(\) \{$' /tmp/graph)" 10
is "other roots" "$(grep -vcE '^( |\}|proc_create_single_data)' /tmp/graph)" 0
has '^  proc_create_reg\(\);$' /tmp/graph
lacks '^   ' /tmp/graph
lacks proc_register /tmp/graph
