#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Probes fetch arguments and members by name, with the types that BTF gives them.
# flavours: distro
# timeout: 300
# append: kprobe_event=p:mounting,path_mount,type_page:string
# shellcheck disable=SC2016 # $arg1 and the like are the kernel's
. "$FILES/lib.sh"

# gives LINE TEXT: what LINE, as the event t/e, records; and again as it is listed.
gives() {
	line=$1
	for _ in written listed; do
		put dynamic_events
		define "$line"
		put events/t/e/enable 1
		put trace
		put /proc/typed calls
		put /proc/typed shape
		put events/t/e/enable 0
		is "$line" "$(probed | sed -E 's/=0xffff[0-9a-f]{12}/=ADDRESS/g')" "e $2"
		line=$(cat dynamic_events)
	done
}

# refused CAUSE LINE: LINE has a ^ before the fault.
refused() {
	put error_log
	refuses EINVAL dynamic_events "$(echo "$2" | tr -d ^)"
	has "error: .*$1" error_log
	before=${2%^*}
	is "the caret of '$2'" "$(tail -n 1 error_log | wc -c)" $((13 + ${#before}))
}

has 'mounting: .* type_page="tracefs"$'
put events/kprobes/enable 0

pin 0
load typed
for kind in p f; do
	gives "$kind:t/e typed_numbers "'$arg*' \
		'minus=-2 byte=1 yes=1 count=777 mask=1099511627776 pointer=0x7ffd5c2e1b40'
	gives "$kind:t/e typed_shape%return "'id=$retval->id $retval->name:string text:string' \
		'id=8 arg2="second" text="hello"'
done
gives 'p:t/e typed:typed_numbers $arg2 $arg1:s64 x=$arg1 $arg4:string $arg2' \
	'byte=1 minus=-2 x=0x1234fffffffe arg4=(fault) arg5=0x7701'
gives 'r:t/e typed_varying $retval wide=$retval:s64 format' 'arg1=-100 wide=-100 format=0x60'

# Members
gives 'f:t/e typed_shape shape->id shape->label shape->name:string $arg1->next->label:string' \
	'arg1=-7 arg2="square" arg3="first" arg4="circle"'
gives 'f:t/e typed_shape shape->ready shape->mode shape->tilt shape->tight.across:x16 shape->mode:u8' \
	'arg1=1 arg2=21 arg3=-3 arg4=0xabc arg5=21'
gives 'f:t/e typed_shape shape->narrow shape->green shape->corner.high shape->corner shape->next' \
	'arg1=513 arg2=2 arg3=-5 arg4=0xfffb0004 arg5=ADDRESS'
gives 'f:t/e typed_shape shape->sides:u32[3] +4(shape->sides):u32 +0(shape->next):s32 shape->id:s64' \
	'arg1={10,20,30} arg2=20 arg3=8 arg4=-7'
gives 'f:t/e typed_shape shape->next->next->id shape->next->next->name:string' 'arg1=0 arg2=(fault)'

# Structs that are passed by value, in registers and on the stack
gives 'f:t/e typed_structs $arg* small.high pair.first pair.second crooked.value' \
	'small=0xfffe0001 last=8 arg3=-2 arg4=-9 arg5=0x50 arg6=7'
gives 'r:t/e typed_spill a pair.first e f' 'a=1 arg2=-9 e=5 f=6'

# The kernel's own, and a tracepoint in it and in a module
put dynamic_events
define 'f:t/reading vfs_read count name=file->f_path.dentry->d_name.name:string' \
	'f:t/writing vfs_write $arg*' \
	't:t/switching sched_switch from=prev->comm to=next->pid' \
	'f:t/naming getname_flags%return path=$retval->name:string' \
	'p:t/file vfs_read file:%pD uid=file->f_inode->i_uid.val'
has '^f:t/writing vfs_write file=file buf=buf count=count pos=pos$' dynamic_events
has 'field:s32 to;' events/t/switching/format
name tester
put events/t/enable 1
dd if=/dev/zero of=/dev/null bs=777 count=1 status=none
put events/t/enable 0
has 'reading: .* count=777 name="zero"$'
has 'writing: .* file=0xff[0-9a-f]{14} buf=0x[0-9a-f]+ count=777 pos=0x'
has 'switching: .* from="tester" to=[0-9]+$'
has 'naming: .* path="/dev/zero"$'
has 'file: .* file="zero" uid=0$'
load teller
put dynamic_events 't:t/e count $arg1 word:string'
put events/t/e/enable 1
put trace
tell count 1
put events/t/e/enable 0
is "a module's tracepoint" "$(probed)" 'e n=1 word="one"'

refused 'no such argument' 'f typed_shape ^shapes'
refused 'no such argument' 'f typed_shape ^$arg3'
refused 'no such argument' 't sched_wakeup ^__data'
refused 'no such member' 'f typed_shape shape->^i'
refused 'no such member' 'f typed_shape shape->^'
refused 'a pointer takes ->' 'f typed_shape shape.^id'
refused 'write a dot' 'f typed_shape shape->corner->^low'
refused 'points to no struct' 'f typed_shape text->^id'
refused 'Expected ->' 'f typed_shape shape->sides^[1]'
refused 'no number' 'f typed_shape ^shape->sides'
refused 'not one word' 'f typed_structs ^pair'
refused 'char \*' 'f typed_shape x=^shape->id:string'
refused 'too narrow' 'f typed_shape +0(^shape->id)'
refused 'bitfield already' 'f typed_shape shape->mode:^b1@0/8'
refused 'returns nothing' 'r typed_nothing ^$retval'
refused 'only once' 'f typed_nothing $arg* ^$arg*'
refused 'has this name' 'f typed_shape text ^$arg*'
refused 'needs one function' 'f typed_s* ^shape'
refused 'needs one function' 'p absent:function ^shape'

# Of two functions with one name, each has its own parameters.
load subject
refused 'needs one function' 'f namesake ^mine'
refused 'no such argument' 'p subject:namesake ^mine'
gives 'p:t/e typed:namesake mine' 'mine=9'
shared=$(grep -v '\[' available_filter_functions | sort | uniq -d | grep -x -m 1 't_start\|m_start')
refused 'Several functions' \
	"p 0x$(awk -v name="$shared" '$2 == name { print $1; exit }' available_filter_functions_addrs) ^\$arg*"
