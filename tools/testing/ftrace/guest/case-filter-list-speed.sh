#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A name is looked up, not searched for: 200 names load in less than three readings of
# available_filter_functions plus half a second. Searching takes about 200 readings.
. "$FILES/lib.sh"

centiseconds() {
	awk '{ printf "%d", $1 * 100 }' /proc/uptime
}

start=$(centiseconds)
cat available_filter_functions > /tmp/all
reading=$(($(centiseconds) - start))
grep '^tcp_[a-z_]*$' /tmp/all | sort -u | head -n 200 > /tmp/list
counts 200 . /tmp/list

start=$(centiseconds)
cat /tmp/list > set_ftrace_filter || fail "the list was refused"
between "centiseconds for the list" $(($(centiseconds) - start)) 0 $((3 * reading + 50))
is "functions selected" "$(sort -u set_ftrace_filter)" "$(cat /tmp/list)"
