#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A marker that is copied straight into its record is the same as any other: at each
# length, from memory that is yet to be paged in, and after a change of the settings.
. "$FILES/lib.sh"

pin 0
put buffer_size_kb 400
exec 3> trace_marker

text=
for length in $(seq 260); do
	text=$text$((length % 10))
	printf %s "$text" >&3
	echo "$text" >&3
	printf 'tracing_mark_write: %s\n' "$text" "$text"
done > /tmp/written
same lengths "$(bodies)" < /tmp/written

put trace
is "a marker from a page that is not there" "$("$FILES/markfault" trace_marker)" "24 EFAULT 24"
same faults "$(bodies)" <<'EOF'
tracing_mark_write: first half, second half
tracing_mark_write: first half, second half
EOF
in_time_order

put trace
echo "while it is allowed" >&3
put options/markers 0
! echo "while it is forbidden" >&3 2> /dev/null || fail "the option markers was not obeyed"
put options/markers 1
echo "when it is allowed again" >&3
put events/ftrace/print/trigger traceoff
echo "this sets off the trigger" >&3
reads tracing_on 0
counts 3 tracing_mark_write
