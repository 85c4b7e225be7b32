#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Raw readers wait for buffer_percent, or until they are told to stop.
# timeout: 300
. "$FILES/lib.sh"

raw=per_cpu/cpu0/trace_pipe_raw

# start HOW [EVENT]
start() {
	put trace
	"$FILES/rawread" "$1" $raw once ${2:+"$2"} > /tmp/raw &
	reader=$!
}

waiting() {
	grep -qs '^State:.S' "/proc/$reader/status"
}

still_waits() {
	sleep 0.3
	eventually waiting
}

# fill RECORDS: twenty fill a page.
fill() {
	for n in $(seq "$1"); do
		printf '%0160d mark %d\n' 0 "$n"
	done > trace_marker
}

pin 0
put buffer_size_kb 80
put buffer_percent 50
start 4096
eventually waiting
put tracing_on 0
still_waits
put tracing_on 1
fill 1
wait $reader || fail "rawread"
is "a read, which waits for one record" "$(numbered mark /tmp/raw)" 1-1

for how in splice mmap; do
	start $how
	eventually waiting
	fill 100
	still_waits
	is "poll at a quarter" "$("$FILES/pipeio" poll $raw 100)" timeout
	fill 200
	wait $reader || fail "rawread $how"
	has ' mark 1$' /tmp/raw

	put trace
	fill 300
	is "poll at three quarters" "$("$FILES/pipeio" poll $raw 100)" readable

	start $how
	eventually waiting
	fill 1
	put tracing_on 0
	wait $reader || fail "rawread $how"
	is "$how when recording stops" "$(numbered mark /tmp/raw)" 1-1
	put tracing_on 1
done

put buffer_percent 0
for how in 4096 splice mmap; do
	for event in ioctl close; do
		start $how $event
		wait $reader || fail "rawread $how"
		reads /tmp/raw "did $event nothing"
	done

	for event in dup fork; do
		start $how $event
		eventually grep -q did /tmp/raw
		still_waits
		fill 1
		wait $reader || fail "rawread $how"
		is "$how after $event" "$(numbered mark /tmp/raw)" 1-1
	done

	start $how
	eventually waiting
	kill $reader
	wait $reader
	is "status of a killed reader" $? 143
done
