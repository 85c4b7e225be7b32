#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# kprobe_event= defines and enables probes while the kernel starts, and passes over a bad one.
# append: kprobe_event=p:early,tracefs_init;p,no_such;r:exec,kernel_execve,$retval:s32
# console: kprobe_event=p no_such is ignored
. "$FILES/lib.sh"

reads set_event 'kprobes:early kprobes:exec'
counts 1 ' early: '
has ' exec: \(.* <- kernel_execve\) arg1=0$'
has 'There is no such symbol' error_log
put events/kprobes/enable 0
put kprobe_events
reads enabled_functions ''
