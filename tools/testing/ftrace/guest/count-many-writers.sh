#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Threads, softirqs, interrupts, NMIs and programs write numbered records on all CPUs, while they
# are read. Each is seen once or counted as lost, in order, and time never goes back.
# parallel: yes
# cpus: 3
# timeout: 400
. "$FILES/lib.sh"

CPUS='0 1 2'
MARKERS=500

# In the background; a failure shows in the totals.
mark() {
	taskset $((1 << $1)) awk -v last=$MARKERS 'BEGIN {
		for (n = 0; n < last; n++) { print "voice 4 verse " n; fflush() }
	}' > trace_marker &
}

has_lost() {
	[ $(($(cpu_stat "$1" overrun) + $(cpu_stat "$1" 'dropped events'))) -gt 0 ]
}

has_read() {
	[ "$(cpu_stat "$1" 'read events')" -ge 4000 ]
}

is_empty() {
	[ "$(cpu_stat "$1" entries)" = 0 ]
}

# The readers come late, so that there is a loss for certain.
begin() {
	put trace
	put tracing_on 1
	put /proc/chorus start 3000
	for cpu in $CPUS; do
		eventually has_lost "$cpu"
	done
}

# Once every voice has been heard, and each reader has been round its buffer.
end() {
	marking=
	for cpu in $CPUS; do
		mark "$cpu"
		marking="$marking $!"
	done
	for cpu in $CPUS; do
		eventually has_read "$cpu"
	done
	# shellcheck disable=SC2086
	wait $marking
	put /proc/chorus stop
	for cpu in $CPUS; do
		at_least "softirqs on CPU $cpu" "$(sung "$cpu" 1)" 1
		at_least "interrupts on CPU $cpu" "$(sung "$cpu" 2)" 1
		! on x86_64 || at_least "NMIs on CPU $cpu" "$(sung "$cpu" 3)" 1
	done
}

as_text() {
	begin
	"$FILES/tally" "$tracer" < trace_pipe > /tmp/tally &
	reader=$!
	end
	put tracing_on 0
	wait $reader || fail "trace_pipe, under $tracer"
	all_told /tmp/tally "$records" $MARKERS
}

# Each CPU in another way.
as_pages() {
	begin
	set -- 4096 splice mmap
	for cpu in $CPUS; do
		"$FILES/rawread" "$1" "per_cpu/cpu$cpu/trace_pipe_raw" follow |
			"$FILES/tally" "$tracer" "$cpu" > "/tmp/tally$cpu" &
		shift
	done
	end
	# An end that was dropped would be a loss too.
	for cpu in $CPUS; do
		eventually is_empty "$cpu"
		taskset $((1 << cpu)) sh -c 'echo end > trace_marker'
	done
	wait
	cat /tmp/tally? > /tmp/tally
	all_told /tmp/tally "$records" $MARKERS
}

without_consuming() {
	begin
	for _ in 1 2 3; do
		"$FILES/tally" "$tracer" part < trace > /tmp/tally || fail "trace, under $tracer"
		has '^[0-2] [1-9]' /tmp/tally
	done
	put /proc/chorus stop
}

load chorus
cd instances/chorus || fail cd
put buffer_size_kb 32
put buffer_percent 0
put set_ftrace_filter 'chorus_v*'
put trace_options funcgraph-abstime funcgraph-tail

for tracer in function function_graph; do
	records=7
	[ $tracer = function_graph ] || records=4
	put current_tracer $tracer
	for overwrite in 0 1; do
		put options/overwrite $overwrite
		as_text
		as_pages
	done
	without_consuming
done
