#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Buffers grow and shrink, together or one CPU's alone, also while they are written.
. "$FILES/lib.sh"

load subject
pin 0
put buffer_size_kb 100
small=$(cat buffer_size_kb)
between buffer_size_kb "$small" 100 104
between buffer_total_size_kb "$(cat buffer_total_size_kb)" $((2 * small)) $((2 * small + 1))

run say 500
put buffer_size_kb 2000
between buffer_size_kb "$(cat buffer_size_kb)" 2000 2004
is "records after growing" "$(numbered said)" 1-500
put trace
run say 20000
is "entries in the large buffer" "$(cpu_stat 0 entries)" 20000

put buffer_size_kb 100
between "entries after shrinking" "$(cpu_stat 0 entries)" 0 10000
put trace
run say 20000
between "entries in the small buffer" "$(cpu_stat 0 entries)" 1000 10000

put per_cpu/cpu1/buffer_size_kb 500
reads buffer_size_kb X
reads per_cpu/cpu0/buffer_size_kb "$small"
between "cpu1's size" "$(cat per_cpu/cpu1/buffer_size_kb)" 500 504
put buffer_size_kb 100
reads buffer_size_kb "$small"

refuses EINVAL buffer_size_kb 0
refuses ENOMEM buffer_size_kb $((LONG == 8 ? 1000000000000 : 4000000))
reads buffer_size_kb "$small"

taskset 2 sh -c 'while [ ! -e /tmp/stop ]; do echo say 500 > /proc/subject; done' &
for size in 8 1000 4 300 16 2000; do
	put buffer_size_kb $size
done
touch /tmp/stop
wait
put trace
taskset 2 sh -c 'echo say 5000 > /proc/subject'
is "records after resizing under a writer" "$(numbered said)" 1-5000
