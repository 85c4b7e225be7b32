#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# set_ftrace_filter skips blank lines and comments, its own banner among them.
. "$FILES/lib.sh"

cat set_ftrace_filter > /tmp/default
printf '# reads\nvfs_read\n\nvfs_write # and writes\n' > /tmp/list
cat /tmp/list > set_ftrace_filter || fail "a list with comments was refused"
lists set_ftrace_filter 'vfs_read vfs_write'
cat /tmp/default > set_ftrace_filter || fail "the banner was refused"
reads set_ftrace_filter '#### all functions enabled ####'
