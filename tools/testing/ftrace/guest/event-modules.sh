#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Events come and go with their module. Their records stay, and never show another's text.
. "$FILES/lib.sh"

pin 0
put set_event 'text:mod:teller teller:count:mod:teller :mod:never-loaded'
reads set_event 'text:mod:teller teller:count:mod:teller *:*:mod:never_loaded'
add set_event '!:mod:never_loaded'
load teller
lists set_event 'teller:count teller:text'
is "from its init" "$(bodies)" 'text: starting'

put events/teller/count/filter 'word ~ "t*"'
tell count 2
exec 5< events/teller/count/format 6>> events/teller/count/enable
id=$(cat events/teller/count/id)
unload teller
[ -e events/teller ] && fail "the system is still there"
reads set_event ''
cat <&5 2> /dev/null && fail "read the format of an event that is gone"
echo 1 2> /dev/null >&6 && fail "enabled an event that is gone"
exec 5<&- 6>&-

load trace-events-sample
load teller
[ "$(cat events/teller/count/id)" != "$id" ] || fail "the id was used again at once"
reads events/teller/count/filter none
has ' text: text=starting$'
has ' count: n=0x2 \(2\) minus=0xfe \(-2\) .* word=two '
counts 2 '^[^#]'
unload teller
unload trace-events-sample

# A module whose init fails, with its events enabled.
put set_event :mod:teller
insmod "$FILES/teller.ko" fail_init=1 2> /dev/null && fail "the module started"
lacks teller available_events

# Loading and unloading under a reader.
while [ ! -e /tmp/done ]; do cat trace available_events events/teller/*/format; done > /dev/null 2>&1 &
for round in $(seq 20); do
	load teller
	put set_event teller
	tell count "$round"
	tell pointers
	unload teller
done
touch /tmp/done
wait
counts 211 ' count: n='
