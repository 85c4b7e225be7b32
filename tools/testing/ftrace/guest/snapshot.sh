#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A snapshot takes the records away from the live buffer, which goes on.
# leak-scan: yes
. "$FILES/lib.sh"

load subject
pin 0
has '^# \* Snapshot is freed \*$' snapshot
put snapshot 2
has 'Snapshot is freed' snapshot

run say 100
put snapshot 1
run say 7
is snapshot "$(numbered said snapshot)" 1-100
is "snapshot, read again" "$(numbered said per_cpu/cpu0/snapshot)" 1-100
is "CPU 1's snapshot" "$(numbered said per_cpu/cpu1/snapshot)" none
has 'entries-written: 100/100 ' snapshot
is trace "$(numbered said)" 1-7

put snapshot 2
has '^# \* Snapshot is allocated \*$' snapshot
counts 0 '^[^#]' snapshot
run snapshot 0
is "tracing_snapshot()" "$(numbered said snapshot)" 1-7
put snapshot 0
has 'Snapshot is freed' snapshot

put trace
run say 9
run snapshot 1
is "tracing_snapshot_alloc()" "$(numbered said snapshot)" 1-9

trace_tree function
run tree
put snapshot 1
run leaf
is "calls in the snapshot" "$(called snapshot)" "$TREE"
is "calls since" "$(called)" subject_leaf

mkdir instances/a
trace_tree function_graph instances/a
run leaf
put instances/a/snapshot 1
run tree
is "an instance's snapshot" "$(graph instances/a/snapshot)" 'subject_leaf();'
is "the top snapshot" "$(called snapshot)" "$TREE"
