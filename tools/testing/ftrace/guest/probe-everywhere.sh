#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Probes with strings on every function, and on every return, leave the kernel running.
# timeout: 600
# flavours: default
# not-on: arm64 arm
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

define 'f:in * $comm +0($arg1):string' 'f:out *%return $retval $arg1 $arg2 $arg3'
put events/fprobes/in/filter '__probe_ip.function == vfs_write'
put events/fprobes/out/filter '__probe_func.function == vfs_write'
put events/fprobes/enable 1
writes 5
put events/fprobes/enable 0
counts 5 ' dd-.* in: \(vfs_write.* arg1="dd"'
counts 5 ' dd-.* out: .* <- vfs_write\) arg1=0x1 .* arg4=0x1$'
put dynamic_events
reads enabled_functions ''
