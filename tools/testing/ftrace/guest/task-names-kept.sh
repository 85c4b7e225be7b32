#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A record shows the name that its task had then, however many tasks came after.
. "$FILES/lib.sh"

load subject
pin 0
put saved_cmdlines_size 1
put set_ftrace_filter subject_leaf
put current_tracer function

name before
run leaf
name after
run leaf
for i in $(seq 300); do
	(name "task$i"; run leaf)
done

is "a renamed task" "$(records | head -n 2 | awk '{ print $1 }' | words)" "before-$$ after-$$"
is "the others" "$(records | sed -nE 's/^ *task([0-9]+)-.*/task \1/p' | numbered task -)" 1-300
