#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each clock can be chosen, orders its records, and measures a sleep.
. "$FILES/lib.sh"

load subject
pin 0
others='global counter uptime perf mono mono_raw boot tai'
! on x86_64 || others="$others x86-tsc"
reads trace_clock "[local] $others"
reads timestamp_mode '[delta] absolute'
put set_ftrace_filter subject_leaf
put current_tracer function

for clock in $others local; do
	run leaf
	put trace_clock "$clock"
	has "\[$clock\]" trace_clock
	counts 0 '^[^#]'

	run leaf 2
	run sleep 200
	put trace_marker later
	counts 3 '^[^#]'
	in_time_order
	records | sed -E 's/^.{37}//; s/:.*//' | words > /tmp/times
	read -r first _ last < /tmp/times

	case $clock in
	counter) is "steps of the counter" $((last - first)) 2 ;;
	uptime) between "ticks of uptime" $((last - first)) 17 300 ;;
	x86-tsc) between "cycles" $((last - first)) 100000000 20000000000 ;;
	*) between "microseconds by $clock" $((${last%.*} * 1000000 + 1${last#*.} -
		${first%.*} * 1000000 - 1${first#*.})) 170000 3000000 ;;
	esac
	case $clock in
	boot) between "seconds since boot" $(($(cut -d. -f1 /proc/uptime) - ${last%.*})) 0 3 ;;
	tai) between "seconds since 1970" $(($(date +%s) - ${last%.*})) -1 3 ;;
	esac
done

refuses EINVAL trace_clock sundial
has '\[local\]' trace_clock
counts 3 '^[^#]'
