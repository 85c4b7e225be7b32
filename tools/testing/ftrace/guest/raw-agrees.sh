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

# The whole kernel, with its interrupts. Names are left out, since some functions have two.
put set_ftrace_filter
put buffer_size_kb 512
put current_tracer function
put tracing_on 1
find /sys/devices > /dev/null
put tracing_on 0
sed -E '/^#/d; s/^.{16}-([0-9]+) +\[000\] (.{5}) +([0-9.]+:).*/\1 \2 \3/' per_cpu/cpu0/trace > /tmp/text
lost=$(cpu_stat 0 overrun)
"$FILES/rawread" 65536 $raw drain | cut -d ' ' -f 1-3 > /tmp/raw
is "the first line" "$(head -n 1 /tmp/raw)" "LOST $lost"
at_least records "$(wc -l < /tmp/text)" 30000
tail -n +2 /tmp/raw | cmp - /tmp/text || fail "the whole kernel's records differ"
