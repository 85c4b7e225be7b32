#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Locked down from boot, there is no tracefs and nothing is recorded, whatever the parameters say.
# flavours: distro
# append: lockdown=confidentiality ftrace=function trace_event=sched kprobe_event=p,vfs_read
# console-not: <-[a-z_]+$
. "$FILES/lib.sh"

is "tracefs's files" "$(ls /sys/kernel/tracing)" ''
is "perf's first events" "$(for id in 1 5 30 300; do "$FILES/perfopen" $id; done | sort -u)" \
	'open: EINVAL'
put /proc/sysrq-trigger z

# Each of these calls into the tracer.
put /sys/devices/system/cpu/cpu1/online 0
put /sys/devices/system/cpu/cpu1/online 1
name renamed
put /proc/sys/kernel/ftrace_enabled 0
put /proc/sys/kernel/ftrace_enabled 1
put /proc/sys/kernel/tracepoint_printk 1
refuses any /proc/sys/kernel/stack_tracer_enabled 1
"$FILES/bpfrun" raw sched_switch 0 'sleep 0.1' > /tmp/said
has '^[1-9][0-9]* ' /tmp/said
