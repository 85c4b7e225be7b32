#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A function under one of kdb's breakpoints is traced once that has gone.
# kdb-breakpoint.py types the commands. lockdep reports Linux's own "bp" for the lock that
# text_poke_kgdb() takes, and nothing else may be reported.
# flavours: debug
# append: kgdboc=ttyS0
# warns: yes
# console-not: WARNING: [^i]|BUG: |Oops
. "$FILES/lib.sh"

is_traced() {
	put trace
	run "$1"
	[ "$(called)" = "$2" ]
}

load subject
put /proc/sysrq-trigger g
eventually grep -qx function current_tracer
eventually is_traced leaf subject_leaf
lists set_ftrace_filter 'subject_fail subject_leaf'
run namesake
run namesake
eventually is_traced namesake subject_fail
