#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A refusal adds one entry to error_log, with a caret under the word at fault.
. "$FILES/lib.sh"

# logged FILE TEXT COLUMN [LINE]: LINE is the line of TEXT that is quoted.
logged() {
	put error_log
	refuses EINVAL "$1" "$2"
	counts 3 . error_log
	has '^\[ *[0-9]+\.[0-9]{6}\] [^ ]+: error: [A-Za-z]' error_log
	same "error_log after $1" "$(tail -n 2 error_log)" <<EOF
  Command: ${4:-$2}
$(printf "%$((11 + $3))s^" '')
EOF
}

reads error_log ''
logged set_ftrace_filter 'vfs_read no_such vfs_write' 9
logged set_ftrace_notrace '  no_such*' 2
logged set_graph_function 'vfs_read no_such' 9
logged set_graph_notrace no_such 0
logged set_ftrace_pid '1 2 three' 4
logged current_tracer no_such 0
logged trace_options no_such 0
logged trace_clock no_such 0
logged tracing_on maybe 0
logged buffer_size_kb lots 0
logged set_ftrace_filter "vfs_read${NL}vfs_write no_such${NL}vfs_open" 10 'vfs_write no_such'

put error_log
for i in $(seq 10); do
	refuses EINVAL current_tracer "tracer $i"
done
is "entries kept" "$(numbered tracer error_log)" 3-10

put error_log
mkdir instances/a
refuses EINVAL instances/a/current_tracer no_such
counts 1 'Command: no_such$' instances/a/error_log
reads error_log ''
