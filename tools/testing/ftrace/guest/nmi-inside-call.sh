#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# An NMI lands on each instruction of a traced call, and is traced too.
# timeout: 600
# not-on: arm64 arm
. "$FILES/lib.sh"

load nester
pin 0
put set_ftrace_filter 'nester_task*' nester_nmi
put current_tracer function
sweep calls 2 30

cat trace > /tmp/trace
counts "$writes" '\] ..\... .*: nester_task <-' /tmp/trace
counts "$writes" '\] ..\... .*: nester_task_leaf <-nester_task$' /tmp/trace
counts "$nmis" '\] d.[zZ].. .*: nester_nmi <-on_nmi$' /tmp/trace
counts $((2 * writes + nmis)) '^[^#]' /tmp/trace
in_time_order /tmp/trace
