#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# reset undoes settings that hold one another, leaves other instances alone, and names
# what it cannot undo. control-every.sh has each file by itself.
# shellcheck disable=SC2016 # variables of histograms
# leak-scan: yes
. "$FILES/lib.sh"

# left [LINE...]: the settings in status.
left() {
	is "settings in $PWD" "$(sed -n 's/^set: //p' status)" "$(printf '%s\n' "$@")"
}

# Histograms that read one another, in either order of their folders, and feed a third.
entangle() {
	put events/teller/count/trigger hist:keys=common_pid:first=n
	put events/ftrace/print/trigger \
		'hist:keys=common_pid:s=$first:onmatch(teller.count).trace(pair,$s,word)'
	put events/kprobes/leaf/trigger 'hist:keys=common_pid:t=common_timestamp'
	add events/teller/count/trigger 'hist:keys=common_pid:d=common_timestamp-$t:onmax($d).snapshot()'
	put events/synthetic/pair/trigger hist:keys=word:name=shared
	add events/kprobes/leaf/trigger enable_event:eprobes:again
	add events/sched/sched_switch/trigger "enable_event:kprobes:leaf${NL}traceoff"
	put set_event synthetic:pair '*:mod:absent'
	put set_ftrace_filter 'subject_*' 'x*:mod:absent' subject_fail:snapshot \
		schedule:enable_event:teller:count schedule:traceoff
	put options/function-fork 1
	put set_trace_comm '*'
	put buffer_subbuf_size_kb 512
	put buffer_size_kb 1000
	put current_tracer function_graph
}

definitions() {
	define 's:pair s64 sum; char[] word' 'p:leaf subject_leaf' 'e:again kprobes.leaf' \
		"$(on x86_64 && echo f || echo r):spare subject_fail"
}

load subject
load teller
pin 0
mkdir instances/other || fail mkdir
definitions
entangle
put function_profile_enabled 1
put /proc/sys/kernel/stack_tracer_enabled 1
has '^set: /proc/sys/kernel/stack_tracer_enabled = 1$' status
run tree
tell one 1
refuses EINVAL reset 2
has subject_leaf trace_stat/function0

put instances/other/set_event teller:count
put instances/other/options/trace_printk_dest 1
has '^set: options/trace_printk_dest = 0$' status
tell one 7
put reset 1
left
for empty in dynamic_events enabled_functions error_log set_event; do
	reads $empty ''
done
reads /proc/sys/kernel/stack_tracer_enabled 0
reads buffer_size_kb 1408
has '\(0 entries\)' stack_trace
lacks subject_leaf trace_stat/function0
has 'Snapshot is freed' snapshot
counts 0 '^[^#]'
put trace_marker heard
counts 1 'heard$'
reads instances/other/set_event teller:count
is "the other instance's events" "$(told instances/other/trace)" 7

# Another instance does not touch what only the top one has.
definitions
put max_graph_depth 3
cd instances/other || fail cd
entangle
put reset 1
left
cd ../.. || fail cd
reads max_graph_depth 3
counts 4 . dynamic_events

# What another instance holds stays, with what that stands on. The rest goes.
put instances/other/set_event eprobes:again
refuses EBUSY reset 1
left 'dynamic_events = p:kprobes/leaf subject_leaf' 'dynamic_events = e:eprobes/again kprobes.leaf'
same error_log "$(sed -n 's/^\[[ 0-9.]*\] //p' error_log)" <<'END'
reset: dynamic_events: error: eprobes/again is enabled in instance other
reset: dynamic_events: error: kprobes/leaf is in use by eprobes/again
reset: error: All is reset but what is named above
END
put instances/other/reset 1
put reset 1
left

# Readers keep the size of a page, and a mapping that of the buffer.
put buffer_subbuf_size_kb 8
put tracing_on 0
exec 5< trace_pipe
refuses EBUSY reset 1
has 'reset: buffer_subbuf_size_kb: error: The buffer is open for reading' error_log
left 'buffer_subbuf_size_kb = 8'
exec 5<&-
put reset 1

put buffer_size_kb 64
"$FILES/rawread" mmap per_cpu/cpu0/trace_pipe_raw run '! echo 1 > reset' || fail "reset while mapped"
has 'reset: buffer_size_kb: error: The buffer is mapped' error_log
put reset 1
left

# Nothing holds the modules any more.
unload teller
unload subject
