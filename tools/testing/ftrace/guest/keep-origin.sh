#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_graph_keep keeps the trees that fail, and names the origin among things that look like it.
# flavours: default debug distro
. "$FILES/lib.sh"

tree() {
	cat <<EOF
/* tester-$$: -ENOENT began in planter_origin */
planter_root() {
  planter_handled(); /* = -2 */
  planter_pointer() {
    planter_int() {
      planter_origin(); /* = -2 */ /* origin of -ENOENT */
    } /* planter_int = -2 */
  } /* planter_pointer = -2 */
  planter_void();
  planter_handled(); /* = -16 */
  planter_report(); /* = -2 */
  planter_void();
} /* planter_root = -2 */
EOF
}

# Without BTF, a void function shows what was in the register.
shown() {
	graph "$1" | sed 's/\(planter_void();\).*/\1/'
}

load planter
pin 0
name tester
put set_graph_function planter_root
mkdir instances/other

# Alone it has its own entry code, and beside another instance the general one.
for at in . instances/other; do
	put $at/set_ftrace_filter 'planter_*'
	put $at/set_graph_keep 'error == ENOENT'
	put $at/current_tracer function_graph
	put /proc/planter fail 0
	put /proc/planter fail 5
	put /proc/planter fail 2
	tree | same "$at/trace" "$(shown $at/trace)"
done
put instances/other/current_tracer nop

put trace
put /proc/planter fail 2
timeout 100 head -n 13 trace_pipe > /tmp/pipe
tree | same trace_pipe "$(shown /tmp/pipe)"

# A caller that returns an error of its own is the origin, whatever its callees returned.
put set_ftrace_notrace planter_origin
put set_graph_keep error
put /proc/planter fail 5
has '^[^|]*\|      planter_int( \[planter\])?\(\); /\* = -5 \*/ /\* origin of -EIO \*/$'
counts 1 'origin of'
put set_ftrace_notrace

# The limits of the graph hold.
put trace
put max_graph_depth 2
put /proc/planter fail 5
has 'planter_pointer( \[planter\])?\(\); /\* = -5 \*/ /\* origin of -EIO \*/$'
put max_graph_depth 0
put trace
put set_graph_notrace planter_int planter_void
put /proc/planter fail 5
has 'planter_pointer( \[planter\])?\(\); /\* = -5 \*/ /\* origin of -EIO \*/$'
lacks planter_void
put set_graph_notrace

for limit in 'set_ftrace_pid 1' 'tracing_on 0'; do
	put trace
	# shellcheck disable=SC2086 # a file and a value
	put $limit
	put /proc/planter fail 2
	lacks planter_root
	put set_ftrace_pid
	put tracing_on 1
done

# Emptied, it leaves the plain graph.
put set_graph_keep
put /proc/planter fail 0
counts 1 'planter_root.*\{'
lacks 'began in'
