#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Raw pages have the size of buffer_subbuf_size_kb, in the instance that they are of.
. "$FILES/lib.sh"

pin 0
mkdir instances/wide || fail mkdir
cd instances/wide || fail cd
put buffer_percent 0
for kb in 8 64; do
	put buffer_subbuf_size_kb $kb
	for how in 4096 $((kb * 1024)) splice mmap; do
		put trace
		for n in $(seq 100); do
			printf '%0900d mark %d\n' 0 "$n"
		done > trace_marker
		for way in $how 4096; do
			SUBBUF=$((kb * 1024)) "$FILES/rawread" "$way" per_cpu/cpu0/trace_pipe_raw drain ||
				fail "rawread $way"
		done > /tmp/raw
		is "$kb KB by $how" "$(numbered mark /tmp/raw)" 1-100
	done
	put trace_marker one
	is "bytes of one read" \
		"$(dd if=per_cpu/cpu0/trace_pipe_raw bs=1M count=1 status=none | wc -c)" $((kb * 1024))
done

cd ../.. || fail cd
put trace_marker one
is "bytes of one read at the top" \
	"$(dd if=per_cpu/cpu0/trace_pipe_raw bs=1M count=1 status=none | wc -c)" 4096
