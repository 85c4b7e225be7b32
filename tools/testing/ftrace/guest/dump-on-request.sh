#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# sysrq-z, ftrace_dump() and the commands dump and cpudump print the trace,
# and tracing works afterwards.
# console: us.: tracing_mark_write: sysrq on 1
. "$FILES/lib.sh"

# dumped NAME CPUS COMMAND...: COMMAND prints the markers of those CPUs, once.
dumped() {
	name=$1
	cpus=$2
	shift 2
	put tracing_on 1
	put trace
	taskset 1 sh -c "echo $name on 0 > trace_marker"
	taskset 2 sh -c "echo $name on 1 > trace_marker"
	dmesg -c > /dev/null
	"$@"
	dmesg > /tmp/log
	counts 1 'Dumping ftrace buffer:' /tmp/log
	is "$name" "$(sed -n "s/.*us.: tracing_mark_write: $name on //p" /tmp/log | words)" "$cpus"
}

load subject
pin 0
put /proc/sys/kernel/printk 8
dumped sysrq '0 1' put /proc/sysrq-trigger z
dumped all '0 1' run dump 1
dumped own 0 run dump 0

put set_ftrace_filter subject_leaf:dump
dumped dump '0 1' run leaf 3
put set_ftrace_filter '!subject_leaf:dump'
put set_ftrace_filter subject_leaf:cpudump
dumped cpudump 0 run leaf
put set_ftrace_filter '!subject_leaf:cpudump'

put trace
put /proc/sysrq-trigger z
dmesg > /tmp/log
counts 1 '\(ftrace buffer empty\)' /tmp/log

put tracing_on 1
put set_ftrace_filter subject_leaf
put current_tracer function
run leaf 1000
counts 1000 '\[000\] .*: subject_leaf <-run_leaf$'
