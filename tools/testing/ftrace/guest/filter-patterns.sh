#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Names, globs, "!", ">>" and indexes select functions, and the tracer obeys at once.
. "$FILES/lib.sh"

# selects WANTED: the filter lists those, and they are what is hooked.
selects() {
	lists set_ftrace_filter "$1"
	is enabled_functions "$(awk '{ print $1 }' enabled_functions | sort | words)" "$1"
}

tree() {
	put trace
	run tree
	is calls "$(called)" "$1"
}

load subject
pin 0
reads set_ftrace_filter '#### all functions enabled ####'
reads set_ftrace_notrace '#### no functions disabled ####'
put set_ftrace_filter subject_leaf
put current_tracer function
selects subject_leaf
reads set_ftrace_filter 'subject_leaf [subject]'
tree 'subject_leaf subject_leaf'

add set_ftrace_filter subject_fail vfs_read
selects 'subject_fail subject_leaf vfs_read'
add set_ftrace_filter '!vfs_read' '!subject_leaf'
selects subject_fail
tree subject_fail

put set_ftrace_filter 'subject_s*'
selects 'subject_say subject_sleep subject_softirq subject_spin subject_sum'
add set_ftrace_filter '!subject_s[a-o]*'
selects 'subject_spin subject_sum'
put set_ftrace_filter '*ject_leaf'
selects subject_leaf
put set_ftrace_filter '*ject_inn*'
selects subject_inner
put set_ftrace_filter 'subject_*er'
selects 'subject_driver subject_inner subject_outer'
put set_ftrace_filter 'subject_?ai?'
selects 'subject_fail subject_pair subject_tail subject_wait'

index() {
	grep -nE "^$1( |\$)" available_filter_functions | cut -d: -f1
}
put set_ftrace_filter "$(index vfs_read) $(index subject_inner)"
selects 'subject_inner vfs_read'
refuses EINVAL set_ftrace_notrace 9999999

put set_ftrace_filter "$TREE"
put set_ftrace_notrace subject_leaf 'subject_o*'
lists set_ftrace_notrace 'subject_leaf subject_outer'
tree 'subject_inner subject_fail'
add set_ftrace_notrace '!subject_outer'
tree 'subject_outer subject_inner subject_fail'
put set_ftrace_notrace
tree "$TREE"

put current_tracer nop
has '^subject_spin ' touched_functions
lacks '^subject_bottom ' touched_functions
put set_ftrace_filter
reads set_ftrace_filter '#### all functions enabled ####'
