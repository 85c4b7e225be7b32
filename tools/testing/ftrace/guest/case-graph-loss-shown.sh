#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# When function_graph has overwritten records, the heading of "trace" says how many.
. "$FILES/lib.sh"

pin 0
put buffer_size_kb 8
put set_ftrace_filter vfs_write
put current_tracer function_graph
writes 10000
put tracing_on 0
lost=$(cpu_stat 0 overrun)
at_least overrun "$lost" 1
kept=$(($(cpu_stat 0 entries) + $(cpu_stat 1 entries)))
has "^# entries-in-buffer/entries-written: $kept/$((kept + lost)) "
