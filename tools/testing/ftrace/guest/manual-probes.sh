# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The examples of probes.rst that need no BTF.
# flavours: default
# append: kprobe_event=p:mounting,path_mount,+0($arg1):string;r,path_mount,$retval:s32
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with probes/at-boot
has ' mounting: \(path_mount\+.*\) arg1="tracefs"$'
has ' <- path_mount\) arg1=0$'

dialogue probes/probe-events
reads dynamic_events ''
