#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What is refused while a buffer is mapped, and allowed again afterwards.
# leak-scan: yes
. "$FILES/lib.sh"

cat > /tmp/mapped <<'SCRIPT'
. "$FILES/lib.sh"
refuses EBUSY buffer_size_kb 32
refuses EBUSY per_cpu/cpu0/buffer_size_kb 32
refuses EBUSY buffer_subbuf_size_kb 8
refuses EBUSY snapshot 1
refuses EBUSY set_ftrace_filter sync_inodes_sb:snapshot
put per_cpu/cpu1/buffer_size_kb 32
put instances/other/buffer_size_kb 32
put instances/other/snapshot 1
put trace
SCRIPT

mkdir instances/other || fail mkdir
put buffer_size_kb 64
"$FILES/rawread" mmap per_cpu/cpu0/trace_pipe_raw run 'sh /tmp/mapped' || fail "while mapped"
put buffer_size_kb 32
put buffer_subbuf_size_kb 8
put snapshot 1

add set_ftrace_filter sync_inodes_sb:snapshot
"$FILES/rawread" mmap per_cpu/cpu0/trace_pipe_raw run true 2> /tmp/said
has 'mmap: Device or resource busy' /tmp/said
add set_ftrace_filter '!sync_inodes_sb:snapshot'
SUBBUF=8192 "$FILES/rawread" mmap per_cpu/cpu0/trace_pipe_raw run true || fail "when disarmed"

"$FILES/rawread" mmap instances/other/per_cpu/cpu0/trace_pipe_raw run '! rmdir instances/other' ||
	fail "a mapped instance was removed"
rmdir instances/other || fail rmdir
