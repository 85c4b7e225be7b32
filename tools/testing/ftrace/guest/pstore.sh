#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# pstore's function recorder gets the calls that set_ftrace_filter selects.
# flavours: debug
. "$FILES/lib.sh"

RECORD=/sys/kernel/debug/pstore/record_ftrace

load subject
load keeper
put set_ftrace_filter subject_leaf
put $RECORD 1
run tree 50
is records "$(parameter keeper leaves) $(parameter keeper others)" '100 0'

put set_ftrace_filter subject_fail
run tree 7
put $RECORD 0
run tree
is "records after a change of filter" "$(parameter keeper leaves) $(parameter keeper others)" '100 7'
reads enabled_functions ''
