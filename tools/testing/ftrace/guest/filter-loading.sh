#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Modules that load together, while sites are being patched, lose none of their sites.
# console-not: is listed as a call site
. "$FILES/lib.sh"

sites() {
	count '\[(subject|speaker)\]' available_filter_functions
}

load subject
load speaker
wanted=$(sites)
put set_ftrace_filter 'tcp_*'

while [ ! -e /tmp/done ]; do
	put current_tracer function
	put current_tracer nop
done &
for _ in $(seq 10); do
	unload speaker
	unload subject
	load subject &
	loader=$!
	load speaker
	wait $loader
	is "sites in the modules" "$(sites)" "$wanted"
done
touch /tmp/done
wait
