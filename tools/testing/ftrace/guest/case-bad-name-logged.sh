#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A refused function, tracer or option name is quoted in error_log.
. "$FILES/lib.sh"

try() {
	put error_log
	refuses EINVAL "$@"
	has no_such error_log
}

try set_ftrace_filter vfs_read no_such vfs_write
try set_graph_function vfs_read no_such
try current_tracer no_such
try trace_options no_such
