#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A name selects every function that has it; an address selects one.
. "$FILES/lib.sh"

both() {
	put trace
	put /proc/subject namesake
	put /proc/speaker namesake
	put /proc/speaker namesake
	counts "$1" ': namesake <-'
}

address() {
	awk -v module="[$1]" '$2 == "namesake" && $3 == module { print "0x" $1 }' \
		available_filter_functions_addrs
}

load subject
load speaker
is "the list with addresses" "$(cut -d ' ' -f 2- available_filter_functions_addrs | md5sum)" \
	"$(md5sum < available_filter_functions)"

put set_ftrace_filter namesake
put current_tracer function
lists set_ftrace_filter 'namesake namesake'
both 3

put set_ftrace_filter "$(address subject)"
both 1
add set_ftrace_filter "$(address speaker)"
both 3
add set_ftrace_filter "!$(address subject)"
both 2
refuses EINVAL set_ftrace_filter "0x${ONES}00000010"
both 2

# What the file prints still means that one alone.
cat set_ftrace_filter > /tmp/saved
cat /tmp/saved > set_ftrace_filter || fail "the filter's own text was refused"
both 2

# So it does where the namesakes are all the kernel's.
name=$(grep -v ' ' available_filter_functions | sort | uniq -d | head -n 1)
one=$(awk -v name="$name" '$2 == name { print "0x" $1; exit }' available_filter_functions_addrs)
put set_ftrace_filter "$one"
reads set_ftrace_filter "$one # $name"
put set_ftrace_filter "$one # $name"
counts 1 . enabled_functions
