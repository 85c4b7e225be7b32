#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_ftrace_pid, set_ftrace_notrace_pid and function-fork, under both tracers.
# leak-scan: yes
. "$FILES/lib.sh"

# calls WANTED: this shell makes 1 call, its child 10 and its grandchild 100.
calls() {
	put trace
	run leaf 1
	sh -c 'echo leaf 10 > /proc/subject; sh -c "echo leaf 100 > /proc/subject"; :'
	counts "$1" subject_leaf
}

load subject
reads set_ftrace_pid 'no pid'
reads set_ftrace_notrace_pid 'no pid'
put set_ftrace_filter subject_leaf

for tracer in function function_graph; do
	put current_tracer $tracer
	calls 111
	put set_ftrace_pid $$
	calls 1
	put options/function-fork 1
	calls 111
	put options/function-fork 0
	put set_ftrace_pid 1
	calls 0
	add set_ftrace_pid $$
	reads set_ftrace_pid "1 $$"
	calls 1

	put set_ftrace_notrace_pid $$
	calls 0
	put set_ftrace_pid
	calls 110
	put options/function-fork 1
	calls 0
	put options/function-fork 0
	# As perf clears it.
	put set_ftrace_notrace_pid ' '
	reads set_ftrace_notrace_pid 'no pid'
	calls 111
done

# A child is listed for as long as it lives.
listed() {
	grep -qx "$child" set_ftrace_pid
}
unlisted() {
	! listed
}
put set_ftrace_pid $$
put options/function-fork 1
sleep 100 &
child=$!
listed || fail "the child is not listed"
kill $child
wait
eventually unlisted
