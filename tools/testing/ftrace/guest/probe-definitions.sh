#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A write of definitions is taken whole or not at all, what is listed can be written back,
# and a refusal to remove names the holder.
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

# held_by TEXT
held_by() {
	put error_log
	echo -:a 2> /dev/null >> dynamic_events && fail "removed although $1"
	has "error: kprobes/a is $1\$" error_log
}

printf '# probes\r\n\r\n  p:a vfs_read n=$arg3:u32  # one\r\nr:g/b vfs_write $retval\r\n' \
	> kprobe_events || fail "ordinary input is refused"
define 'p:a vfs_write n=$arg3:u32'
# Linux has fprobes on x86 alone.
fprobes=
if on x86_64; then
	define 'f vfs_open $retval' 't sched_switch $arg2'
	fprobes='f:fprobes/vfs_open__exit vfs_open%return arg1=$retval
t:tracepoints/sched_switch sched_switch arg1=$arg2
'
fi
define "r $FILES/probed:0x10(0x20) $LOW" 'e:c kprobes/a $n if n > 1'
listed=$(cat dynamic_events)
same dynamic_events "$listed" <<EOF
p:kprobes/a vfs_read n=\$arg3:u32
r:g/b vfs_write arg1=\$retval
p:kprobes/a vfs_write n=\$arg3:u32
${fprobes}r:uprobes/p_probed_0x10 $FILES/probed:0x$(printf "%0$((2 * LONG))x" 16)(0x20) arg1=$LOW
e:eprobes/c kprobes.a arg1=\$n if n > 1
EOF
counts 3 . kprobe_events
counts 1 . uprobe_events
put dynamic_events "$listed"
is "written back" "$(cat dynamic_events)" "$listed"

id=$(cat events/kprobes/a/id)
refuses ENOENT dynamic_events "p:a vfs_open${NL}e:d kprobes.a${NL}p no_such"
refuses EINVAL dynamic_events 'x vfs_read'
refuses 'File exists' dynamic_events 'p:sched/sched_switch vfs_read'
refuses 'File exists' dynamic_events 'p:enable vfs_read'
printf -- '-:g/\n-:no_such\n' 2> /dev/null >> dynamic_events && fail "removed what is not there"
is "after refusals" "$(cat dynamic_events)" "$listed"
reads events/kprobes/a/id "$id"
[ -d events/g/b ] || fail "a refused removal took the directory"

held_by 'in use by eprobes/c'
add dynamic_events -:c
mkdir instances/holder
put instances/holder/events/kprobes/a/enable 1
held_by 'enabled in instance holder'
refuses EBUSY kprobe_events
rmdir instances/holder
put events/kprobes/a/trigger 'traceoff if n == 12345'
held_by 'held by a trigger in the top instance'
put events/kprobes/a/trigger '!traceoff'
"$FILES/perfopen" "$id" 'run=echo -:a >> dynamic_events' > /dev/null 2>&1
has 'kprobes/a is in use by perf' error_log
put dynamic_events
reads dynamic_events ''

# The longest line is shown with more than was written, and can be written back.
zeroes=$(printf '%059d' 0)
echo "p shmem_symlink $(seq 128 | sed "s/.*/\\\\0$zeroes/" | tr '\n' ' ')" > /tmp/long
cat /tmp/long > kprobe_events || fail "128 long arguments are refused"
cat dynamic_events > /tmp/long
at_least "the line as shown" "$(wc -c < /tmp/long)" 8192
cat /tmp/long > dynamic_events || fail "the line is refused as shown"
reads dynamic_events "$(cat /tmp/long)"
printf 'p shmem_symlink%32753s\n' x=1 > /tmp/long
! cat /tmp/long 2> /dev/null > kprobe_events || fail "a line of 32 KiB is taken"
has 'shorter than 32 KiB' error_log
put dynamic_events

# dd cuts lines in two. All are armed, and then removed, with one write.
seq 300 | sed 's/.*/p:many& shmem_symlink n=\\&/' > /tmp/many
dd if=/tmp/many of=kprobe_events bs=1024 status=none || fail "a long list is refused"
counts 300 '^p:kprobes/many([0-9]+) shmem_symlink n=.\1$' kprobe_events
put trace
put events/kprobes/enable 1
ln -s nowhere /tmp/link
put events/kprobes/enable 0
counts 300 ' many[0-9]+: '
put kprobe_events
[ ! -e events/kprobes ] || fail "the group is left"
