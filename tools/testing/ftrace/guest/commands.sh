#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# traceoff, traceon, stacktrace and snapshot on a function, with and without counts.
# leak-scan: yes
. "$FILES/lib.sh"

commands() {
	is commands "$(grep : set_ftrace_filter | sed 's/ \[subject\]//' | sort | words)" "$1"
}

load subject
pin 0
put set_ftrace_filter subject_leaf
put current_tracer function

add set_ftrace_filter subject_fail:traceoff:2
commands subject_fail:traceoff:count=2
run namesake
reads tracing_on 0
# A count is spent only when it changes something.
run namesake
commands subject_fail:traceoff:count=1
put tracing_on 1
run namesake
reads tracing_on 0
put tracing_on 1
run namesake
reads tracing_on 1
commands subject_fail:traceoff:count=0
add set_ftrace_filter '!subject_fail:traceoff:0'
commands ''

add set_ftrace_filter subject_inner:traceon subject_fail:traceoff
commands 'subject_fail:traceoff:unlimited subject_inner:traceon:unlimited'
put tracing_on 0
put trace
for _ in 1 2 3; do
	run tree
	run leaf 10
done
counts 6 'subject_leaf <-subject_inner$'
counts 6 '^[^#]'

# Commands outlive the filter's truncation.
put set_ftrace_filter subject_sum
commands 'subject_fail:traceoff:unlimited subject_inner:traceon:unlimited'
add set_ftrace_filter '!subject_inner:traceon' '!subject_fail:traceoff'
commands ''

put tracing_on 1
put trace
add set_ftrace_filter subject_leaf:stacktrace:3
run leaf 10
counts 3 '<stack trace>$'
counts 3 '^ => run_leaf$'
add set_ftrace_filter '!subject_leaf:stacktrace:0'

put trace
add set_ftrace_filter subject_fail:snapshot:1
run say 3
run namesake
run say 5
run namesake
is snapshot "$(numbered said snapshot)" 1-3
is trace "$(numbered said)" 1-5
add set_ftrace_filter '!subject_fail:snapshot:0'

refuses EINVAL set_ftrace_filter subject_leaf:no_such_command
refuses EINVAL set_ftrace_filter subject_leaf:traceoff:many
commands ''

# A command belongs to its instance.
mkdir instances/a
put instances/a/set_ftrace_filter subject_leaf:traceoff
run leaf
reads instances/a/tracing_on 0
reads tracing_on 1
rmdir instances/a || fail "cannot remove an instance with a command"
run leaf
