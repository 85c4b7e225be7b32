# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The blk tracer names a request's cgroup, by id or by path.
# flavours: defconfig
. "$FILES/lib.sh"

# queued: the columns between the device and the step.
queued() {
	bodies | sed -n 's/^ *7,0 *\(.*\) Q  WS 24 + 8 \[dd\]$/\1/p' | words
}

{ truncate -s 1M /tmp/disk && losetup /dev/loop0 /tmp/disk; } || fail "cannot make a disk"
{ mkdir /tmp/groups && mount -t cgroup2 none /tmp/groups; } || fail "cannot mount cgroup2"
put /tmp/groups/cgroup.subtree_control +io
mkdir /tmp/groups/writers
put /tmp/groups/writers/cgroup.procs $$

put current_tracer blk
put options/blk_cgroup 1
put /sys/block/loop0/trace/enable 1
dd if=/dev/zero of=/dev/loop0 oflag=direct bs=4k seek=3 count=1 status=none || fail "dd failed"
is "the id" "$(queued)" "$(printf '%x,0' "$(stat -c %i /tmp/groups/writers)")"
put options/blk_cgname 1
is "the path" "$(queued)" /writers
reads options/context-info 1
