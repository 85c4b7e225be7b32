#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# speedscope, in Chromium, loads what the kernel writes for it. See exports-speedscope.py.
# The browser is large, so only a flavour that "make test" leaves out has this test.
# needs: chromium
# flavours: distro
. "$FILES/lib.sh"

load subject
put trace_clock mono
name "$(printf 'a"b;c\n\377')"

trace_tree function_graph
run tree 2
put trace_marker Profile
send tree.json trace_json

# Calls without a start, without an end, and on two CPUs.
put set_ftrace_filter
put buffer_size_kb 64
"$FILES/workload" migrate 4 || fail "cannot migrate"
run tree 1
put tracing_on 0
send whole.json trace_json

trace_tree callpath
put tracing_on 1
run tree 2
send folded callpath/folded
