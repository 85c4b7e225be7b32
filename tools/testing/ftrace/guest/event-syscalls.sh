#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# System calls have events with their arguments by name, in any number of instances.
. "$FILES/lib.sh"

pin 0
mkdir instances/a
put events/syscalls/sys_enter_write/filter 'comm == "dd"'
put events/syscalls/sys_exit_write/filter 'comm == "dd"'
put set_event 'sys_enter_write sys_exit_write'
put instances/a/events/syscalls/sys_enter_write/filter 'comm == "dd" && count == 1'
put instances/a/set_event sys_enter_write
writes 100
counts 100 ' sys_write\(fd: 1, buf: [0-9a-f]+, count: 1\)$'
counts 100 ' sys_write -> 0x1$'
counts 200 '^[^#]'
counts 100 '^[^#]' instances/a/trace
rmdir instances/a
put options/verbose 1
counts 100 ' sys_write\(unsigned int fd: 1, const char \* buf: [0-9a-f]+, size_t count: 1\)$'
put options/verbose 0

put events/syscalls/sys_enter_openat/filter 'filename.ustring ~ "*/needle?"'
put events/syscalls/sys_exit_openat/filter 'ret == -2 && comm == "cat"'
put set_event 'sys_enter_openat sys_exit_openat'
put trace
cat /tmp/needle1 /tmp/hay /tmp/needle2 2> /dev/null
counts 2 ' sys_openat\(dfd: (f{8})?ffffff9c, '
counts 3 " sys_openat -> 0x${ONES}fffffffe\$"
