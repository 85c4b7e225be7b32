# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
# The dialogues with kdb in ftrace-crash.rst, which manual-kdb.py types.
# flavours: debug
# append: kgdboc=ttyS0
# append: ftrace=function_graph trace_options=funcgraph-args,funcgraph-retaddr,funcgraph-retval
# append: ftrace_filter=vfs_mkdir
# not-on: arm64 arm
. "$FILES/manual.sh"

booted_with ftrace-crash/read-the-trace
put current_tracer nop
put set_ftrace_filter
put /proc/sysrq-trigger g
eventually grep -qx function current_tracer

put current_tracer function_graph
echo hello > /dev/null
put /proc/sysrq-trigger g
