#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Events as the rest of the kernel gets them: in a driver's instance, by export, and in a dump.
# console: count: three n 3
. "$FILES/lib.sh"

# The sample asks for three systems, of which there may be two.
load sample-trace-array
own=instances/sample-instance
is systems "$(cut -d : -f 1 $own/available_events | sort -u | words)" 'sched timer'
[ -e $own/events/kmem ] && fail "the instance has a system that it did not ask for"
refuses EINVAL $own/set_event kmalloc
put $own/set_event sched_switch
reads set_event ''
eventually grep -q sched_switch: $own/trace
unload sample-trace-array

load teller
load subject
load exporter want_events=1
put set_event teller:count
put events/teller/count/filter 'n != 2'
tell count 3
is exported "$(parameter exporter others)" 2
unload exporter

put /proc/sysrq-trigger z
