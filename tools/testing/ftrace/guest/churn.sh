#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# shellcheck disable=SC2317 # the jobs are called by name
# Everything changes at once, under NMIs. The kernel stays quiet, an instance that only
# changes its size accounts for every record meanwhile, and counts are exact afterwards.
# parallel: yes
# cpus: 3
# lasts: 20
# timeout: 400
# leak-scan: yes
. "$FILES/lib.sh"

JOBS='calls tracers filters options events probes sizes pages snapshots instances hotplug modules
	clients text_readers raw_readers'
SOME='subject_* chorus_v* vfs_* schedule *_nmi* *irq_work*'
TRACERS=$(cat available_tracers)
FREQUENT='sched:* irq:*'
! on x86_64 || FREQUENT="$FREQUENT irq_vectors:* nmi:*"
WITNESS=instances/chorus
PAGED=instances/paged

# Each job does one round. Alone, every step of it succeeds.

# each FILE VALUE...: in turn.
each() {
	file=$1
	shift
	for value; do
		echo "$value" > "$file"
	done
}

calls() {
	each /proc/subject 'tree 100' 'hardirq 10' 'softirq 10' registers 'recurse 60' 'say 5' 'sleep 2'
	each trace_marker hello
	"$FILES/workload" signal 2
	"$FILES/workload" thread 2
}

tracers() {
	for tracer in $TRACERS; do
		each current_tracer "$tracer" function_graph function "$tracer"
	done
}

filters() {
	echo 'tcp_* *:mod:speaker subject_fail:stacktrace:5' >> set_ftrace_filter
	each set_ftrace_notrace 'vfs_*' ''
	each set_graph_function 'vfs_write subject_outer' ''
	each set_graph_notrace subject_inner ''
	each set_ftrace_pid "0 $$" ''
	each set_trace_comm 'sh singer*' ''
	echo '!tcp_* !subject_fail:stacktrace' >> set_ftrace_filter
	# For a moment, every function.
	each set_ftrace_filter '' "$SOME"
}

options() {
	for option in overwrite sleep-time func-args funcgraph-args funcgraph-retval funcgraph-irqs \
		function-fork event-fork display-graph function-trace; do
		each "options/$option" 0 1 0
	done
	each trace_options overwrite sleep-time funcgraph-irqs function-trace
	each trace_clock mono counter global local
	each tracing_cpumask 5 7
	each max_graph_depth 3 0
	each set_graph_keep error ''
	each tracing_on 0 1
}

events() {
	each set_event "$FREQUENT" 'raw_syscalls:* sys_enter_write' 'sched_switch'
	each events/sched/sched_switch/filter 'prev_comm ~ "s*" && next_pid > 1' 0
	each events/sched/sched_waking/trigger stacktrace:5 hist:keys=pid,common_cpu
	cat events/sched/sched_waking/hist
	each events/sched/sched_waking/trigger ''
	each set_event_pid $$ ''
	each set_event ''
}

probes() {
	each dynamic_events "p:churn/in chorus_v3_1${NL}r:churn/out subject_inner \$retval"
	each events/churn/enable 1 0
	each dynamic_events ''
}

sizes() {
	for folder in . per_cpu/cpu1 $WITNESS $WITNESS/per_cpu/cpu2; do
		each "$folder/buffer_size_kb" 1 200 16 64
	done
	each $WITNESS/options/overwrite 0 1
}

# The size of a page changes only while nobody reads, so one instance has few readers.
pages() {
	for kb in 8 64 4; do
		each $PAGED/buffer_subbuf_size_kb $kb
		each $PAGED/snapshot 1
		head -n 20 $PAGED/trace
		each buffer_subbuf_size_kb $kb
	done
}

snapshots() {
	each snapshot 1 1 2 1
	each per_cpu/cpu1/snapshot 1
	head -n 50 snapshot
	each /proc/subject 'snapshot 0'
	each snapshot 0
	each trace ''
}

instances() {
	for tracer in function_graph function callpath wakeup; do
		mkdir instances/brief
		each instances/brief/buffer_size_kb 32
		each instances/brief/set_ftrace_filter "$SOME"
		each instances/brief/set_event 'sched:*'
		each instances/brief/current_tracer $tracer
		head instances/brief/trace
		rmdir instances/brief
	done
}

hotplug() {
	for cpu in 1 2; do
		each /sys/devices/system/cpu/cpu$cpu/online 0 1
		sleep 1
	done
}

modules() {
	insmod "$FILES/speaker.ko"
	insmod "$FILES/teller.ko"
	each $PAGED/events/teller/enable 1
	each /proc/speaker family
	each /proc/teller 'count 20' pieces
	rmmod speaker
	rmmod teller
}

clients() {
	each /proc/callbacks 'count 1'
	each function_profile_enabled 1
	each /proc/sys/kernel/stack_tracer_enabled 1 0
	head trace_stat/function0 stack_trace
	each /proc/callbacks 'count 0'
	each function_profile_enabled 0
}

text_readers() {
	head -n 200 trace per_cpu/cpu2/trace trace_json enabled_functions callpath/folded
	"$FILES/pipeio" read trace_pipe
	cat status saved_cmdlines per_cpu/cpu1/stats
	head -c 100000 trace_dat
	# For the jobs that an open file keeps out.
	sleep 0.3
}

raw_readers() {
	for how in 4096 splice mmap; do
		"$FILES/rawread" $how per_cpu/cpu1/trace_pipe_raw drain | head -n 500
		sleep 0.3
	done
}

# repeat JOB: in the background until told to stop. Refusals are now part of the game.
repeat() {
	(
		rounds=1
		until "$1"; [ -e /tmp/stop ]; do
			rounds=$((rounds + 1))
		done > /dev/null 2>&1
		echo "$1 $rounds" >> /tmp/ended
	) &
}

# As a CPU goes down, Linux stops its fair server even if that is not running, and may then warn
# of its own sums. It passes over one that has no time.
for cpu in 1 2; do
	server=/sys/kernel/debug/sched/fair_server/cpu$cpu/runtime
	[ ! -e $server ] || taskset $((1 << cpu)) sh -c "echo 0 > $server" || fail "$server refused 0"
done

load subject
load callbacks
load chorus
mkdir $PAGED
for folder in . $PAGED $WITNESS; do
	put "$folder/buffer_size_kb" 64
done
put set_ftrace_filter "$SOME"
put stack_trace_filter "$SOME"
put hwlat_detector/width 1000
put $PAGED/set_ftrace_filter "$SOME"
put $PAGED/current_tracer function_graph

for job in $JOBS; do
	(set -e; "$job") > /dev/null
	is "the status of $job, alone" $? 0
done

put $WITNESS/set_ftrace_filter 'chorus_v*'
put $WITNESS/current_tracer function
"$FILES/tally" function < $WITNESS/trace_pipe > /tmp/tally &
reader=$!
put /proc/chorus start 20000
running=
for job in $JOBS; do
	repeat "$job"
	running="$running $!"
done
sleep "$DURATION"
touch /tmp/stop
# shellcheck disable=SC2086
wait $running
put /proc/chorus stop
put $WITNESS/tracing_on 0
wait $reader || fail "the witness has records out of order, or lost in silence"

echo "Rounds: $(sort /tmp/ended | words)"
echo "CPU, records seen, and lost: $(words < /tmp/tally)"
echo "NMIs: $(($(sung 0 3) + $(sung 1 3) + $(sung 2 3)))"
counts "$(echo "$JOBS" | wc -w)" '' /tmp/ended
all_told /tmp/tally 4

unload chorus
rmdir $PAGED $WITNESS || fail "cannot remove the instances"
put reset 1
reads enabled_functions ''
put set_ftrace_filter subject_leaf
put current_tracer function
run leaf 5000
counts 5000 'subject_leaf <-run_leaf$'
