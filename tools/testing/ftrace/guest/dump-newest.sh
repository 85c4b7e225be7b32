#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ftrace_dump_records keeps a dump to the newest records, and at an oops those are the
# calls that led there, in every instance.
# append: ftrace_dump_records=3 ftrace_dump_on_oops,both,own=orig_cpu,missing
# warns: yes
. "$FILES/lib.sh"

RECORDS=/proc/sys/kernel/ftrace_dump_records

# What was dumped since the last call: headings, markers and the names of functions.
dumped() {
	dmesg -c | sed -nE 's/^(\[[^]]*\] ?)*//
		/^(Dumping|ftrace_dump_on_oops)/p
		s/^ *(\(older .*)/\1/p
		s/.*us.: tracing_mark_write: //p
		s/.*us.: ([a-z_]+) <-.*/\1/p'
}

# mark CPU TEXT [INSTANCE]. The clock may count only ticks, and yet must put CPUs in order.
mark() {
	taskset $((1 << $1)) sh -c "echo $2 > ${3:-.}/trace_marker"
	sleep 0.05
}

load subject
reads $RECORDS 3
refuses EINVAL $RECORDS -1
refuses EINVAL $RECORDS 4294967297
reads $RECORDS 3

mark 0 a
mark 1 b
mark 0 c
mark 1 d
mark 1 e
dmesg -c > /dev/null
run dump 1
same "the newest of all CPUs" "$(dumped)" <<EOF
Dumping ftrace buffer:
(older records left out: 2)
c
d
e
EOF
for records in 0 5 6; do
	put $RECORDS $records
	run dump 1
	is "a dump of $records" "$(dumped | words)" 'Dumping ftrace buffer: a b c d e'
done

mkdir instances/both instances/own instances/unnamed
for instance in . instances/both instances/own; do
	put $instance/set_ftrace_filter subject_top subject_middle subject_bottom oops_enter \
		oops_exit show_regs
	put $instance/set_ftrace_pid $$
	put $instance/options/function-fork 1
	put $instance/current_tracer function
	mark 1 elsewhere $instance
done
# arm and arm64 have stopped the tracer by the time that a bad access becomes an oops.
calls="subject_top${NL}subject_middle${NL}subject_bottom"
! on x86_64 || calls="$calls${NL}oops_enter"
put $RECORDS "$(echo "$calls" | wc -l)"
taskset 1 sh -c 'echo oops > /proc/subject' && fail "the task outlived its oops"
same "the dump of an oops" "$(dumped)" <<EOF
Dumping ftrace buffer:
(older records left out: 1)
$calls
Dumping ftrace instance both buffer:
(older records left out: 1)
$calls
Dumping ftrace instance own buffer:
$calls
ftrace_dump_on_oops: there is no instance missing
EOF
is "the switches" "$(cat tracing_on instances/*/tracing_on | words)" '0 0 0 0'

# BUG() is reported before it becomes an oops, except on arm.
last='subject_middle subject_bottom'
! on arm || last='subject_bottom oops_enter'
put /proc/sys/kernel/ftrace_dump_on_oops both
add instances/both/set_ftrace_filter _printk
put instances/both/tracing_on 1
put $RECORDS 2
taskset 1 sh -c 'echo bug > /proc/subject' && fail "the task outlived its BUG()"
is "the dump of a BUG()" "$(dumped | tail -n 2 | words)" "$last"
