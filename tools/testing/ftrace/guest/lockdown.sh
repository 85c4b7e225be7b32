#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Lockdown may begin while tracing goes on. For integrity nothing here is refused; for
# confidentiality no file opens and no probe is made, but a live patch still works.
# flavours: distro
. "$FILES/lib.sh"

LOCKDOWN=/sys/kernel/security/lockdown

mount -t securityfs none /sys/kernel/security || fail "no securityfs"
kprobes=$(cat /sys/bus/event_source/devices/kprobe/type)
load livepatch-sample
mkdir instances/early
exec 7>> kprobe_events 8>> dynamic_events

put $LOCKDOWN integrity
define 'p:allowed vfs_write'
put events/kprobes/allowed/enable 1
put trace_marker written
has 'allowed: '
put current_tracer function
is "perf's kprobe" "$("$FILES/perfopen" 0 pmu="$kprobes" at=vfs_write)" 0
put current_tracer nop

find . -type f ! -path './events/*/*' ! -path './instances/early/events/*' > /tmp/files
find events/sched/sched_switch events/kprobes -type f >> /tmp/files
at_least "files" "$(wc -l < /tmp/files)" 150
put $LOCKDOWN confidentiality

while read -r file; do
	{ true < "$file"; } 2>&1 | grep -q 'not permitted' || fail "$file opens"
done < /tmp/files
mkdir instances/late 2> /dev/null && fail "an instance was made"
echo 'p:late vfs_read' >&7 2> /dev/null && fail "a kprobe was made through an open file"
echo 'f:late vfs_read' >&8 2> /dev/null && fail "an fprobe was made through an open file"
is "perf's kprobe" "$("$FILES/perfopen" 0 pmu="$kprobes" at=vfs_write)" 'open: EPERM'
reads /proc/cmdline 'this has been live patched'
