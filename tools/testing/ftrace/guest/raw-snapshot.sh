#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# snapshot_raw consumes the snapshot, and leaves the live buffer alone.
. "$FILES/lib.sh"

mark() {
	for n in $(seq "$1" "$2"); do
		echo "mark $n"
	done > trace_marker
}

pin 0
put buffer_size_kb 64
for how in 4096 splice; do
	mark 1 500
	put snapshot 1
	mark 501 510
	for way in $how 4096; do
		"$FILES/rawread" "$way" per_cpu/cpu0/snapshot_raw drain || fail "rawread $way"
	done > /tmp/raw
	is "by $how" "$(numbered mark /tmp/raw)" 1-500
	is "left in the snapshot" "$(numbered mark snapshot)" none
	is "live" "$(numbered mark)" 501-510
	put trace
done

# Pages have only pids, and tools ask for the names after they have taken the records.
sh -c 'printf goner > /proc/self/comm; echo $$ > /tmp/pid; echo last words > trace_marker'
"$FILES/rawread" 4096 per_cpu/cpu0/trace_pipe_raw drain > /tmp/raw
has "^$(cat /tmp/pid) .* last words" /tmp/raw
has "^$(cat /tmp/pid) goner$" saved_cmdlines
