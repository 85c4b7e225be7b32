#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Return values are shown, and hooking a return disturbs no argument or result.
. "$FILES/lib.sh"

load subject
pin 0
trace_tree function_graph
put options/funcgraph-retval 1
run tree
same funcgraph-retval "$(graph)" <<'EOF'
subject_outer() {
  subject_inner() {
    subject_leaf(); /* = 0x21 */
    subject_leaf(); /* = 0x22 */
  } /* subject_inner = 0x32 */
  subject_fail(); /* = -5 */
} /* subject_outer = 0x2d */
EOF
put options/funcgraph-retval-hex 1
has "subject_fail \[subject\]\(\); /\* = 0x${ONES}fffffffb \*/\$"
put options/funcgraph-retval 0

# The command checks what its calls return.
put set_ftrace_filter subject_pair subject_sum subject_tail subject_leaf
for tracer in function function_graph; do
	put current_tracer $tracer
	run registers
	counts 4 'subject_(pair|sum|tail|leaf)( <-| \[subject\]\()'
done
