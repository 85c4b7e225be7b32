#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# With panic_on_warn the dump ends before the warning is reported, and not only the panic.
# append: ftrace_dump_on_oops ftrace_dump_records=2 panic_on_warn=1
# dies: yes
# console: WARNING: .*subject_bottom
# console: \(older records left out: 1\)
# console: us.: subject_middle <-subject_top
# console: us.: subject_bottom <-subject_middle
# console-not: us.: (subject_top|_printk) <-
. "$FILES/lib.sh"

load subject
put set_ftrace_pid $$
put set_ftrace_filter subject_top subject_middle subject_bottom _printk
put current_tracer function
run warn
fail "there was no panic"
