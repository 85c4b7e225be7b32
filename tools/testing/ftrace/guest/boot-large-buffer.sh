#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A buffer for which only the first CPU finds memory does not keep the second down.
# append: trace_buf_size=540M ftrace=function ftrace_filter=vfs_write
# mem: 1G
. "$FILES/lib.sh"

reads /sys/devices/system/cpu/online 0-1
reads per_cpu/cpu0/buffer_size_kb 552960
reads per_cpu/cpu1/buffer_size_kb 4
dmesg > /tmp/log
has "no memory for CPU 1's buffer" /tmp/log

put buffer_size_kb 100
pin 1
writes 10
counts 10 ' dd-.*: vfs_write ' per_cpu/cpu1/trace
