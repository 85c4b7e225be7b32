#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A livepatch applies and reverts while function_graph hooks every function.
# flavours: debug distro
# timeout: 600
. "$FILES/lib.sh"

PATCH=/sys/kernel/livepatch/livepatch_sample

settled() {
	[ "$(cat $PATCH/transition)" = 0 ]
}

gone() {
	[ ! -e $PATCH ]
}

original=$(cat /proc/cmdline)
put current_tracer function_graph
# A task asleep under hooked returns must not hold up the transition.
sleep 1000 &
sleeper=$!

load livepatch-sample
eventually settled
reads /proc/cmdline 'this has been live patched'
has '^cmdline_proc_show \(2\) .* I ' enabled_functions
refuses EBUSY /proc/sys/kernel/ftrace_enabled 0

put set_ftrace_filter cmdline_proc_show livepatch_cmdline_proc_show
put trace
reads /proc/cmdline 'this has been live patched'
has 'livepatch_cmdline_proc_show \[livepatch_sample\]\(\)'
put set_ftrace_filter

put $PATCH/enabled 0
eventually gone
is "after reverting" "$(cat /proc/cmdline)" "$original"
eventually rmmod livepatch_sample
kill $sleeper

put set_ftrace_filter cmdline_proc_show
put trace
cat /proc/cmdline > /dev/null
has '\|  +cmdline_proc_show\(\)'
