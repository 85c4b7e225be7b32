#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Records of an unloaded module keep their names when another module takes its addresses.
. "$FILES/lib.sh"

load subject
pin 0
trace_tree function
run tree
run say
bodies > /tmp/before
is calls "$(called)" "$TREE"

unload subject
load speaker
is records "$(bodies | head -n 6)" "$(cat /tmp/before)"
