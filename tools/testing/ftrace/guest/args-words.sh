#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Without BTF, arguments are recorded and shown as words; a graph can name callers.
. "$FILES/lib.sh"

# Registers that hold no argument may hold anything.
tidy() {
	sed -E '/subject_sum/!s/(, 0x[0-9a-f]+){3,5}\)/, ...)/'
}

behind_tail=run_registers
makes_tail_calls || behind_tail=subject_tail
last_two=', 0x5, 0x6'
! on arm || last_two=

load subject
pin 0
put set_ftrace_filter subject_sum subject_tail subject_leaf
put options/func-args 1
put current_tracer function
run registers
put options/func-args 0
run leaf 2
put options/func-args 1
run leaf 2
same func-args "$(bodies | tidy)" <<EOF
subject_tail(0x1, ...) <-run_registers
subject_leaf(0x2, ...) <-$behind_tail
subject_sum(0x1, 0x2, 0x3, 0x4$last_two) <-run_registers
subject_leaf <-run_leaf
subject_leaf <-run_leaf
subject_leaf(0x0, ...) <-run_leaf
subject_leaf(0x1, ...) <-run_leaf
EOF

# Calls with other arguments are no repeats.
put options/func-no-repeats 1
counts 1 'subject_leaf <-run_leaf \(repeats: 1,'
counts 1 repeats
put options/func-no-repeats 0

# Raw pages have the usual entries.
"$FILES/rawread" 4096 per_cpu/cpu0/trace_pipe_raw drain > /tmp/raw || fail rawread
counts 7 ' subject_(tail|leaf|sum) <-(run_(registers|leaf)|subject_tail)$' /tmp/raw

# A value of each packing. The command objects to them.
put set_ftrace_filter subject_pair
# arm returns the pair through memory, whose address comes first.
first='s/.*\(//'
! on arm || first='s/.*\([^ ]* //'
values='0 4294967295 -2 4294967296' shown='0x0 0xffffffff 0xfffffffffffffffe 0x100000000'
[ "$LONG" = 8 ] || values='0 2147483647 -2' shown='0x0 0x7fffffff 0xfffffffe'
for value in $values; do
	refuses any /proc/subject registers "$value"
done
is packings "$(bodies | sed -E "$first; s/,.*//" | words)" "$shown"

trace_tree function_graph
put options/funcgraph-args 1
run tree
same funcgraph-args "$(graph | tidy)" <<'EOF'
subject_outer(0x20, ...) {
  subject_inner(0x20, ...) {
    subject_leaf(0x20, ...);
    subject_leaf(0x21, ...);
  }
  subject_fail(0x5, ...);
}
EOF
put options/funcgraph-retaddr 1
counts 2 'subject_leaf.*\); /\* <-subject_inner\+0x'

put options/funcgraph-args 0
put options/funcgraph-retval 1
put trace
run tree
same funcgraph-retaddr "$(graph | sed -E 's/\+0x[0-9a-f]+\/0x[0-9a-f]+ \[subject\]/+/')" <<'EOF'
subject_outer() { /* <-run_tree+ */
  subject_inner() { /* <-subject_outer+ */
    subject_leaf(); /* <-subject_inner+ ret=0x21 */
    subject_leaf(); /* <-subject_inner+ ret=0x22 */
  } /* subject_inner = 0x32 */
  subject_fail(); /* <-subject_outer+ ret=-5 */
} /* subject_outer = 0x2d */
EOF
put options/funcgraph-retval 0

# The target of a tail call returns to the caller of both.
put set_ftrace_filter subject_tail subject_leaf
put trace
run registers
counts 1 'subject_tail.*<-run_registers\+0x'
counts 1 "subject_leaf.*<-$behind_tail\+0x"

# The whole kernel, with the options changing under it.
put set_ftrace_filter
for on in 1 0 1; do
	put options/funcgraph-args $on
	put options/funcgraph-retaddr $on
	run tree
done
put tracing_on 0
lacks '<-return_to_handler'
"$FILES/rawread" 65536 per_cpu/cpu0/trace_pipe_raw drain > /tmp/raw || fail "rawread of a graph"
has subject_outer /tmp/raw
