#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_json and trace_dat say what trace says. The checks are in exports-agree.py.
# needs: trace-cmd
# leak-scan: yes
. "$FILES/lib.sh"

# send_all NAME: trace comes last, so it shows that the other two took nothing away.
send_all() {
	put tracing_on 0
	cp trace_dat trace_json /tmp/ || fail "cannot copy"
	send "$1.txt" trace
	send "$1.json" /tmp/trace_json
	send "$1.dat" /tmp/trace_dat
	put trace
}

send_all empty
refuses 'Permission denied' trace_json 1
pin 0
load subject
load teller
put trace_options funcgraph-proc funcgraph-tail funcgraph-retval
# The default clock changes its scale soon after boot.
put trace_clock mono

trace_tree function_graph
put tracing_on 1
run tree 2
send_all tree
put trace_options nofuncgraph-retval

# A call that changes its CPU, and one that has not returned.
put set_ftrace_filter "${SYS}sched_setaffinity" __sched_setaffinity subject_sleep
put tracing_on 1
"$FILES/workload" migrate 2 || fail "cannot migrate"
echo sleep 1000000 > /proc/subject &
eventually grep -q subject_sleep trace
send_all moved
kill $!
wait

# One write stops the recording, and another starts it: they are not one call.
put set_ftrace_filter vfs_write
put set_graph_function vfs_write
put set_ftrace_pid $$
put tracing_on 1
put tracing_on 0
put tracing_on 1
send_all paused
put set_ftrace_pid
put set_graph_function

# A kept tree is written when its root returns, and shown when it ran.
put set_ftrace_filter "$TREE"
put set_graph_function subject_outer
put set_graph_keep 'duration > 0ns'
put tracing_on 1
run tree 1
send_all kept
put set_graph_keep
put set_graph_function

# The whole kernel, in a buffer that keeps only the end.
put buffer_size_kb 16
put set_ftrace_filter
for sleep_time in 1 0; do
	put options/sleep-time $sleep_time
	put tracing_on 1
	"$FILES/workload" migrate 2 || fail "cannot migrate"
	run sleep 10
	send_all "whole$sleep_time"
done
put current_tracer nop

put tracing_on 1
run say 2
send_all printk

mkdir instances/other
cd instances/other || exit 1
put buffer_subbuf_size_kb 16
trace_tree function
put events/sched/sched_process_fork/filter "parent_pid == $$"
put set_event teller:count teller:pieces sched:sched_process_fork
run tree 1
tell count 300
tell pieces
(true)
send_all events
put set_event teller:count
put options/func-args 1

put tracing_on 1
run tree 1
tell one 2
put /proc/sys/kernel/kptr_restrict 2
send hidden.dat trace_dat
put /proc/sys/kernel/kptr_restrict 0
unload teller
unload subject
send_all unloaded
put current_tracer nop
put set_event

put tracing_on 1
long=$(head -c 900 /dev/zero | tr '\0' '\1')
name "$(printf 'a"b;c\n\\\377\303\251')"
printf 'say "x"; \\ \t\033\177 "}]}\nnext' > trace_marker
printf '\303\251\342\202\254\360\237\230\200 \377 \300\257 \355\240\200 \364\220\200\200 \342\202' \
	> trace_marker
(name ' ' && printf %s "$long" > trace_marker)
send_all odd
name sh

for clock in counter tai; do
	put trace_clock $clock
	put tracing_on 1
	put trace_marker now
	send_all $clock
done
cd ../.. && rmdir instances/other
