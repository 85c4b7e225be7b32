#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What set_graph_keep takes, and what it refuses.
. "$FILES/lib.sh"

load planter
pin 0
put set_ftrace_filter planter_root
put set_graph_function planter_root
put current_tracer function_graph
reads set_graph_keep ''

# keeps CONDITION VALUES: of roots that return 0, -2, -5 and -11.
keeps() {
	put set_graph_keep "$1"
	reads set_graph_keep "$1"
	put trace
	for error in 0 2 5 11; do
		put /proc/planter fail $error
	done
	is "kept by '$1'" "$(sed -nE 's/.*planter_root.*; \/\* = (0x)?([-0-9]+) .*/\2/p' trace | words)" "$2"
}

keeps error '-2 -5 -11'
keeps '!error' 0
keeps 'error == EIO' -5
keeps 'error==-EIO' -5
keeps 'error == 11 || error == -2' '-2 -11'
keeps 'error != EAGAIN' '-2 -5'
keeps '!(error != EAGAIN)' '0 -11'
keeps 'duration > 1000s' ''
keeps 'duration <= 1000.5 s' '0 -2 -5 -11'
keeps 'duration >= 0ns && error == EIO' -5
keeps 'error == EIO || error == ENOENT && duration > 1000s' -5
keeps '(error == EIO || error == ENOENT) && duration < 1000000ms' '-2 -5'

# By this clock a root that calls nothing takes exactly 1, if no other task reads it.
put set_ftrace_pid $$
put trace_clock counter
keeps 'duration < 1ns' ''
keeps 'duration <= 0.001us' '0 -2 -5 -11'
keeps 'duration >= 0.000000001s' '0 -2 -5 -11'
keeps 'duration > 0.000001ms' ''

printf '# why\r\n\r\n  error ==\tEIO # this one\r\n|| duration > 1s \r\n' > set_graph_keep ||
	fail "refused comments"
reads set_graph_keep 'error == EIO || duration > 1s'

# refused TEXT CAUSE COLUMN
refused() {
	put error_log
	refuses EINVAL set_graph_keep "$1"
	has "$2" error_log
	is "the caret for '$1'" "$(awk 'NR == 2 { start = index($0, ":") + 1 }
		NR == 3 { print index($0, "^") - start }' error_log)" "$3"
	reads set_graph_keep 'error == EIO || duration > 1s'
}

refused errors "Expected 'error' or 'duration'" 1
refused 'error == ENOSUCH' 'Expected an errno' 10
refused 'error == 0' 'Expected an errno' 10
refused 'error = EIO' 'Expected == or !=' 7
refused 'error &&' "Expected 'error' or 'duration'" 9
refused 'error duration' "Expected '&&' or" 7
refused '(error' 'never closed' 1
refused duration 'Expected one of > >=' 9
refused 'duration > 5' 'Expected one of ns us ms s' 13
refused 'duration > -5ms' 'Expected a time' 12
refused 'duration > 99999999999s' 'too long' 12
refused 'duration > 99999999999999999999ns' 'too many digits' 12

: > set_graph_keep
reads set_graph_keep ''
