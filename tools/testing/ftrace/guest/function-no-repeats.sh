#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# func-no-repeats folds a run of equal calls into one line that counts them.
. "$FILES/lib.sh"

load subject
pin 0
put set_ftrace_filter subject_leaf subject_fail
put current_tracer function
put options/func-no-repeats 1
run leaf 100
run namesake
same trace "$(bodies | sed -E 's/last_ts: +[0-9]+\.[0-9]{6}/last_ts: T/')" <<'EOF'
subject_leaf <-run_leaf
subject_leaf <-run_leaf (repeats: 99, last_ts: T)
subject_fail <-namesake
EOF

put options/func-no-repeats 0
put trace
run leaf 100
counts 100 'subject_leaf <-run_leaf$'
