#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What a control file prints on a fresh boot can be written back, and changes nothing.
. "$FILES/lib.sh"

for file in trace_clock set_ftrace_filter set_ftrace_notrace set_graph_function set_graph_notrace \
	set_ftrace_pid set_ftrace_notrace_pid trace_options buffer_size_kb; do
	cat $file > /tmp/saved
	cat /tmp/saved > $file || fail "$file refused its own text"
	# Writing a size allocates the buffer, which the file then shows.
	[ $file = buffer_size_kb ] || is $file "$(cat $file)" "$(cat /tmp/saved)"
done
