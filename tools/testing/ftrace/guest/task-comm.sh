#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_trace_comm: functions and events of tasks by their name, and of their children.
# leak-scan: yes
. "$FILES/lib.sh"

# A script's task has the script's name. Each does its work with the shell's own echo.
script() {
	printf '#!/bin/sh\n%s\n' "$2" > "/tmp/$1"
	chmod +x "/tmp/$1"
}

work() {
	echo "echo leaf $1 > /proc/subject; echo one $1 > /proc/teller"
}

script parent "$(work 2); /tmp/child; :"
script child "$(work 4); /tmp/a-name-that-is-too-long; :"
script a-name-that-is-too-long "$(work 8)"

# sees CALLS [EVENTS]: the sums of 1 for this shell, and 2, 4 and 8 for those scripts.
sees() {
	put trace
	eval "$(work 1)"
	/tmp/parent
	is "calls of '$(words < set_trace_comm)'" "$(count subject_leaf)" "$1"
	is "their events" "$(grep -o 'count: .* n [0-9]*' trace | awk '{ n += $NF } END { print n + 0 }')" \
		"${2:-$1}"
}

load subject
load teller
pin 0
name tester
put set_ftrace_filter subject_leaf
put set_event teller:count

for tracer in function_graph function; do
	put current_tracer $tracer
	put set_trace_comm parent
	sees 2
	add set_trace_comm 'c?i[a-m]*'
	sees 6
	add set_trace_comm '!parent'
	sees 4
	put options/function-fork 1
	sees 12 4
	put options/event-fork 1
	sees 12
	put options/function-fork 0
	sees 4 12
	put options/event-fork 0
	put set_trace_comm
	sees 15
done

# The kernel cuts a name, and so does the list.
put set_trace_comm a-name-that-is-too-long a-name-that-is-
reads set_trace_comm a-name-that-is-
sees 8

# A task that is running already, and that changes its name.
put set_trace_comm tester
sees 1
name other
sees 0
name 'two words'
put set_trace_comm 'two?words'
sees 1
name tester

# A task must pass the lists of pids too.
put set_trace_comm tester child
put set_ftrace_pid $$
sees 1 5
put set_ftrace_pid
put set_event_notrace_pid $$
sees 5 4
put set_event_notrace_pid

# A child stays when its parent is gone and more names come, but not when they are replaced.
mkfifo /tmp/go /tmp/done
script starter '/tmp/waiter &'
script waiter "while read -r _ < /tmp/go; do $(work 16); echo > /tmp/done; done"
heir() {
	put trace
	echo > /tmp/go
	read -r _ < /tmp/done
	counts "$1" subject_leaf
}
put options/function-fork 1
put set_trace_comm starter
/tmp/starter
heir 16
add set_trace_comm more
heir 16
put set_trace_comm starter
heir 0
put options/function-fork 0

# The profiler follows the top instance, and another instance has its own names.
mkdir instances/other || fail mkdir
put instances/other/set_trace_comm child
put instances/other/options/function-fork 1
trace_tree function instances/other
put set_trace_comm parent
put function_profile_enabled 1
sees 2
put function_profile_enabled 0
is "profiled calls" "$(awk '$1 == "subject_leaf" { print $2 }' trace_stat/function0)" 2
counts 12 subject_leaf instances/other/trace
put instances/other/options/function-fork 0
put instances/other/current_tracer callpath
sees 2
is "calls in callpath" "$(awk '$1 == "subject_leaf" { print $2 }' instances/other/callpath/latency)" 4
put instances/other/reset 1
reads instances/other/callpath/folded ''
rmdir instances/other || fail rmdir

# From the exec on: nothing of the shell that it was before, and with the fast entry code.
put set_event
put set_trace_comm parent
has '^subject_leaf .*tramp: ftrace_function_entry' enabled_functions
put set_ftrace_filter
# KASAN walks the stack at each allocation, which would overwrite the beginning.
! on x86_64 || put set_ftrace_notrace '*unwind*' '*stack*' '*text_address'
put buffer_size_kb 4096
put trace
/tmp/parent
put tracing_on 0
has ' parent-[0-9]+ .* setup_new_exec <-'
is "calls of others" "$(records | grep -cv '^ *parent-')" 0
put current_tracer nop

# A task's wake-up and its turn on the CPU are written by others, and still are its events.
script sleeper 'sleep 0.1; :'
put set_trace_comm sleeper
put set_event sched_switch sched_waking
put tracing_on 1
/tmp/sleeper
put tracing_on 0
has 'sched_waking: comm=sleeper '
has 'sched_switch: .* next_comm=sleeper '
is "events of others" "$(records | grep -cvE '^ *sleeper-|comm=sleeper ')" 0

refuses 'No space left' set_trace_comm "$(seq 10000 11000)"
reads set_trace_comm sleeper
