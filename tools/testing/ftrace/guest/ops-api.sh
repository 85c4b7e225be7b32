#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A module's ftrace_ops: filters, saved registers, a changed ip and IPMODIFY,
# alone on a site and beside each tracer.
# leak-scan: yes
. "$FILES/lib.sh"

ask() {
	put /proc/callbacks "$@"
}

hits() {
	is "$1" "$(parameter callbacks hits)" "$2"
	is "$1: wrong arguments" "$(parameter callbacks wrong)" 0
	put /sys/module/callbacks/parameters/hits 0
}

returns() {
	ask "$1" 1
	is "result of $1 beside $tracer" "$(parameter callbacks result)" "$2"
}

# On arm a function has made its frame by the site, so no other can take its place there.
redirections='redirect patch'
! on arm || redirections=

load subject
load callbacks
pin 0
put set_ftrace_filter subject_leaf subject_sum

for tracer in nop function function_graph; do
	put current_tracer $tracer
	ask count 1
	run leaf 1000
	run hardirq 10
	ask count 0
	run leaf 5
	hits "counting beside $tracer" 1010
	[ $tracer = nop ] || counts 1015 subject_leaf

	ask regs 1
	on arm64 || has '^subject_sum \[subject\] \([12]\) R' enabled_functions
	returns sum 87654329
	ask regs 0
	returns sum 87654321
	hits "saved registers beside $tracer" 1

	for hook in $redirections; do
		ask "$hook" 1
		has '^subject_leaf \[subject\] \([12]\) .* I ' enabled_functions
		returns leaf 1001
		ask "$hook" 0
		returns leaf 2
		hits "$hook beside $tracer" 1
	done
done
put current_tracer nop
reads enabled_functions ''

ask redirect 1
refuses EBUSY /proc/callbacks patch 1
on arm || returns leaf 1001
ask redirect 0
ask patch 1
ask patch 0
on arm || hits "one owner of the ip" 1
has '^subject_leaf .* M ' touched_functions
! on arm64 || refuses EINVAL /proc/callbacks all_regs 1

ask reenter 1
run leaf 10
ask reenter 0
# One inner call may get through, as if it came from an interrupt that is not yet counted.
between "a callback that calls its own site" "$(parameter callbacks hits)" 10 20
put /sys/module/callbacks/parameters/hits 0

ask count 1
ask also_sum 1
run registers
hits "two sites" 2
ask also_sum 0
run registers
hits "one removed" 1
ask by_glob
run tree
hits "a glob" 2
ask but_inner
run tree
hits "a glob, less one" 1
ask count 0

refuses EINVAL /proc/callbacks no_site 1
reads enabled_functions ''
unload callbacks
run tree
