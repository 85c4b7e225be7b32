# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# cyclictest --breaktrace stops the trace at its marker, and wakeup_rt has a report of its thread.
# host: rt-tests
. "$FILES/lib.sh"

# No wakeup in a guest takes as little as a microsecond.
breaks() {
	put tracing_on 1
	cyclictest --quiet --priority=90 --affinity=0 --interval=100000 --breaktrace=1 --tracemark \
		--loops=100 > /tmp/said 2>&1 || fail "cyclictest failed: $(cat /tmp/said)"
	has '^# Break value: ' /tmp/said
	thread=$(sed -n 's/^# Break thread: //p' /tmp/said)
	reads tracing_on 0
}

# If the machine stalls past the first timer, the thread never sleeps, and is not woken.
reports_thread() {
	breaks
	grep -qE "^#    \| task: cyclictest-$thread \(uid:0 nice:0 policy:1 rt_prio:90\)$" trace
}

put set_event sched_process_fork sched_process_exit
breaks
value=$(sed -n 's/^# Break value: //p' /tmp/said)
counts 1 "sched_process_fork: comm=cyclictest .* child_pid=$thread$"
counts 1 "-$thread +\[000\] .* tracing_mark_write: hit latency threshold \($value > 1\)$"
lacks 'sched_process_exit: comm=cyclictest '

put set_event
put options/function-trace 0
put current_tracer wakeup_rt
put tracing_thresh 1
eventually reports_thread
