#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_graph_keep keeps the trees that are slow, and names the call that took the time.
. "$FILES/lib.sh"

load planter
pin 0
put set_ftrace_filter 'planter_*'
put set_graph_function planter_root
put set_graph_keep 'duration > 50ms'
put current_tracer function_graph

# names_delay COMMAND MS: a guest that stalls makes some other call the slow one, and rightly so.
names_delay() {
	put trace
	put /proc/planter delay 0
	put /proc/planter "$@"
	[ "$(count 'planter_root.*\{')" = 1 ] && [ "$(count 'most of the time')" = 1 ] &&
		[ "$(count '\|        planter_delay.*/\* most of the time \*/$')" = 1 ]
}

eventually names_delay delay 100
has ' [0-9]{5,} us, mostly in planter_delay'
at_least "the delay" "$(sed -nE 's/^[^|]* ([0-9]+)[.0-9]* us.*planter_delay.*/\1/p' trace)" 99000
lacks 'origin of'

# Among 20,000 quick calls, most of which are left out.
eventually names_delay large_delay 1000
has 'calls left out'

# tracing_thresh leaves just the way there.
put tracing_thresh 50000
only_slow() {
	names_delay delay 100 && [ "$(count '\(\)')" = 4 ]
}
eventually only_slow
counts 1 '/\* 5 calls left out \*/'
put tracing_thresh 0

# Without the time asleep it is quick.
put options/sleep-time 0
keeps_none() {
	put trace
	put /proc/planter delay 100
	[ "$(count planter_root)" = 0 ]
}
eventually keeps_none
