# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2120 # FILE arguments are optional
# Helpers for the tests in guest/. A check that does not hold ends the test.

# fail MESSAGE: also from inside $(...) or a pipeline, where exit alone would go unseen.
fail() {
	echo "FAIL: $*" >&2
	kill $$
	exit 1
}
trap 'exit 1' TERM

# What differs between architectures: the bytes in a long, the high half of a negative one,
# the prefix of system calls, and the registers of two arguments and of a result in two parts.
# shellcheck disable=SC2034
case $MACHINE in
x86_64) ARCH=x86_64 LONG=8 ONES=ffffffff SYS=__x64_sys_ ARG1=%di ARG2=%si LOW=%ax HIGH=%dx ;;
aarch64) ARCH=arm64 LONG=8 ONES=ffffffff SYS=__arm64_sys_ ARG1=%x0 ARG2=%x1 LOW=%x0 HIGH=%x1 ;;
*) ARCH=arm LONG=4 ONES='' SYS=sys_ ARG1=%r0 ARG2=%r1 LOW=%r0 HIGH=%r1 ;;
esac

# on ARCH...: whether this is one of those.
on() {
	case " $* " in *" $ARCH "*) ;; *) false ;; esac
}

# Whether a function that ends with a call jumps there. With frame pointers it does not.
makes_tail_calls() {
	grep -qE ' __start_(orc_unwind|unwind_idx)$' /proc/kallsyms
}

# Checks. WHAT names the thing checked.

# is WHAT GOT WANTED
is() {
	[ "$2" = "$3" ] || fail "$1: got '$2', wanted '$3'"
}

# between WHAT GOT LEAST MOST
between() {
	{ [ "$2" -ge "$3" ] && [ "$2" -le "$4" ]; } || fail "$1: got '$2', wanted $3 to $4"
}

# at_least WHAT GOT LEAST
at_least() {
	[ "$2" -ge "$3" ] || fail "$1: got '$2', wanted at least $3"
}

# same WHAT GOT <<EOF: GOT is the lines on standard input.
same() {
	cat > /tmp/wanted
	printf '%s\n' "$2" > /tmp/got
	diff -u /tmp/wanted /tmp/got >&2 || fail "$1 differs"
}

# reads FILE WANTED: the file's words, joined by single spaces.
reads() {
	is "$1" "$(words < "$1")" "$2"
}

# lists FILE WANTED: the same, with the lines sorted and without their "[module]".
lists() {
	is "$1" "$(sed 's/ \[[a-z_]*\]//' "$1" | sort | words)" "$2"
}

# has ERE [FILE], lacks ERE [FILE], counts NUMBER ERE [FILE]: FILE is "trace" by default.
has() {
	grep -qE -e "$1" "${2:-trace}" ||
		fail "no '$1' in ${2:-trace}, which begins:$NL$(head -n 30 "${2:-trace}")"
}

lacks() {
	counts 0 "$@"
}

counts() {
	is "lines of ${3:-trace} with '$2'" "$(count "$2" "${3:-trace}")" "$1"
}

# eventually COMMAND...: succeeds within about half a minute.
eventually() {
	_tries=300
	until "$@"; do
		[ $((_tries -= 1)) -gt 0 ] || fail "never came true: $*"
		sleep 0.1
	done
}

# Writing control files.

# put FILE WORD..., add FILE WORD...: echo with > and with >>, which must be accepted.
put() {
	_file=$1
	shift
	echo "$*" > "$_file" || fail "$_file refused '$*'"
}

add() {
	_file=$1
	shift
	echo "$*" >> "$_file" || fail "$_file refused '$*'"
}

# refuses ERRNO FILE WORD...: echo with > fails so.
refuses() {
	case $1 in
	EINVAL) _cause='Invalid argument' ;;
	EBUSY) _cause='Device or resource busy' ;;
	ENOMEM) _cause='Cannot allocate memory' ;;
	ENOENT) _cause='No such file or directory' ;;
	EBADF) _cause='Bad file descriptor' ;;
	any) _cause= ;;
	*) _cause=$1 ;;
	esac
	_file=$2
	shift 2
	[ -e "$_file" ] || fail "there is no $_file"
	_said=$({ echo "$*" > "$_file"; } 2>&1) && fail "$_file accepted '$*'"
	case $_said in
	*"$_cause"*) ;;
	*) fail "$_file refused '$*' with '$_said', not '$_cause'" ;;
	esac
}

# Reading.

NL='
'

words() {
	awk '{ for (i = 1; i <= NF; i++) printf "%s%s", n++ ? " " : "", $i }'
}

# count ERE [FILE]
count() {
	grep -cE -e "$1" "${2:-trace}"
}

# records [FILE]: the lines that are not headings.
records() {
	grep -v '^#' "${1:-trace}"
}

# bodies [FILE]: what follows the timestamp in each line.
bodies() {
	sed -E '/^#/d; s/^.{16}-[0-9]+ +\[[0-9]{3}\] .{5} +[0-9.]+: //' "${1:-trace}"
}

# called [FILE]: the functions of a function trace, on one line.
called() {
	bodies "${1:-trace}" | awk '/ <-/ { print $1 }' | words
}

# graph [FILE]: the right-hand column of a graph, without "[module]".
graph() {
	sed -nE '/^#/d; s/ \[[a-z_]+\]//; s/^.*\|  //p' "${1:-trace}"
}

# cpu_stat CPU KEY [INSTANCE]: a value of per_cpu/cpuN/stats.
cpu_stat() {
	sed -n "s/^$2: *//p" "${3:-.}/per_cpu/cpu$1/stats"
}

# numbered WORD [FILE]: "FIRST-LAST" if the lines that end in "WORD N" count up by one.
numbered() {
	awk -v word="$1" 'NF > 1 && $(NF - 1) == word {
		if (!n++) first = $NF; else if ($NF != last + 1) gaps = gaps " " last ">" $NF
		last = $NF
	} END { print n ? first "-" last substr(gaps, 1, 200) : "none" }' "${2:-trace}"
}

# in_time_order [FILE]: for the usual layout.
in_time_order() {
	is "records out of order in ${1:-trace}" "$(awk '!/^#/ && match($0, / [0-9.]+: /) {
		time = substr($0, RSTART + 1, RLENGTH - 3) + 0
		if (time < last) wrong++
		last = time
	} END { print wrong + 0 }' "${1:-trace}")" 0
}

# send NAME FILE: for guest.receive(NAME), in the test's Python half.
send() {
	cat "$2" > /tmp/sent || fail "cannot read $2"
	echo "begin $1"
	gzip < /tmp/sent | base64
	echo -
}

# For a test that has a NAME.py to reset it.

# await_step: what that gives to guest.step(). The port is open before anything is typed.
await_step() {
	{ echo 'which step' >&2 && read -r _step; } < /dev/console && echo "$_step"
}

await_reset() {
	echo 'reset me'
	sleep 10000
}

# Making things happen.

# pin CPU: keeps this shell and its children there.
pin() {
	taskset -p $((1 << $1)) $$ > /dev/null || fail "cannot run on CPU $1"
}

# name NAME: renames this shell.
name() {
	printf %s "$1" > /proc/self/comm
}

# load MODULE [PARAMETER...], unload MODULE
load() {
	_module=$1
	shift
	insmod "$FILES/$_module.ko" "$@" || fail "cannot load $_module"
}

unload() {
	rmmod "$1" || fail "cannot unload $1"
}

# run COMMAND [NUMBER]: one of the commands of modules/subject.c.
run() {
	put /proc/subject "$@"
}

# parameter MODULE NAME
parameter() {
	cat "/sys/module/$1/parameters/$2"
}

# sweep COMMAND NUMBER LEAST: one of the commands of modules/nester.c, in which at least so
# many NMIs must land inside the tracer. Sets $writes and $nmis.
# shellcheck disable=SC2034
sweep() {
	put /proc/nester "$1" "$2"
	writes=$(parameter nester writes)
	nmis=$(parameter nester nmis)
	at_least "NMIs inside the tracer" "$(parameter nester nested)" "$3"
}

# writes COUNT: that many write() calls, by a task named dd, and no others.
writes() {
	dd if=/dev/zero of=/dev/null bs=1 count="$1" status=none || fail "dd failed"
}

# The functions of "run tree", in the order of their calls.
TREE='subject_outer subject_inner subject_leaf subject_leaf subject_fail'

# trace_tree TRACER [INSTANCE]: starts TRACER on just those.
trace_tree() {
	put "${2:-.}/set_ftrace_filter" "$TREE"
	put "${2:-.}/current_tracer" "$1"
}

# catches COMMAND MS ERE [INSTANCE]: a latency tracer keeps that delay of modules/staller.c, at its
# true size, in a report that matches. If the machine stalls, another delay may be worse: so again.
catches() {
	for _try in 1 2 3 4 5; do
		put "${4:-.}/tracing_max_latency" 0
		put "${4:-.}/tracing_on" 1
		put /proc/staller "$1" "$2"
		put "${4:-.}/tracing_on" 0
		_us=$(cat "${4:-.}/tracing_max_latency")
		_least=$(($(parameter staller inner_ns) / 1000))
		_most=$(($(parameter staller outer_ns) / 1000))
		[ "$_us" -ge "$_least" ] && [ "$_us" -le "$_most" ] &&
			grep -qE -e "$3" "${4:-.}/trace" && return
	done
	fail "$1: kept $_us us, wanted $_least to $_most and '$3':$NL$(head -n 40 "${4:-.}/trace")"
}

# stalled [FILE]: the staller_ functions in a latency report, each as CPU:NAME, on one line.
stalled() {
	sed -nE 's/^.{16} +([0-9]+).{5} +[0-9]+us.: staller_([a-z]+) <-.*/\1:\2/p' "${1:-trace}" | words
}

# tell COMMAND [NUMBER]: one of the commands of modules/teller.c.
tell() {
	put /proc/teller "$@"
}

# told [FILE]: the numbers of the teller:count events, on one line.
told() {
	sed -n 's/^\(.* \)*count: [a-z]* n //p' "${1:-trace}" | words
}

# rows EVENT: the entries in the hist file of that directory, with single spaces.
rows() {
	grep '^{' "$1/hist" | tr -s ' ' | sed 's/ $//'
}

# define LINE...: adds to dynamic_events. Unlike echo, it leaves backslashes alone.
define() {
	printf '%s\n' "$@" >> dynamic_events || fail "refused '$*':$NL$(tail -n 3 error_log)"
}

# probed [FILE]: the bodies of probe events, without the place in parentheses.
probed() {
	bodies "${1:-trace}" | sed -E 's/: \([^)]*\)//'
}

# sung CPU VOICE: how many verses of modules/chorus.c there have been.
sung() {
	parameter chorus verses | cut -d, -f$((4 * $1 + $2 + 1))
}

# all_told TALLY RECORDS [MORE]: what programs/tally.c has seen and found lost is, for each CPU,
# so many RECORDS for each verse, and so many MORE.
all_told() {
	same "records seen or lost, by CPU" "$(awk '{ print $1, $2 + $3 }' "$1")" <<-END
		$(parameter chorus verses | awk -F, -v each="$2" -v more="${3:-0}" '{
			for (i = 1; $i; i += 4)
				print (i - 1) / 4, each * ($i + $(i + 1) + $(i + 2) + $(i + 3)) + more
		}')
	END
}
