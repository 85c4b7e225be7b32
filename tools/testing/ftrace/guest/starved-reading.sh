#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Each allocation fails in turn, as each file is read. It is shown truly or not at all.
# flavours: debug
# append: trace_buf_size=16k
# leak-scan: yes
# timeout: 400
. "$FILES/lib.sh"
. "$FILES/starving.sh"

put set_event teller:count
put events/teller/count/trigger hist:keys=n,caller.sym
define 'p:mine subject_leaf'
trace_tree callpath
put function_profile_enabled 1
run tree
put function_profile_enabled 0
put current_tracer function_graph
run tree
tell count 3
put snapshot 1
run tree
tell count 3
put tracing_on 0

{
	find . \( -path ./events -o -path ./options -o -path ./per_cpu/cpu1 \) -prune -o \
		-type f -perm -400 -print
	find events events/teller events/teller/count -maxdepth 1 -type f -perm -400
} | sed 's|^\./||' > /tmp/readable
has '^per_cpu/cpu0/trace$' /tmp/readable

while read -r file; do
	case $file in
	*_pipe | *_raw | */stats) echo "$file" >> /tmp/changing ;;
	*) starve read "$file" ;;
	esac
done < /tmp/readable

# These are never the same twice, so only their errors and leaks are checked.
put tracing_on 1
while read -r file; do
	starve -u 'echo tree > /proc/subject' drain "$file"
done < /tmp/changing
