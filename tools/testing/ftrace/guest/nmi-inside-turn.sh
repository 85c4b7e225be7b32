#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# An NMI lands on each instruction with which entry code turns a page, and is traced too.
# timeout: 600
# flavours: default distro
# not-on: arm64 arm
. "$FILES/lib.sh"

# lines WANTED TEXT: there are too many for a regular expression.
lines() {
	is "lines with '$2'" "$(grep -cF "$2" /tmp/trace)" "$1"
}

pin 0
load nester "rare=0x$(grep ' record_turn_page$' /proc/kallsyms | cut -d ' ' -f 1)"
put set_ftrace_filter 'nester_task*' nester_nmi
put buffer_size_kb 4096
put current_tracer function_graph
sweep rare 400 400

cat trace > /tmp/trace
is records "$(cpu_stat 0 entries)" $((4 * writes + 2 * nmis))
lines "$writes" '|  nester_task [nester]() {'
lines "$writes" '|    nester_task_leaf [nester]()'
lines "$writes" '|  }'
lines "$nmis" 'nester_nmi [nester]();'
