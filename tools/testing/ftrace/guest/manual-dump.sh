# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A dump at a panic, as ftrace-crash.rst sets it up at boot.
# flavours: default
# append: ftrace=function ftrace_dump_on_oops=orig_cpu ftrace_dump_records=200
# dies: yes
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with ftrace-crash/a-dump-on-the-console
put /proc/sysrq-trigger c
