#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A call of a function enables or disables an event.
. "$FILES/lib.sh"

load teller
load subject
pin 0
put set_ftrace_filter subject_leaf:enable_event:teller:count:1
add set_ftrace_filter subject_fail:disable_event:teller:count
has '^subject_leaf.*:enable_event:teller:count:count=1$' set_ftrace_filter
has '^subject_fail.*:disable_event:teller:count:unlimited$' set_ftrace_filter
reads events/teller/count/enable '0*'

tell one 1
run leaf
tell one 2
run tree
tell one 3
run leaf
tell one 4
is recorded "$(told)" 2

refuses EINVAL set_ftrace_filter subject_leaf:enable_event:teller:nope
rmmod teller 2> /dev/null && fail "unloaded the target of a command"
add set_ftrace_filter '!subject_leaf:enable_event:teller:count'
add set_ftrace_filter '!subject_fail:disable_event:teller:count'
reads events/teller/count/enable 0
unload teller
