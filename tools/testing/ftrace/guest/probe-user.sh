#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Uprobes read a program's registers and memory, and perf's PMUs make probes of their own.
# shellcheck disable=SC2016 # $retval is the kernel's
. "$FILES/lib.sh"

program=$FILES/probed
"$program" > /tmp/offsets
read -r target text < /tmp/offsets
define "p:in $program:$target n=$ARG1:s32 s=+0($ARG2):string c=@+$text:char \$comm @0:string" \
	"r:out $program:$target "'$retval:u8'
for _ in 1 2; do
	put trace
	put events/uprobes/enable 1
	"$program" 2 || fail "the program went wrong"
	put events/uprobes/enable 0
	"$program" 2
	same uprobes "$(probed)" <<-EOF
	in n=1 s="hello" c='h' arg4="probed" arg5=(fault)
	out arg1=2
	in n=2 s="hello" c='h' arg4="probed" arg5=(fault)
	out arg1=4
	EOF
done
reads uprobe_profile "$program in 4 $program out 4"

# counted WANTED PMU IS_RETURN WORD...
counted() {
	wanted=$1 pmu=$(cat "/sys/bus/event_source/devices/$2/type") is_return=$3
	shift 3
	is "perfopen $is_return $*" "$("$FILES/perfopen" "$is_return" "pmu=$pmu" "$@")" "$wanted"
}

is "perf, by id" "$("$FILES/perfopen" "$(cat events/uprobes/in/id)" 'filter=n > 3' \
	"run=$program 5")" 2
put uprobe_events
load subject
for is_return in 0 1; do
	counted 7 kprobe "$is_return" at=subject_leaf 'run=echo leaf 7 > /proc/subject'
	counted 5 uprobe "$is_return" "at=$program" "offset=$target" "run=$program 5"
done
counted 0 kprobe 0 at=subject_leaf 'run=! grep -q . dynamic_events && ! test -e events/kprobes'
counted 'open: ENOENT' kprobe 0 at=no_such
counted 'open: ENOENT' uprobe 0 at=/no_such
counted 'open: EACCES' kprobe 0 at=subject_leaf nobody
reads enabled_functions ''
