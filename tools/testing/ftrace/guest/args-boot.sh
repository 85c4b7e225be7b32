#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# func-args on the command line comes before BTF can be read, and yet a dump has names.
# flavours: distro
# append: ftrace=function ftrace_filter=ksys_write trace_options=func-args
. "$FILES/lib.sh"

put trace
dd if=/dev/zero of=/dev/null bs=777 count=1 status=none
put /proc/sysrq-trigger z
dmesg > /tmp/log
counts 1 ': ksys_write\(fd=1, buf=0x[0-9a-f]+, count=777\) <-' /tmp/log
