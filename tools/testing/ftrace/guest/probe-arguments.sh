#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What each source and type of argument records, and that filters and formats know the fields.
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

# fetches ARGUMENTS: at subject_sum(1, 2, ... 8).
fetches() {
	put dynamic_events
	define "p:sum subject_sum $1"
	put trace
	put events/kprobes/enable 1
	run registers 1
	put events/kprobes/enable 0
}

# gives ARGUMENTS TEXT
gives() {
	fetches "$1"
	is "$1" "$(probed)" "sum $2"
}

load subject
name tester
gives '$arg1 b=$arg6:u8 $arg8:s64' 'arg1=0x1 b=6 arg3=8'
gives "$ARG2" 'arg1=0x2'
case $ARCH in
x86_64)
	gives '$stack1 +16($stack):u32 +8($stack):x16[5]' 'arg1=0x7 arg2=8 arg3={0x7,0x0,0x0,0x0,0x8}'
	caller='$stack0'
	;;
arm64)
	gives '%x6 %x7:u32' 'arg1=0x7 arg2=8'
	caller=%lr
	;;
arm)
	gives '$stack2 +12($stack):u32 +8($stack):x16[3]' 'arg1=0x7 arg2=8 arg3={0x7,0x0,0x8}'
	caller=%lr
	;;
esac
gives '\-1:s8 \-1:u16 \0x1234:b8@4/16 \65:char' "arg1=-1 arg2=65535 arg3=35 arg4='A'"
gives '$comm \"a=b:c" \""' 'arg1="tester" arg2="a=b:c" arg3=""'
gives '@linux_banner:char[5] @linux_banner+1:u8' "arg1={'L','i','n','u','x'} arg2=105"
gives '@0 +0(@0):u8[2] +0($arg1):string +0($stack):ustring' \
	'arg1=0x0 arg2={0,0} arg3=(fault) arg4=(fault)'
gives '@saved_command_line:string[1]' "arg1={\"$(cat /proc/cmdline)\"}"

fetches "$caller:symbol $caller:symstr"
has 'sum: \(subject_sum\+0x[04]/0x[0-9a-f]+ \[subject\]\) arg1=(run_reg.*) arg2="\1"$'

name "two${NL}lines"
gives '$comm' 'arg1="two\x0alines"'
name tester

fetches 'n=$arg2:s16 who=$comm two=+8($stack):u8[2]'
same format "$(tail -n +9 events/kprobes/sum/format | tr '\t' ' ')" <<EOF
 field:unsigned long __probe_ip; offset:8; size:$LONG; signed:0;
 field:s16 n; offset:$((LONG + 8)); size:2; signed:1;
 field:__data_loc char[] who; offset:$((LONG + 10)); size:4; signed:1;
 field:u8 two[2]; offset:$((LONG + 14)); size:2; signed:0;

print fmt: "(%lx) n=%d who=\"%s\" two={%u,%u}", REC->__probe_ip, REC->n, __get_str(who), REC->two[0], REC->two[1]
EOF

put dynamic_events 'p:leaf subject_leaf n=$arg1:s64 who=$comm'
put events/kprobes/leaf/filter 'n > 7 && who == "tester"'
put trace
put events/kprobes/enable 1
run leaf 10
is filtered "$(probed | words)" 'leaf n=8 who="tester" leaf n=9 who="tester"'
reads kprobe_profile 'leaf 10 0'
