#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Markers and trace_printk() are comments in the graph, inside the call that made them.
. "$FILES/lib.sh"

load subject
pin 0
put set_ftrace_filter subject_say proc_reg_write
put current_tracer function_graph
put trace_marker before
run say 2
put trace_marker after
same graph "$(graph)" <<'EOF'
/* before */
proc_reg_write() {
  subject_say() {
    /* said 1 */
    /* said 2 */
  }
}
/* after */
EOF
has '^ 0\)               \|  /\* before \*/$'
