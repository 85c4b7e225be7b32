#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A kernel without the tracer boots, has no tracefs, and still runs kretprobes.
# flavours: off
. "$FILES/lib.sh"

lacks tracefs /proc/filesystems
[ ! -e /sys/kernel/tracing/trace ] || fail "there is a trace file"
[ ! -e /proc/sys/kernel/ftrace_enabled ] || fail "there is a sysctl"
lacks ' (__fentry__|register_ftrace_function)$' /proc/kallsyms

load kretprobe_example
child=$(sh -c 'echo $$')
unload kretprobe_example
dmesg > /tmp/log
counts 1 "kernel_clone returned $child and took" /tmp/log
