#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# saved_cmdlines, saved_cmdlines_size and saved_tgids.
. "$FILES/lib.sh"

put options/record-tgid 1
put set_ftrace_filter vfs_write
put current_tracer function
"$FILES/workload" thread 1 > /tmp/ids
read -r thread process < /tmp/ids
put tracing_on 0

has "^ +strand-$thread +\( *$process\) \[00[01]\] .*: vfs_write <-"
has "^$thread strand\$" saved_cmdlines
has "^$thread $process\$" saved_tgids

at_least saved_cmdlines_size "$(cat saved_cmdlines_size)" 128
put saved_cmdlines_size 5000
at_least saved_cmdlines_size "$(cat saved_cmdlines_size)" 5000
refuses EINVAL saved_cmdlines_size 0
