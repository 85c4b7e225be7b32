# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A buffer that survives the reset, as ftrace-crash.rst has it.
# flavours: default
# append: reserve_mem=12M:4096:trace trace_instance=boot_map@trace
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with ftrace-crash/a-buffer-that-survives-the-reset
if [ "$(await_step)" = hang ]; then
	load hanger "port=$(cat /sys/class/tty/ttyS0/port)"
	pin 1
	name doomed
	typed ftrace-crash/a-buffer-that-survives-the-reset-2
	put /proc/hanger hang
fi
# An interrupt may have come between its two lines.
typed ftrace-crash/a-buffer-that-survives-the-reset-3
shows ftrace-crash/a-buffer-that-survives-the-reset-3 '<-command_write'
