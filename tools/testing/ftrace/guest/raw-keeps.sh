#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A record that did not reach the reader stays in the buffer.
. "$FILES/lib.sh"

raw=per_cpu/cpu0/trace_pipe_raw

is_kept() {
	is "after $1" "$(numbered mark)" 1-50
}

pin 0
put buffer_percent 0
for n in $(seq 50); do
	put trace_marker "mark $n"
done

dd if=$raw of=/dev/null bs=100 count=2 status=none || fail dd
is_kept "a close in the middle of a page"
is "a bad address" "$("$FILES/rawread" 0 $raw spoil)" EFAULT
is_kept "a bad address"
is "a buffer that ends early" "$("$FILES/rawread" 512 $raw spoil)" short
is_kept "a buffer that ends early"
is "a splice of less than a page" "$("$FILES/rawread" splice $raw spoil)" EINVAL
is_kept "a short splice"
"$FILES/rawread" mmap $raw run true || fail mmap
is_kept "a mapping that was not read"

# The zeroes at the end of the page need not be read.
dd if=$raw of=/dev/null bs=4000 count=1 status=none || fail dd
is "after all the entries" "$(numbered mark)" none
is "read events" "$(cpu_stat 0 'read events')" 50
