#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# tracefs is root's by default, takes uid, gid and mode, and appears in debugfs.
. "$FILES/lib.sh"

# as_user COMMAND: runs it as user 1000 of group 2000.
as_user() {
	su user -c "cd /sys/kernel/tracing && $1" 2> /dev/null
}

owner() {
	stat -c '%u %g %a' "$1"
}

mkdir -p /etc
echo 'user:x:1000:2000::/:/bin/sh' > /etc/passwd
echo 'group:x:2000:' > /etc/group
chmod 755 / /etc
is "the user" "$(su user -c 'id -u')" 1000

has '^tracefs /sys/kernel/tracing tracefs rw' /proc/mounts
is "magic number" "$(stat -f -c %t .)" 74726163
is root "$(owner .)" '0 0 700'
is trace "$(owner trace)" '0 0 640'
is trace_pipe "$(owner trace_pipe)" '0 0 440'
is trace_marker "$(owner trace_marker)" '0 0 220'
is per_cpu "$(owner per_cpu)" '0 0 750'
as_user 'cat trace' && fail "a user can read the trace"
touch new 2> /dev/null && fail "made a file"
mkdir new 2> /dev/null && fail "made a directory outside instances/"
rm -f trace 2> /dev/null && fail "removed a file"

put /sys/kernel/debug/tracing/trace_marker through debugfs
counts 1 'through debugfs$'
mkdir /tmp/second
mount -t tracefs tracefs /tmp/second || fail "cannot mount again"
counts 1 'through debugfs$' /tmp/second/trace
umount /tmp/second

mount -o remount,gid=2000,mode=750 /sys/kernel/tracing || fail "cannot remount"
has ' /sys/kernel/tracing .*gid=2000,mode=750' /proc/mounts
is root "$(owner .)" '0 2000 750'
is stats "$(owner per_cpu/cpu0/stats)" '0 2000 440'
mkdir instances/a
is "a new instance's file" "$(owner instances/a/trace)" '0 2000 640'
as_user 'grep -q debugfs trace' || fail "the group cannot read"
as_user 'echo hello > trace_marker' || fail "the group cannot mark"
as_user 'echo 0 > tracing_on' && fail "the group can control"

mount -o remount,uid=1000 /sys/kernel/tracing || fail "cannot remount"
is tracing_on "$(owner tracing_on)" '1000 2000 640'
as_user 'echo 0 > tracing_on' || fail "the owner cannot control"
reads tracing_on 0
