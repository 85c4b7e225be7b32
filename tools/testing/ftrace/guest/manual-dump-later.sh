# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The same, set up on a machine that is running.
# flavours: default
# dies: yes
# console: older records left out: [0-9]+
# console: us.: panic <-sysrq_handle_crash
# not-on: arm64 arm
. "$FILES/manual.sh"

script ftrace-crash/a-dump-on-the-console-2
put /proc/sysrq-trigger c
