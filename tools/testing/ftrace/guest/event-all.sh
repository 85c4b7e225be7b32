#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Every event at once, under load, with filters, stacks and the function tracer, and all printed.
# timeout: 600
. "$FILES/lib.sh"

busy() {
	ls -R /sys/kernel/mm /proc/sys/kernel > /dev/null
	dd if=/dev/zero of=/tmp/file bs=64k count=16 status=none
	ip link set lo up && ping -c 1 127.0.0.1 > /dev/null
	sync
}

load teller
load trace-events-sample
mkdir instances/a
put buffer_size_kb 256
put instances/a/buffer_size_kb 64
put tracing_on 0
put events/enable 1
put tracing_on 1
busy &
busy
wait
put tracing_on 0
cat trace > /tmp/trace
at_least "kinds of event" "$(bodies /tmp/trace | sed 's/[:( ].*//' | sort -u | wc -l)" 10
lacks 'Unknown type|not kept' /tmp/trace
in_time_order /tmp/trace
put options/fields 1
lacks 'Unknown type'
put options/fields 0

# Not in interrupts: with a stack for every lock, an emulated tick would outlast its period.
put instances/a/tracing_on 0
for system in instances/a/events/*/filter; do
	put "$system" 'COMM ~ "p*" && !(common_flags & 0x18)'
done
put instances/a/options/stacktrace 1
on arm || put instances/a/options/userstacktrace 1
put instances/a/events/enable 1
put set_ftrace_filter 'mutex_*lock'
put current_tracer function
put tracing_on 1
put instances/a/tracing_on 1
ping -c 1 127.0.0.1 > /dev/null
put instances/a/tracing_on 0
put tracing_on 0
put current_tracer nop
put events/enable 0
has '<stack trace>' instances/a/trace
is "other tasks" "$(records instances/a/trace | grep -vE '^ =>|^ *p|LOST')" ''
rmdir instances/a
unload trace-events-sample
