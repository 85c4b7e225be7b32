#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# An NMI lands on each instruction of a trace_printk() and writes too. Nothing is lost.
# timeout: 300
# not-on: arm64 arm
. "$FILES/lib.sh"

load nester
pin 0
sweep messages 2 50

cat trace > /tmp/trace
is "the task's messages" "$(numbered task /tmp/trace)" "1-$writes"
is "the NMIs' messages" "$(numbered nmi /tmp/trace)" "1-$nmis"
counts "$nmis" '\] d.[zZ].. .*: nmi [0-9]+$' /tmp/trace
counts "$writes" '\] ..\... .*: task [0-9]+$' /tmp/trace
has "entries-written: $((writes + nmis))/$((writes + nmis)) " /tmp/trace
in_time_order /tmp/trace
is "commit overrun" "$(cpu_stat 0 'commit overrun')" 0
