#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A recorded stack begins at the function that was traced: the tracer's frames are left out.
. "$FILES/lib.sh"

BELOW='command_write proc_reg_write vfs_write ksys_write'

# frames WHAT WANTED: the one stack in the trace, down to the system call.
# run_trace_stack shows only with frame pointers, where it makes no tail call.
frames() {
	counts 1 ': <stack trace>$'
	is "$1" "$(sed -n 's/^ => //p' trace | sed '/^run_trace_stack$/d; /^ksys_write$/q' |
		words)" "$2"
	put trace
}

load subject
pin 0
put set_ftrace_filter subject_fail
put current_tracer function
put options/func_stack_trace 1
run tree
is "the record before the stack" "$(bodies | head -n 1)" 'subject_fail <-subject_outer'
frames func_stack_trace "subject_fail subject_outer run_tree $BELOW"

# With other users of the site, the call takes another way through the tracer.
mkdir instances/other
trace_tree function_graph instances/other
run tree
frames "func_stack_trace on a shared site" "subject_fail subject_outer run_tree $BELOW"
rmdir instances/other
put options/func_stack_trace 0
put current_tracer nop

put set_ftrace_filter subject_fail:stacktrace
run tree
has '\] \..\.\.\. .*: <stack trace>$'
frames "the stacktrace command" "subject_fail subject_outer run_tree $BELOW"
put set_ftrace_filter '!subject_fail:stacktrace'

run trace_stack
frames "trace_dump_stack()" "subject_bottom subject_middle subject_top $BELOW"
