#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A raw page says exactly how many records are missing before it.
. "$FILES/lib.sh"

mark() {
	for n in $(seq "$1" "$2"); do
		echo "mark $n"
	done > trace_marker
}

drain() {
	"$FILES/rawread" "$1" per_cpu/cpu0/trace_pipe_raw drain > /tmp/raw 2> /tmp/figures ||
		fail "rawread $1"
	# A splice may leave the last page, which is not full.
	[ "$1" != splice ] || "$FILES/rawread" 4096 per_cpu/cpu0/trace_pipe_raw drain >> /tmp/raw
}

pin 0
put buffer_percent 0
put buffer_size_kb 16
for how in 4096 splice mmap; do
	put trace
	mark 1 3000
	lost=$(cpu_stat 0 overrun)
	at_least overrun "$lost" 2000
	drain $how
	is "first line by $how" "$(head -n 1 /tmp/raw)" "LOST $lost"
	counts 1 LOST /tmp/raw
	is "records by $how" "$(numbered mark /tmp/raw)" "$((lost + 1))-3000"
done
reads /tmp/figures "entries 3000 overrun $lost read $((3000 - lost))"

# Records that were dropped are told too, though no record follows them.
put options/overwrite 0
for how in 4096 splice mmap; do
	put trace
	mark 1 3000
	lost=$(cpu_stat 0 'dropped events')
	drain $how
	is "kept by $how" "$(numbered mark /tmp/raw)" "1-$((3000 - lost))"
	is "last line by $how" "$(tail -n 1 /tmp/raw)" "LOST $lost"
	mark 3001 3001
	drain $how
	is "afterwards" "$(cut -d ' ' -f 5- /tmp/raw)" "mark 3001"
done
