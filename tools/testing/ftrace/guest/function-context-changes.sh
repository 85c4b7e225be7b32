#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A call never has the flags of the one before, whichever two contexts follow each other.
# cpus: 1
# flavours: default debug distro
. "$FILES/lib.sh"

states='d.... dn... d...1 dn..1 d...2 dn..2'
wanted=$(for first in $states; do
	for second in $states; do
		printf '%s\n' "$first" "$first" "$second" "$second"
	done
done)

load subject
put set_ftrace_filter subject_leaf
for tracer in function function_graph; do
	put current_tracer $tracer
	[ $tracer = function ] || put trace_options latency-format
	for clock in local boot; do
		put trace_clock $clock
		put trace
		run state_pairs 6
		is "$tracer, $clock" "$(grep subject_leaf trace | grep -oE ' d[.nNp]\.\.[.0-9] ' | tr -d ' ')" \
			"$wanted"
	done
done
