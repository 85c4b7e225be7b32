#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_json and trace_dat put the records of three boots one after another, on both CPUs.
# The checks are in survive-exports.py.
# append: reserve_mem=2M:4096:trace trace_instance=boot_map@trace
# needs: trace-cmd
. "$FILES/lib.sh"

cd instances/boot_map || fail "there is no instance"

step=$(await_step)
name "boot-$step"
if [ "$step" = 1 ]; then
	load subject
	put set_ftrace_filter "$TREE ${SYS}exit_group"
	put current_tracer function_graph
	run tree
	# So that the next boot's clock is behind. Its exit is a call that stays open.
	sleep 3
fi
for cpu in 1 0; do
	pin $cpu
	put trace_marker "mark-$step-$cpu"
done
[ "$step" = 3 ] || await_reset

put options/funcgraph-abstime 1
send all.txt trace
send all.json trace_json
send all.dat trace_dat
