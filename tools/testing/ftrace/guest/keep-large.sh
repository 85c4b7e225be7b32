#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A tree that is too large keeps the way to the origin, and counts exactly what it leaves out.
# leak-scan: yes
. "$FILES/lib.sh"

calls() {
	awk '/\(\)/ { n++ } / [0-9]+ calls? left out \*\/$/ { n += $(NF - 4) } END { print n }' trace
}

load planter
pin 0
put set_ftrace_filter 'planter_*'
put set_graph_function planter_root
put set_graph_keep error
put current_tracer function_graph

for kb in 1408 64 16; do
	put buffer_size_kb $kb
	# The tree has 9 calls, and four times this many. The first fits the memory for a tree.
	for noise in 200 5000; do
		put trace
		put /proc/planter large $noise
		is "calls of $noise in $kb KB" "$(calls)" $((9 + 4 * noise))
		is "the trail" "$(graph | grep -E 'planter_(root|pointer|int|origin)\(' | sed 's/planter_//' | words)" \
			'root() { pointer() { int() { origin(); /* = -2 */ /* origin of -ENOENT */'
		is "records lost" "$(cpu_stat 0 overrun)" 0
	done
done
put buffer_size_kb 1408

put trace
put /proc/planter deep 100
has '\| {208}planter_origin.*/\* origin of -ENOENT \*/$'

# Deeper than returns can be hooked, the origin is not known.
put trace
put /proc/planter deep 200
is "deep calls" "$(calls)" 209
has 'planter_descend.*/\* origin of -ENOENT, or a call left out \*/$'
counts 1 'origin of'

# Tasks end inside a system call. Had these kept their trees, no large one would now fit.
put set_graph_function
"$FILES/workload" thread 2000 || fail workload
put set_graph_function planter_root
is_whole() {
	put trace
	put /proc/planter large 200
	[ "$(count '\(\)')" = 809 ]
}
eventually is_whole
put current_tracer nop
