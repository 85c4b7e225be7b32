#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Init functions can be traced, and are forgotten with their text.
# append: ftrace=function ftrace_filter=do_one_initcall,proc_version_init
. "$FILES/lib.sh"

gone() {
	! grep -q "^$1" available_filter_functions
}

lacks '^proc_version_init' available_filter_functions
reads set_ftrace_filter do_one_initcall
counts 1 ': proc_version_init <-do_one_initcall$'

put set_ftrace_filter 'speaker_*:mod:speaker'
put trace
load speaker
is "calls while loading" "$(called)" 'speaker_init speaker_start'
eventually gone speaker_init
lacks speaker_init set_ftrace_filter
lacks speaker_init enabled_functions

# Patching every site now must touch none of the freed pages.
put tracing_on 0
put set_ftrace_filter
put current_tracer nop
reads enabled_functions ''
