#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# trace_printk() shows what snprintf() does, whether it formats at once or leaves that to the reader.
. "$FILES/lib.sh"

# agrees COMMAND FORMATS
agrees() {
	put trace
	put /proc/converter "$1"
	bodies | sed 's/^[^ ]*: //' > /tmp/lines
	is "lines of $1" "$(wc -l < /tmp/lines)" $((3 * $2))
	awk 'NR % 3 == 1' /tmp/lines > /tmp/expected
	same "packed $1" "$(awk 'NR % 3 == 2' /tmp/lines)" < /tmp/expected
	same "formatted $1" "$(awk 'NR % 3 == 0' /tmp/lines)" < /tmp/expected
}

load converter
pin 0
agrees numbers $((16 * 14))
agrees "strings 220" $((221 * 5))
agrees pointers 6
