#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Control files take input as people and programs write it.
. "$FILES/lib.sh"

# takes FILE FORMAT WANTED
takes() {
	# shellcheck disable=SC2059 # the escapes are the input
	printf "$2" > /tmp/input
	cat /tmp/input > "$1" || fail "$1 refused '$2'"
	lists "$1" "$3"
}

for list in set_ftrace_filter set_ftrace_notrace set_graph_function set_graph_notrace \
	stack_trace_filter; do
	takes $list '# a list\r\n\r\n  vfs_read \t\r\nvfs_write # no_such\r\n' 'vfs_read vfs_write'
	takes $list vfs_open vfs_open

	{ printf vfs_; printf 'read vfs'; printf _wr; printf ite; } > $list
	lists $list 'vfs_read vfs_write'
	printf 'vfs_open # no_such\nvfs_read\n' | dd of=$list bs=1 status=none || fail "$list, by bytes"
	lists $list 'vfs_open vfs_read'

	# Truncation waits for the first write or for the close, and holds no lock meanwhile.
	exec 5> $list
	lists $list 'vfs_open vfs_read'
	add $list vfs_write
	lists $list 'vfs_open vfs_read vfs_write'
	exec 5>&-
	has '^####' $list
done

takes set_ftrace_pid '# pids\r\n 1 \r\n\r\n2 # 3\r\n' '1 2'
{ printf 1; printf '2 3'; printf 4; } > set_ftrace_pid
reads set_ftrace_pid '12 34'

put set_ftrace_filter vfs_read
takes current_tracer '# which\n function \r\n' function
takes tracing_on '\n 0 # off\r\n' 0
takes max_graph_depth '5 \r\n' 5
takes tracing_thresh '\t100\r\n' 100
takes tracing_cpumask ' 2 \r\n' 2
takes options/sym-addr '1\r\n' 1
takes function_profile_enabled '0 \r\n' 0
printf '# views\r\nsym-offset\r\n\r\nnosym-addr \r\n' > trace_options || fail "options refused"
reads options/sym-offset 1
reads options/sym-addr 0
