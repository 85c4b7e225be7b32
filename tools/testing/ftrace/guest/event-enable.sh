#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# enable at each level and set_event are views of one setting, which each instance has for itself.
. "$FILES/lib.sh"

load teller
pin 0
reads events/enable 0
has '^teller:count$' available_events
lacks '^ftrace:' available_events

put events/teller/count/enable 1
reads set_event teller:count
reads events/teller/enable X
reads events/enable X
tell count 3
put events/teller/count/enable 0
tell one 4
is recorded "$(told)" '1 2 3'

all='teller:count teller:fussy teller:pieces teller:pointer teller:text'
for pattern in teller 'teller:*' teller: ':mod:teller' '*:*:mod:teller'; do
	put set_event "$pattern"
	lists set_event "$all"
	reads events/teller/enable 1
done
add set_event '!pieces !teller:pointer !*:fussy'
lists set_event 'teller:count teller:text'
printf '# saved\r\n\r\nteller:text  # why\r\n' > set_event
reads set_event teller:text

# A refused write changes nothing, though it came with '>'.
refuses EINVAL set_event 'teller:count no_such_event'
reads set_event teller:text
is caret "$(tail -n 1 error_log)" '                        ^'
refuses EINVAL set_event ftrace:print
refuses EINVAL set_event '!'
refuses EINVAL events/enable 2
: > set_event
reads set_event ''

put set_event '*:*'
reads events/enable 1
cat set_event > /tmp/all
is "all events" "$(cat /tmp/all)" "$(cat available_events)"
put events/enable 0
cat /tmp/all > set_event
reads events/enable 1
put events/enable 0

put /sys/module/teller/parameters/refuse 1
refuses 'Input/output error' events/teller/fussy/enable 1
reads events/teller/fussy/enable 0

mkdir instances/a
put trace
put instances/a/set_event count
reads set_event ''
tell one 1
put set_event count
tell one 2
is "the instance" "$(told instances/a/trace)" '1 2'
rmdir instances/a || fail "cannot remove an instance with an event enabled"
tell one 3
is "the top" "$(told)" '2 3'
