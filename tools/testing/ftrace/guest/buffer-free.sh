#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Closing free_buffer shrinks the buffer, and with disable_on_free stops recording.
. "$FILES/lib.sh"

put buffer_size_kb 1000
exec 5> free_buffer
between "size while open" "$(cat buffer_size_kb)" 1000 1004
exec 5>&-
between "size after closing" "$(cat buffer_size_kb)" 0 32
reads tracing_on 1

put buffer_size_kb 1000
put options/disable_on_free 1
put free_buffer
between "size after a write" "$(cat buffer_size_kb)" 0 32
reads tracing_on 0

put buffer_size_kb 1000
put tracing_on 1
put trace_marker again
counts 1 ': again$'
