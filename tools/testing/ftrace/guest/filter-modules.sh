#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# ":mod:" selects by module, and the sites follow modules as they come and go.
# leak-scan: yes
. "$FILES/lib.sh"

lacks '\[speaker\]' available_filter_functions
before=$(count . available_filter_functions)
load subject
load speaker
pin 0

put set_ftrace_filter :mod:speaker
is :mod:speaker "$(sort set_ftrace_filter)" "$(grep '\[speaker\]' available_filter_functions | sort)"
put set_ftrace_filter 'namesake:mod:subject'
reads set_ftrace_filter 'namesake [subject]'
put set_ftrace_filter 'namesake:mod:s*'
add set_ftrace_filter '!*:mod:subject'
reads set_ftrace_filter 'namesake [speaker]'
put set_ftrace_filter '*_leaf:mod:!speaker'
has '^subject_leaf \[subject\]$' set_ftrace_filter

put set_ftrace_filter vfs_read speaker_family
put current_tracer function
unload speaker
reads set_ftrace_filter vfs_read
counts 1 . enabled_functions
lacks '\[speaker\]' available_filter_functions

# A filter for a module that is not there yet catches its first call.
put set_ftrace_filter 'speaker_start:mod:speaker'
has '^speaker_start:mod:speaker$' set_ftrace_filter
put trace
load speaker
is "calls while loading" "$(called)" speaker_start
unload speaker

# With no filter, a new module is traced too.
put tracing_on 0
put set_ftrace_filter
load speaker
put set_ftrace_pid $$
put tracing_on 1
put /proc/speaker namesake
put tracing_on 0
counts 1 ': namesake <-command_write$'
unload speaker
unload subject
put current_tracer nop
counts "$before" . available_filter_functions
