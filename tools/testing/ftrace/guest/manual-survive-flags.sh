# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A surviving buffer with flags and events, as ftrace-crash.rst has it.
# flavours: default
# append: reserve_mem=12M:4096:trace
# append: trace_instance=boot_map^traceoff^traceprintk@trace,sched,irq
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with ftrace-crash/a-buffer-that-survives-the-reset-5
cd instances/boot_map || fail "there is no instance"
counts 0 '^[^#]'
put tracing_on 1
load pupil
put /proc/pupil time_out 4
sleep 0.1
has ': timeout, status 0x4$'
has ' sched_switch: '
has ' softirq_entry: '
