#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What cat prints can be written back, and brings back the setting.
. "$FILES/lib.sh"

# restores FILE SETTING OTHER
restores() {
	put "$1" "$2"
	cat "$1" > /tmp/saved
	put "$1" "$3"
	cmp -s "$1" /tmp/saved && fail "$1 reads the same after '$2' and '$3'"
	cat /tmp/saved > "$1" || fail "$1 refused its own '$(cat /tmp/saved)'"
	is "$1" "$(cat "$1")" "$(cat /tmp/saved)"
}

load subject
for list in set_ftrace_filter set_ftrace_notrace set_graph_function set_graph_notrace \
	stack_trace_filter; do
	restores $list '' vfs_read
	restores $list 'vfs_write subject_leaf' vfs_read
done
for list in set_ftrace_pid set_ftrace_notrace_pid; do
	restores $list '' 1
	restores $list '1 2' 3
done
restores trace_clock mono global
restores trace_options sym-addr nosym-addr
restores current_tracer function nop
restores tracing_on 0 1
restores tracing_cpumask 2 3
restores tracing_thresh 10 0
restores max_graph_depth 4 0
restores buffer_size_kb 100 200
restores per_cpu/cpu1/buffer_size_kb 50 200
restores buffer_percent 25 75
restores saved_cmdlines_size 20000 128
restores stack_max_size 1000 0
restores options/overwrite 0 1

put set_ftrace_filter vfs_read subject_leaf:traceoff:3 subject_fail:stacktrace 'x*:mod:absent'
sort set_ftrace_filter > /tmp/saved
put set_ftrace_filter '!subject_leaf:traceoff:0' '!subject_fail:stacktrace'
cat /tmp/saved > set_ftrace_filter || fail "commands were refused: $(cat /tmp/saved)"
is "a filter with commands" "$(sort set_ftrace_filter)" "$(cat /tmp/saved)"
