#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_event_pid, set_event_notrace_pid and event-fork.
. "$FILES/lib.sh"

# sees WANTED: of event 1 from this shell, and 2 from a child.
sees() {
	put trace
	tell one 1
	(tell one 2)
	is "with '$(words < set_event_pid)' and not '$(words < set_event_notrace_pid)'" "$(told)" "$1"
}

load teller
pin 0
put set_event teller:count
put set_event_pid $$
sees 1
put events/teller/count/filter 'n > 0'
sees 1
put events/teller/count/filter 0
put options/event-fork 1
sees '1 2'
put options/event-fork 0

put set_event_pid 1
add set_event_pid 0 2
refuses EINVAL set_event_pid '3 x'
refuses any set_event_pid 99999999999
reads set_event_pid '0 1 2'
sees ''
put set_event_pid
sees '1 2'

put set_event_notrace_pid $$
sees 2
put options/event-fork 1
sees ''
put options/event-fork 0
put set_event_notrace_pid

# A task's wake-up and its turn on the CPU are written by others, and still are its events.
put set_event_pid $$
put set_event 'sched_switch sched_waking'
put trace
sleep 0.1
put tracing_on 0
has "sched_waking: .* pid=$$ "
has "sched_switch: .* next_pid=$$ "
is "events of others" "$(records | grep -cvE -e "-$$ |pid=$$ ")" 0
