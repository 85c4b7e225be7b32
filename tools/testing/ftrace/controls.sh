# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# Every file that can be written, with a good value and some bad ones. A file that is not
# listed here fails the tests that use this. They load teller, and say what to do with each:
#
#   shown_as NAME FILE GOOD BAD...   FILE holds a setting, which status calls NAME
#   acts_on NAME FILE GOOD BAD...    a write to FILE changes what NAME shows
#   holds_nothing FILE WORD          a write to FILE changes no setting
#   options                          all of options/

CLEAN="recording: no${NL}why: there is no tracer, and no event is enabled"

# Two numbers that are 1 once they have wrapped.
WRAP32=4294967297
WRAP64=18446744073709551617

# known FILE: whether this kernel and instance have it.
known() {
	echo "$1" >> /tmp/known
	[ -e "$1" ]
}

is_clean() {
	is "status $*" "$(cat status)" "$CLEAN"
}

# setting FILE GOOD BAD...
setting() {
	shown_as "$1" "$@"
}

# number FILE GOOD BAD...
number() {
	setting "$@" x -1 '1 2' $WRAP64
}

every_file() {
	: > /tmp/known
	event=events/teller/count

	setting current_tracer function_graph no_such 'nop function'
	number tracing_on 0
	setting tracing_cpumask 1 x '1 2' 100000001
	setting trace_clock mono no_such 'mono boot'
	shown_as options/sym-addr trace_options sym-addr no_such 'sym-offset no_such'
	options
	number buffer_size_kb 64 0 18014398509481985
	for cpu in per_cpu/*; do
		number "$cpu/buffer_size_kb" 64 0
		acts_on snapshot "$cpu/snapshot" 1 0 x $WRAP64
		holds_nothing "$cpu/trace" ''
	done
	number buffer_percent 10 101 $WRAP32
	number buffer_subbuf_size_kb 16 0 1024 $WRAP32
	number saved_cmdlines_size 200 0 $WRAP32
	acts_on buffer_size_kb free_buffer 1
	acts_on snapshot snapshot 1 x -1 $WRAP64

	for list in set_ftrace_filter set_ftrace_notrace set_graph_function set_graph_notrace \
		stack_trace_filter; do
		setting $list 'teller_one vfs_statfs' 'vfs_write no_such' $WRAP32
	done
	for list in set_ftrace_pid set_ftrace_notrace_pid set_event_pid set_event_notrace_pid; do
		setting $list '1 2' '3 x' -1 $WRAP32
	done
	setting set_trace_comm 'ls k*/[01]' 'cat /bin/cat' '!cat'
	number max_graph_depth 3 $WRAP32
	number tracing_thresh 7 18446744073709552
	setting set_graph_keep 'error == ENOENT' 'error ==' no_such "duration > ${WRAP64}ns"
	number callpath/max_paths 100 0 $WRAP32
	number function_profile_enabled 1
	number stack_max_size 1000
	number tracing_max_latency 5 18446744073709552
	number hwlat_detector/width 100 1000001
	number hwlat_detector/window 2000000 499999 18446744073709552
	setting hwlat_detector/mode per-cpu no_such 'none per-cpu'

	setting set_event teller:count 'sched_switch no_such'
	for folder in $event events/teller events; do
		shown_as set_event "$folder/enable" 1 2 x X $WRAP32
	done
	# A folder whose events differ shows X, which changes nothing when it is written back.
	put $event/enable 1
	for folder in events/teller events; do
		reads $folder/enable X
		put $folder/enable X
	done
	reads set_event teller:count
	put reset 1
	setting $event/filter 'n > 3' 'n >' 'no_such == 1' "n == $WRAP64"
	acts_on $event/filter events/teller/filter 'n > 3' 'n >' 'no_such == 1'
	setting $event/trigger 'traceoff:2 if n > 3' no_such "traceon:$WRAP64" 'stacktrace if n >'
	setting $event/trigger hist:keys=n hist:keys=no_such "hist:keys=word:size=$WRAP32"
	setting events/ftrace/print/trigger stacktrace no_such

	# Linux has fprobes on x86 alone.
	kind=f
	on x86_64 || kind=p
	setting dynamic_events "$kind:mine teller_one" "$kind:other no_such" x
	shown_as dynamic_events kprobe_events 'p:mine vfs_read' 'p:other no_such' "r$WRAP32 vfs_read"
	shown_as dynamic_events uprobe_events "p:mine $FILES/probed:0x1000" 'p:other /no_such:0'
	shown_as dynamic_events synthetic_events 'mine u64 n' 'other no_such n'

	holds_nothing trace ''
	holds_nothing trace_marker text
	holds_nothing trace_marker_raw data
	holds_nothing error_log ''
	holds_nothing reset 0
	holds_nothing callpath/folded ''
	holds_nothing callpath/latency ''

	# All systems are alike, and all events, so one of each stands for the rest.
	{
		find . \( -path ./events -o -path ./instances \) -prune -o -type f -perm -200 -print
		find events $event events/teller -maxdepth 1 -type f -perm -200
		find events/ftrace -type f -perm -200
	} | sed 's|^\./||' > /tmp/writable
	has '^per_cpu/cpu1/buffer_size_kb$' /tmp/writable
	is "files that this test does not know" "$(grep -vxFf /tmp/known /tmp/writable | words)" ''
}
