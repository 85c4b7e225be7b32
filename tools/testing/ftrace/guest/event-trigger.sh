#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Triggers fire as often as they are told, if their condition holds, recorded event or not.
. "$FILES/lib.sh"

trigger=events/teller/count/trigger

load teller
pin 0
has '^# Available triggers:$' $trigger
put set_event teller:count

put $trigger 'traceoff:1 if n == 3'
reads $trigger 'traceoff:count=1 if n == 3'
reads events/teller/count/enable '1*'
tell count 5
is "up to the event that stopped it" "$(told)" '1 2 3'
reads $trigger 'traceoff:count=0 if n == 3'
refuses 'File exists' $trigger traceon
put $trigger "!$(cat $trigger)"
reads events/teller/count/enable 1

put trace
put $trigger 'traceon if n >= 4'
tell count 5
is "from the event that started it" "$(told)" '4 5'
put $trigger '!traceon'

put trace
put $trigger 'snapshot:1 if word == "two"'
tell count 3
is snapshot "$(told snapshot)" '1 2'
is "after the snapshot" "$(told)" 3
put $trigger '!snapshot'

# The event itself is off.
put set_event
put trace
put $trigger stacktrace:2
reads events/teller/count/enable '0*'
tell count 5
counts 2 '<stack trace>$'
is frames "$(sed -n 's/^ => \(teller_[a-z]*\).*/\1/p' trace | words)" \
	'teller_tell teller_count teller_tell teller_count'
is recorded "$(told)" ''
put $trigger '!stacktrace'

put trace
put events/teller/pieces/trigger 'enable_event:teller:count:1 if value == 1'
put events/teller/text/trigger disable_event:teller:count
tell one 1
tell pieces 2
tell one 2
tell pieces 1
tell one 3
tell forge
tell one 4
tell pieces 1
tell one 5
is "between the two" "$(told)" 3
refuses 'File exists' events/teller/text/trigger enable_event:teller:count
rmmod teller 2> /dev/null && fail "unloaded the target of a trigger"
put events/teller/pieces/trigger '!enable_event:teller:count'
put events/teller/text/trigger '!disable_event:teller:count:unlimited'
reads events/teller/count/enable 0

# Several lines are taken together or not at all, and what was read can be written back.
refuses EINVAL $trigger "stacktrace${NL}traceoff if nope == 1"
for wrong in nope stacktrace:x stacktrace:-1 'stacktrace when n == 1' 'stacktrace if' \
	enable_event enable_event:teller:nope; do
	refuses EINVAL $trigger "$wrong"
done
lacks '^[^#]' $trigger
reads events/teller/count/enable 0
printf '# two\r\nstacktrace:7 if n == 9\r\n\r\n traceon \r\n' > $trigger
saved=$(cat $trigger)
is triggers "$saved" "traceon:unlimited${NL}stacktrace:count=7 if n == 9"
put $trigger "$(echo "$saved" | sed 's/^/!/')"
lacks '^[^#]' $trigger
put $trigger "$saved"
is restored "$(sort $trigger)" "$(echo "$saved" | sort)"

put trace
put events/ftrace/print/trigger 'traceoff if buf == "stop"'
put trace_marker stopping
put trace_marker stop
reads tracing_on 0
counts 2 tracing_mark_write
put events/ftrace/print/trigger '!traceoff'
put tracing_on 1

# An instance and a module take their triggers with them.
mkdir instances/a
put instances/a/events/sched/sched_switch/trigger enable_event:teller:count
put instances/a/events/ftrace/print/trigger stacktrace
rmdir instances/a || fail "cannot remove an instance with triggers"
put $trigger enable_event:sched:sched_waking
reads events/sched/sched_waking/enable '0*'
unload teller
reads events/sched/sched_waking/enable 0
