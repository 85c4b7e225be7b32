# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# A surviving buffer at a fixed place, as ftrace-crash.rst has it.
# flavours: default
# append: memmap=12M$0x30000000 trace_instance=boot_map@0x30000000:12M
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with ftrace-crash/a-buffer-that-survives-the-reset-4
if [ "$(await_step)" = write ]; then
	put instances/boot_map/trace_marker before
	await_reset
fi
has ': before$' instances/boot_map/trace
