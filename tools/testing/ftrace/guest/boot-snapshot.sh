#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ftrace_boot_snapshot keeps the trace of boot apart from what comes after.
# append: ftrace=function ftrace_filter=do_one_initcall ftrace_boot_snapshot tracing_thresh=250
. "$FILES/lib.sh"

at_least "initcalls in the snapshot" "$(count ': do_one_initcall <-' snapshot)" 100
between "initcalls after the snapshot" "$(count '^[^#]')" 0 20
put trace
load subject
counts 1 ': do_one_initcall <-'
reads tracing_thresh 250
