#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Three real failures, each explained with two writes and the whole kernel traced.
. "$FILES/lib.sh"

# explains ERRNO TASK ROOT ORIGIN COMMAND...: which function is the origin depends on inlining.
explains() {
	errno=$1 task=$2 root=$3 origin=$4
	shift 4
	mkdir instances/why
	put instances/why/set_graph_keep "error == $errno"
	put instances/why/current_tracer function_graph
	"$@" 2> /dev/null && fail "$* succeeded"
	graph instances/why/trace > /tmp/all
	rmdir instances/why

	# The last tree of that task and root.
	awk -v task=" $task-" -v root="$root() {" '/^\/\*/ { heading = index($0, task); next }
		/^[_a-z]/ { wanted = heading && $0 == root; if (wanted) tree = "" }
		wanted { tree = tree $0 "\n" } END { printf "%s", tree }' /tmp/all > /tmp/tree
	counts 1 'origin of' /tmp/tree
	grep 'origin of' /tmp/tree > /tmp/origin
	has " ($origin)[.a-z0-9]*(\\(\\); /\\*)? = -[0-9]+ \\*/ /\\* origin of -$errno \\*/$" /tmp/origin
	has "^} /\\* $root = -[0-9]+ \\*/$" /tmp/tree
}

ln -s /tmp/loop /tmp/loop
mkdir /tmp/mnt
explains ENOENT cat "${SYS}openat" step_into /bin/cat /tmp/missing
explains ELOOP cat "${SYS}openat" 'pick_link|step_into' /bin/cat /tmp/loop
explains EINVAL mount "${SYS}mount" shmem_parse_one /bin/mount -t tmpfs -o size=big none /tmp/mnt
explains ENOENT sockopt "${SYS}setsockopt" tcp_set_congestion_control "$FILES/sockopt" none

# The system calls are roots even where the filter does not have them, unless they are excluded.
put set_ftrace_filter 'tcp_set_*'
put set_graph_keep error
put current_tracer function_graph
"$FILES/sockopt" none 2> /dev/null
has '\|    tcp_set_congestion_control\(\); /\* = -2 \*/ /\* origin of -ENOENT \*/$'
put trace
put set_ftrace_notrace "${SYS}setsockopt"
"$FILES/sockopt" none 2> /dev/null
lacks 'setsockopt|tcp_set'
