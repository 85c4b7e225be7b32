#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_graph_function, set_graph_notrace, max_graph_depth and funcgraph-irqs.
. "$FILES/lib.sh"

tree() {
	put trace
	run tree
	is "$1" "$(graph | words)" "$2"
}

load subject
pin 0
trace_tree function_graph
reads set_graph_function '#### all functions enabled ####'
reads set_graph_notrace '#### no functions disabled ####'

put set_graph_function subject_inner
lists set_graph_function subject_inner
tree "one root" 'subject_inner() { subject_leaf(); subject_leaf(); }'
add set_graph_function 'subject_fai*'
lists set_graph_function 'subject_fail subject_inner'
tree "two roots" 'subject_inner() { subject_leaf(); subject_leaf(); } subject_fail();'
add set_graph_function '!subject_inner'
tree "one root removed" 'subject_fail();'
put set_graph_function

put set_graph_notrace subject_inner
lists set_graph_notrace subject_inner
tree set_graph_notrace 'subject_outer() { subject_fail(); }'
put set_graph_notrace

reads max_graph_depth 0
put max_graph_depth 1
tree "depth 1" 'subject_outer();'
put max_graph_depth 2
reads max_graph_depth 2
tree "depth 2" 'subject_outer() { subject_inner(); subject_fail(); }'
put set_graph_function subject_inner
put max_graph_depth 1
tree "depth counts from the root" 'subject_inner();'
put set_graph_function
put max_graph_depth 0
tree "no limit" 'subject_outer() { subject_inner() { subject_leaf(); subject_leaf(); } subject_fail(); }'

put trace
run hardirq 3
counts 3 subject_leaf
put options/funcgraph-irqs 0
put trace
run hardirq 3
run leaf 2
counts 2 subject_leaf
