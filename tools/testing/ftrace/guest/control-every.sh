#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Every file that can be written, in the top folder and in an instance: it takes untidy
# input and its own output, a refusal changes nothing and is explained, status tells of
# a change, and reset undoes it. A file that is not listed here fails the test.
# timeout: 300
. "$FILES/lib.sh"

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

# undone FILE [NAME]: status has the change under NAME, and reset brings back $default.
undone() {
	has "^set: ${2:-$1} = " status
	put reset 1
	[ ! -r "$1" ] || is "$1 after reset" "$(cat "$1")" "$default"
	is_clean "after $1 was reset"
}

# untidily FILE TEXT: writes it in one piece, with all that must be skipped.
untidily() {
	printf '# note\r\n\r\n %s \t\r\n' "$2" > /tmp/input
	cat /tmp/input > "$1" || fail "$1 refused untidy '$2':$NL$(cat error_log)"
}

# refused NAME FILE BAD...: each is refused and logged, and NAME still reads as $changed.
refused() {
	watched=$1 written=$2
	shift 2
	for bad; do
		: > error_log
		{ echo "$bad" > "$written"; } 2> /dev/null && fail "$written accepted '$bad'"
		read -r entry < error_log
		[ -z "${entry##*: error: *}" ] && [ -n "$entry" ] && continue
		fail "$written refused '$bad' and did not say why"
	done
	is "$watched after refusals" "$(cat "$watched")" "$changed"
}

# shown_as NAME FILE GOOD BAD...
shown_as() {
	name=$1 file=$2 good=$3
	shift 3
	known "$file" || return 0
	default=$(cat "$file")
	# The same code takes the input of every instance.
	if [ "$PWD" != "$TOP" ]; then
		put "$file" "$good"
		undone "$file" "$name"
		return
	fi

	printf '%s\n' "$default" > "$file" || fail "$file refused its default"
	is "$file, written back" "$(cat "$file")" "$default"

	untidily "$file" "$good"
	changed=$(cat "$file")
	[ "$changed" != "$default" ] || fail "'$good' did not change $file"

	# Linux's selftests demand that a trigger which is there already be refused.
	if [ "${file##*/}" != trigger ]; then
		printf '%s\n' "$changed" > "$file" || fail "$file refused its own '$changed'"
	fi
	refused "$file" "$file" "$@"
	undone "$file" "$name"

	put "$file" "$good"
	is "$file after tidy input" "$(cat "$file")" "$changed"
	put reset 1
	printf '%s\n' "$changed" > "$file" || fail "$file refused its own '$changed'"
	is "$file, restored" "$(cat "$file")" "$changed"
	put reset 1
}

# setting FILE GOOD BAD...
setting() {
	shown_as "$1" "$@"
}

# number FILE GOOD BAD...
number() {
	setting "$@" x -1 '1 2' $WRAP64
}

# acts_on NAME FILE GOOD BAD...: a write to FILE, which shows no setting, changes NAME.
acts_on() {
	known "$2" || return 0
	name=$1 file=$2 good=$3
	shift 3
	default=$(cat "$name")
	untidily "$file" "$good"
	changed=$(cat "$name")
	refused "$name" "$file" "$@"
	undone "$name"
}

# holds_nothing FILE WORD
holds_nothing() {
	known "$1" || return 0
	put "$1" "$2"
	is_clean "after a write to $1"
}

# All at once, since there are so many.
options() {
	grep '' options/* > /tmp/defaults
	: > /tmp/flipped
	while IFS=: read -r file on; do
		known "$file"
		# Some instance must have it, so the top one cannot just let go. See reset.sh.
		[ "$file:$on" != options/trace_printk_dest:1 ] || continue
		[ "$file:$ARCH" != options/userstacktrace:arm ] || continue
		printf '# note\r\n %s \r\n' $((!on)) > "$file" || fail "$file refused $((!on))"
		{ echo $WRAP32 > "$file"; } 2> /dev/null && fail "$file accepted $WRAP32"
		echo "set: $file = $((!on))" >> /tmp/flipped
	done < /tmp/defaults
	same "options in status" "$(grep '^set: ' status | sort)" <<-END
		$(sort /tmp/flipped)
	END
	put reset 1
	same "options after reset" "$(grep '' options/*)" < /tmp/defaults
	is_clean "after the options were reset"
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
		setting $list 'teller_one vfs_read' 'vfs_write no_such' $WRAP32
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

TOP=$PWD
CLEAN="recording: no${NL}why: there is no tracer, and no event is enabled"

load teller
is_clean "after boot"
every_file
mkdir instances/other || fail mkdir
cd instances/other || fail cd
is_clean "of a new instance"
every_file
cd ../.. || fail cd
is_clean "of the top instance, afterwards"
