#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# register_ftrace_export() gets the kinds of record it asked for, in their ABI layout.
. "$FILES/lib.sh"

# gets PARAMETERS WANTED: the calls, markers and other records.
gets() {
	# shellcheck disable=SC2086 # a list of parameters
	load exporter $1
	put trace
	run leaf 100
	put trace_marker exported
	is "$1" "$(for kind in functions markers others; do parameter exporter $kind; done | words)" "$2"
	unload exporter
	run leaf
	counts 102 '^[^#]'
}

load subject
put set_ftrace_filter subject_leaf
put current_tracer function
gets want_functions=1 '100 0 0'
gets want_markers=1 '0 1 0'
gets 'want_functions=1 want_markers=1' '100 1 0'
