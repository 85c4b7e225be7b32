#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Raw pages hold the records of "trace", column for column, however they are read.
# timeout: 300
. "$FILES/lib.sh"

raw=per_cpu/cpu0/trace_pipe_raw

load subject
pin 0
put buffer_percent 0
put set_ftrace_filter 'subject_* vfs_write'
for how in 4096 1000 65536 splice mmap; do
	put current_tracer function
	put tracing_on 1
	writes 500
	for command in tree preempt_off irqs_off bh_off migrate_off hardirq softirq; do
		run $command
	done
	# More time than an entry's own word holds, and more text than its type does.
	sleep 0.2
	put trace_marker "$(seq -s '' 200)"
	writes 500
	put tracing_on 0

	sed -E '/^#/d; s/^.{16}-([0-9]+) +\[000\] (.{5}) +/\1 \2 /; s/ \[subject\]//g' \
		per_cpu/cpu0/trace > /tmp/text
	at_least records "$(wc -l < /tmp/text)" 1010
	"$FILES/rawread" $how $raw drain > /tmp/raw || fail "rawread $how"
	if [ $how = splice ]; then
		"$FILES/rawread" 4096 $raw drain >> /tmp/raw || fail "rawread after splice"
	fi
	same "by $how" "$(cat /tmp/raw)" < /tmp/text
	is "read events" "$(cpu_stat 0 'read events')" "$(wc -l < /tmp/text)"
	is "what is left" "$(records per_cpu/cpu0/trace)" ""
	put current_tracer nop
done
