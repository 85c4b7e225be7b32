#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Events and triggers from the command line are in force before the first initcall.
# append: trace_event=initcall:initcall_level,no_such_event,sys_enter_mount,:mod:teller
# append: trace_trigger="initcall_level.stacktrace:1 if level == 'late',nope.traceoff"
# append: trace_instance=early,initcall:initcall_finish tp_printk tp_printk_stop_on_boot
# console: initcall_level: level=early
# console: initcall_level: level=late
# console: trace_event=no_such_event is ignored
# console: trace_trigger=nope.traceoff is ignored
# console-not: sys_mount\(
. "$FILES/lib.sh"

lists set_event '*:*:mod:teller initcall:initcall_level syscalls:sys_enter_mount'
has 'initcall_level: level=early$'
counts 1 '<stack trace>'
is "before the stack" "$(grep -B 1 '<stack trace>' trace | sed -n 's/.*level=//p')" late
has 'initcall_finish: func=' instances/early/trace
has 'sys_mount\('
has 'trace_event: error: No event matches' error_log

reads /proc/sys/kernel/tracepoint_printk 0
load teller
has 'text: starting$'
put /proc/sys/kernel/tracepoint_printk 1
add set_event printk:console
tell one 2
put /proc/sys/kernel/tracepoint_printk 0
tell one 3
is "the kernel's log" "$(dmesg | told -)" 2
