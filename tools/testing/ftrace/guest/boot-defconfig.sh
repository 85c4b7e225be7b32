#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Linux's own configuration has no function tracer. Events, probes and blk work without one.
# flavours: defconfig
. "$FILES/lib.sh"

reads available_tracers 'blk nop'
[ ! -e set_ftrace_filter ] || fail "there is a set_ftrace_filter"

# shellcheck disable=SC2016 # they are the kernel's
define 'p:in vfs_write n=$arg3:u32' 'r:out vfs_write n=$retval:s32'
put events/kprobes/filter 'comm == "dd"'
put set_event 'kprobes:*' sched_process_exec
# By its path, or the shell would run it without an exec.
/bin/dd if=/dev/zero of=/dev/null bs=1 count=2 status=none
put tracing_on 0
same "the records" "$(probed | sed 's/ pid=.*//' | head -n 5)" <<EOF
sched_process_exec: filename=/bin/dd
in n=1
out n=1
in n=1
out n=1
EOF

put tracing_on 1
put set_event '*:*'
ls -R /sys/bus/pci > /dev/null
put set_event
at_least "records of all events" "$(records | wc -l)" 1000
