#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# tracing_on, a driver that calls tracing_off() on an error, and pause-on-trace.
. "$FILES/lib.sh"

load subject
pin 0
put set_ftrace_filter subject_leaf
put current_tracer function

run driver 100
reads tracing_on 0
is requests "$(numbered request)" 1-100
counts 99 'subject_leaf <-subject_driver$'
is "the last record" "$(bodies | tail -n 1)" 'subject_driver: request 100'
run leaf
refuses EBADF trace_marker unheard
counts 199 '^[^#]'

# The command checks tracing_is_on().
put trace
run tracing 1
reads tracing_on 1
run leaf 2
run tracing 0
reads tracing_on 0
run leaf 4
counts 2 subject_leaf

put trace
put tracing_on 1
run leaf 8
put tracing_on 0
run leaf 16
counts 8 subject_leaf

put tracing_on 1
put trace
exec 5< trace
run leaf
exec 5<&-
put options/pause-on-trace 1
exec 5< trace
run leaf 2
exec 5<&-
run leaf 4
counts 5 subject_leaf
