#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Debian's trace-cmd records, extracts, shows and resets, and its report agrees with ours.
# host: trace-cmd
# timeout: 600
# flavours: default
. "$FILES/lib.sh"

tracing=$PWD
cd /tmp || exit 1
load teller
load subject

# The pid, the CPU, the time and the text of each record. trace-cmd knows one name for each pid.
columns() {
	sed -nE 's/^.{1,16}-([0-9]+) +(\[[0-9]{3}\]) +([^ ]{5} +)?([0-9]+\.[0-9]{6}): +([a-z_]+:) +/\1 \2 \4 \5 /p' |
		sed 's/ \[teller\]//'
}

trace-cmd record -q -e teller:count -f 'n > 1' sh -c 'echo count 4000 > /proc/teller' ||
	fail "cannot record events"
trace-cmd report > shown || fail "cannot report"
is events "$(numbered n shown)" 2-4000

trace-cmd record -q -p function -l subject_leaf -l subject_inner sh -c 'echo tree 1 > /proc/subject' ||
	fail "cannot record functions"
is functions "$(trace-cmd report | grep -o 'subject_[a-z]*' | words)" \
	'subject_inner subject_leaf subject_leaf'

trace-cmd record -q -p function_graph -l 'subject_inner' -l subject_leaf \
	sh -c 'echo tree 1 > /proc/subject' || fail "cannot record a graph"
same graph "$(trace-cmd report | sed -n 's/.*|  //p' | sed 's/ *\/\*.*//; s/ *(ret=.*//')" <<END
subject_inner() {
  subject_leaf();
  subject_leaf();
}
END

trace-cmd reset
trace-cmd start -e teller:count -e sched:sched_waking -e sched:sched_process_fork -e signal \
	-e timer:hrtimer_expire_entry -f 'now < 0' -e raw_syscalls:sys_exit -f 'ret < 0' -e irq \
	-R 'stacktrace if common_pid < 0' || fail "cannot start"
trace-cmd stat > status || fail "no status"
has 'teller' status
has 'raw_syscalls:sys_exit "\(ret < 0\)"' status
has 'stacktrace:unlimited if common_pid < 0' status
tell count 50
sleep 0.2
trace-cmd stop
columns < "$tracing/trace" > ours
trace-cmd extract > /dev/null || fail "cannot extract"
trace-cmd report -N | columns > theirs
at_least records "$(wc -l < ours)" 60
diff ours theirs || fail "the two disagree"

trace-cmd reset || fail "cannot reset"
cd "$tracing" || exit 1
reads set_event ''
reads events/raw_syscalls/sys_exit/filter none
lacks '^[^#]' events/irq/softirq_entry/trigger
