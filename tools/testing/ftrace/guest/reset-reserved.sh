#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# An instance in reserved memory has a size of its own, which status and reset respect.
# append: reserve_mem=1M:4096:trace trace_instance=kept^traceoff@trace,sched_switch
. "$FILES/lib.sh"

cd instances/kept || fail cd
size=$(cat buffer_size_kb)
between "its size" "$size" 4 512
same status "$(cat status)" <<'END'
recording: no
why: tracing_on is 0
set: tracing_on = 0
set: set_event = sched:sched_switch
END

put trace_clock mono
put reset 1
lacks '^set: ' status
reads buffer_size_kb "$size"
put trace_marker heard
counts 1 '^[^#]'
