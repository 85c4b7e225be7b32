#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Linux's sample of ftrace_ops counts what it expects to, with each of its flags.
# console-not: Counter called
. "$FILES/lib.sh"

regs=save_regs=1
! on arm64 || regs=
for flags in '' $regs 'assist_recursion=1 assist_rcu=1' 'nr_ops_relevant=3 nr_ops_irrelevant=2'; do
	dmesg -c > /dev/null
	# shellcheck disable=SC2086 # a list of parameters
	load ftrace-ops nr_function_calls=1000 check_count=1 persist=1 $flags
	dmesg > /tmp/log
	has 'Attempted 1000 calls to tracee_relevant' /tmp/log
	lacks 'Counter called' /tmp/log
	case $flags in
	nr_ops*) has '^tracee_relevant \[ftrace_ops\] \(3\)' enabled_functions ;;
	*) has '^tracee_relevant \[ftrace_ops\] \(1\)' enabled_functions ;;
	esac
	unload ftrace_ops
	reads enabled_functions ''
done
