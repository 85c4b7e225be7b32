#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# BPF programs on each kind of place: how often they run, what they see, and what perf is left.
# flavours: distro
. "$FILES/lib.sh"

# Offsets in struct pt_regs.
AX=80 DI=112 IP=128
LEAVES='echo leaf 5 > /proc/subject'
COUNTS='echo count 3 > /proc/teller'

# gives WANTED HOW WHERE WHAT COMMAND
gives() {
	wanted=$1
	shift
	is "$1 $2 $3" "$("$FILES/bpfrun" "$@" 2>&1)" "$wanted"
}

address() {
	awk -v name="$1" '$3 == name { print $1 }' /proc/kallsyms
}

pin 0
load subject
load teller
leaf=$(address subject_leaf)
site=$(awk '$2 == "subject_leaf" { print $1 }' available_filter_functions_addrs)

gives '3 3' raw count 0 "$COUNTS"
gives 'attach: EINVAL' raw count 24 true
gives '1 4' btf console 8 'echo "<2>four" > /dev/kmsg'

# A program runs on every CPU, and decides what its perf event counts.
id=$(cat events/teller/count/id)
gives '3 3 at count+0 perf 3' event "$id" 8 "$COUNTS"
gives '3 3 at count+0 perf 0' event "$id" 8 "taskset 2 sh -c '$COUNTS'"
gives '1 5 at sys_enter_sethostname+0 perf 1' \
	event "$(cat events/syscalls/sys_enter_sethostname/id)" 24 'hostname seven'

for tracer in nop function_graph; do
	put set_ftrace_filter 'subject_*' '*sys_sethostname'
	put current_tracer $tracer
	gives '5 4 at subject_leaf+0 perf 5' kprobe subject_leaf $DI "$LEAVES"
	gives "5 $leaf at subject_leaf+0 perf 5" kprobe subject_leaf ip "$LEAVES"
	gives "5 $(printf %x $((0x$site + 1))) at subject_leaf+0 perf 5" \
		kprobe subject_leaf $IP "$LEAVES"
	gives '5 5 at subject_leaf+0 perf 5' kprobe-return subject_leaf $AX "$LEAVES"
	gives "5 $leaf at subject_leaf+0 perf 5" kprobe-return subject_leaf ip "$LEAVES"
	gives '3 5' multi subject_leaf,subject_fail $DI 'echo tree 1 > /proc/subject'
	gives '3 fffffffffffffffb' multi-return subject_leaf,subject_fail $AX \
		'echo tree 1 > /proc/subject'

	hostname before
	"$FILES/bpfrun" kprobe __x64_sys_sethostname fail 'hostname after' > /tmp/said 2>&1
	has 'Numerical argument out of domain' /tmp/said
	is "the name, after an overridden call" "$(hostname)" before
done
gives 'attach: EINVAL' kprobe subject_leaf fail true
put current_tracer nop

# What a program hides from perf, an instance still records.
define 'p:leaf subject_leaf n=%di:u8'
put events/kprobes/leaf/enable 1
"$FILES/bpfrun" probe-event "$(cat events/kprobes/leaf/id)" hide "$LEAVES" > /tmp/said
has '^5 [0-9a-f]+ at subject_leaf\+0 perf 0$' /tmp/said
is "recorded meanwhile" "$(probed | words)" 'leaf n=0 leaf n=1 leaf n=2 leaf n=3 leaf n=4'

# A program on a uprobe for some processes runs for no other.
place=$FILES/probed+$("$FILES/probed" | cut -d ' ' -f 1)
gives "4 4 at $place perf 4" uprobe "$place" $DI "$FILES/probed 4"
gives "4 8 at $place perf 4" uprobe-return "$place" $AX "$FILES/probed 4"
mkfifo /tmp/go /tmp/done
define "p:anybody ${place%+*}:${place#*+}"
for anybody in 0 1; do
	put events/uprobes/anybody/enable $anybody
	(read -r _ < /tmp/go; "$FILES/probed" 9; echo > /tmp/done) &
	gives "2 2 at $place perf 2" uprobe-own "$place" $DI \
		"$FILES/probed 2; echo > /tmp/go; read _ < /tmp/done"
done
counts 11 'anybody: '
