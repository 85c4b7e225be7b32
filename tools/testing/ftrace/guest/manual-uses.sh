# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples in C: those of ftrace-uses.rst and ring-buffer-map.rst.
# flavours: default
# cpus: 1
# not-on: arm64 arm
. "$FILES/manual.sh"

put buffer_percent 0
put trace_marker through the mapping
"$FILES/mapread" < per_cpu/cpu0/trace_pipe_raw > /tmp/page || fail "mapread failed"
has 'through the mapping' /tmp/page

load pupil
put /proc/pupil time_out 1
reads tracing_on 1
put /proc/pupil time_out 5
reads tracing_on 0
has ': timeout, status 0x5$'

put /proc/pupil stall 7
has ': queue 7 stalled$' instances/mydriver/trace
put /proc/pupil finish
[ ! -e instances/mydriver ] || fail "the instance is still there"

# The write that detaches it has seven bytes.
afresh
put /proc/pupil attach
writes 100
put /proc/pupil detach
has ': 107 bytes$'
reads enabled_functions ''
