#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What is chosen in kdb is what tracefs shows, and what is recorded, after "go".
# kdb-select.py types the commands.
# flavours: debug
# append: kgdboc=ttyS0
# leak-scan: yes
. "$FILES/lib.sh"

ALL='#### all functions enabled ####'
NONE='#### no functions disabled ####'

debug() {
	put /proc/sysrq-trigger g
}

settings() {
	for file in current_tracer tracing_on set_ftrace_filter set_ftrace_notrace; do
		printf '%s;' "$(sed -E 's/^0x[0-9a-f]+ # //' $file | sort | words)"
	done
}

are() {
	[ "$(settings)" = "$1" ]
}

# settled TRACER ON FILTER NOTRACE. The write waits for the lock under which changes are made.
settled() {
	eventually are "$1;$2;$3;$4;"
	put current_tracer "$1"
}

# tree_gives FUNCTION...: of the calls of "run tree".
tree_gives() {
	put trace
	run tree
	put tracing_on 0
	is "the calls" "$(bodies | sed -nE 's/^(subject_[a-z]+) <-.*/\1/p' | words)" "$*"
	put tracing_on 1
}

load subject
load speaker
pin 0
put set_ftrace_pid $$

echo "Turning things off starts no tracer"
debug
settled nop 1 "$ALL" 'subject_fail [subject]'

echo "Two functions, with no tracer beforehand"
put tracing_on 0
debug
settled function 1 'subject_inner [subject] subject_leaf [subject]' "$NONE"
tree_gives subject_inner subject_leaf subject_leaf

echo "Nothing, which keeps the records"
debug
settled function 1 '' "$NONE"
counts 2 subject_leaf
tree_gives

echo "Everything but one"
debug
settled function 1 "$ALL" 'subject_leaf [subject]'
tree_gives subject_outer subject_inner subject_fail
has ': vfs_write <-ksys_write$'

echo "One of two with the same name"
debug
settled function 1 'namesake [speaker]' 'namesake [subject]'
put trace
run namesake
lacks namesake
put /proc/speaker namesake
counts 1 ': namesake <-'

echo "Settings from tracefs, and a graph"
put set_ftrace_filter subject_outer subject_inner '*:mod:teller'
put set_ftrace_notrace subject_fail
put current_tracer function_graph
debug
settled function_graph 1 '*:mod:teller subject_fail [subject] subject_outer [subject]' \
	'subject_inner [subject]'
put trace
run tree
is "the graph" "$(graph | words)" 'subject_outer() { subject_fail(); }'
