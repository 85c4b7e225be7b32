#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Somebody who is not root gets nothing, even with tracefs's top open to all or in a
# namespace of their own.
# flavours: distro
. "$FILES/lib.sh"

as_nobody() {
	su -s /bin/sh nobody -c "$1" 2>&1
}

mkdir -p /etc /tmp/own
echo 'nobody:x:65534:65534::/:/bin/sh' > /etc/passwd
chmod 755 / /tmp/own
mkdir instances/other
define 'p:probe vfs_write'

is "the top folder" "$(stat -c %a .)" 700
is "what others may use" "$(find . -perm /007 | head -n 5)" ''
is "what the group may write" "$(find . -perm /020 ! -name 'trace_marker*' | head -n 5)" ''
as_nobody "cat $PWD/trace" > /tmp/said
has 'Permission denied' /tmp/said

chmod 755 .
as_nobody "cd $PWD && for file in *; do [ ! -r \$file ] || echo \$file; done" > /tmp/said
reads /tmp/said ''
as_nobody 'unshare -Urm mount -t tracefs none /tmp/own' > /tmp/said
has 'permission denied|not permitted' /tmp/said

for pmu in kprobe uprobe; do
	type=$(cat /sys/bus/event_source/devices/$pmu/type)
	is "a $pmu" "$("$FILES/perfopen" 0 nobody pmu="$type" at=vfs_write)" 'open: EACCES'
done
put /proc/sys/kernel/perf_event_paranoid 1
is "a probe's payloads" "$("$FILES/perfopen" "$(cat events/kprobes/probe/id)" nobody sample raw)" \
	'open: EPERM'
