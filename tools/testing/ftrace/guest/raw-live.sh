#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Raw readers beside a writer on another CPU: every record is read once or counted.
# timeout: 300
. "$FILES/lib.sh"

raw=per_cpu/cpu0/trace_pipe_raw

told() {
	awk '$1 == "LOST" { n += $2 } / <-/ { n++ } END { print n + 0 }' "$@"
}

# Readers each get some of the records, so each needs an end of its own.
have_ended() {
	put trace_marker end
	[ "$(cat /tmp/raw* | count ': end$' -)" = "$1" ]
}

# follow HOW...
follow() {
	rm -f /tmp/raw*
	put trace
	for how in "$@"; do
		taskset 2 "$FILES/rawread" "$how" $raw follow > "/tmp/raw$how" &
	done
	for _ in $(seq 10); do
		run leaf 5000
		sleep 0.05
	done
	# An end that was dropped would be a loss too.
	eventually is_empty
	eventually have_ended $#
	wait
	is "records and losses by $*" "$(told /tmp/raw*)" 50000
	# However slow the readers are, they get what the buffer holds.
	at_least "records by $*" "$(cat /tmp/raw* | count ' <-' -)" 2000
}

is_empty() {
	[ "$(cpu_stat 0 entries)" = 0 ]
}

load subject
pin 0
put buffer_size_kb 32
put buffer_percent 0
put set_ftrace_filter subject_leaf
put current_tracer function

for overwrite in 1 0; do
	put options/overwrite $overwrite
	for one in 4096 777 65536 splice mmap; do
		follow $one
	done
	follow 4096 splice mmap
done
