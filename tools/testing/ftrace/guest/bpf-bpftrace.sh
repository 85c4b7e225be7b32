#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Debian's bpftrace counts on a kprobe, a tracepoint and a kfunc, while function_graph is on.
# host: bpftrace
# flavours: distro
# timeout: 900
# mem: 2G
. "$FILES/lib.sh"

# says LINE PROGRAM: about three writes of seven bytes.
says() {
	bpftrace -e "$2" -c '/bin/dd if=/dev/zero of=/dev/null bs=7 count=3 status=none' \
		> /tmp/said 2>&1 || fail "bpftrace failed: $(cat /tmp/said)"
	grep -qxF "$1" /tmp/said || fail "'$2' did not say '$1', but: $(cat /tmp/said)"
	has 'vfs_write\(\) \{'
	put trace
}

put set_ftrace_filter '*write*'
put current_tracer function_graph

says '@[7]: 3' 'kprobe:vfs_write /comm == "dd"/ { @[arg2] = count(); }'
says '@[7]: 3' 'tracepoint:syscalls:sys_enter_write /comm == "dd"/ { @[args->count] = count(); }'
says '@[7, 7]: 3' 'kfunc:vfs_write /comm == "dd"/ { @size = args->count; }
		   kretfunc:vfs_write /comm == "dd"/ { @[@size, retval] = count(); }'
