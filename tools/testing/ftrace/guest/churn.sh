#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Everything changes at once for a few seconds. The kernel stays quiet and counts exactly after.
# timeout: 400
# leak-scan: yes
. "$FILES/lib.sh"

# repeat COMMAND: in the background until told to stop. Refusals are part of the game.
repeat() {
	(
		until [ -e /tmp/stop ]; do
			eval "$1"
		done > /dev/null 2>&1
		echo >> /tmp/ended
	) &
}

load subject
load callbacks
put set_ftrace_filter 'subject_*' 'vfs_*' schedule

repeat 'echo tree 100 > /proc/subject; echo hardirq 10 > /proc/subject; echo hi > trace_marker'
repeat 'echo function > current_tracer; echo function_graph > current_tracer; echo nop > current_tracer'
repeat 'echo "tcp_* speaker_*" >> set_ftrace_filter; echo "!tcp_*" >> set_ftrace_filter'
repeat 'echo 16 > buffer_size_kb; echo 1 > snapshot; echo 200 > buffer_size_kb; echo 0 > snapshot'
repeat 'head -n 200 trace; echo > trace; echo mono > trace_clock; echo local > trace_clock'
repeat "$FILES/pipeio read trace_pipe; head -n 50 snapshot"
repeat 'mkdir instances/a; echo "subject_*" > instances/a/set_ftrace_filter
	echo function_graph > instances/a/current_tracer; head instances/a/trace; rmdir instances/a'
repeat "insmod $FILES/speaker.ko; echo family > /proc/speaker; rmmod speaker"
repeat 'echo count 1 > /proc/callbacks; echo 1 > function_profile_enabled
	echo count 0 > /proc/callbacks; echo 0 > function_profile_enabled'
repeat 'echo 0 > /sys/devices/system/cpu/cpu1/online; echo 1 > /sys/devices/system/cpu/cpu1/online
	sleep 1'
sleep 5
touch /tmp/stop
wait
counts 10 '' /tmp/ended

reads enabled_functions ''
put buffer_size_kb 1000
put set_ftrace_filter subject_leaf
put current_tracer function
run leaf 5000
counts 5000 'subject_leaf <-run_leaf$'
