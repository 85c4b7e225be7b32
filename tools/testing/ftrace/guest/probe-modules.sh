#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Probes of each kind wait for their module, let it go, and find it again.
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

# Linux has fprobes on x86 alone.
wanted='entry arg1=0x0 hooked arg1=0x1 limited arg1=0x1'
if on x86_64; then
	load subject
	define 'f:t/function subject_l*f $arg1' 't:t/point count'
	unload subject
	wanted='entry arg1=0x0 function arg1=0x0 hooked arg1=0x1 limited arg1=0x1 point'
fi
define 'p:t/entry subject:subject_leaf $arg1' 'r:t/hooked subject:subject_leaf $retval' \
	'r4:t/limited subject:subject_leaf $retval'
put events/t/enable 1
for round in 1 2; do
	put trace
	load subject
	load teller
	run leaf 1
	tell count 1
	unload teller
	unload subject
	is "round $round" "$(probed | sort | words)" "$wanted"
	has 'entry: \(subject_leaf\+.* \[subject\]\)'
done
put events/t/enable 0
reads enabled_functions ''

load teller
put dynamic_events 'e:t/on teller.count $n:u8 $word:string if n > 1'
rmmod teller 2> /dev/null && fail "unloaded from under an event probe"
put trace
put events/t/enable 1
tell count 3
same "event probe" "$(bodies)" <<EOF
on: (teller.count) arg1=2 arg2="two"
on: (teller.count) arg1=3 arg2="three"
EOF
put events/t/enable 0
put dynamic_events
unload teller
