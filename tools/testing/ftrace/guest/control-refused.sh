#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A refused write changes nothing, not even by the truncation that came with it.
# leak-scan: yes
. "$FILES/lib.sh"

# keeps FILE GOOD BAD...
keeps() {
	file=$1
	put "$file" "$2"
	before=$(cat "$file")
	shift 2
	for bad; do
		refuses any "$file" "$bad"
		is "$file after '$bad'" "$(cat "$file")" "$before"
		{ echo "$bad" >> "$file"; } 2> /dev/null && fail "$file accepted '$bad' with >>"
		is "$file after '$bad' with >>" "$(cat "$file")" "$before"
	done
}

for list in set_ftrace_filter set_ftrace_notrace set_graph_function set_graph_notrace \
	stack_trace_filter; do
	keeps $list vfs_read no_such 'vfs_write no_such' "vfs_write${NL}no_such*" '!vfs_read no_such'
done
keeps set_ftrace_filter vfs_read 'vfs_write:traceoff no_such' 'vfs_write vfs_open:no_such'
keeps set_ftrace_pid 1 x '2 x' '2 -3'
keeps set_ftrace_notrace_pid 2 x '3 x'
keeps trace_options sym-addr no_such 'sym-offset no_such'
keeps trace_clock mono no_such
keeps tracing_cpumask 1 x
keeps tracing_on 0 x '1 x'
keeps max_graph_depth 3 x -1 '4 5'
keeps current_tracer function no_such 'nop function_graph'

# Numbers do not wrap, at 32 bits or at 64, before or after scaling.
keeps max_graph_depth 3 4294967297 18446744073709551617
keeps tracing_thresh 7 18446744073709552 18446744073709551617
keeps buffer_size_kb 64 18014398509481985 18446744073709551617
keeps buffer_percent 10 101 4294967297
keeps saved_cmdlines_size 200 4294967424
keeps set_ftrace_pid 1 4294967298 18446744073709551618
keeps set_ftrace_filter vfs_read 4294967297 18446744073709551617
keeps options/raw 0 4294967297 18446744073709551617

# A write that fails before it is parsed does not empty a list either.
put set_ftrace_filter vfs_read
"$FILES/pipeio" fault set_ftrace_filter || fail "a write from nowhere did not fail so"
reads set_ftrace_filter vfs_read
