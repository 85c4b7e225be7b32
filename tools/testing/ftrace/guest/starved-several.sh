#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each allocation fails in turn, where one write does several things: in lists, probes,
# triggers, buffers and new instances. All of them are taken back, and nothing leaks.
# flavours: debug
# append: trace_buf_size=16k
# leak-scan: yes
# timeout: 400
. "$FILES/lib.sh"
. "$FILES/starving.sh"

lists() {
	trace_tree function
	put set_event teller:count
	starve -r . -w set_ftrace_filter -w enabled_functions close set_ftrace_filter subject_leaf
	changes set_ftrace_filter 'subject_leaf *:mod:absent vfs_read:snapshot:0 teller_one:traceoff
		teller_one:enable_event:teller:text' -r . -w snapshot \
		-u 'echo 1 > reset; echo subject_leaf > set_ftrace_filter
		echo function > current_tracer; echo teller:count > set_event'
	put reset 1

	put set_event teller:count
	changes set_event 'teller:text teller:pieces sys_enter_getpid sched_kthread_stop' -r .
	starve -r . -w set_event close set_event
	define 'p:mine/in subject_leaf' 'r:mine/out subject_leaf'
	put set_event teller:count
	changes set_event 'mine:* *:mod:absent !mine:in teller:text' -r .
	put set_event teller:count
	put events/teller/count/filter 'n > 2'
	changes events/teller/filter 'common_pid > 1 || common_pid == 0' -r . \
		-w events/teller/count/filter -w events/teller/text/filter \
		-u 'echo 0 > events/teller/filter; echo "n > 2" > events/teller/count/filter'
	put set_event_pid 1 $$
	put set_trace_comm starve
	changes trace_options 'event-fork function-fork record-tgid' -w set_event_pid
	changes set_event_pid 2 -r .
	changes set_trace_comm 'a b' -r .
	put reset 1
}

# shellcheck disable=SC2016 # variables of histograms and probes
definitions() {
	count=events/teller/count
	define 'p:mine/in subject_leaf n=$arg1' 'r:mine/out subject_leaf $retval' \
		'f:mine/quick subject_inner%return $retval' 't:mine/point count n=$arg1' \
		'e:mine/after teller/count $n' "p:mine/user $FILES/probed:0x1000" \
		'r4:mine/few subject_fail' 'f4:mine/fewer subject_outer%return'
	for probe in in out quick point after user few fewer; do
		changes events/mine/$probe/enable 1 -r .
		changes events/mine/$probe/enable 0 -r .
	done
	put reset 1
	define 's:made u64 n' 'p:mine/old subject_outer'
	changes dynamic_events "p:mine/a subject_leaf n=\$arg1${NL}r:mine/a2 subject_fail
		t:mine/b count${NL}e:mine/c teller/count w=\$word:string${NL}s:other u8 x"
	changes dynamic_events 's:made u64 n'

	put $count/trigger hist:keys=n:t=common_timestamp
	for trigger in snapshot enable_event:teller:text 'hist:name=shared:keys=value:sort=value if value > 0' \
		'hist:keys=value:d=common_timestamp-$t:onmax($d).save(part):onmatch(teller.count).made($d)'; do
		put snapshot 0
		starve -w events/teller/pieces/trigger -w events/teller/text/enable -w snapshot -r . \
			-u "echo '!$trigger' >> events/teller/pieces/trigger; echo 0 > snapshot" \
			append events/teller/pieces/trigger "$trigger"
		starve -w events/teller/pieces/trigger -r . \
			-u "echo '$trigger' > events/teller/pieces/trigger" \
			append events/teller/pieces/trigger "!$trigger"
	done
	put reset 1
}

buffers() {
	trace_tree function
	put snapshot 1
	changes buffer_size_kb 40 -r . -w per_cpu/cpu1/buffer_size_kb
	changes buffer_subbuf_size_kb 16 -r . -w buffer_size_kb -u 'echo 4 > buffer_subbuf_size_kb
		echo 40 > buffer_size_kb'
	put reset 1

	# reset is many writes. Those that failed are done by the next.
	starve -p -s 3 -w status -u "echo 1 > reset; echo subject_leaf > set_ftrace_filter
		echo function > current_tracer; echo 32 > buffer_size_kb; echo teller:text > set_event" \
		write reset 1
}

instances() {
	new=instances/new
	put trace_options sym-addr nosleep-time record-tgid
	starve -w $new/trace_options -w $new/buffer_size_kb mkdir $new
	rmdir $new || fail "cannot remove $new"
	put reset 1

	# Its buffers grow with the first thing that records.
	for first in current_tracer:function set_event:teller:count buffer_size_kb:32 snapshot:1 \
		trace_marker:text; do
		again="rmdir $new; mkdir $new; echo subject_leaf > $new/set_ftrace_filter"
		eval "$again" 2> /dev/null
		starve -w $new/current_tracer -w $new/set_event -w $new/buffer_size_kb -k $new/snapshot \
			-r $new -u "$again" write "$new/${first%%:*}" "${first#*:}"
	done
	rmdir $new || fail "cannot remove $new"
}

lists
definitions
buffers
instances
reads enabled_functions ''
