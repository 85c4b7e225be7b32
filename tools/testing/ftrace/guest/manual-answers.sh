# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of ftrace-answers.rst.
# flavours: default
# not-on: arm64 arm
. "$FILES/manual.sh"

mkdir /mnt/x
dialogue ftrace-answers/why-did-it-fail
dialogue ftrace-answers/why-did-it-fail-2
dialogue ftrace-answers/why-was-it-slow

dialogue ftrace-answers/where-does-the-time-go '^ls;'
counts 2 '^ls;[^ ]+ [0-9]+$' /tmp/said
typed ftrace-answers/where-does-the-time-go-3
shows ftrace-answers/where-does-the-time-go-3
