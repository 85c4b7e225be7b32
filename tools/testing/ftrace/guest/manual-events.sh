# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of events.rst.
# flavours: default
# append: trace_event=initcall trace_trigger="initcall_finish.traceoff if ret < 0"
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with events/boot-parameters
has ' initcall_finish: .* ret=0$'
counts 1 ' initcall_finish: .* ret=-'
reads tracing_on 0

# Its last command waits for records, until recording is turned off.
afresh
(name sshd && eventually grep -q next_comm=sshd /tmp/said && put tracing_on 0) &
typed events/trace-events
wait $! || fail "sshd was not seen"
is "other switches" "$(grep -vc next_comm=sshd /tmp/said)" 0

afresh
typed events/filters 1
put events/kmem/kmalloc/enable 1
taskset 2 cat /proc/version > /dev/null
put tracing_on 0
has '\[001\] .* kmalloc: '
lacks '\[000\] |bytes_req=[0-9]{1,3} '
typed events/filters 2
reads events/kmem/kmalloc/filter none

dialogue events/filters-2

afresh
typed events/triggers 1
reads tracing_on 1
# shellcheck disable=SC3045 # BusyBox has it
(ulimit -v 20000 && dd if=/dev/zero of=/dev/null bs=100M count=1) 2> /dev/null
reads tracing_on 0
typed events/triggers 2
lacks '^traceoff' events/raw_syscalls/sys_exit/trigger

script events/triggers-2
put trace_marker frame on time
lacks frame snapshot
put trace_marker frame late
counts 2 ': frame ' snapshot

script events/triggers-3
has ' kmalloc: '
