#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# callpath's totals agree with function_graph's of the same calls.
#
# The tracer that starts first hooks a call first and sees its return last. So between two
# graphs, each of callpath's times is between theirs, however the guest stalls.
# flavours: default debug distro
. "$FILES/lib.sh"

load subject
pin 0
name t
mkdir instances/outer instances/paths instances/inner
trace_tree function_graph instances/outer
trace_tree callpath instances/paths
trace_tree function_graph instances/inner
run tree 200
cd instances || exit

for graph in outer inner; do
	"$FILES/rawread" 4096 $graph/per_cpu/cpu0/trace_pipe_raw drain > /tmp/raw || fail rawread
	awk '$4 == "return" { print $5, $8 }' /tmp/raw | sort -k 2,2n > /tmp/$graph
done

# of GRAPH FUNCTION: the count, median, 99th percentile, maximum and total.
of() {
	awk -v name="$2" '$1 == name { time[++n] = $2; sum += $2 } END {
		printf "%d %.0f %.0f %.0f %.0f\n", n, time[n - int(n / 2)], time[n - int(n / 100)], time[n], sum
	}' "/tmp/$1"
}

for function in subject_outer subject_inner subject_leaf subject_fail; do
	# shellcheck disable=SC2046 # fifteen numbers
	set -- $(sed -n "s/^$function //p" paths/callpath/latency) $(of inner $function) $(of outer $function)
	is "calls of $function" "$1 $1" "$6 ${11}"
	between "the median of $function" "$2" $(($7 * 15 / 16)) $((${12} * 17 / 16))
	between "its 99th percentile" "$3" $(($8 * 15 / 16)) $((${13} * 17 / 16))
	between "its maximum" "$4" "$9" "${14}"
	between "its total" "$5" "${10}" "${15}"
	is "its paths" "$(awk "/;$function"'[; ]/ { sum += $2 } END { printf "%.0f\n", sum }' \
		paths/callpath/folded)" "$5"
	is "its histogram" "$(awk -v name=$function '!/^ / { ours = $1 == name; next }
		ours { sum += $4 } END { print sum }' paths/callpath/latency)" "$1"
done
is "calls of subject_fail" "$1" 200
rmdir outer inner
cd paths || exit

# slept: milliseconds in a call that sleeps for 200.
slept() {
	put callpath/folded
	run sleep 200
	sed -n 's/^t;subject_sleep \([0-9]*\)$/\1/p' callpath/folded | awk '{ print int($1 / 1000000) }'
}
is_awake_briefly() {
	[ "$(slept)" -lt 100 ]
}
put set_ftrace_filter subject_sleep
at_least "wall time" "$(slept)" 199
put options/sleep-time 0
eventually is_awake_briefly
