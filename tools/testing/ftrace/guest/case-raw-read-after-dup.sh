#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A read of an empty trace_pipe_raw waits for data, even after a duplicate of the
# descriptor was closed. dd opens, duplicates and closes.
. "$FILES/lib.sh"

put buffer_percent 0
put trace
timeout 20 dd if=per_cpu/cpu0/trace_pipe_raw of=/tmp/page bs=4096 count=1 status=none &
sleep 1
taskset 1 sh -c 'echo wake > trace_marker'
wait $! || fail "dd ended with status $?"
is "bytes read" "$(wc -c < /tmp/page)" 4096
grep -q wake /tmp/page || fail "the page lacks the marker"
