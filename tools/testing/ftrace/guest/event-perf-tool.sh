#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Debian's perf records and counts events and functions, and drives the function tracers.
# host: linux-perf
# timeout: 600
# flavours: default
. "$FILES/lib.sh"

export PERF_PAGER=cat
cd /tmp || exit 1
load teller
load subject

record() {
	perf record -q --no-buildid --no-bpf-event "$@" || fail "perf record $*"
}

record -e teller:count --filter 'n > 2 && word != "four"' -- sh -c 'echo count 6 > /proc/teller'
perf script > shown || fail "perf script"
is events "$(sed -n 's/.*teller:count: //p' shown | words)" 'three n 3 five n 5 six n 6'

record -g -e sched:sched_process_exec -- true
perf script | awk '/kallsyms/ { sub(/[+].*/, ""); print $2 }' > shown
is "the chain of calls" "$(head -n 1 shown) $(tail -n 3 shown | words)" \
	'bprm_execve __x64_sys_execve do_syscall_64 entry_SYSCALL_64_after_hwframe'

record -e ftrace:function --filter 'ip == ksys_sync || ip == sync_bdevs' -- sh -c '(sync); true'
is functions "$(perf script | sed -nE 's/.*ftrace:function: +([a-z_]+).*/\1/p' | words)" \
	'ksys_sync sync_bdevs sync_bdevs'

perf stat -x , -o counted -e syscalls:sys_enter_write -- \
	dd if=/dev/zero of=/dev/null bs=1 count=123 status=none || fail "perf stat"
has '^123,' counted

perf ftrace -t function -T subject_leaf -- sh -c 'echo tree 1 > /proc/subject' > shown ||
	fail "perf ftrace"
counts 2 'subject_leaf.* <-subject_inner' shown
perf ftrace -G subject_inner -- sh -c 'echo tree 1 > /proc/subject' > shown || fail "perf ftrace"
counts 1 'subject_inner.*\{$' shown
counts 2 'subject_leaf.*\(\);' shown
