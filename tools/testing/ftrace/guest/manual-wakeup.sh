# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of latency.rst about wakeups. What ran before a task is a matter of chance.
# flavours: default
# host: util-linux
# not-on: arm64 arm
. "$FILES/manual.sh"

dialogue latency/wakeup 'task: |us.: '
has ' ==> \[00[01]\] ' /tmp/said

dialogue latency/wakeup_rt 'task: |us.: '
has ' ==> \[00[01]\] +[0-9]+: +[0-9]{1,2}:R ' /tmp/said
cat /tmp/said
wait

dialogue latency/wakeup_dl 'task: |us.: '
has ' ==> \[00[01]\] +[0-9]+:255:R ' /tmp/said
